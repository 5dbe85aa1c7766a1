import assert from "node:assert/strict";
import { test } from "node:test";
import { drag, skipPlayback, squad, tapSquad } from "./board.js";
import { Table } from "./table.js";

const TABLET = { viewport: { width: 1180, height: 820 }, deviceScaleFactor: 1 };

test("a battle on screen against a bot: deploying, a move, a shot, and the result", async (t) => {
  const table = await Table.open(t);
  const ann = await table.phone(TABLET);
  const { page } = ann;
  await ann.tap("On screen");
  await page.fill("[name=name-1]", "Ann");
  await page.selectOption("[name=bot-2]", "bold");
  await page.selectOption("[name=army-2]", "undergrowth");
  await ann.look("screen-1-set-up", true);
  await ann.tap("Start the game");
  await ann.asked("roster");
  await ann.tap("Fenwick Home Levy");

  await ann.playOn("deploy-unit");
  await ann.look("screen-2-deploy");
  assert.equal(await ann.playOn("movement"), "movement");
  await ann.look("screen-3-movement");

  // A unit is picked on the board, dragged too far, and stops at its reach with its ranks whole.
  const before = await squad(page, "Dyke Road Platoon");
  await tapSquad(ann, before.id);
  await ann.answer("plan", "Walk");
  await ann.asked("move");
  await page.locator("#board .reach path").waitFor();
  const reach = JSON.parse(await page.locator("#board").getAttribute("data-reach"));
  const apart = (spot) => Math.hypot(spot.x - before.x, spot.y - before.y);
  const inland = (spot) => apart(spot) - Math.abs(spot.y - 24) / 4;
  const farthest = reach.reduce((best, spot) => (inland(spot) > inland(best) ? spot : best));
  await drag(page, before, { x: 2 * farthest.x - before.x, y: 2 * farthest.y - before.y });
  await ann.sees(/^Dyke Road Platoon moves ([0-3]\.\d|4\.0)"(, over \w+ ground)?\.$/);
  await page.locator("#board .shadow path").waitFor();
  const ghosts = await page.locator("#board .ghost circle").evaluateAll((all) => all.map((it) => ({ x: it.cx.baseVal.value, y: it.cy.baseVal.value })));
  assert.equal(ghosts.length, before.models.length);
  await ann.look("screen-4-drag");
  await ann.tap("Place it here");
  await ann.sees(/Dyke Road Platoon (moves \d"|stays)/);
  const after = await squad(page, "Dyke Road Platoon");
  assert.ok(apart(after) <= 4.01, `it went ${apart(after)}`);
  // Casualties from Overwatch could make it flee, and the ghosts can't foresee that.
  const isGhost = (model) => ghosts.some((ghost) => Math.hypot(ghost.x - model.x, ghost.y - model.y) < 0.02);
  assert.ok(after.models.length < ghosts.length || after.models.every(isGhost), JSON.stringify([ghosts, after.models]));

  // The bot comes on, so there is something to shoot at before the end.
  assert.equal(await ann.playOn("shooting"), "shooting");
  await ann.tap((await ann.asked("shooting")).locator("button[data-unit]"));
  const target = await (await ann.asked("plan")).locator("button[data-unit]").first().getAttribute("data-unit");
  await tapSquad(ann, target);
  assert.match(await page.locator("#readout").textContent(), /(fall on average|Destroyed|No model).*Tap it again/);
  await ann.look("screen-5-odds");
  await tapSquad(ann, target);
  await page.locator('.question > form[data-key="plan"]').waitFor({ state: "detached" });
  await ann.look("screen-6-shot");

  await page.setViewportSize({ width: 360, height: 700 });
  await ann.look("screen-7-phone");
  await ann.playOn();
  await ann.sees("Game over");
});

test("a first visit: two taps to a guided battle, whose board zooms and plays the bot's turn back", async (t) => {
  const table = await Table.open(t);
  const ann = await table.phone();
  const { page } = ann;
  await page.locator(".welcome .pieces").waitFor();
  await ann.look("first-1-home");
  await ann.tap("Fight a first battle");
  await ann.answer("roster", "Fenwick");
  await ann.playOn("movement");
  await ann.sees("Your turn starts with moving");
  await ann.answer("movement", "End the Movement phase");
  await ann.playOn("movement");

  await skipPlayback(page);
  await ann.look("first-2-turn");
  await ann.tap("Last turn");
  await ann.sees(/^2 of \d+\. /);
  await skipPlayback(page);

  // With reduced motion it waits to be stepped through.
  await page.emulateMedia({ reducedMotion: "reduce" });
  await ann.tap("Last turn");
  await ann.find(/^Play$/);
  await ann.sees(/^1 of \d+\. .*\.$/);
  await ann.tap(page.getByLabel("The next action"));
  await ann.sees(/^2 of \d+\. /);
  assert.equal(await page.evaluate(() => document.getAnimations().length), 0);
  await ann.look("first-3-playback");
  await ann.tap("Skip");
  await ann.sees("Tap a unit with an orange halo");

  // Two fingers move apart.
  const width = () => page.locator("#board > svg").evaluate((svg) => svg.viewBox.baseVal.width);
  for (let press = 0; press < 3; press++) await ann.tap(page.getByLabel("Zoom out"));
  await page.locator("#board > svg").evaluate((svg) => svg.scrollIntoView());
  const [whole, { y }, touch] = [await width(), await page.locator("#board > svg").boundingBox(), await page.context().newCDPSession(page)];
  const fingers = (apart) => [-apart, apart].map((out, id) => ({ id, x: 180 + out, y: y + 100 }));
  await touch.send("Input.dispatchTouchEvent", { type: "touchStart", touchPoints: fingers(30) });
  for (const apart of [50, 70, 90]) await touch.send("Input.dispatchTouchEvent", { type: "touchMove", touchPoints: fingers(apart) });
  await touch.send("Input.dispatchTouchEvent", { type: "touchEnd", touchPoints: [] });
  await page.waitForFunction((most) => document.querySelector("#board > svg").viewBox.baseVal.width < most, whole / 2);
});

test("a playtest: stopping one, reading a report, and watching a game", async (t) => {
  const table = await Table.open(t);
  const ann = await table.phone();
  const { page } = ann;
  await ann.tap("Playtests");
  await page.fill("[name=games]", "100,000");
  await ann.look("playtest-1-form", true);
  await ann.tap("Run the playtest");
  await ann.sees(/^[1-9]\d* of 100000 games/);
  await ann.look("playtest-2-running");
  await ann.tap("Stop");
  await ann.sees("stopped short of 100000");

  await ann.tap("Another playtest");
  await page.fill("[name=games]", "6");
  await page.fill("[name=compare]", "engagement.single_objectiv=8");
  await ann.tap("Rules of Engagement");
  await ann.tap("Run the playtest");
  await ann.sees("engagement.single_objective");
  await page.fill("[name=compare]", "engagement.single_objective=8");
  await ann.tap("Run the playtest");
  // A playtest runs at the lowest priority, so it waits for whatever else the machine is doing.
  await page.getByText(/^The change (alters games|favours)/).waitFor({ timeout: 120_000 });
  await ann.sees(/of 6 games end with another score/);
  await ann.sees("Mission against mission, without the change");
  await ann.sees("Mission against mission, with the change");
  await ann.look("playtest-3-report", true);
  assert.match(await page.locator("h1").innerText(), /trying engagement.single_objective=8, from seed 1$/);

  const saved = await table.phone({ javaScriptEnabled: false });
  const report = await page.evaluate(async () => (await fetch(`${location.pathname}/report.html`)).text());
  await saved.page.goto("about:blank");
  await saved.page.setContent(report);
  await saved.page.getByText("Watch it").first().click();
  await saved.page.locator(".flipbook label").nth(3).click();
  assert.equal(await saved.page.locator(".flipbook .pieces").filter({ visible: true }).count(), 1);
  await saved.look("playtest-5-saved");

  await ann.tap("Another playtest");
  assert.equal(await page.inputValue("[name=compare]"), "engagement.single_objective=8");
  await page.goBack();

  await ann.tap(/^seed \d+$/);
  await ann.tap(page.getByLabel("Last"));
  await ann.sees(/wins|A draw/);
  await ann.look("playtest-4-replay");
});
