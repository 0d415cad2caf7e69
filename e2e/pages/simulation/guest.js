// A guest, who knows only the link in the QR code and what their phone shows.

import { buttonNamed, isOff, press, shows, textOf } from "../support/user.js";

export const pathOf = (tab) => (tab.address ? new URL(tab.address).pathname : "");
export const linkTo = (tab, ...paths) => tab.all("a").find((link) => paths.includes(link.getAttribute("href").split("?")[0]));

export class Guest {
  isLocked = false;
  /** What the evening calls them. An onlooker has no such name. */
  enteredAs = "";

  static async arrive(party, options) {
    const tab = await party.person(`t/${party.code}`, options);
    return Object.assign(new Guest(), { party, tab, name: options.name });
  }

  async enter() {
    const { party, tab } = this;
    await press(tab, "Enter");
    this.enteredAs = await party.until(`${this.name} to be entered`, () => {
      buttonNamed(tab, "No, I am somebody else")?.click();
      return !tab.$("dialog[open]") && textOf(tab.$(".mine h2 > span:last-child")).replace("You are entered as ", "");
    });
    this.player = (await party.part()).standings.find(({ name }) => name === this.enteredAs).player;
  }

  /** A locked phone runs no scripts, and soon loses its connections. */
  setLocked(locked) {
    if (locked === this.isLocked) return;
    this.isLocked = locked;
    this.tab.setLocked(locked);
    if (locked) this.tab.network.down();
    else this.tab.network.up();
  }

  get isAtEvening() {
    return pathOf(this.tab) === `/t/${this.party.code}`;
  }

  /**
   * Takes one step towards the evening's page, by what the present page offers. It does nothing on
   * a page with no way back.
   */
  async headBack({ play_off, step }, tab = this.tab) {
    const { party } = this;
    const path = pathOf(tab);
    if (tab.hasFailed) return tab.reload();
    if (path === `/t/${party.code}`) return;
    const way = linkTo(tab, `t/${party.code}`, `t/${play_off}`) ?? buttonNamed(tab, /^(Try again|Skip)$/);
    if (way) return way.click();
    if (path.startsWith("/learn/") || !tab.$("main > :not(.loading)")) return;
    // No page knows that they were there.
    if (!this.enteredAs) return tab.goto(`${party.server.url}/t/${party.code}`);
    if (path === "/" && step === "over") return linkTo(tab, "me")?.click();
    if (path !== "/" && path !== "/me") linkTo(tab, "./")?.click();
  }

  /** Reloads a page that failed, or goes to their match, or moves in it, or resigns it. */
  play() {
    const { party, tab } = this;
    if (tab.hasFailed) return tab.reload();
    const cells = tab.all("ttt-board[data-status=playing] [data-cell]").filter((cell) => !isOff(cell));
    const question = tab.$("dialog[open]") && buttonNamed(tab, "Resign");
    if (question) question.click();
    else if (cells.length > 0 && party.dice.oneIn(4)) buttonNamed(tab, "Resign")?.click();
    else if (cells.length > 0) party.dice.pick(cells).click();
    else if (this.isAtEvening && shows(tab, "Go to my match", ".mine")) tab.$(".mine a.primary").click();
    else buttonNamed(tab, "Go to the game")?.click();
  }
}
