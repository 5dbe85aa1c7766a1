import test from "node:test";

import { Table } from "./table.js";

/** Opens a drawer of a new playtest, of so many games. */
async function drawer(t, name, games) {
  const ann = await (await Table.open(t)).phone();
  await ann.tap("Playtests");
  await ann.page.fill("[name=games]", games);
  await ann.page.locator("summary", { hasText: name }).click();
  return ann;
}

test("an author finds the fairest value of a setting", async (t) => {
  const ann = await drawer(t, "Find the fairest value", "12");
  await ann.page.fill("[name=sweep]", "41kr.turns=1,2");
  await ann.look("answers-1-form", true);
  await ann.tap("Run the playtest");
  await ann.page.getByText("Another playtest").waitFor({ timeout: 120_000 });
  await ann.sees(/41kr\.turns/);
  await ann.sees(/fairest|fairer/);
  await ann.look("answers-2-sweep", true);
});

test("an author prices a card, after misspelling it", async (t) => {
  const ann = await drawer(t, "What is a unit worth?", "12");
  await ann.page.fill("[name=card]", "Aunt Agata");
  await ann.page.fill("[name=yardstick]", "Dyke Road Platoon");
  await ann.tap("Run the playtest");
  await ann.sees(/Aunt Agatha/);
  await ann.page.fill("[name=card]", "Aunt Agatha");
  await ann.tap("Run the playtest");
  await ann.page.getByText("Another playtest").waitFor({ timeout: 120_000 });
  await ann.sees(/Aunt Agatha.* worth/);
  await ann.look("answers-3-price", true);
});
