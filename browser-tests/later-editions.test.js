import assert from "node:assert/strict";
import { test } from "node:test";

import { drag, squad } from "./board.js";
import { Table } from "./table.js";

/** A squad whose leader is too tough to fall. Nobody has a gun, so nothing else can happen first. */
const army = (name, rest = "") => `name = "${name}"
[[cards]]
name = "${name}"
category = "troops"
points = 100
[[cards.units]]
name = "${name}"
rules = ["Fearless", "Move Through Cover"]
models = [
  { name = "${name} Leader", type = "Infantry (Character)", stats = "WS4 BS4 S4 T6 W9 I4 A2 Ld10 Sv2+" },
  { name = "Hand", count = 4, type = "Infantry", stats = "WS3 BS3 S3 T6 W1 I3 A1 Ld8 Sv2+" },
]
${rest}`;

const SKIFF = `[[cards.units]]
name = "Skiff"
role = "open_transport"
rules = ["Move Through Cover"]
models = [{ name = "Skiff", type = "Vehicle (Skimmer, Open-topped)", stats = "BS3 Front10 Side10 Rear10 HP2" }]`;

async function handIn(phone, text) {
  await phone.asked("roster");
  await phone.page.setInputFiles("[name=main]", { name: "army.toml", mimeType: "text/plain", buffer: Buffer.from(text) });
  await phone.tap("Read my list");
  await phone.tap("Hand in this list");
}

/** Bo does nothing but answer, until Ann is asked something. Gives that question's key. */
async function annsNext(ann, bo) {
  for (;;) {
    await ann.page.reload();
    const key = await ann.question();
    if (key) return key;
    await bo.page.reload();
    assert.ok(await bo.question(), "nobody is asked anything");
    await bo.playOn();
  }
}

/** Answers a question about a spot with a drag towards the Wardens. */
async function towardsTheEnemy(ann, mover, inches) {
  const [from, to] = [await squad(ann.page, mover), await squad(ann.page, "Wardens")];
  const gap = Math.hypot(to.x - from.x, to.y - from.y);
  const share = Math.min(inches, gap - 4) / gap;
  await ann.page.locator("#board > svg").evaluate((svg) => svg.scrollIntoView());
  await drag(ann.page, from, { x: from.x + (to.x - from.x) * share, y: from.y + (to.y - from.y) * share });
  await ann.tap("Place it here");
}

/** 6E-4, 6E-6, 6E-7 */
test("a 6th-edition turn on screen, with a transport, a charge and a challenge", async (t) => {
  const table = await Table.open(t);
  const [ann, bo] = [await table.phone(), await table.phone()];
  await ann.tap("Challenges");
  await ann.tap("On screen");
  await ann.tap("Table, lists and house rules");
  await ann.page.fill("[name=width]", "40");
  await ann.page.fill("[name=depth]", "40");
  await ann.look("sixth-1-set-up", true);
  await ann.tap("Start the game");
  await bo.join(ann);
  await handIn(ann, army("Raiders", SKIFF));
  await handIn(bo, army("Wardens"));

  const seen = new Set();
  const look = async (name) => seen.has(name) || (seen.add(name) && (await ann.look(`sixth-${name}`)));
  for (let key = await annsNext(ann, bo); key !== "challenge"; key = await annsNext(ann, bo)) {
    const form = await ann.asked(key);
    const offers = async (text) => (await form.locator("button", { hasText: text }).count()) > 0;
    if (key === "dispositions") await look("2-dispositions");
    if (key === "movement" && !seen.has("drove") && (await offers(/^Skiff/))) {
      await look("3-movement");
      await ann.answer(key, /^Skiff/);
      await towardsTheEnemy(ann, "Skiff", 11);
      const [own, theirs] = [await squad(ann.page, "Skiff"), await squad(ann.page, "Wardens")];
      if (Math.hypot(own.x - theirs.x, own.y - theirs.y) < 11) seen.add("drove");
      if ((await ann.question()) === "movement") await ann.answer("movement", "End the");
    } else if (key === "movement" && seen.has("drove") && (await offers(/^Raiders/))) {
      await ann.answer(key, /^Raiders/);
      const isAboard = !seen.has("4-get-out");
      if ((await ann.question()) === "plan") await ann.answer("plan", isAboard ? "Get out" : "Move");
      await look("4-get-out");
      await towardsTheEnemy(ann, isAboard ? "Skiff" : "Raiders", 5.5);
    } else if (key === "assault") {
      await ann.answer(key, /^Raiders/);
      await ann.sees(/It needs \d+"/);
      await look("5-charge");
      await ann.answer("plan", "Charge Wardens");
    } else {
      const end = form.locator('button[value="end"]');
      await ann.tap((await end.count()) ? end : form.locator("button:not([type=button])").filter({ visible: true }));
    }
  }
  await look("6-challenge");
  await ann.answer("challenge", "Raiders Leader");
  await bo.answer("answer-challenge", "Wardens Leader");
  await bo.playOn("movement");
  await ann.page.reload();
  await ann.playOn("movement");
  await ann.look("sixth-7-fought", true);
  const log = await ann.page.evaluate(async () => (await fetch(`${location.pathname.replace(/\/$/, "")}/log`)).text());
  for (const words of [/got out of/, /a charge by/, /accept/]) assert.match(log, words);
});
