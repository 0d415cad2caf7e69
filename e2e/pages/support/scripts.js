// Runs the client's modules in a window of their own, as each page load does.

import { readFileSync } from "node:fs";
import { SourceTextModule } from "node:vm";

const START = new URL("../../../web/assets/start.js", import.meta.url);

export async function runScripts(window) {
  const modules = new Map();
  function moduleAt(specifier, from) {
    const url = new URL(specifier, from.identifier);
    if (!modules.has(url.href)) {
      const options = { identifier: url.href, context: window, importModuleDynamically: run };
      modules.set(url.href, new SourceTextModule(readFileSync(url, "utf8"), options));
    }
    return modules.get(url.href);
  }
  async function run(specifier, from) {
    const module = moduleAt(specifier, from);
    if (module.status === "unlinked") await module.link(moduleAt);
    module.evaluate(); // not awaited, so that an error fails the test: the page would only say that it did not load
    return module;
  }
  await run(START.href, { identifier: START.href });
}
