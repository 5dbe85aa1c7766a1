import assert from "node:assert/strict";
import test from "node:test";

import { Table } from "./table.js";

/** Answers whatever either phone is asked with its main button, until one of them is asked `key`. */
async function rollOn(phones, key) {
  for (;;) {
    for (const phone of phones) {
      await phone.page.reload();
      const asked = await phone.question();
      if (asked === key) return;
      const form = asked && (await phone.asked(asked));
      if (form) await phone.tap((await form.locator(".primary").count()) ? form.locator(".primary") : form.locator("button"));
    }
  }
}

/** KR-20 */
test("a turn of 41kR has an Order, a Reaction, a charge and a psychic power", async (t) => {
  const table = await Table.open(t);
  const [ann, bo] = [await table.phone(), await table.phone({ colorScheme: "dark" })];
  await ann.start("41kR", ["Ann", "Bo"]);
  await bo.join(ann);
  await ann.answer("roster", "Ninth Comet");
  await bo.answer("roster", "Fenwick");
  await rollOn([ann, bo], "first-turn-roll");
  await ann.roll("first-turn-roll", 6);
  await bo.roll("first-turn-roll", 1);
  await ann.asked("attach");
  await ann.look("kr-attach");
  await ann.answer("attach", "Nobody");
  await bo.answer("ambush", "No");
  await bo.answer("infiltrated", "No");

  await ann.asked("movement");
  await ann.look("kr-movement");
  await ann.tap(ann.page.locator("#cards-0 .card", { hasText: "Long Tail Walkers" }));
  await ann.sees("Pick Long Tail Walkers");
  await ann.look("kr-card-to-act");
  await ann.tap("Pick Long Tail Walkers");
  await ann.sees(/Ld 9, 83%/);
  await ann.look("kr-orders");
  await ann.answer("plan", "Duck & Cover");
  await ann.answer("within", "No");
  await ann.roll("order-test", "pass");
  await ann.answer("plan", "Walk");
  await ann.look("kr-ground");
  await ann.answer("ground", "Difficult");
  await bo.sees("Ducking for this game turn");
  await bo.look("kr-cards");

  await ann.answer("movement", "Perihelion Dancers");
  await ann.answer("plan", "Charge");
  await ann.answer("charge-target", "Osier Poachers");
  await ann.answer("plan", "No Mercy!");
  await ann.answer("ground", "Open");
  await ann.answer("reach", "It reaches");
  await bo.sees("Perihelion Dancers makes contact");
  await ann.answer("movement", "End the Movement phase");

  await ann.answer("shooting", "Long Tail Walkers");
  await ann.answer("plan", "Shoot at Dyke Road Platoon");
  await ann.look("kr-range");
  await ann.answer("range", "Under");
  await ann.answer("cover", "Open");
  await bo.tap(/^React$/);
  await bo.look("kr-react");
  await bo.tap("Take Cover!");
  await bo.roll("reaction-test", "pass");
  await ann.sees(/To hit.*taking cover -1/);
  await ann.look("kr-to-hit");
  await ann.tap("Enter casualties");
  await ann.tap("Remove them");
  await ann.answer("shooting", "End the Shooting phase");

  await ann.asked("contact");
  await ann.look("kr-contact");
  for (const number of await ann.page.locator('.question > form .numbers label:has([value="1"])').all()) await ann.tap(number);
  await ann.answer("contact", "Fight");
  await ann.look("kr-attack-dice");
  await rollOn([ann, bo], "psychic");

  await ann.answer("psychic", "Ilvane");
  await ann.sees("D3 hits at S5, save -2.");
  await ann.sees("+1 T for a turn.");
  await ann.look("kr-powers");
  await ann.answer("plan", "Cast");
  if ((await ann.question()) === "power-target") await ann.answer("power-target", "Dyke Road Platoon");
  await ann.tap((await ann.asked("cast")).locator("button", { hasText: /passed on 3/ }));
  await rollOn([ann, bo], "turn");
  await bo.tap("Log");
  await bo.sees(/Ilvane the Far-Sighted casts/);
  await bo.tap(bo.page.locator("#cards-1 .card", { hasText: "Dyke Road" }));
  await bo.sees(/counted as moved/i);
  await bo.look("kr-card");
});

test("with the app rolling, a plain shooting attack takes at most five taps", async (t) => {
  const phone = await (await Table.open(t)).phone();
  await phone.start("41kR", ["Ann", "Bo"], "Pass one round", "The app rolls");
  for (const name of ["Ann", "Bo"]) {
    await phone.tap(`I am ${name}`);
    await phone.answer("roster", "Harrowgate");
  }
  await rollOn([phone], "movement");
  await phone.answer("movement", "End the Movement phase");

  const before = phone.taps;
  await phone.answer("shooting", "Bellows Apprentices");
  await phone.answer("plan", "Shoot at Anvil Shift");
  await phone.tap('Under 12"');
  await phone.tap(/^Light$/);
  await phone.answer("shot", "Roll it for me");
  await phone.sees(/Bellows Apprentices, with .*, scores \d+ hits? on Anvil Shift/);
  assert.equal(phone.taps - before, 5);
  await phone.look("kr-shot");
});

/** 2E-4 */
test("sustained fire is asked for, and logged, on a die marked 1, 1, 2, 2, 3 and Jam", async (t) => {
  const phone = await (await Table.open(t)).phone();
  await phone.start("41kR", ["Ann", "Bo"], "Pass one round");
  for (const name of ["Ann", "Bo"]) {
    await phone.tap(`I am ${name}`);
    await phone.answer("roster", "Ninth Comet");
  }
  await rollOn([phone], "movement");
  await phone.answer("movement", "End the Movement phase");
  await phone.answer("shooting", "Meteor Outriders");
  await phone.answer("plan", "Shoot at Long Tail Walkers");
  await phone.answer("range", "Under");
  await phone.answer("cover", "Light");
  await phone.roll("to-hit", 3);

  const form = await phone.asked("sustained-fire");
  assert.deepEqual(await form.locator(".keys .die").allTextContents(), ["1", "1", "2", "2", "3", "Jam"]);
  await form.locator("[name=faces]").fill("1 2 5");
  await phone.tap(form.locator("button[value=faces]"));
  await phone.sees("This die's faces are 1, 1, 2, 2, 3, Jam.");
  await form.locator("[name=faces]").fill("");
  for (const face of ["3", "Jam", "2"]) await phone.tap(form.locator(`[data-face="${face}"]`));
  await phone.look("kr-sustained-fire");
  await phone.tap(form.locator("button[value=faces]"));
  await phone.sees(/Sustained fire, Spark thrower: 2, 3, Jam\./);
  assert.deepEqual(await phone.page.locator(".thrown").first().locator(".die").allTextContents(), ["3", "Jam", "2"]);
  assert.match(await (await phone.asked("to-wound")).innerText(), /0\s+1\s+2\s+3\s+4\s+5\s/);
  await phone.look("kr-sustained-fire-logged");
});
