import assert from "node:assert/strict";
import { execFileSync } from "node:child_process";
import { createECDH, randomBytes } from "node:crypto";
import { once } from "node:events";
import { mkdtempSync, readFileSync, rmSync } from "node:fs";
import { createServer as createPlainServer } from "node:http";
import { createServer } from "node:https";
import { tmpdir } from "node:os";
import { join } from "node:path";
import { buffer } from "node:stream/consumers";
import ece from "http_ece";
import { until } from "../../support/processes.js";
import { HOST_TOKEN } from "../../support/server.js";
import { assertAccessible, follow, PHONE, play, press, sees } from "../support/browser.js";
import { notificationAfter } from "../support/notifications.js";
import { scenario, scenarioInFullBrowser } from "../support/suite.js";

async function listen(t, server) {
  await once(server.listen(0, "127.0.0.1"), "listening");
  t.after(() => server.close().closeAllConnections());
  return server.address().port;
}

/** A push service with one subscription, whose messages it decrypts. */
async function pushService(t) {
  const directory = mkdtempSync(join(tmpdir(), "tttd-push-"));
  t.after(() => rmSync(directory, { recursive: true }));
  const [key, cert] = ["key.pem", "cert.pem"].map((name) => join(directory, name));
  const request = "req -x509 -newkey rsa:2048 -nodes -subj /CN=push -addext subjectAltName=IP:127.0.0.1".split(" ");
  execFileSync("openssl", [...request, "-keyout", key, "-out", cert], { stdio: "ignore" });
  const [privateKey, authSecret] = [createECDH("prime256v1"), randomBytes(16)];
  const service = { cert, messages: [], status: 201 };
  const server = createServer({ key: readFileSync(key), cert: readFileSync(cert) }, async (request, response) => {
    service.messages.push(JSON.parse(ece.decrypt(await buffer(request), { version: "aes128gcm", privateKey, authSecret })));
    response.writeHead(service.status).end();
  });
  const keys = { p256dh: privateKey.generateKeys("base64url"), auth: authSecret.toString("base64url") };
  return Object.assign(service, { subscription: { endpoint: `https://127.0.0.1:${await listen(t, server)}/bo`, keys } });
}

/**
 * Hands a message to a page's service worker, as the browser's maker would, and returns its
 * notification.
 */
async function deliver(page, message) {
  const devtools = await page.context().newCDPSession(page);
  const registered = once(devtools, "ServiceWorker.workerRegistrationUpdated");
  await devtools.send("ServiceWorker.enable");
  const [{ registrationId, scopeURL }] = (await registered)[0].registrations;
  const push = { origin: new URL(scopeURL).origin, registrationId, data: JSON.stringify(message) };
  const worker = await until(() => page.context().serviceWorkers()[0], "the service worker");
  return notificationAfter(worker, () => devtools.send("ServiceWorker.deliverPushMessage", push));
}

scenarioInFullBrowser("two who have closed their pages get into the next game by a challenge and a push", async (world) => {
  const { t, server, person } = world;
  const service = await pushService(t);
  await server.kill();
  server.environment.SSL_CERT_FILE = service.cert;
  await server.restart("--push-networks", "127.0.0.1");
  const secure = `http://127.0.0.1:${server.port}`; // as https is
  const url = (await server.room()).replace(server.url, secure);
  const ana = await person(url, { name: "Ana", ...PHONE });
  await sees(ana, "Waiting for an opponent");
  const subscribeHere = (subscription) => {
    // The browser begins with a subscription from before the server's key changed, and refuses
    // another while it holds that.
    const isHeld = () => !localStorage.getItem("unsubscribed");
    const stale = {
      options: { applicationServerKey: new ArrayBuffer(65) },
      unsubscribe: () => localStorage.setItem("unsubscribed", "yes"),
    };
    PushManager.prototype.getSubscription = async () => (isHeld() ? stale : null);
    PushManager.prototype.subscribe = async () => {
      if (isHeld()) throw new DOMException("there is a subscription for another key", "InvalidStateError");
      return { toJSON: () => subscription };
    };
  };
  const prepare = (page) => page.addInitScript(subscribeHere, service.subscription);
  const bo = await person(url, { name: "Bo", permissions: ["notifications"], prepare });
  await play([ana, bo], [0, 3, 1, 4, 2]);
  await bo.goto(`${secure}/me`);
  await sees(bo, "Won 0 · drawn 0 · lost 1");
  await bo.getByLabel("Notify me").click();
  await bo.waitForFunction(() => localStorage.getItem("tttd.subscribed"));
  // This page has no socket, and no script but the worker.
  const closeBosPage = async () => {
    await bo.goto(`${secure}/healthz`);
    await until(async () =>
      (await (await fetch(`${secure}/metrics`, { headers: { Authorization: `Bearer ${HOST_TOKEN}` } })).text()).match(
        /^tttd_connections [012]$/m,
      ),
    );
  };
  await closeBosPage();

  await ana.goto(secure);
  await follow(ana, /^Bo/);
  await sees(ana, "Your games together");
  await assertAccessible(ana);
  await press(ana, "Challenge");
  await sees(ana, "The challenge is sent");
  const notification = await deliver(bo, await until(() => service.messages[0]));
  assert.deepEqual([notification.title, notification.renotify], ["Ana challenges you", true]);
  await bo.goto(notification.url);
  await sees(bo, "Classic · No clock · Unrated · They open");
  await follow(bo, "Accept");
  await play([ana, bo], [4, 0]);

  await closeBosPage();
  await sees(ana, "There is no hurry");
  service.status = 410;
  await play([ana], [8]);
  await until(() => service.messages.length > 1);
  assert.deepEqual(
    service.messages.map(({ text }) => text),
    ["Ana challenges you", "Your move against Ana"],
  );
});

scenario("the example client plays from another origin, once that is allowed", async ({ t, server, person }) => {
  const page = readFileSync(new URL("../../../examples/browser/index.html", import.meta.url));
  const site = createPlainServer((_, response) =>
    response.writeHead(200, { "Content-Type": "text/html" }).end(`${page}<main></main>`),
  );
  const origin = `http://127.0.0.1:${await listen(t, site)}`;
  const visitor = await person(`${origin}/?server=http://127.0.0.1:${server.port}`);
  await visitor.getByText(`--allow-origin ${origin}`).waitFor();
  await server.kill();
  await server.restart("--allow-origin", `${origin.toUpperCase()}/`);
  await visitor.reload();
  await visitor.locator("button:enabled").first().click();
  await visitor.getByRole("button", { name: "X" }).waitFor();
});
