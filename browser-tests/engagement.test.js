import assert from "node:assert/strict";
import test from "node:test";

import { Table } from "./table.js";

/** Drags a finger across the map to a spot, given in inches from the 9 and 12 o'clock edges. */
async function drag(phone, x, y) {
  await phone.asked("marker-spot");
  const space = phone.page.locator(".spot .table-space");
  await phone.page.locator(".spot svg").evaluate((map) => map.scrollIntoView({ block: "center" }));
  const onScreen = (...spot) =>
    space.evaluate((group, inches) => new DOMPoint(...inches).matrixTransform(group.getScreenCTM()).toJSON(), spot);
  const touch = await phone.page.context().newCDPSession(phone.page);
  const send = (type, ...points) => touch.send("Input.dispatchTouchEvent", { type, touchPoints: points.map(({ x, y }) => ({ x, y })) });
  // A finger lands only on a map that has been drawn, and comes to rest before it lifts.
  await phone.page.evaluate(() => new Promise((drawn) => requestAnimationFrame(() => requestAnimationFrame(drawn))));
  await send("touchStart", await onScreen(36, 24));
  await send("touchMove", await onScreen((36 + x) / 2, (24 + y) / 2));
  await send("touchMove", await onScreen(x, y));
  await phone.page.waitForTimeout(150);
  await send("touchEnd");
}

/** RE-5 */
test("two phones play Rules of Engagement with Master Roster, on the map", async (t) => {
  const table = await Table.open(t);
  const [ann, bo] = [await table.phone(), await table.phone({ colorScheme: "dark" })];
  await ann.tap("Rules of Engagement");
  await ann.look("set-up", true);
  await ann.page.goBack();
  await ann.start("Rules of Engagement", ["Ann", "Bo"], "Master Roster", "On the map");
  await bo.join(ann);
  await ann.answer("roster", "The Lantern Vigil");
  await bo.answer("roster", "Rustwater");
  await ann.answer("terrain", "Suggest a layout");
  await ann.look("terrain");
  await ann.answer("terrain", "Clear the map");
  await ann.answer("terrain", "The terrain is set");
  await ann.roll("deployment", 2);
  await ann.answer("roll-off", "Ann won");
  await ann.answer("zone", "6 o'clock");

  await ann.answer("marker-area", "In my zone");
  await drag(ann, 4, 40);
  await ann.sees(`4" from 9 o'clock, 8" from 6 o'clock`);
  await ann.tap("Place it here");
  await ann.sees(`2" too close to the 9 o'clock edge`);
  await ann.look("illegal-spot");
  await drag(ann, 15, 40);
  await ann.tap("Place it here");
  await bo.answer("marker-area", "In my zone");
  await drag(bo, 57, 8);
  await bo.tap("Place it here");
  await drag(ann, 45, 30);
  await ann.look("drag");
  await ann.tap("Place it here");
  await drag(bo, 25, 18);
  await bo.look("drag-dark");
  await bo.tap("Place it here");

  await ann.asked("scatter");
  await ann.look("scatter-die");
  await ann.roll("scatter", 7);
  await ann.roll("scatter-distance", 4);
  for (const phone of [bo, ann, bo]) await phone.roll("scatter", "hit");
  await bo.sees("Marker 1 moves 4 inches towards 7 o'clock");
  await bo.look("scattered");
  await bo.answer("move-markers", "They are moved");
  await ann.tap("Tap in the faces");
  for (const face of [1, 2]) await ann.tap(ann.page.locator(`[data-face="${face}"]`));
  await ann.look("dice-pad");
  await ann.tap("Enter");
  await bo.roll("mission-roll", 8);
  await ann.sees("Sabotage: up to 4 VP");
  await ann.sees("Bridgehead: up to 8 VP");
  await ann.look("missions");

  await ann.playWith(bo, "turn");
  await ann.tap("First Blood");
  await ann.tap("Marker 2 destroyed");
  await ann.tap("Marker 4 destroyed");
  await bo.sees("It is now impossible");
  await ann.look("engagement");
  await bo.look("engagement-whole", true);
  await bo.tap("More moves");
  await bo.tap("Time called");
  await bo.tap("Time is called");
  await ann.playWith(bo, "reckon");
  await ann.tap(ann.page.locator('label:has([name="answer.marker-1"][value="1"])'));
  await ann.look("engagement-end");
  await ann.answer("reckon", "Finish the game");
  await bo.sees("Ann wins, 5 to 4");

  await bo.tap("Step through the game");
  for (let step = 0; step < 14; step += 1) await bo.tap("Next");
  await bo.sees("step 15 of");
  await bo.tap("Back");
  await bo.sees("step 14 of");
  await bo.look("replay");
  await ann.tap("Web page");
  await ann.sees("Ann wins, 5 to 4");
  await ann.look("report", true);
});

test("with the app rolling and no map, both missions show within 15 taps", async (t) => {
  const phone = await (await Table.open(t)).phone();
  await phone.start("Rules of Engagement", ["Ann", "Bo"], "Pass one round", "The app rolls");
  while ((await phone.page.locator(".orders[data-seat]").count()) < 2) {
    await phone.tap(phone.page.locator(".question .answer button"));
  }
  await phone.look("missions-one-phone");
  assert.ok(phone.taps <= 15, `it took ${phone.taps}`);
});
