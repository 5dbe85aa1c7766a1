import assert from "node:assert/strict";
import { readFileSync } from "node:fs";
import test from "node:test";

import { Table } from "./table.js";

test("an author mends a cell, sees the odds change, and saves the rules", async (t) => {
  const phone = await (await Table.open(t)).phone();
  const findings = () => phone.page.locator("#findings").innerText();
  const cell = (name) => phone.page.getByLabel(name, { exact: true });
  const saved = async (button) => {
    const [download] = await Promise.all([phone.page.waitForEvent("download"), button.tap()]);
    return readFileSync(await download.path(), "utf8");
  };
  await phone.tap("The lab");
  assert.match(await findings(), /BS6 in medium[^]*BS6 in heavy[^]*can't hit[^]*Volley Fire loses/);
  await phone.look("lab");

  await phone.tap("The to-hit table");
  await cell("BS6 Medium").fill("3/99");
  await phone.tap("Work it out");
  await phone.sees("is not a cell");
  await cell("BS6 Medium").fill("3/6");
  await phone.look("lab-grid");
  await phone.tap("Work it out");
  await phone.sees("Before and after");
  assert.doesNotMatch(await findings(), /BS6 in medium/);
  assert.match(await phone.page.locator("#results").innerText(), /69\.4%\s+72\.2%/);
  await phone.look("lab-changes");
  await phone.tap(/Volley Fire\s+Order/);
  await phone.look("lab-worth");

  assert.match(await saved(phone.page.locator("[value='csv changes']")), /0\.694444444,0\.722222222/);
  assert.match(await saved(phone.page.locator("[name=save][value=rules]")), /medium = .*"3\/7", "3\/6"/);

  await phone.tap("Start from");
  await phone.tap(/^club$/);
  await phone.tap("Work it out");
  await phone.sees("Start from: Club");
  assert.equal(await cell("BS6 Heavy").inputValue(), "4/7");
  await phone.tap("Switches");
  await phone.page.selectOption("[name='41kr.casualty_penalty']", { label: "No" });
  await phone.look("lab-switches");
  await phone.tap("Numbers, tables and bans");
  await phone.look("lab-numbers");
  assert.match(await saved(phone.page.locator("[name=save][value=rules]")), /casualty_penalty = false/);
});

test("the odds page answers 41kR's four questions", async (t) => {
  const phone = await (await Table.open(t)).phone();
  await phone.tap("Exact odds");
  await phone.tap("41kR");
  await phone.sees("Casualties");
  await phone.look("odds-41kr-shooting");
  await phone.page.selectOption("[name=firers-from]", { label: "Long Tail Walkers" });
  await phone.page.locator("[name=weapons]", { hasText: "Sungrazer" }).waitFor();
  await phone.page.selectOption("[name=target-from]", { label: "Aunt Agatha" });
  await phone.sees("At worst, immobilised");
  await phone.look("odds-41kr-vehicle", true);
  await phone.page.fill("[name=weapons]", "S4 DamD7");
  await phone.sees("expected Dam");
  for (const [tab, figure] of [["Melee", "1.89"], ["Casting", "47.2%"], ["Deep Strike", "A mishap"]]) {
    await phone.tap(tab);
    await phone.sees(figure);
    await phone.look(`odds-41kr-${tab.toLowerCase().replace(" ", "-")}`);
  }
});
