import assert from "node:assert/strict";
import { existsSync } from "node:fs";
import { dirname, join } from "node:path";
import test from "node:test";

import { ROOT, Table } from "./table.js";

/** Real lists hold publishers' text, so they are kept outside the repository. */
const FILES = ["hh1-bsdata-ravenguard.rosz", "w40k7-bsdata-necron-1845.rosz"].map((name) => join(ROOT, "../shared/rosters/files", name));
const skip = !FILES.every(existsSync) && "../shared/rosters is not there";

/** Starts a shot or a charge. */
async function attack(phone, deed, unit, target) {
  await phone.tap(new RegExp(`^${deed}$`));
  await phone.tap(phone.page.locator(`[data-key="${deed.toLowerCase()}"] button`, { hasText: unit }));
  await phone.answer("target", target);
}

/** 6E-3, 6E-4 */
test("two list builders' files fight on two phones, with no stat line typed", { skip }, async (t) => {
  const table = await Table.open(t);
  const [ann, bo] = [await table.phone(), await table.phone()];
  await ann.tap("Challenges");
  await ann.page.fill("[name=points]", "2000");
  for (const choice of ["Die by die", "Table, lists and house rules", "Ask for army lists", "Start the game"]) await ann.tap(choice);
  await bo.join(ann);
  for (const [seat, phone] of [ann, bo].entries()) {
    await phone.asked("roster");
    await phone.page.setInputFiles("[name=main]", FILES[seat]);
    await phone.tap("Read my list");
    if (phone === ann) await ann.sees(/Whose stat line does Breacher .* have\?/);
    await phone.tap("Hand in this list");
  }
  if ((await ann.playWith(bo, "turn")) === bo) await bo.answer("turn", "End my turn");

  await attack(ann, "Shoot", "Tactical Squad", "Necron Warriors");
  assert.match(await (await ann.asked("aim")).locator("fieldset").first().innerText(), /^Boltgun/);
  await ann.look("real-aim");
  await ann.answer("aim", "Fire");
  await ann.sees("To hit, Boltgun at Necron Warriors");
  await ann.sees("10 × D6, needing 3+");
  await ann.roll("to-hit", 0);

  await attack(ann, "Charge", "Praetor", "Lychguards");
  await ann.tap(/^Fight: Praetor/);
  await ann.answer("blows", "Work out the blows");
  await ann.roll("to-hit", 0);
  // His blades are Master-crafted, so he rerolls one miss.
  await ann.roll("to-hit-again", 1);
  await (await bo.asked("to-hit")).locator("[name=count]").fill("1");
  await bo.answer("to-hit", "Enter");
  await bo.roll("to-wound", 6);
  // The blow cuts through his 2+ armour, which leaves his invulnerable save.
  await ann.asked("save");
  await ann.sees("D6, needing 4+");
  await ann.roll("save", 4);
  await ann.playWith(bo, "turn");

  await attack(ann, "Charge", "Breacher Siege Squad", "Immortals");
  await ann.tap(/^Fight: Breacher/);
  await ann.answer("blows", "Work out the blows");
  await (await ann.asked("to-hit")).locator("[name=count]").fill("0");
  await ann.answer("to-hit", "Enter");
  await ann.sees(/To hit, .*Sergeant.* with Lightning Claw at Immortals/);
});

/** RE-1, CH-1, MR-1 */
test("a real list fights a bot's on screen, under three systems at once", { skip }, async (t) => {
  const [own, bots] = ["hh1-bsdata-steel-fist.rosz", "hh1-dataslate-all-dedicated-transports.rosz"].map((name) => join(dirname(FILES[0]), name));
  const table = await Table.open(t);
  const ann = await table.phone();
  const { page } = ann;
  await page.goto("/lists");
  await page.setInputFiles("[name=main]", bots);
  await ann.tap("Read my list");
  await page.goto("/");
  await ann.tap("Rules of Engagement");
  for (const choice of ["Master Roster", "Challenges", "On screen"]) await ann.tap(page.locator("label.pick", { hasText: choice }));
  await page.fill("[name=points]", "1500");
  await page.selectOption("[name=bot-2]", "steady");
  await page.selectOption("[name=army-2]", { index: (await page.locator("[name=army-2] option").allInnerTexts()).findIndex((it) => /transport/i.test(it)) });
  await ann.tap("Start the game");
  await ann.asked("roster");
  await page.setInputFiles("[name=main]", own);
  await ann.tap("Read my list");
  await ann.tap("Hand in this list");
  assert.equal(await ann.playOn("dispositions"), "dispositions");
  await ann.look("real-screen-1-dispositions");
  assert.equal(await ann.playOn("movement"), "movement");
  await ann.look("real-screen-2-movement");
  assert.equal(await ann.playOn("shooting"), "shooting");
  await ann.tap((await ann.asked("shooting")).locator("button"));
  await ann.look("real-screen-3-plan");
  const [unit, question] = await Promise.all([".picks .focus", "#question"].map((it) => page.locator(it).last().boundingBox()));
  assert.ok(unit.y + unit.height <= question.y, "the unit is clear of the question, with the guide open");
  await ann.playOn();
  await ann.sees("Game over");
});
