import assert from "node:assert/strict";
import test from "node:test";

import { Table } from "./table.js";

test("the odds follow the form, take units from a list, and open on another phone from their link", async (t) => {
  const table = await Table.open(t);
  const phone = await table.phone();
  await phone.tap("Exact odds");
  await phone.look("odds-shoot");
  await phone.page.fill("[name=firers]", "BS3");
  await phone.page.fill("[name=weapons]", "S4 AP");
  await phone.sees("expected AP from 1 to 6");
  await phone.look("odds-fault");
  await phone.page.locator("[name=weapons]").press("3");
  await phone.sees("25.0%");

  await phone.page.selectOption("[name=firers-from]", { label: "North Stair Watch" });
  await phone.page.waitForURL(/Arc\+rifle/);
  await phone.tap("Compare more targets");
  for (const [number, label] of [[2, "Port Side Mob"], [3, "Slag Raft"]]) {
    await phone.page.selectOption(`[name=target-${number}-from]`, { label });
    await phone.page.waitForURL(new RegExp(`target-${number}=`));
  }
  await phone.look("odds-compared", true);

  const other = await table.phone({ colorScheme: "dark" });
  await other.page.goto(await phone.page.locator("#share").getAttribute("href"));
  assert.equal(await other.page.locator("#answer").innerText(), await phone.page.locator("#answer").innerText());
  for (const tab of ["Duel", "Challenge", "Intelligence"]) {
    await other.tap(other.page.locator(".tabs a", { hasText: tab }));
    await other.look(`odds-${tab.toLowerCase()}`, true);
  }
});
