import assert from "node:assert/strict";
import { execFileSync } from "node:child_process";
import { join } from "node:path";
import test from "node:test";

import { BINARY, ROOT, Table } from "./table.js";

const SAMPLES = join(ROOT, "crates", "import", "samples");
const PROJECTOR = { viewport: { width: 1280, height: 720 }, deviceScaleFactor: 1, isMobile: false };

async function enter(phone, name, club, button) {
  await phone.page.fill("[name=name]", name);
  await phone.page.fill("[name=club]", club);
  await phone.tap(phone.page.getByRole("button", { name: button, exact: true }));
}

/** Fills in the result form that is on screen. The VP are by name. */
async function report(phone, vp, verdict) {
  for (const [name, points] of Object.entries(vp)) await phone.page.getByLabel(`${name}'s VP`).fill(String(points));
  await phone.tap(phone.page.getByRole("button", { name: verdict }));
}

/** The organiser enters a slip from the round in hand. */
async function slip(desk, vp, verdict) {
  await desk.tap(desk.page.locator("[id^=in-hand] tr", { hasText: Object.keys(vp)[0] }).locator("a"));
  await report(desk, vp, verdict);
}

/** The names at each table of the round in hand. A bye has one. */
function fixtures(desk) {
  const rows = desk.page.locator("[id^=in-hand] tbody tr");
  return rows.evaluateAll((all) => all.map((row) => [1, 3].flatMap((cell) => row.cells[cell].firstChild?.textContent ?? [])));
}

/** Each player's points, from the top. */
function standings(screen) {
  const rows = screen.page.locator(".standings tbody tr");
  return rows.evaluateAll((all) => all.map((row) => [row.cells[1].firstChild.textContent.trim(), Number(row.cells[3].textContent)]));
}

test("nine players play three rounds, with a late entry, a drop, paper results, a correction and a restart", async (t) => {
  const table = await Table.open(t);
  const [desk, ann, bo] = [await table.phone(), await table.phone(), await table.phone({ colorScheme: "dark" })];
  await desk.tap("A tournament");
  await desk.page.fill("[name=name]", "Winter Cup");
  await desk.look("tournament-new", true);
  await desk.tap("Create the tournament");
  const door = await desk.page.locator("#players .address a").getAttribute("href");
  const screen = await table.phone(PROJECTOR);
  await screen.page.goto(`${door}/screen`);

  // Two enter by QR code, and the organiser enters seven.
  for (const phone of [ann, bo]) await phone.page.goto(door);
  await ann.look("tournament-door");
  await enter(ann, "Ann", "Owls", "Enter");
  await enter(bo, "ann", "Bats", "Enter");
  await bo.sees("Ann has entered already");
  assert.equal(await bo.page.inputValue("[name=club]"), "Bats");
  await enter(bo, "Bo", "Bats", "Enter");
  for (const name of ["Cy", "Di", "Ed", "Flo", "Gus", "Hal", "Ida"]) await enter(desk, name, name < "E" ? "Owls" : "", "Enter this player");
  await screen.sees("Entered so far: 9");
  await screen.look("projector-entries");

  await ann.tap("Hand in your list");
  await ann.page.setInputFiles("[name=main]", join(SAMPLES, "lantern.toml"));
  await ann.tap("Read my list");
  await ann.tap("Hand in this list");
  await ann.sees("Your list: The Lantern Vigil");
  await bo.tap("Hand in your list");
  await bo.tap("Rustwater");
  await bo.look("tournament-entered", true);
  await desk.tap(/^Cy/);
  await desk.tap("Hand in a list");
  await desk.tap("Glasswing");
  await desk.tap(desk.page.getByRole("button", { name: "4", exact: true }));
  await desk.sees("You have set it to 4");
  await desk.look("tournament-player", true);
  await desk.tap("Back to the desk");
  await desk.look("tournament-desk-entries", true);

  // Round 1 is paired, and then set by hand so that the rest can be foretold.
  await desk.tap("Pair round 1");
  await desk.tap("Edit by hand");
  const names = ["Ann", "Bo", "Cy", "Ed", "Di", "Flo", "Gus", "Ida", "Hal", ""];
  for (const [place, name] of names.entries()) await desk.page.locator(".draft input").nth(place).fill(name);
  await desk.look("tournament-by-hand");
  await desk.tap("Save the draft");
  for (const choice of ["Hal", "Ida"]) await desk.tap(desk.page.locator(".draft .pick", { hasText: choice }));
  await desk.tap("Swap two ticked");
  await desk.page.selectOption("[name=mission]", { label: "Cleanse" });
  await desk.page.selectOption("[name=level]", { label: "Gamma" });
  await desk.look("tournament-draft", true);
  await ann.sees("Your table will show here");
  await desk.tap("Publish round 1");
  await desk.tap("Start the clock");
  assert.deepEqual(await fixtures(desk), [["Ann", "Bo"], ["Cy", "Ed"], ["Di", "Flo"], ["Gus", "Hal"], ["Ida"]]);
  await screen.sees(/^2:29:\d\d$/);
  await bo.sees("against Ann");
  await bo.look("tournament-ticket");

  // Ann and Bo play on their phones, and the game reports itself.
  for (const phone of [ann, bo]) await phone.tap("Open the game");
  await ann.sees("Cleanse");
  await ann.answer("terrain", "The terrain is set");
  await ann.look("tournament-game");
  await bo.tap("More moves");
  await bo.tap("Concede");
  await bo.tap(bo.page.locator("form[data-key=concede] button"));
  await ann.sees("Ann wins");
  for (const phone of [ann, bo]) await phone.tap("Back to the tournament");
  await ann.sees("You won");
  await slip(desk, { Cy: 1200, Ed: 400 }, "Cy won");
  await slip(desk, { Di: 700, Flo: 650 }, "Draw");
  await desk.look("tournament-desk", true);
  await slip(desk, { Gus: 900, Hal: 300 }, "Gus won");

  // Jo comes late, and Ed goes home.
  const jo = await table.phone();
  await jo.page.goto(door);
  await enter(jo, "Jo", "", "Enter");
  await jo.sees("You have no table in round 1");
  await desk.tap(/^Ed/);
  await desk.tap("Drop out");
  await desk.tap("Back to the desk");
  await desk.tap("Pair round 2");
  await desk.tap("Publish round 2");
  const second = await fixtures(desk);
  assert.deepEqual(second.flat().sort(), ["Ann", "Bo", "Cy", "Di", "Flo", "Gus", "Hal", "Ida", "Jo"]);
  await jo.sees("You have the bye in round 2");

  // The server dies in mid-round. A half-typed result outlasts it, and so does the clock.
  await desk.tap("Start the clock");
  await ann.sees("Ann · round 2");
  await ann.tap("We played on paper");
  await ann.page.getByLabel("Ann's VP").fill("1100");
  await table.killServer();
  await screen.sees("No connection");
  await table.startServer();
  for (const phone of [screen, ann, desk]) await phone.page.locator("#offline").waitFor({ state: "hidden" });
  await desk.page.reload();
  await desk.sees("Stop the clock");

  // Round 1's slip was the wrong way round. Correcting it leaves round 2 as it is.
  await desk.tap(/^Round 1/);
  await desk.tap(desk.page.locator("details tr", { hasText: "Gus" }).locator("a"));
  await desk.look("tournament-result");
  await report(desk, { Gus: 300, Hal: 900 }, "Hal won");
  assert.deepEqual(await fixtures(desk), second);
  await screen.page.locator(".standings tr", { hasText: /Hal\s*1-0-0/ }).waitFor();

  const rival = second.find((pair) => pair.includes("Ann")).find((name) => name !== "Ann");
  await ann.page.getByLabel(`${rival}'s VP`).fill("500");
  await ann.look("tournament-paper");
  await report(ann, {}, "Ann won");
  await ann.sees("You won, 1100 to 500");
  await screen.sees(/1100–500|500–1100/);
  await screen.look("projector");

  // Bo's phone dies. The new link takes his seat, and ends the old one.
  await desk.tap(/^Bo/);
  await desk.tap("Make a new link");
  await jo.page.context().clearCookies();
  await jo.page.goto(await desk.page.locator(".address a").getAttribute("href"));
  await jo.tap("Play as Bo");
  await jo.tap("Open the game");
  await jo.sees("Your cards");
  await bo.sees("Enter this tournament");
  await desk.tap("Back to the desk");

  // From here on, the name that comes first in the alphabet wins.
  const points = { Ann: 6, Bo: 0, Cy: 3, Di: 1, Ed: 0, Flo: 1, Gus: 0, Hal: 3, Ida: 3, Jo: 0 };
  const play = async (round) => {
    for (const [winner, loser] of round.map((pair) => pair.toSorted())) {
      points[winner] += 3;
      if (loser) await slip(desk, { [winner]: 800, [loser]: 200 }, `${winner} won`);
    }
  };
  await play(second.filter((pair) => !pair.includes("Ann")));
  await desk.tap("Pair round 3");
  await desk.tap("Publish round 3");
  const third = await fixtures(desk);
  await play(third);
  const meetings = [["Ann", "Bo"], ["Cy", "Ed"], ["Di", "Flo"], ["Gus", "Hal"], ["Ida"], ...second, ...third];
  assert.equal(new Set(meetings.map((pair) => pair.toSorted().join())).size, 15);

  await screen.sees("Final standings");
  const final = await standings(screen);
  assert.deepEqual(Object.fromEntries(final), points);
  assert.deepEqual(final, final.toSorted(([, one], [, other]) => other - one));
  await screen.page.emulateMedia({ colorScheme: "dark" });
  await screen.look("projector-final");
  await ann.sees("Final standings");
  await ann.look("tournament-final", true);

  // The spreadsheet gives the same standings with no server.
  const [download] = await Promise.all([desk.page.waitForEvent("download"), desk.page.getByRole("link", { name: "CSV" }).tap()]);
  const offline = JSON.parse(execFileSync(BINARY, ["pair", await download.path(), "--json"], { encoding: "utf8" }));
  assert.deepEqual(offline.standings.map((row) => [row.name, row.points]), final);
});
