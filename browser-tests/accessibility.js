/** What axe-core finds wrong with a page. */

import axe from "axe-core";

const STANDARDS = { type: "tag", values: ["wcag2a", "wcag2aa", "wcag21a", "wcag21aa"] };
const CONTRAST = { type: "rule", values: ["color-contrast"] };

async function violations(page, runOnly) {
  await page.evaluate(() => {
    for (const animation of document.getAnimations()) {
      if (Number.isFinite(animation.effect.getComputedTiming().endTime)) animation.finish();
    }
  });
  const { violations } = await page.evaluate((runOnly) => globalThis.axe.run({ runOnly, resultTypes: ["violations"] }), runOnly);
  return violations.map(({ id, nodes }) => `${id} (${nodes.length}): ${nodes[0].html.slice(0, 160)} ${nodes[0].failureSummary}`);
}

/** Checks the page as it is, and its contrast in the other colour scheme, in which it calls `meanwhile` with the page. */
export async function audit(page, meanwhile) {
  // axe-core needs timers, which a sandboxed page lacks, so it is given a copy.
  if (await page.evaluate(() => globalThis.origin === "null" && globalThis.location.protocol === "http:")) {
    const copy = await page.context().newPage();
    await copy.setContent(await page.content());
    return audit(copy, meanwhile).finally(() => copy.close());
  }
  if (!(await page.evaluate(() => "axe" in globalThis))) await page.evaluate(axe.source);
  const isDark = await page.evaluate(() => matchMedia("(prefers-color-scheme: dark)").matches);
  const [own, other] = isDark ? ["dark", "light"] : ["light", "dark"];
  const found = await violations(page, STANDARDS);
  await page.emulateMedia({ colorScheme: other });
  await meanwhile(page, other);
  found.push(...(await violations(page, CONTRAST)).map((fault) => `in ${other}, ${fault}`));
  await page.emulateMedia({ colorScheme: own });
  return found;
}
