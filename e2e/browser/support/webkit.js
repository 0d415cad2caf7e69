import { spawn } from "node:child_process";
import { once } from "node:events";
import { mkdtempSync, rmSync } from "node:fs";
import { tmpdir } from "node:os";
import { join } from "node:path";
import { reservePort, stopAfter, until } from "../../support/processes.js";

/** Real WebKit on a screen of its own, driven over WebDriver. */
export async function launchWebKit(t) {
  const screen = spawn("Xvfb", ["-displayfd", "1", "-nolisten", "tcp"], { stdio: ["ignore", "pipe", "ignore"] });
  const [display] = await once(screen.stdout, "data");
  const [port, home] = [await reservePort(t), mkdtempSync(join(tmpdir(), "tttd-webkit-"))];
  const env = {
    PATH: process.env.PATH,
    HOME: home,
    DISPLAY: `:${Number(display)}`,
    LANG: "C.UTF-8",
    WEBKIT_DISABLE_COMPOSITING_MODE: "1",
  };
  const driver = spawn("WebKitWebDriver", ["--host=127.0.0.1", `--port=${port}`], { env, stdio: "ignore" });

  let session = "";
  async function call(method, path, body) {
    const response = await fetch(`http://127.0.0.1:${port}${session}${path}`, { method, body: JSON.stringify(body) });
    const { value } = await response.json();
    if (!response.ok) throw new Error(`${path}: ${value.error} ${value.message}`);
    return value;
  }
  t.after(() => session && call("DELETE", ""));
  stopAfter(t, driver);
  stopAfter(t, screen);
  t.after(() => rmSync(home, { recursive: true, force: true, maxRetries: 5 }));

  await until(() => call("GET", "/status"));
  const { sessionId } = await call("POST", "/session", { capabilities: { alwaysMatch: { timeouts: { implicit: 30_000 } } } });
  session = `/session/${sessionId}`;
  const find = async (xpath) => Object.values(await call("POST", "/element", { using: "xpath", value: xpath }))[0];
  return {
    goto: (url) => call("POST", "/url", { url }),
    evaluate: (expression) => call("POST", "/execute/sync", { script: `return ${expression}`, args: [] }),
    // A search fails if the page changes under it.
    sees: (text) => until(() => find(`//main//*[contains(text(), "${text}")]`)),
    click: async (xpath) => call("POST", `/element/${await find(xpath)}/click`, {}),
  };
}
