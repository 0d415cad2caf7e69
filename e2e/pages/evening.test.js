// Whole evenings on the real pages, with seeded mishaps. The server's own draws are not seeded, so
// a seed may need a few runs to fail again.

import { checkNextEveningIsOffered, checkScreens } from "./simulation/checks.js";
import { Dice } from "./simulation/dice.js";
import { pressOnRemote, waysOn } from "./simulation/host.js";
import { haveMishaps } from "./simulation/mishaps.js";
import { Party } from "./simulation/party.js";
import { awaitChangeOfGame, pickWinners } from "./simulation/show.js";
import { scenario } from "./support/suite.js";

const SEEDS = (process.env.SEEDS ?? "2").trim().split(/\s+/);

const decidedIn = ({ matches }) => matches.filter(({ status }) => status === "finished").length;

/** The guests play until so many more matches are over, or the tournament is. */
async function play(party, matches) {
  party.log.push("the guests play");
  for (const guest of party.guests) guest.setLocked(false);
  const before = decidedIn(await party.part());
  for (let wanted = before + 1; wanted <= before + matches; wanted++) {
    await party.until(`match ${wanted} to end`, async () => {
      for (const guest of party.guests) guest.play();
      const part = await party.part();
      const canPair = part.standings.filter(({ resting }) => !resting).length > 1;
      return (
        part.status !== "running" ||
        decidedIn(part) >= wanted ||
        (!canPair && decidedIn(part) === part.matches.length && part.left_ms > 0)
      );
    });
  }
}

/** Does one thing that moves the evening on. The host mostly takes the main way. */
async function moveOn(party) {
  const { dice, remote } = party;
  const { status, format, left_ms } = await party.part();
  // With no arena there is no podium to skip to, so the host tries any such button that is offered.
  const skippedArena = party.log.includes('the host presses "Skip the arena"');
  const canSkip = skippedArena && waysOn(remote)?.includes("Skip the play-off");
  if (status === "running" && !canSkip && !dice.oneIn(12)) {
    await play(party, 1 + dice.below(4));
    if (format !== "arena" || !left_ms) return;
    await checkScreens(party);
    await haveMishaps(party, { withPresses: true });
  }
  const ways = await party.until("a way on", () => waysOn(remote));
  if (ways.length > 0) await pressOnRemote(party, dice.oneIn(4) ? dice.pick(ways) : ways[0]);
}

for (const seed of SEEDS) {
  scenario(`every screen keeps up with an evening of mishaps, seed ${seed}`, async (world) => {
    const party = new Party(world, new Dice(seed));
    try {
      await party.open();
      await checkScreens(party);
      while ((await party.evening()).step !== "over") {
        await haveMishaps(party, { withPresses: true });
        await moveOn(party);
        await awaitChangeOfGame(party);
        await haveMishaps(party, { withPresses: false });
        await checkScreens(party);
        if (await pickWinners(party)) await checkScreens(party);
      }
      await checkNextEveningIsOffered(party);
    } finally {
      world.tell(party.log.join("; "));
    }
  });
}
