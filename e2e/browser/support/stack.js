import { SourceMap } from "node:module";

const PLACE_IN_BUNDLE = /(http\S+\/start\.js):(\d+):(\d+)/g;

/**
 * Returns a stack trace with the sources' names and lines in place of the bundle's. Like a
 * browser's tools, it finds the source map by the bundle's last line.
 */
export async function inSources(stack) {
  const [first] = stack.matchAll(PLACE_IN_BUNDLE);
  if (!first) return stack;
  const bundle = new URL(first[1]);
  bundle.hostname = "127.0.0.1";
  const script = await (await fetch(bundle)).text();
  const mapURL = new URL(/sourceMappingURL=(\S+)\s*$/.exec(script)[1], bundle);
  const map = new SourceMap(await (await fetch(mapURL)).json());
  return stack.replace(PLACE_IN_BUNDLE, (_place, _url, line, column) => {
    const { originalSource, originalLine } = map.findEntry(line - 1, column - 1);
    return `${originalSource}:${originalLine + 1}`;
  });
}
