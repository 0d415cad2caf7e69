import { readFileSync } from "node:fs";

export const messagesOf = (code) => JSON.parse(readFileSync(new URL(`../../web/assets/locales/${code}.json`, import.meta.url)));
