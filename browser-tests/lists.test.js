import assert from "node:assert/strict";
import test from "node:test";

import { Table } from "./table.js";

test("a player types a list, moves a card, and keeps it for next time", async (t) => {
  const phone = await (await Table.open(t)).phone();
  await phone.tap("Army lists");
  await phone.look("lists");
  await phone.tap("Type one in");
  for (const [name, slot, points] of [["Captain", "HQ", "135"], ["Gun", "Heavy Support", "90"]]) {
    await phone.page.fill("#add-card [name=name]", name);
    await phone.page.selectOption("#add-card [name=category]", { label: slot });
    await phone.page.fill("#add-card [name=points]", points);
    await phone.tap("Add it");
  }
  await phone.tap(phone.page.getByLabel("Move Gun"));
  assert.match(await phone.page.locator("#totals").innerText(), /Main 135\s+Auxiliaries 90/);
  await phone.look("typed-list");
  await phone.tap("Lists");
  await phone.sees("135 + 90 pts");
});

test("saving a card changes only what was corrected", async (t) => {
  const phone = await (await Table.open(t)).phone();
  await phone.tap("Army lists");
  await phone.tap("The Lantern Vigil");
  const download = () => phone.page.evaluate(async () => (await fetch(`${location.pathname}/files/json`)).json());
  const expected = await download();
  for (const index of [0, 1]) {
    await phone.tap(phone.page.locator(`#card-${index} a`));
    await phone.page.fill("[name=points]", "99");
    await phone.tap(/^model/);
    await phone.look("card-editor", true);
    await phone.tap("Save the card");
    expected.cards[index].points = 99;
  }
  assert.deepEqual(await download(), expected);
});
