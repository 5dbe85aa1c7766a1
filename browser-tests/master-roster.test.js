import assert from "node:assert/strict";
import { existsSync } from "node:fs";
import { join } from "node:path";
import test from "node:test";

import { ROOT, Table } from "./table.js";

const SAMPLES = join(ROOT, "crates", "import", "samples");
const REAL_LISTS = join(ROOT, "..", "shared", "rosters", "files");

async function upload(phone, main, auxiliaries) {
  await phone.asked("roster");
  await phone.page.setInputFiles("[name=main]", main);
  if (auxiliaries) await phone.page.setInputFiles("[name=auxiliaries]", auxiliaries);
  await phone.tap("Read my list");
}

/** Turns over cards until it is somebody else's go. */
async function flipAll(phone) {
  while ((await phone.question()) === "flip") await phone.tap(phone.page.locator(".card.offered"));
}

const faceUp = (phone, seat) => phone.page.locator(`.cards[data-seat="${seat}"] .front strong`).allTextContents();

/** MR-10 */
test("two phones play Master Roster from their lists to a result", async (t) => {
  const table = await Table.open(t);
  const [ann, bo] = [await table.phone(), await table.phone({ colorScheme: "dark" })];
  await ann.look("home");
  await ann.start("Master Roster", ["Ann", "Bo"]);
  await ann.look("invitation");
  await bo.join(ann);

  await bo.look("list-prompt", true);
  await upload(ann, join(SAMPLES, "lantern.toml"));
  await ann.look("list");
  await ann.tap("Hand in this list");
  await upload(bo, join(SAMPLES, "rustwater.toml"));
  await bo.tap("Hand in this list");

  await ann.asked("mission");
  await ann.look("mission");
  await ann.answer("mission", "Cleanse");
  await bo.answer("level", "Gamma");
  await ann.answer("terrain", "The terrain is set");
  await ann.look("strategy");
  await ann.answer("roll-off", "Bo won");

  const secrets = await faceUp(bo, 1);
  const leaks = async () => {
    const [page, shown] = [await ann.page.content(), await faceUp(ann, 1)];
    return secrets.filter((name) => page.includes(name) && !shown.includes(name));
  };
  assert.deepEqual([await faceUp(ann, 1), await leaks()], [[], []]);

  await ann.look("intelligence-roll");
  await ann.roll("intelligence", 4);
  await ann.asked("flip");
  await ann.look("flip");
  await bo.page.locator(".clock").waitFor();
  await bo.look("waiting");
  await flipAll(ann);
  assert.equal((await faceUp(ann, 1)).length, 4);
  await bo.answer("intelligence", "Roll for me");
  await flipAll(bo);

  await ann.asked("substitute");
  await ann.tap("Suggestions that are legal");
  await ann.look("suggestions");
  const points = () => ann.page.locator(".meters li b").first().textContent();
  const before = await points();
  await ann.tap(ann.page.locator("[name=preset]"));
  assert.notEqual(await points(), before);
  assert.equal(await ann.page.locator(".meters .wrong").count(), 0);
  await ann.look("substitution");

  // A half-filled form outlasts the server, and the page says when it is offline.
  await table.killServer();
  await ann.sees("No connection");
  await table.startServer();
  await ann.page.locator("#offline").waitFor({ state: "hidden" });
  await ann.answer("substitute", "This is my force");
  await bo.sees("for 1 Tactical Reroll");
  await bo.answer("substitute", "This is my force");
  assert.deepEqual(await leaks(), []);

  await ann.answer("roll-off", "Ann won");
  await ann.look("zone");
  await ann.answer("zone", "Take");
  await bo.asked("deploy");
  await bo.tap("In reserve");
  await bo.look("deploy");
  await bo.answer("deploy", "My army is deployed");
  await ann.answer("deploy", "My army is deployed");
  await ann.look("one-die");
  await ann.roll("dusk-and-dawn", 3);
  await ann.answer("roll-off", "Ann won");
  await ann.answer("first-turn", "Go first");

  await ann.tap("Spend a Tactical Reroll");
  await ann.tap("Reroll to hit");
  assert.equal(await ann.page.locator('[data-seat="0"] .token').count(), 1);
  await bo.sees("Ann spends a Tactical Reroll");
  await bo.tap(bo.page.locator("#cards-1 .card").nth(2));
  await bo.sees("faring?");
  await bo.look("card");
  await bo.tap("Destroyed");
  await ann.sees("destroyed");
  await ann.look("battle");
  await ann.look("battle-whole", true);

  await ann.tap("More moves");
  await ann.tap("Time called");
  await ann.tap("Time is called");
  await ann.answer("turn", "End my turn");
  await bo.answer("turn", "End my turn");
  for (const phone of [ann, bo]) await phone.answer("casualties", "That's how it ended");
  await (await ann.asked("reckon")).locator('[name="answer.0"][value="2"]').check();
  await ann.look("reckoning");
  await ann.answer("reckon", "Finish the game");
  await bo.sees("Ann wins");
  await bo.look("result");
});

test("real BattleScribe lists play through to the battle", { skip: !existsSync(REAL_LISTS) && "no real lists are here" }, async (t) => {
  const table = await Table.open(t);
  const [ann, bo] = [await table.phone(), await table.phone()];
  await ann.tap("Master Roster");
  await ann.page.fill("[name=points]", "1850");
  await ann.tap("The app rolls");
  await ann.tap("Start the game");
  await bo.join(ann);

  const real = (name) => join(REAL_LISTS, name);
  await upload(ann, real("w40k7-bsdata-necron-1845.rosz"));
  await ann.tap("Hand in this list");
  await upload(bo, real("hh1-dataslate-all-dedicated-transports.rosz"), real("hh1-dataslate-land-raider-phobos-dt.ros"));
  assert.match(await bo.page.locator("#totals").innerText(), /Main 1487\/1850\s+Auxiliaries 480/);
  await bo.look("real-list");
  await bo.tap("Hand in this list");

  await ann.answer("mission", "Recon");
  await ann.answer("level", "Alpha");
  await ann.answer("terrain", "The terrain is set");
  for (const phone of [ann, bo]) await phone.answer("rating", "3");
  await ann.playWith(bo, "turn");
  assert.equal((await faceUp(ann, 1)).length, 7);
  await ann.tap(ann.page.locator("#cards-1 .card").nth(1));
  await ann.sees("Close");
  await ann.look("real-card");
});
