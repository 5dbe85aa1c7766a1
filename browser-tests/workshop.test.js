import assert from "node:assert/strict";
import test from "node:test";

import { Table } from "./table.js";

test("an author writes an Order, sees its odds, playtests it, plays it and sends it on", async (t) => {
  const table = await Table.open(t);
  const phone = await table.phone();
  await phone.tap(/workshop/i);
  await phone.look("workshop");
  await phone.tap(/^Order/);
  await phone.page.fill("[name=name]", "Steady Aim");
  await phone.page.selectOption("[name=effect-1]", "to_hit");
  await phone.sees("Against Default play");
  assert.match(await phone.page.locator("#sentence").innerText(), /\+1 to hit/);
  assert.match(await phone.page.locator("#answer table").first().innerText(), /\d/);
  await phone.look("workshop-order", true);
  await phone.tap("Keep it");
  await phone.sees("Share it");
  await phone.look("workshop-set", true);
  const link = await phone.page.locator("#share .address a").getAttribute("href");

  await phone.tap("Playtest it");
  await phone.page.getByText("Steady Aim").first().waitFor({ state: "attached", timeout: 120_000 });
  await phone.look("workshop-playtest");

  const mate = await table.phone();
  await mate.page.goto(link);
  await mate.sees("Steady Aim");
  await mate.tap("Play it now");
  await mate.answer("roster", "Fenwick");
  await mate.playOn("shooting");
  await mate.tap((await mate.asked("shooting")).locator("button[data-unit]"));
  await (await mate.asked("plan")).locator("button", { hasText: "Steady Aim" }).waitFor();
  await mate.look("workshop-game");
});

test("an army is put together from what another list holds, and its cost adds up", async (t) => {
  const phone = await (await Table.open(t)).phone();
  await phone.page.goto("/lists");
  await phone.tap(phone.page.locator("[name=sample]"));
  await phone.sees("Copy a card");
  const cards = phone.page.locator(".force li[id]");
  const before = await cards.count();
  await phone.tap("Copy a card");
  await phone.tap("Add a copy");
  await cards.nth(before).waitFor();
  await phone.tap("Add a card");
  await phone.page.fill("#do-add [name=name]", "Recruits");
  await phone.tap("Add it");
  await phone.tap(/^Recruits/);
  await phone.tap("Add a unit");
  await phone.tap("Add a model");
  await phone.page.selectOption("[name='u0.m0.pick']", { index: 1 });
  await phone.page.fill("[name='u0.m0.count']", "5");
  await phone.page.fill("[name='u0.m0.points']", "8");
  await phone.look("card-editor-pick", true);
  await phone.tap("Save and stay");
  await phone.sees(/add up to 40 points/);
});
