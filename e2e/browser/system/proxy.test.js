import { spawn } from "node:child_process";
import { mkdtempSync, rmSync, writeFileSync } from "node:fs";
import { tmpdir } from "node:os";
import { join } from "node:path";
import { reservePort, stopAfter, until } from "../../support/processes.js";
import { play, press, sees } from "../support/browser.js";
import { scenario } from "../support/suite.js";

async function nginxThatHidesItsPort(t, server) {
  const [port, directory] = [await reservePort(t), mkdtempSync(join(tmpdir(), "tttd-nginx-"))];
  const temporary = ["client_body", "proxy", "fastcgi", "uwsgi", "scgi"].map((kind) => `${kind}_temp_path ${directory};`);
  writeFileSync(
    join(directory, "nginx.conf"),
    `daemon off; master_process off; pid nginx.pid; events {}
    http { access_log off; ${temporary.join(" ")} server { listen 127.0.0.1:${port}; location / {
      proxy_pass http://127.0.0.1:${server.port}; proxy_http_version 1.1;
      proxy_set_header Upgrade $http_upgrade; proxy_set_header Connection upgrade; proxy_set_header Host $host;
    } } }`,
  );
  const env = { PATH: `${process.env.PATH}:/usr/sbin` };
  stopAfter(t, spawn("nginx", ["-p", directory, "-c", "nginx.conf", "-e", "stderr"], { env, stdio: "ignore" }));
  t.after(() => rmSync(directory, { recursive: true }));
  await until(() => fetch(`http://127.0.0.1:${port}/healthz`));
  return `http://tttd.local:${port}/`;
}

scenario("behind a proxy that hides its port, the page says what to set, and that works", async ({ t, server, person }) => {
  const address = await nginxThatHidesItsPort(t, server);
  const page = await person(address);
  await sees(page, `start tttd with --public-url ${address}`);
  await server.kill();
  await server.restart("--public-url", address);
  await page.reload();
  await press(page, "On this device");
  await play([page], [4]);
});
