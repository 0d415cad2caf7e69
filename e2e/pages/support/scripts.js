// Runs the client's modules in a window of their own, as each page load does.

import { readFileSync } from "node:fs";
import { SourceTextModule } from "node:vm";

const START = new URL("../../../web/assets/start.js", import.meta.url);

/** The source and the compiled code of each module that some page has loaded, by its address. */
const known = new Map();

/**
 * Compiled code is tied to the first page's way to import, so a module that imports as it runs is
 * always compiled again.
 */
function compile(url, options) {
  const { source = readFileSync(url, "utf8"), cachedData } = known.get(url.href) ?? {};
  const module = new SourceTextModule(source, { ...options, cachedData });
  if (!cachedData && !source.includes("import(")) known.set(url.href, { source, cachedData: module.createCachedData() });
  return module;
}

export async function runScripts(window) {
  const modules = new Map();
  function moduleAt(specifier, from) {
    const url = new URL(specifier, from.identifier);
    if (!modules.has(url.href)) {
      modules.set(url.href, compile(url, { identifier: url.href, context: window, importModuleDynamically: run }));
    }
    return modules.get(url.href);
  }
  async function run(specifier, from) {
    const module = moduleAt(specifier, from);
    if (module.status === "unlinked") await module.link(moduleAt);
    // Not awaited, so that an error fails the test: the page would only say that it did not load.
    module.evaluate();
    return module;
  }
  await run(START.href, { identifier: START.href });
}
