import assert from "node:assert/strict";
import test from "node:test";

import { Table } from "./table.js";

/** Picks a value for one field of the form on screen. */
const pick = (phone, field, value) => phone.tap(phone.page.locator(`.question label:has([name="answer.${field}"][value="${value}"])`));

/** Ann's Pikes have charged Bo's Mob, on one phone, and her leader has challenged. Each leader has three wounds. */
async function challenge(t) {
  const phone = await (await Table.open(t)).phone();
  await phone.tap("One combat");
  await phone.page.fill("[name=name-1]", "Ann");
  await phone.page.fill("[name=name-2]", "Bo");
  await phone.look("combat-setup");
  await phone.tap("Die by die");
  await phone.tap("Start the combat");
  for (const name of ["Pikes", "Mob"]) {
    await (await phone.asked("describe")).locator('[name="answer.name"]').fill(name);
    await phone.look("combat-describe");
    await phone.answer("describe", "That's the unit");
  }
  await phone.answer("assault", "Fight round 1");
  for (let unit = 0; unit < 2; unit += 1) {
    await (await phone.asked("numbers")).locator('[name="answer.0-w"]').selectOption("3");
    await phone.look("combat-leadership");
    await phone.answer("numbers", "Use these numbers");
  }
  await phone.answer("challenge", "Pikes leader challenges");
  return phone;
}

/** CH-1, CH-5 */
test("a challenge is refused on advice, and the unit is Demoralized", async (t) => {
  const phone = await challenge(t);
  await phone.look("challenge-answer");
  await phone.tap("More moves for Bo");
  await phone.tap(phone.page.locator("#moves-1 summary", { hasText: "Give the numbers" }));
  await phone.tap(phone.page.locator("#moves-1 button", { hasText: "Give the numbers" }));
  await phone.look("combat-numbers", true);
  await phone.answer("numbers", "Use these numbers");
  await phone.answer("numbers", "Use these numbers");
  await phone.tap("The odds");
  await phone.sees("You end Demoralized");
  assert.match(await phone.page.locator("#sheet").innerText(), /Mob leader refuses[^]*You end Demoralized\s+83\.3%/);
  await phone.look("challenge-advice");
  await phone.tap(phone.page.locator("#sheet button", { hasText: "Close" }));

  await phone.answer("answer-challenge", "Mob leader refuses");
  await phone.sees("needing 4 or less");
  await phone.roll("morale", "fail");
  await phone.sees(/Locked in Combat 1\. Demoralized until Combat 1 ends/);
  await phone.look("challenge-refused");
});

/** CH-10 */
test("with real dice, it is at most 12 taps from the blows to who checks, on what, and why", async (t) => {
  const phone = await challenge(t);
  await phone.answer("answer-challenge", "Mob leader accepts");
  await phone.answer("duel", "An ordinary Challenge");
  await phone.look("challenge-blows");

  const before = phone.taps;
  await phone.answer("blows", "Enter the wounds");
  await pick(phone, "a1-champion", "1");
  await pick(phone, "a1-2", 4);
  await pick(phone, "d1-champion", "slain");
  await pick(phone, "d1-2", 2);
  await phone.look("challenge-wounds");
  await phone.answer("wounds", "Work out the result");
  await phone.sees("Bo's Mob must check on 4 (half Leadership), because its Champion is slain and it trails in the tally");
  assert.ok(phone.taps - before <= 12, `it took ${phone.taps - before} taps`);
  await phone.look("challenge-slain");

  await phone.roll("morale", "fail");
  while (await phone.question()) await phone.tap(phone.page.locator(".question .answer button.primary").first());
  await phone.sees("Ann holds the field");
});

/** CH-7, CH-18, CH-20 */
test("a Duel is fought in the app until a Dog Pile, and the Champion stands alone for 2 VP", async (t) => {
  const phone = await challenge(t);
  await phone.answer("answer-challenge", "Mob leader accepts");
  await phone.answer("duel", "A Duel");
  await phone.answer("duel", "A Duel");
  await phone.answer("blows", "Work out the blows");
  await phone.answer("numbers", "Use these numbers");
  await phone.answer("numbers", "Use these numbers");
  await phone.roll("to-hit", 0);
  await phone.look("duel-cheering");
  await phone.tap("Get 'im Boss (1 left)");
  await phone.roll("boss-reroll", "pass");
  await phone.roll("to-wound", "pass");
  await phone.roll("to-hit", "fail");
  await phone.sees("Mob leader on 2 of 3 wounds");

  await phone.answer("assault", "Fight round 2");
  await phone.look("duel-dog-pile");
  await phone.answer("dog-pile", "Dog Pile");
  await phone.sees("Demoralized for the rest of the game");
  await phone.answer("answer-dog-pile", "stands alone");
  await phone.answer("blows", "Enter the wounds");
  await pick(phone, "d1-2", 3);
  await phone.answer("wounds", "Work out the result");
  await phone.roll("morale", "fail");
  while (await phone.question()) await phone.tap(phone.page.locator(".question .answer button.primary").first());
  await phone.sees("A True Champion: Pikes leader stood alone and won");
  assert.equal(await phone.page.locator('.scoreboard [data-seat="0"] .vp b').innerText(), "2");
  await phone.look("duel-won");
});
