/**
 * Runs in a page, and plays whenever it may. Ana takes a line, and the others keep out of her way.
 */
export function playByItself() {
  setInterval(() => {
    const order = localStorage.getItem("tttd.name") === "Ana" ? [0, 1, 2] : [8, 7, 6, 5, 4, 3, 2, 1, 0];
    const open = order.map((cell) => document.querySelector(`[data-cell="${cell}"][aria-disabled="false"]`)).filter(Boolean);
    const facesAna = [...document.querySelectorAll(".seat strong")].some((name) => name.textContent === "Ana");
    (facesAna && order.length > 3 ? open.find((cell) => cell.dataset.cell !== "6") : open[0])?.click();
  }, 150);
}
