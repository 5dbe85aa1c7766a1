import assert from "node:assert/strict";
import test from "node:test";

import { Table } from "./table.js";

const PLAYERS = ["Ann", "Bo", "Cy", "Di"];

/** FB-3 */
test("four players walk out of the fog on one phone, at one tap for each drop", async (t) => {
  const phone = await (await Table.open(t)).phone();
  await phone.start("Fog Bank", PLAYERS, "Pass one round", "The app rolls");
  await phone.answer("terrain", "The terrain is set");
  await phone.answer("objective-order", "In the order listed");
  while ((await phone.question()) !== "drop") await phone.tap(phone.page.locator(".question .answer button"));

  const before = phone.taps;
  for (const kind of ["A unit", "A vehicle"]) {
    const droppers = [];
    while (droppers.length < PLAYERS.length) {
      droppers.push(await phone.page.locator(".question .owner").textContent());
      await phone.answer("drop", kind);
      assert.match(await phone.page.locator("#news").innerText(), /stays where it is|towards \d+ o'clock/);
    }
    assert.deepEqual(droppers.sort(), PLAYERS);
  }
  assert.equal(phone.taps - before, 2 * PLAYERS.length);
  await phone.look("fog-drop");

  while ((await phone.question()) === "drop") await phone.answer("drop", "I'm done");
  while ((await phone.question()) !== "reckon") await phone.tap(phone.page.locator(".question .answer button"));
  for (const [objective, seat] of [[1, 2], [2, 2], [3, 0]]) {
    await phone.tap(phone.page.locator(`label:has([name="answer.objective-${objective}"][value="${seat}"])`));
  }
  await phone.look("fog-end");
  await phone.answer("reckon", "Finish the game");
  await phone.sees("Cy wins");
  await phone.look("fog-result");
});

/** FB-9 */
test("a fog drop is placed on the map, in a formation of its size", async (t) => {
  const phone = await (await Table.open(t)).phone();
  await phone.start("Fog Bank", PLAYERS.slice(0, 3), "Pass one round", "The app rolls", "On the map");
  await phone.answer("terrain", "Suggest a layout");
  while ((await phone.question()) !== "drop") await phone.tap(phone.page.locator(".question .answer button"));
  for (let drop = 0; drop < 4; drop += 1) {
    await phone.answer("drop", "A unit");
    await phone.look("fog-formation");
    await phone.answer("formation", "Place it");
    await phone.look("fog-spot");
    await phone.answer("drop-spot", "Place it here");
  }
  await phone.look("fog-map");

  await phone.answer("drop", "A unit");
  await phone.answer("formation", "Place it");
  await phone.tap("Limits, and exact distances");
  await phone.page.fill('[name="answer.x"]', "0.5");
  await phone.answer("drop-spot", "Place it here");
  await phone.asked("relocate");
});
