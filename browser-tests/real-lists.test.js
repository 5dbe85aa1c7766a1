import assert from "node:assert/strict";
import { existsSync } from "node:fs";
import { join } from "node:path";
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
