import { AxeBuilder } from "@axe-core/playwright";
import { expect } from "@playwright/test";

/** axe finds nothing against WCAG 2.1 AA on the page as it stands, in either theme. */
export async function expectAccessible(page) {
  for (const colorScheme of ["dark", "light"]) {
    await page.emulateMedia({ colorScheme });
    // A colour halfway through its transition would fail the contrast rule.
    await page.waitForFunction(() =>
      document
        .getAnimations()
        .every(
          (motion) => motion.playState !== "running" || motion.effect.getTiming().iterations === Infinity,
        ),
    );
    const { violations } = await new AxeBuilder({ page })
      .withTags(["wcag2a", "wcag2aa", "wcag21a", "wcag21aa"])
      .analyze();
    const found = violations.flatMap(({ id, nodes }) =>
      nodes.map(({ html, failureSummary }) => `${id}: ${html}\n${failureSummary}`),
    );
    expect(found, `axe on ${page.url()} in the ${colorScheme} theme`).toEqual([]);
  }
}
