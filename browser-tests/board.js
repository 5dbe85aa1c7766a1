/** Finding, tapping and dragging units on the board. */

/** Where a spot on the table is on the screen. */
function onScreen(page, spot) {
  return page.locator("#board .table-space").evaluate((space, { x, y }) => {
    const at = new DOMPoint(x, y).matrixTransform(space.getScreenCTM());
    return { x: at.x, y: at.y };
  }, spot);
}

export async function squad(page, name) {
  const squads = JSON.parse(await page.locator("#board").getAttribute("data-squads"));
  const { id, models } = squads.find((squad) => squad.name === name);
  const mean = (axis) => models.reduce((sum, model) => sum + model[axis], 0) / models.length;
  return { id, models, x: mean("x"), y: mean("y") };
}

export async function tapSquad(phone, id) {
  await skipPlayback(phone.page);
  await phone.page.locator(`#board [data-squad="${id}"] circle`).first().tap({ force: true });
  await phone.page.locator("[aria-busy=true]").first().waitFor({ state: "detached" });
}

/** It may have just ended by itself, and then there is no button to tap. */
export const skipPlayback = (page) => page.evaluate(() => document.querySelector("#playback.running [data-play=skip]")?.click());

export async function drag(page, from, to) {
  const [start, end] = [await onScreen(page, from), await onScreen(page, to)];
  await page.mouse.move(start.x, start.y);
  await page.mouse.down();
  await page.mouse.move(end.x, end.y, { steps: 4 });
  await page.mouse.up();
}
