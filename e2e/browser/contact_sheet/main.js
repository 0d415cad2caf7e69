// Draws every screen and moment on one sheet, in both themes and languages and at three widths:
// make contact-sheet. It fails if words are cut off or a page scrolls sideways. Arguments choose
// groups of scenes by their names.

import { mkdir, writeFile } from "node:fs/promises";
import { fileURLToPath } from "node:url";
import { messagesOf } from "../../support/locales.js";
import { Server } from "../../support/server.js";
import { launch } from "../support/browser.js";
import { People } from "../support/people.js";
import { alone } from "./alone.js";
import * as scenes from "./scenes.js";
import { show } from "./show.js";

const DIRECTORY = fileURLToPath(new URL("../../../.tools/contact-sheet/", import.meta.url));
const LANGUAGES = { en: messagesOf("en"), zh: messagesOf("zh") };
const SCREENS = [
  { width: 320, height: 568 },
  { width: 390, height: 664 },
  { width: 1280, height: 720 },
];
const LOOKS = [
  ...SCREENS.flatMap((screen) => ["light", "dark"].map((theme) => ({ name: `${screen.width}-${theme}`, screen, theme }))),
  { name: "390-large-text", screen: SCREENS[1], theme: "light", fontSize: "150%" },
];

const WALL_LOOKS = [SCREENS[2], { width: 1920, height: 1080 }].flatMap((screen) =>
  ["light", "dark"].map((theme) => ({ name: `${screen.width}-${theme}`, screen, theme })),
);

/** Each scene's pictures. */
const sheet = new Map();
const faults = [];

/** It runs in the page. A name may be shortened, and so may a line of chat in the header. */
function clipped() {
  const isCut = (element) =>
    element.scrollWidth > element.clientWidth + 1 && element.clientWidth > 1 && getComputedStyle(element).overflowX === "hidden";
  const cut = [...document.querySelectorAll("body *:not(bdi, svg *, .unread *, .confetti, ttt-board, .seat strong)")].filter(
    isCut,
  );
  const words = cut.map((element) => `"${element.textContent}" is cut off`);
  // On a phone the wall scrolls, so only a projector has a height to keep to.
  const isProjected = (part) => getComputedStyle(part.closest(".wall")).overflowY === "hidden";
  for (const part of [...document.querySelectorAll(".wall > :is(.centre, .side) > *")].filter(isProjected))
    if (part.scrollHeight > part.parentElement.clientHeight + 16) words.push(`${part.className} is too high for the wall`);
  return document.documentElement.scrollWidth > document.documentElement.clientWidth ? [...words, "it scrolls sideways"] : words;
}

/** It runs in the page, and stops all motion some time after its start. */
function freeze([fontSize, ms]) {
  document.documentElement.style.fontSize = fontSize;
  for (const animation of document.getAnimations()) {
    animation.pause();
    animation.currentTime = ms;
  }
}

async function shoot(language, scene, page, { pose, at = 5000, isWall = false } = {}) {
  for (const { name, screen, theme, fontSize = "" } of isWall ? WALL_LOOKS : LOOKS) {
    await page.setViewportSize(screen);
    await page.emulateMedia({ colorScheme: theme });
    await pose?.();
    await page.evaluate(freeze, [fontSize, at]);
    const file = `${scene}.${language}.${name}.png`;
    await page.screenshot({ path: DIRECTORY + file });
    sheet.set(scene, [...(sheet.get(scene) ?? []), file]);
    faults.push(...(await page.evaluate(clipped)).map((fault) => `${file}: ${fault}`));
  }
  await page.evaluate(freeze, ["", at]);
}

async function draw(browser, language, group) {
  const endings = [];
  const people = new People(browser);
  try {
    await group({
      server: await Server.start({ after: (ending) => endings.unshift(ending) }),
      person: (url, options) =>
        people.person(url, {
          locale: language,
          hasTouch: true,
          viewport: SCREENS[1],
          reducedMotion: "no-preference",
          ...options,
        }),
      press: (page, key) =>
        page
          .getByText(LANGUAGES[language][key], { exact: true })
          .and(page.locator(":not([aria-disabled=true])"))
          .last()
          .dispatchEvent("click"),
      shoot: (...shot) => shoot(language, ...shot),
    });
    await people.assertNoProblems();
  } finally {
    await people.leave();
    for (const ending of endings) await ending();
  }
}

await mkdir(DIRECTORY, { recursive: true });
const browser = await launch();
const chosen = process.argv.slice(2);
try {
  for (const [name, group] of Object.entries({ ...scenes, alone, show })) {
    if (chosen.length > 0 && !chosen.includes(name)) continue;
    const drawn = await Promise.allSettled(Object.keys(LANGUAGES).map((language) => draw(browser, language, group)));
    faults.push(...drawn.flatMap(({ reason }) => (reason ? `${name}: ${reason.stack}` : [])));
  }
} finally {
  await browser.close();
}

const picture = (file) => `<a href="${file}"><img src="${file}" alt="${file}" title="${file}" height="280" loading="lazy"></a>`;
const rows = [...sheet].map(([scene, files]) => `<h2>${scene}</h2><p>${files.sort().map(picture).join(" ")}</p>`);
await writeFile(`${DIRECTORY}index.html`, `<!doctype html><title>tttd</title><body bgcolor="#888">${rows.join("\n")}`);
console.log([`${sheet.size} scenes are in ${DIRECTORY}index.html`, ...faults].join("\n"));
process.exitCode = faults.length > 0 ? 1 : 0;
