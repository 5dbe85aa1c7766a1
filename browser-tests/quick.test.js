/** Quick play with real dice. Every touch on either phone counts. */

import assert from "node:assert/strict";
import { existsSync } from "node:fs";
import { join } from "node:path";
import test from "node:test";

import { ROOT, Table } from "./table.js";

async function twoPhones(t, system, ...choices) {
  const table = await Table.open(t);
  const [ann, bo] = [await table.phone(), await table.phone({ colorScheme: "dark" })];
  await ann.startAsOffered(system, ["Ann", "Bo"], ...choices);
  await bo.join(ann);
  return [ann, bo];
}

/** Does a piece of work, and holds it to a number of taps. */
async function within(t, most, phones, work) {
  const taps = () => phones.reduce((sum, phone) => sum + phone.taps, 0);
  const before = taps();
  await work();
  t.diagnostic(`${taps() - before} taps`);
  assert.ok(taps() - before <= most, `it took ${taps() - before} taps`);
}

const setting = async (phone, label) => phone.tap((await phone.asked("shot")).locator(".settings label.pick", { hasText: label }));
const loses = async (phone, models) => phone.tap((await phone.asked("shot")).locator(`.losses [value="${models}"]`));

async function showsSeveralWeapons(phone, unit) {
  assert.ok((await (await phone.asked("shot")).locator(".to-roll > li").count()) >= 2, `${unit} fires one kind of weapon`);
}

async function firstTurnOf41kr(t) {
  const [ann, bo] = await twoPhones(t, "41kR");
  await ann.answer("roster", "Fenwick");
  await bo.answer("roster", "Harrowgate");
  await ann.playWith(bo, "first-turn-roll");
  await ann.roll("first-turn-roll", 6);
  await bo.roll("first-turn-roll", 1);
  await ann.playWith(bo, "movement");
  return [ann, bo];
}

/** Picks a unit and its target, changes any settings of the card, and enters the casualties. */
async function shoots(phone, unit, target, lost, ...settings) {
  await phone.answer("shooting", unit);
  await phone.answer("plan", `Shoot at ${target}`);
  for (const label of settings) await setting(phone, label);
  await showsSeveralWeapons(phone, unit);
  await phone.look("quick-shot");
  await loses(phone, lost);
}

async function ends(phone, ...phases) {
  for (const phase of phases) await phone.answer(phase, /^\s*End/);
}

/** 2E-1, 2E-6 */
test("a turn of 41kR in which three units move and four shoot takes at most 20 taps", async (t) => {
  const [ann, bo] = await firstTurnOf41kr(t);
  await within(t, 20, [ann, bo], async () => {
    await ends(ann, "movement");
    await shoots(ann, "Old Hands", "Bellows", 2, "Light");
    await shoots(ann, "Dyke Road", "Anvil Shift", 3, 'Under 22"');
    await bo.roll("break-test", "pass");
    await shoots(ann, "Mortar Crew", "Bellows", 1);
    await shoots(ann, "Aunt Agatha", "Crucible", 0);
    await ends(ann, "shooting", "turn");
    await bo.asked("movement");
  });
  await bo.sees("7 of 10");
  await bo.sees("11 of 14");
});

/** KR-39, 2E-6 */
test("a round of nine models against five takes at most 15 taps, on one phone", async (t) => {
  const [ann, bo] = await firstTurnOf41kr(t);
  await ends(ann, "movement");
  await shoots(ann, "Dyke Road", "Anvil Shift", 1);
  await ends(ann, "shooting", "turn");
  await ends(bo, "movement");
  await shoots(bo, "Anvil Shift", "Sergeant Pell", 3);
  await ann.roll("break-test", "pass");
  await ends(bo, "shooting", "turn");
  await ends(ann, "movement", "shooting", "turn");
  await bo.answer("movement", "Anvil Shift");
  await bo.answer("plan", "Charge");
  await bo.answer("charge-target", "Old Hands");
  await bo.answer("plan", /^\s*Charge/);
  await bo.answer("ground", "Open");
  await bo.answer("reach", "It reaches");
  await ends(bo, "movement", "shooting");

  await ann.asked("round");
  await within(t, 15, [ann], async () => {
    const pairs = (await ann.asked("round")).locator(".pair-line");
    assert.equal(await pairs.count(), 9);
    await ann.look("quick-round");
    for (const [pair, loser] of [[1, "charger"], [6, "other"], [7, "other"], [8, "other"]]) {
      await ann.tap(pairs.nth(pair).locator(`label.pick:has([value="${loser}-1"])`));
    }
    await ann.tap((await ann.asked("round")).locator(".primary"));
    await ann.roll("break-test", "pass");
  });
  await bo.sees("8 of 10");
  await bo.sees("2 of 8");
});

/** Real lists hold publishers' text, so they are kept outside the repository. */
const FILES = ["hh1-bsdata-ravenguard.rosz", "w40k7-bsdata-necron-1845.rosz"].map((name) => join(ROOT, "../shared/rosters/files", name));

/** 6E-3, 6E-5 */
test("three units of a real list shoot in 6th edition in at most 12 taps", { skip: !FILES.every(existsSync) }, async (t) => {
  const table = await Table.open(t);
  const [ann, bo] = [await table.phone(), await table.phone()];
  await ann.tap("Challenges");
  await ann.page.fill("[name=points]", "2000");
  for (const choice of ["Table, lists and house rules", "Ask for army lists", "Start the game"]) await ann.tap(choice);
  await bo.join(ann);
  for (const [seat, phone] of [ann, bo].entries()) {
    await phone.asked("roster");
    await phone.page.setInputFiles("[name=main]", FILES[seat]);
    await phone.tap("Read my list");
    await phone.tap("Hand in this list");
  }
  if ((await ann.playWith(bo, "turn")) === bo) await bo.answer("turn", "End my turn");
  await ann.asked("turn");
  await ann.look("quick-sixth-turn");

  await within(t, 12, [ann, bo], async () => {
    for (const [unit, target, lost] of [["Land Raider", "Necron Warriors", 1], ["Arquitor", "Lychguards", 1], ["Breacher", "Immortals", 3]]) {
      await ann.tap(ann.page.locator('[data-key="shoot"] button', { hasText: unit }));
      await ann.answer("target", target);
      await showsSeveralWeapons(ann, unit);
      await ann.look("quick-sixth-shot");
      await loses(ann, lost);
    }
    await ends(ann, "turn");
    await bo.roll("morale", "pass");
  });
});

/** RE-2, RE-21 */
test("Rules of Engagement goes from the home page to the first turn in at most 20 taps", async (t) => {
  const table = await Table.open(t);
  const [ann, bo] = [await table.phone(), await table.phone()];
  await within(t, 20, [ann, bo], async () => {
    await ann.startAsOffered("Rules of Engagement", []);
    await bo.join(ann);
    await ann.playWith(bo, "markers");
    await ann.look("quick-markers");
    await ann.playWith(bo, "turn");
  });
  await ann.sees(/Placed by Player \d in No Man's Land/);
});
