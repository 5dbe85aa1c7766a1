import assert from "node:assert/strict";
import { join } from "node:path";
import test from "node:test";

import { ROOT, Table } from "./table.js";

test("a player types a list, moves a card, and keeps it for next time", async (t) => {
  const phone = await (await Table.open(t)).phone();
  await phone.tap("Army lists");
  await phone.look("lists");
  await phone.tap("Type one in");
  for (const [name, slot, points] of [["Captain", "HQ", "135"], ["Gun", "Heavy Support", "90"]]) {
    await phone.page.fill("#do-add [name=name]", name);
    await phone.page.selectOption("#do-add [name=category]", { label: slot });
    await phone.page.fill("#do-add [name=points]", points);
    await phone.tap("Add it");
  }
  await phone.tap(phone.page.getByLabel("Aux: Gun"));
  assert.match(await phone.page.locator("#totals").innerText(), /Main 135\s+Auxiliaries 90/);
  await phone.look("typed-list");
  await phone.tap("Lists");
  await phone.sees("135 + 90 pts");
});

test("a player sees how a pasted list was read, and changes a guess in a tap", async (t) => {
  const phone = await (await Table.open(t)).phone();
  await phone.start("Master Roster", ["Ann", "Bo"]);
  await phone.asked("roster");
  await phone.tap("Or paste a list");
  const list = ["Hi all, what do you think of this?", "[b]HQ[/b]", "Reeve - 125", "Power maul, storm cloak", "[b]Troops[/b]"];
  list.push("10 Wardens - 170", "Mule - 35", "5 Wardens - 90", "[b]Heavy Support[/b]", "Ram - 90", "Ram - 90", "2 x Ballista - 240", "Total: 840");
  await phone.page.fill("[name=text]", list.join("\n"));
  await phone.tap("Read my list");

  const row = (text) => phone.page.locator(".reading tr", { hasText: text }).first().innerText();
  const totals = () => phone.page.locator("#totals").innerText();
  assert.match(await row("Power maul"), /Part of Reeve/);
  assert.match(await row("Mule - 35"), /Transport of Wardens.*Guess/s);
  assert.match(await totals(), /Troops 2\s+Heavy Support 3\s+Not legal yet/);
  await phone.look("reading", true);

  await phone.tap("One Troops choice, 35 points");
  await phone.sees("Guesses to check: 1");
  assert.match(await row("Mule - 35"), /Troops · 35 pts/);
  assert.match(await totals(), /Troops 3\s+Heavy Support 3\s+Not legal yet/);
  await phone.tap("One Heavy Support choice");
  await phone.page.locator("#do-settle").waitFor({ state: "detached" });
  assert.match(await totals(), /Hand in this list/);
});

test("a builder's entries are shown beside their models and weapons", async (t) => {
  const phone = await (await Table.open(t)).phone();
  await phone.tap("Army lists");
  await phone.page.setInputFiles("[name=main]", join(ROOT, "crates/import/tests/fixtures/wardens-2.03.ros"));
  await phone.tap("Read my list");
  const cells = phone.page.locator(".reading tbody", { hasText: "Warden Squad" }).locator("td");
  assert.match(await cells.first().innerText(), /5x Warden/);
  assert.match(await cells.last().innerText(), /5 × Warden\s+WS/);
  await phone.look("reading-of-a-file", true);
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

test("saving each card of a 41kR army changes nothing", async (t) => {
  const phone = await (await Table.open(t)).phone();
  const download = () => phone.page.evaluate(async () => (await fetch(`${location.pathname}/files/json`)).json());
  for (const army of ["Fenwick Home Levy", "The Hungry Undergrowth"]) {
    await phone.page.goto("/lists");
    await phone.tap(phone.page.locator("button", { hasText: army }));
    const expected = await download();
    for (const index of expected.cards.keys()) {
      await phone.tap(phone.page.locator(`#card-${index} a`));
      await phone.tap("Save the card");
    }
    assert.deepEqual(await download(), expected);
  }
  await phone.look("41kr-list");
  await phone.tap("Mother Mycel");
  await phone.tap(/^power/);
  await phone.tap("The card as saved");
  await phone.look("41kr-powers", true);
});

test("a player types a 41kR squad", async (t) => {
  const phone = await (await Table.open(t)).phone();
  await phone.tap("Army lists");
  await phone.tap("Type one in");
  await phone.tap("2nd and 41kR");
  await phone.tap("Use this edition");
  await phone.look("41kr-new-list");
  await phone.page.fill("#do-add [name=name]", "Ferrymen");
  await phone.page.selectOption("#do-add [name=category]", { label: "Squads" });
  await phone.page.fill("#do-add [name=points]", "90");
  await phone.tap("Add it");
  await phone.tap(phone.page.locator("#card-0 a"));
  await phone.tap("Add a model");
  await phone.tap("Add a weapon");
  const stats = "M4 WS3 BS3 S3 T3 W1 I3 A1 Ld7 Sv4+ on 2D6";
  const fields = { name: "Ferrymen", "m0.name": "Ferryman", "m0.stats": stats, "w0.name": "Gaff gun", "w0.range": "9/18", "w0.strength": "4", "w0.special": "Snags" };
  for (const [field, text] of Object.entries(fields)) await phone.page.fill(`[name="u0.${field}"]`, text);
  await phone.look("41kr-typed-squad", true);
  await phone.tap("Save and stay");
  await phone.sees("Gaff gun is rolled without this: Snags.");
  await phone.tap("Save the card");
  assert.equal(await phone.page.locator("#questions").count(), 0);
});

test("an imported 2nd edition list is offered the quality that it lacks", async (t) => {
  const phone = await (await Table.open(t)).phone();
  await phone.tap("Army lists");
  await phone.page.setInputFiles("[name=main]", join(ROOT, "crates/import/tests/fixtures/harbour-2nd.ros"));
  await phone.tap("Read my list");
  await phone.look("41kr-imported", true);
  await phone.tap("What is the quality");
  assert.equal(await phone.page.inputValue('[name="u0.quality"]'), "conscript");
  await phone.tap(/^location/);
  await phone.tap("The card as saved");
  await phone.look("41kr-vehicle", true);
  await phone.tap("← Harbour Watch");
  await phone.tap("Take the suggested qualities");
  await phone.page.locator("#questions").waitFor({ state: "detached" });
});

test("a guessed stat line is marked until its owner confirms it, and weapons keep their carriers", async (t) => {
  const phone = await (await Table.open(t)).phone();
  await phone.tap("Army lists");
  await phone.page.setInputFiles("[name=main]", join(ROOT, "crates/import/tests/fixtures/breachers.json"));
  await phone.tap("Read my list");
  const unit = () => phone.page.evaluate(async () => (await (await fetch(`${location.pathname}/files/json`)).json()).cards[0].units[0]);
  await phone.tap("Is the stat line of Breacher right?");
  await phone.tap("The card as saved");
  await phone.sees("The stat line is a guess, copied from Elder.");
  await phone.tap(/^weapon/);
  await phone.look("guessed-line", true);
  await phone.page.fill('[name="u0.m0.name"]', "Doorman");
  await phone.tap("Save the card");
  const renamed = await unit();
  assert.equal(renamed.models[0].guessed_from, "Elder");
  assert.deepEqual(
    renamed.weapons.map((weapon) => [weapon.name, weapon.carried_by, weapon.profile_of]),
    [["Rifle", "Elder", "Combi-torch"], ["Torch", "Elder", "Combi-torch"], ["Rifle", "Doorman", undefined]],
  );
  await phone.tap("Is the stat line of Doorman right?");
  await phone.page.getByLabel("The stat line is right").check();
  await phone.tap("Save the card");
  assert.equal((await unit()).models[0].guessed_from, undefined);
});
