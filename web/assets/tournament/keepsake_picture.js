// Draws the page's keepsake card on a canvas, and saves it as a picture. The browser does this
// because it has the fonts for any name, and the server does not.

import { saveFile } from "../ui/download.js";

const SIDE = 1080;
const MARGIN = 70;
const BOARD = 620;
const FACE = 300;

/** @param {{ title: string, name: string, feat: string, small: string, season: string }} words */
export async function savePicture({ title, name, feat, small, season }) {
  const card = /** @type {HTMLElement} */ (document.querySelector(".keepsake"));
  const board = card.querySelector("img");
  await board?.decode();
  const canvas = Object.assign(document.createElement("canvas"), { width: SIDE, height: board ? 820 + BOARD + MARGIN : 840 });
  const pen = /** @type {CanvasRenderingContext2D} */ (canvas.getContext("2d"));
  const { backgroundColor, color, fontFamily } = getComputedStyle(card);
  pen.fillStyle = backgroundColor;
  pen.fillRect(0, 0, canvas.width, canvas.height);

  /**
   * Writes a centred line, in smaller letters if it would not fit.
   * @param {string} text
   * @param {number} y
   * @param {number} size
   */
  function write(text, y, size) {
    pen.font = `800 ${size}px ${fontFamily}`;
    pen.font = `800 ${size * Math.min(1, (SIDE - 2 * MARGIN) / pen.measureText(text).width)}px ${fontFamily}`;
    pen.fillText(text, SIDE / 2, y);
  }
  Object.assign(pen, { fillStyle: color, textAlign: "center" });
  write(title, 110, 44);
  write(name, 580, 96);
  write(feat, 680, 62);
  write(small, 740, 38);
  write(season, small ? 792 : 750, 38);
  if (board) pen.drawImage(board, (SIDE - BOARD) / 2, 820, BOARD, BOARD);
  drawFace(pen, card);
  const picture = await new Promise((resolve) => canvas.toBlob(resolve));
  await saveFile(picture, "tttd.png");
}

/** @param {CanvasRenderingContext2D} pen @param {HTMLElement} card */
function drawFace(pen, card) {
  pen.setTransform(FACE / 40, 0, 0, FACE / 40, (SIDE - FACE) / 2, 170);
  for (const path of card.querySelectorAll(".face path")) {
    const { fill, stroke, strokeWidth } = getComputedStyle(path);
    const shape = new Path2D(path.getAttribute("d") ?? "");
    Object.assign(pen, {
      fillStyle: fill,
      strokeStyle: stroke,
      lineWidth: Number.parseFloat(strokeWidth),
      lineCap: "round",
      lineJoin: "round",
    });
    if (fill !== "none") pen.fill(shape);
    pen.stroke(shape);
  }
}
