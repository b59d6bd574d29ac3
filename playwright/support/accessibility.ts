import { AxeBuilder } from "@axe-core/playwright";
import { expect, test } from "@playwright/test";
import axe from "axe-core";
import { viewAt } from "./views";

/** The themes differ in their colours alone, so one of them needs only the rules that read colours. */
const rulesByTheme = {
  dark: { type: "rule", values: ["color-contrast", "link-in-text-block"] },
  light: { type: "tag", values: ["wcag2a", "wcag2aa", "wcag21a", "wcag21aa"] },
};

async function findViolations(page, runOnly) {
  const options = { runOnly, resultTypes: ["violations"] };
  // Only the builder reaches into frames, but it loads axe twice and opens a tab for every run.
  if (page.frames().length > 1) return (await new AxeBuilder({ page }).options(options).analyze()).violations;
  if (!(await page.evaluate(() => "axe" in window))) await page.evaluate(axe.source);
  return page.evaluate(async (options) => (await window.axe.run(options)).violations, options);
}

/** axe finds nothing against WCAG 2.1 AA on the page as it stands, in either theme. */
export async function expectAccessible(page) {
  for (const [colorScheme, rules] of Object.entries(rulesByTheme)) {
    await page.emulateMedia({ colorScheme });
    // A colour halfway through its transition would fail the contrast rule.
    await page.waitForFunction(() =>
      document
        .getAnimations()
        .every(
          (motion) => motion.playState !== "running" || motion.effect.getTiming().iterations === Infinity,
        ),
    );
    const found = (await findViolations(page, rules)).flatMap(({ id, nodes }) =>
      nodes.map(({ html, failureSummary }) => `${id}: ${html}\n${failureSummary}`),
    );
    expect(found, `axe on ${page.url()} in the ${colorScheme} theme`).toEqual([]);
  }
  const view = viewAt(page.url(), await page.evaluate(() => document.querySelector("h1")?.textContent));
  if (view) test.info().annotations.push({ type: "axe", description: view });
}
