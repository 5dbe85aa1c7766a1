/** Double taps, stale tabs, lost connections, lost cookies and old browsers. */

import assert from "node:assert/strict";
import test from "node:test";
import { setTimeout as pause } from "node:timers/promises";

import { Table } from "./table.js";

const LIST = "name,category,points\nCaptain,HQ,100\nLeft,Troops,90\nRight,Troops,90\nGun,Heavy Support,80";

/** Every request of this phone's now takes 150 ms longer. */
async function slowDown({ page }) {
  const session = await page.context().newCDPSession(page);
  await session.send("Network.enable");
  await session.send("Network.emulateNetworkConditions", { offline: false, latency: 150, downloadThroughput: -1, uploadThroughput: -1 });
}

/** Two taps on one spot, whatever is there for the second. */
async function doubleTap(phone, target, gap) {
  const element = await phone.find(target);
  await element.tap({ trial: true });
  const { x, y, width, height } = await element.boundingBox();
  const tap = () => phone.page.touchscreen.tap(x + width / 2, y + height / 2);
  await tap();
  await pause(gap);
  await tap();
  await pause(500);
  await phone.settled();
}

const count = ({ page }, selector) => page.locator(selector).count();

async function logOf({ page }) {
  const log = await page.context().newPage();
  await log.goto(`${page.url().split("?")[0]}/log`);
  const lines = await log.locator(".log li").allInnerTexts();
  await log.close();
  return lines;
}

async function pasteList(phone) {
  await phone.page.goto("/lists");
  await phone.tap("Or paste a list");
  await phone.page.fill("[name=text]", LIST);
}

async function engagement(table) {
  const [ann, bo] = [await table.phone(), await table.phone()];
  await ann.start("Rules of Engagement", ["Ann", "Bo"]);
  await bo.join(ann);
  return [ann, bo];
}

// With the longer gap, the second tap comes as the first one's reply is shown.
for (const [gap, javaScriptEnabled] of [[100, true], [330, true], [100, false]]) {
  test(`a double tap of ${gap} ms does each thing once, ${javaScriptEnabled ? "with" : "without"} scripts`, async (t) => {
    const table = await Table.open(t);
    const [ann, bo] = [await table.phone({ javaScriptEnabled }), await table.phone({ javaScriptEnabled })];
    await Promise.all([slowDown(ann), slowDown(bo)]);
    const twice = (phone, target) => doubleTap(phone, target, gap);

    await ann.tap("Rules of Engagement");
    await twice(ann, "Start the game");
    await bo.page.goto(await ann.page.locator(".invitation[open] .address a").getAttribute("href"));
    await twice(bo, "Join as");
    await bo.asked("terrain");
    await twice(ann, "The terrain is set");
    await ann.asked("deployment");
    await twice(ann, ann.page.locator("#status button"));
    await ann.asked("terrain");
    assert.equal((await logOf(ann)).filter((line) => line.includes("takes back")).length, 1);
    assert.equal((await count(ann, "#problems")) + (await count(bo, "#problems")), 0);
    await ann.page.goto("/");
    assert.equal(await count(ann, "[name=delete]"), 1);

    await pasteList(ann);
    await twice(ann, "Read my list");
    await twice(ann, "↓ Aux");
    assert.equal(await count(ann, "#auxiliary a"), 1);
    await ann.tap(ann.page.locator("#main a"));
    await ann.tap("Delete this card");
    await twice(ann, "Delete it");
    assert.equal(await count(ann, "#main a"), 2);
    await ann.page.goto("/lists");
    await twice(ann, "The Lantern Vigil");
    await ann.page.goto("/lists");
    await twice(ann, /^Delete$/);
    assert.equal(await count(ann, "[name=delete]"), 1);

    await ann.page.goto("/tournaments/new");
    await twice(ann, "Create the tournament");
    for (const name of ["Ann", "Bo"]) {
      await ann.page.fill("#enter [name=name]", name);
      await twice(ann, "Enter this player");
    }
    await twice(ann, "Pair round 1");
    await twice(ann, "Publish round 1");
    await twice(ann, "+5 min");
    await ann.sees("2:35:00");
    assert.equal(await count(ann, "#problems"), 0);
  });
}

test("a tap made offline is sent when the connection returns, or else is said to be too late", async (t) => {
  const [ann, bo] = await engagement(await Table.open(t));
  const offline = (phone, isOffline) => phone.page.context().setOffline(isOffline);
  await offline(ann, true);
  await (await ann.find("The terrain is set")).tap();
  await ann.sees("“The terrain is set” will be sent");
  await ann.look("offline");
  await bo.answer("terrain", "The terrain is set");
  await offline(ann, false);
  await ann.sees("Your answer was not taken");

  const form = await ann.asked("deployment");
  await offline(ann, true);
  await form.locator('[name=face][value="5"]').tap();
  await ann.sees("will be sent");
  await offline(ann, false);
  await bo.sees("The deployment is Recon");
});

test("a tap whose reply is lost, or whose page is reloaded, counts once", async (t) => {
  const table = await Table.open(t);
  const ann = await table.phone();
  await ann.page.goto("/lists");
  const loseReply = async (route) => {
    const address = route.request().url().replace("sandtable.test", "127.0.0.1");
    await route.fetch({ url: address, headers: { ...(await route.request().allHeaders()), host: new URL(route.request().url()).host }, maxRedirects: 0 });
    await route.abort();
  };
  await ann.page.route("**/lists", loseReply, { times: 1 });
  await ann.tap("The Lantern Vigil");
  await ann.sees("Main Force");
  await ann.page.goto("/lists");
  assert.equal(await count(ann, "[name=delete]"), 1);

  await ann.page.goto("/");
  await ann.start("Rules of Engagement", ["Ann", "Bo"], "Pass one round");
  await table.killServer();
  await (await ann.find("The terrain is set")).tap();
  await ann.sees("will be sent");
  const game = ann.page.url();
  await ann.page.goto("about:blank");
  await table.startServer();
  await ann.page.goto(game);
  await ann.asked("deployment");
});

test("typing outlasts Back and a refusal, and a stale tab overwrites nothing", async (t) => {
  const ann = await (await Table.open(t)).phone();
  await pasteList(ann);
  await ann.tap("Read my list");
  await ann.tap("Left");
  const stale = await ann.page.context().newPage();
  await stale.goto(ann.page.url());

  await ann.tap("Add a unit");
  await ann.tap("Add a model");
  await ann.page.fill("[name='u0.m0.name']", "Rifleman");
  await ann.page.fill("[name='u0.m0.count']", "ten");
  await ann.tap("Rules");
  await ann.page.goBack();
  await ann.tap("Add a model");
  assert.equal(await ann.page.inputValue("[name='u0.m0.name']"), "Rifleman");
  await ann.tap("Save the card");
  await ann.sees("is not a whole number");
  await ann.look("card-refused", true);
  await ann.page.fill("[name='u0.m0.count']", "10");
  await ann.tap("Save the card");
  await ann.sees("10 models");

  await stale.fill("#card > .field [name=name]", "Centre");
  await stale.getByText("Save the card").tap();
  await stale.getByText("nothing was done").waitFor();
  assert.equal(await stale.inputValue("#card > .field [name=name]"), "Centre");
  await ann.page.reload();
  await ann.sees("10 models");
});

test("a seat comes back after its cookies are cleared, at a new address, and by a new invitation", async (t) => {
  const table = await Table.open(t);
  const [ann, bo] = await engagement(table);
  const game = new URL(bo.page.url()).pathname;
  await bo.tap("your personal code");
  const code = await bo.page.locator("#code").innerText();
  await bo.look("personal-code");

  await bo.page.context().clearCookies();
  for (const address of [game, table.otherAddress + game]) {
    await bo.page.goto(address);
    assert.equal(await bo.question(), undefined);
    await bo.tap("enter your personal code");
    await bo.page.fill("[name=code]", code.toLowerCase());
    await bo.tap("Open my games");
    await bo.look("home-with-games");
    await bo.tap("In play");
    await bo.asked("terrain");
  }

  await ann.tap("Share, replay and print");
  await ann.tap("Invite back a player");
  await ann.tap("Invite Bo again");
  await ann.look("invite-again", true);
  await bo.sees("A new phone has been invited");
  const spare = await table.phone();
  await spare.join(ann);
  await spare.asked("terrain");
  await bo.sees("has been moved to another phone");
  await bo.look("seat-moved");
  await bo.tap("take it back");
  await bo.answer("terrain", "The terrain is set");
});

test("Safari 15's missing parts stop nothing, and an older browser gets plain forms", async (t) => {
  const table = await Table.open(t);
  const [safari, older] = [await table.phone(), await table.phone()];
  await safari.page.addInitScript(() => {
    delete AbortSignal.timeout;
    delete SubmitEvent.prototype.submitter;
    delete HTMLDialogElement.prototype.showModal;
    delete HTMLDialogElement.prototype.close;
    delete window.HTMLDialogElement;
  });
  await older.page.addInitScript(() => {
    delete Element.prototype.replaceChildren;
    addEventListener("error", (event) => event.message.includes("too old") && event.preventDefault());
  });
  await safari.start("Rules of Engagement", ["Ann", "Bo"]);
  await older.join(safari);
  await older.answer("terrain", "The terrain is set");
  assert.deepEqual([await count(safari, ".scripted"), await count(older, ".scripted")], [1, 0]);
  await safari.roll("deployment", 5);
  await safari.sees("The deployment is Recon");
  await safari.tap(safari.page.locator("a.rule"));
  await safari.page.waitForURL(/rules/);
});
