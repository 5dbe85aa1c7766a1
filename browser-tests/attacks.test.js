import assert from "node:assert/strict";
import test from "node:test";

import { Table } from "./table.js";

/** MR-6, MR-9 */
test("a squad from a list shoots, and a Tactical Reroll lights up with its odds", async (t) => {
  const phone = await (await Table.open(t)).phone();
  await phone.start("Master Roster", ["Ann", "Bo"], "Pass one round");
  for (const sample of ["The Lantern Vigil", "Rustwater Salvage Company"]) {
    await phone.tap(/^I am (Ann|Bo)$/);
    await phone.tap(sample);
  }
  await phone.answer("mission", "Cleanse");
  await phone.answer("level", "Alpha");
  const first = phone.page.locator(".question form button:not([type=button], [name=preset])").filter({ visible: true });
  while ((await phone.question()) !== "turn" || !(await phone.page.locator('.player.active[data-seat="0"]').count())) {
    await phone.tap((await phone.question()) === "turn" || !(await phone.page.getByText("Roll for me").count()) ? first : "Roll for me");
  }
  await phone.look("turn-actions");

  await phone.tap(/^Shoot$/);
  await phone.look("shoot-firer");
  await phone.tap(phone.page.locator('[data-key="shoot"] button', { hasText: "Breakwater Guard" }));
  await phone.look("shoot-target");
  await phone.answer("target", "Port Side Mob");
  await phone.look("shoot-aim", true);
  await phone.answer("aim", "Fire");
  await phone.look("shoot-roll");
  await phone.roll("to-hit", 0);
  await phone.roll("to-hit", 1);
  await phone.look("shoot-reroll");
  await phone.tap("The odds");
  await phone.sees("You have 1 now. A reroll gives 8.0 on average.");
  await phone.look("shoot-advice");
  await phone.tap(phone.page.locator("#sheet button", { hasText: "Close" }));

  await phone.tap("Tactical Reroll to hit");
  await phone.roll("tactical-roll", 7);
  await phone.roll("tactical-roll", 0);
  await phone.roll("to-wound", 5);
  await phone.sees("5 × Deckhand removed");
  assert.equal(await phone.page.locator('.scoreboard [data-seat="0"] .token').count(), 2);
  await phone.look("shoot-done");

  await phone.tap("More moves for Ann");
  await phone.tap("Update a unit");
  await phone.tap(phone.page.locator('[data-key="update"] button', { hasText: "Breakwater Guard" }));
  await phone.look("unit-update");
  await phone.answer("change", "It boards a transport");
  await phone.look("unit-board");
  await phone.answer("board", "Causeway Carrier");
  await phone.sees("boarded Ann's Causeway Carrier");
  await phone.look("unit-aboard", true);
});
