// Real pages in Chromium.

import { chromium } from "playwright-core";
import { forward, listen } from "./proxy.js";

/**
 * @import { Browser, BrowserContextOptions, Page } from "playwright-core"
 * @import { Server } from "./server.js"
 */

const PHONE = { viewport: { width: 375, height: 667 }, hasTouch: true, isMobile: true };
const PROJECTOR = { viewport: { width: 1920, height: 1080 } };

export const launch = () => chromium.launch({ executablePath: process.env.CHROMIUM });

/** @param {Browser} browser @param {BrowserContextOptions} options */
async function newPage(browser, options) {
  // Animations would take the server's cores.
  const page = await browser.newPage({ locale: "en-GB", reducedMotion: "reduce", ...options });
  page.on("pageerror", (error) => {
    throw error;
  });
  return page;
}

/** @param {Browser} browser @param {Server} server */
export async function openWall(browser, server) {
  const page = await newPage(browser, PROJECTOR);
  await page.goto(`${server.url}/wall`);
  return page;
}

/**
 * Opens a page on a phone's screen, behind a proxy of its own. `received` returns how many bytes
 * the server has sent to the page: headers, frames and pings alike.
 * @param {Browser} browser
 * @param {Server} server
 * @param {string} path
 */
export async function openPhone(browser, server, path) {
  let bytes = 0;
  const port = await listen((near) => {
    forward(near, server.port).on("data", (chunk) => {
      bytes += chunk.length;
    });
  });
  const page = await newPage(browser, { ...PHONE, baseURL: `http://127.0.0.1:${port}` });
  await page.goto(path, { waitUntil: "networkidle" });
  return { page, received: () => bytes };
}

/** Fails unless the home page lists the rooms. @param {Page} home @param {string[]} rooms */
export async function expectListed(home, rooms) {
  for (const room of rooms) await home.locator(`a[href*="r/${room}"]`).waitFor();
}

/**
 * Enters a tournament through its page, under the name Ana.
 * @param {Page} page
 * @param {string} tournament
 */
export async function enterAsAna(page, tournament) {
  await page.goto(`/t/${tournament}`);
  await page.getByLabel("Your name").fill("Ana");
  await page.getByRole("button", { name: "Enter", exact: true }).click();
  await page.getByText("You are entered as").first().waitFor();
}
