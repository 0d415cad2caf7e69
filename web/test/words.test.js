import assert from "node:assert/strict";
import { readFile } from "node:fs/promises";
import { test } from "node:test";
import { personName } from "../assets/lib/describe.js";
import { explain, t } from "../assets/lib/i18n.js";
import { codeIn, deviceCodeIn } from "../assets/lib/links.js";
import { current, loadLanguage } from "../assets/lib/locale.js";

async function speak(...languages) {
  Object.defineProperty(globalThis, "navigator", { value: { languages }, configurable: true });
  globalThis.document = { documentElement: { dataset: { assets: "../assets/" } } };
  globalThis.fetch = async (path) => new Response(await readFile(new URL(path, import.meta.url)));
  await loadLanguage();
}

test("the language is the browser's first that we have, or else English", async () => {
  for (const [languages, tag] of [
    [["fr", "ZH-tw", "en"], "zh-CN"],
    [["en-GB", "zh"], "en"],
    [["fr"], "en"],
  ]) {
    await speak(...languages);
    assert.equal(current.locale.tag, tag);
  }
});

test("a message with plural forms follows its number", async () => {
  await speak("en");
  current.messages = { "room.watching": { one: "{n} spectator", other: "{n} spectators" } };
  assert.deepEqual(
    [1, 2].map((n) => t("room.watching", { n })),
    ["1 spectator", "2 spectators"],
  );
});

test("a hidden name is translated, and keeps its number", async () => {
  await speak("zh");
  assert.deepEqual([{ name: "Former player 2", gone: "erased" }, { name: "Former players" }].map(personName), [
    "已注销的玩家 2",
    "Former players",
  ]);
});

test("a refusal is told by its reason, or else its code, and anything else is an outage", async () => {
  await speak("en");
  assert.equal(explain({ code: "forbidden", reason: "removed" }), t("error.removed"));
  assert.equal(explain({ code: "too_long", reason: "of a later version" }), t("error.too_long"));
  assert.equal(explain(new TypeError("failed to fetch")), t("error.unavailable"));
});

test("a code is found in what people type or paste", () => {
  assert.deepEqual(codeIn("ＫＸ７ＱＴＭ"), { code: "KX7QTM", watch: false });
  assert.deepEqual(codeIn("Come and see: http://tttd.local/r/KX7QTM?watch!"), { code: "KX7QTM", watch: true });
  assert.equal(deviceCodeIn(" kx7q – tmhb "), "kx7qtmhb");
  assert.equal(deviceCodeIn("KX7QTM"), "");
});
