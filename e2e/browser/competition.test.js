import assert from "node:assert/strict";
import { readFile } from "node:fs/promises";
import { assertAccessible, PHONE, press, sees } from "./support/browser.js";
import { scenario } from "./support/suite.js";

scenario("a teacher sets up long matches, adds bots, and downloads the games", async ({ server, person }) => {
  const teacher = await person(`${server.url}/t/new`, PHONE);
  await teacher.getByLabel("Round robin").check();
  await teacher.getByRole("group", { name: "Games in a match" }).getByLabel("4", { exact: true }).check();
  await teacher.getByLabel("Pause between games").uncheck();
  await sees(teacher, "4 games a match");
  await press(teacher, "Open for entries");
  for (const level of ["Easy bot", "Hard bot"]) {
    await press(teacher, "Add a bot");
    await press(teacher, level);
    await teacher.locator(".entrants").getByText(level).waitFor();
  }
  await press(teacher, "Start the tournament");
  await sees(teacher, "champion");
  assert.equal(await teacher.locator("table").getByRole("img", { name: "Bot" }).count(), 2);
  assert.equal(await teacher.getByText("Everyone against the champion").count(), 0);
  await assertAccessible(teacher);

  const [download] = await Promise.all([teacher.waitForEvent("download"), teacher.getByText("Games as CSV").click()]);
  const rows = (await readFile(await download.path(), "utf8")).trim().split("\r\n");
  assert.equal(rows.length, 1 + 4);
});
