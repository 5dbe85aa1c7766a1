import assert from "node:assert/strict";
import test from "node:test";

import { Table } from "./table.js";

test("a roll is overruled by tapping a face, once the opponent agrees", async (t) => {
  const table = await Table.open(t);
  const [ann, bo] = [await table.phone(), await table.phone()];
  await ann.start("Rules of Engagement", ["Ann", "Bo"]);
  await bo.join(ann);
  await ann.answer("terrain", "The terrain is set");
  await ann.roll("deployment", 5);
  await bo.sees("The deployment is Recon");
  await bo.tap("More moves");
  await bo.tap("Overrule Ann's roll");
  const form = bo.page.locator("form[data-key=overrule]");
  await bo.page.waitForFunction(() => {
    const [form, dock] = ["form[data-key=overrule]", ".dock"].map((part) => document.querySelector(part).getBoundingClientRect());
    return form.bottom <= dock.top;
  });
  assert.equal(await form.getByText("Roll for me").count(), 0);
  await bo.tap(form.locator('[name=face][value="3"]'));
  await ann.answer("consent", "Agree");
  await bo.sees("The deployment is Spearhead");
});

/** MR-11 */
test("the second half of a double tap does not take a shared phone in hand", async (t) => {
  const phone = await (await Table.open(t)).phone({ reducedMotion: "reduce" });
  await phone.start("Master Roster", ["Ann", "Bo"], "Pass one round");
  await phone.tap("I am Ann");
  await phone.page.evaluate(() => {
    const tapLands = () => {
      const button = document.querySelector(".hand-over button");
      const { x, y, width, height } = button.getBoundingClientRect();
      return button.contains(document.elementFromPoint(x + width / 2, y + height / 2));
    };
    document.addEventListener("sandtable:shown", () => (window.landsAtOnce ??= document.querySelector(".hand-over") && tapLands()));
  });
  await phone.answer("roster", "The Lantern Vigil");
  assert.equal(await phone.page.evaluate(() => window.landsAtOnce), false);
  await phone.tap("I am Bo");
  await phone.sees("For Bo's eyes only");
});

test("with eight players the question stays in view, and so does a map that is turned", async (t) => {
  const phone = await (await Table.open(t)).phone();
  await phone.start("Fog Bank", ["Ann", "Bo", "Cy", "Di", "Ed", "Flo", "Gus", "Hal"], "Pass one round", "The app rolls", "On the map");
  while ((await phone.question()) !== "drop") await phone.tap(phone.page.locator(".question .answer button"));
  const inView = (selector) => phone.page.locator(selector).evaluate((node) => node.getBoundingClientRect().top < innerHeight / 2);
  await phone.tap("Turn the map");
  await phone.page.getByRole("img", { name: "seen from the 9 o'clock edge" }).waitFor();
  assert.ok(await phone.page.evaluate(() => scrollY > 0));
  await phone.answer("drop", "A unit");
  await phone.asked("formation");
  assert.ok(await inView("#question"));
});
