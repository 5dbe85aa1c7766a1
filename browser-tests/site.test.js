/** The static site, with no server and no network. */

import assert from "node:assert/strict";
import { execFileSync } from "node:child_process";
import { join } from "node:path";
import test from "node:test";

import { Device, passRound, SAMPLES, startMasterRoster } from "./device.js";
import { BINARY, Table } from "./table.js";

const fetched = (phone, address) => phone.page.evaluate(async (it) => (await fetch(it)).text(), address);
const lists = async (phone, device) => (await fetched(phone, `${device.home}lists`)).match(/href="[^"]*\/lists\/[0-9a-f]{32}"/g)?.length ?? 0;

async function addList(phone, device, file) {
  await phone.page.goto(`${device.home}lists`);
  await phone.page.setInputFiles("[name=main]", join(SAMPLES, file));
  await phone.tap("Read my list");
}

/** MR-10 */
test("one phone, offline, plays Master Roster through a restart, prints its cards, and moves it all to a server", async (t) => {
  const device = await Device.open(t);
  device.cutTheNetwork();
  let phone = device.phone;
  await phone.look("site-home");
  await startMasterRoster(phone);
  await passRound(phone, "turn");
  await phone.answer("turn", "End my turn");
  await phone.look("site-battle");
  const game = phone.page.url();
  const log = await fetched(phone, `${game}/log`);

  phone = await device.restart(game);
  assert.equal(await fetched(phone, `${game}/log`), log);
  await passRound(phone);
  await phone.look("site-result");
  await phone.tap("Lists");
  await phone.tap("Lantern");
  const cards = await phone.page.locator('a[href*="cards.pdf"]').first().getAttribute("href");
  assert.match(await fetched(phone, cards), /^%PDF/);

  await phone.page.goto(`${device.home}backup`);
  await phone.look("site-backup", true);
  const save = async (from) => {
    const [file] = await Promise.all([from.page.waitForEvent("download"), (await from.find("Save a backup")).tap()]);
    return file.path();
  };
  const restore = async (to, file) => {
    await to.page.setInputFiles("[name=backup]", file);
    await to.tap("Restore it");
    await to.page.locator("#restored").waitFor();
  };
  const atTheClub = await (await Table.open(t)).phone();
  await atTheClub.tap("Save or restore a backup");
  await restore(atTheClub, await save(phone));
  await atTheClub.sees("Added 3 things");
  await restore(phone, await save(atTheClub));
  await phone.sees("had 3 already");
});

test("a link opens on a first visit, and a playtest in a worker gives what the command does", async (t) => {
  const device = await Device.open(t, "#/odds/intel");
  const { phone } = device;
  await phone.page.waitForURL(/odds\/intel/);
  device.cutTheNetwork();
  const run = async (games) => {
    await phone.page.goto(`${device.home}playtests`);
    await phone.page.fill("[name=games]", games);
    await phone.tap("Run the playtest");
  };
  await run("12");
  await phone.page.getByText("Another playtest").waitFor({ timeout: 180_000 });
  const native = execFileSync(BINARY, ["playtest", "fenwick", "harrowgate", "--games", "12", "--json"], { encoding: "utf8" });
  assert.deepEqual(JSON.parse(await fetched(phone, `${phone.page.url()}/report.json`)), JSON.parse(native));

  await run("50000");
  await phone.page.locator("progress:not([value='0'])").waitFor();
  await phone.look("site-playtest");
  const playtest = phone.page.url();
  await phone.page.waitForFunction(() => document.querySelector("progress").value >= 5);
  await phone.page.goto(device.home);
  await phone.page.goto(playtest);
  const first = await phone.page.waitForFunction(() => document.querySelector("progress").value);
  assert.ok((await first.jsonValue()) > 5, "it goes on from where it was left");
  assert.match(await fetched(phone, `${device.home}rules`), /Master Roster/);
  await (await phone.find("Stop")).tap();
  await phone.sees(/stopped/);
});

test("two tabs, a new version and a full store lose nothing", async (t) => {
  const device = await Device.open(t);
  const [one, two] = [device.phone, await device.tab()];
  await Promise.all([addList(one, device, "lantern.toml"), addList(two, device, "rustwater.toml")]);
  assert.equal(await lists(one, device), 2);

  device.release = "\n// A later release.";
  await one.page.evaluate(async () => {
    const taken = new Promise((resolve) => navigator.serviceWorker.addEventListener("controllerchange", resolve));
    await (await navigator.serviceWorker.ready).update();
    await taken;
  });
  assert.equal(await lists(two, device), 2);

  // A browser remembers for a while how much room there was at its last write.
  const phone = await device.restart();
  const control = await device.browser.newCDPSession(phone.page);
  const { origin } = new URL(device.home);
  await control.send("Storage.overrideQuotaForOrigin", { origin, quotaSize: 1 });
  await addList(phone, device, "redoubt.toml");
  await phone.sees("storage is full");
  await phone.look("site-full");
  await control.send("Storage.overrideQuotaForOrigin", { origin });
  assert.equal(await lists(phone, device), 2);
  await addList(phone, device, "redoubt.toml");
  assert.equal(await lists(await device.restart(), device), 3);
});

test("one phone, offline, starts the other four systems, fights a bot with a rule of its own, and runs a tournament", async (t) => {
  const device = await Device.open(t);
  device.cutTheNetwork();
  const { phone } = device;
  const { page } = phone;
  for (const system of ["Rules of Engagement", "Challenges", "Fog Bank", "41kR"]) {
    await phone.start(system, ["Ann", "Bo"], "The app rolls");
    await passRound(phone, "turn", "movement", "drop");
    assert.match(await phone.question(), /^(turn|movement|drop)$/, system);
    await page.goto(device.home);
  }

  await phone.tap(/workshop/i);
  await phone.tap(/^Order/);
  await page.fill("[name=name]", "Steady Aim");
  await page.selectOption("[name=effect-1]", "to_hit");
  await phone.sees("Against Default play");
  await phone.tap("Keep it");
  await phone.tap("Play it now");
  await phone.answer("roster", "Fenwick");
  await phone.playOn("shooting");
  await phone.tap((await phone.asked("shooting")).locator("button[data-unit]"));
  await (await phone.asked("plan")).locator("button", { hasText: "Steady Aim" }).waitFor();
  await phone.playOn();
  await phone.sees("Game over");

  await page.goto(device.home);
  await phone.tap("A tournament");
  await page.fill("[name=name]", "Garage Cup");
  await phone.tap("Create the tournament");
  for (const name of ["Ann", "Bo"]) {
    await page.fill("[name=name]", name);
    await phone.tap("Enter this player");
  }
  for (const step of ["Pair round 1", "Publish round 1", "Start the clock"]) await phone.tap(step);
  await phone.tap(page.locator("[id^=in-hand] tr a"));
  await page.getByLabel("Ann's VP").fill("400");
  await page.getByLabel("Bo's VP").fill("1200");
  await phone.tap(page.getByRole("button", { name: "Bo won" }));
  await phone.look("site-tournament", true);
  assert.match(await page.locator(".standings tbody tr").first().textContent(), /Bo/);
});
