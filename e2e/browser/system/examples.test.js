import assert from "node:assert/strict";
import { execFile } from "node:child_process";
import { test } from "node:test";
import { promisify } from "node:util";
import { Server } from "../../support/server.js";

test("the example bots in Go and JavaScript play each other", { timeout: 240_000 }, async (t) => {
  const server = await Server.start(t);
  const { room } = await server.api("POST", "rooms", { variant: "ultimate" });
  const run = (program, ...args) =>
    promisify(execFile)(program, [...args, `http://127.0.0.1:${server.port}`, room], {
      cwd: new URL("../../..", import.meta.url),
    });
  const outputs = await Promise.all([run("go", "run", "./examples/gobot"), run(process.execPath, "examples/jsbot/bot.js")]);

  const { board, result, seats } = await server.api("GET", `rooms/${room}`);
  assert.deepEqual([seats.O.name, seats.X.name].sort(), ["Go bot", "JS bot"]);
  for (const { stdout } of outputs) assert.equal(stdout.split("\n")[0], `Game over: ${board} (${result.reason})`);
});
