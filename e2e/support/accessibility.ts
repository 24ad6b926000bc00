import AxeBuilder from "@axe-core/playwright";
import { expect } from "@playwright/test";

/** Asserts that axe finds no WCAG 2.2 AA violation in the dark or the light theme. */
export async function expectAccessible(page) {
  for (const colorScheme of ["dark", "light"]) {
    await page.emulateMedia({ colorScheme });
    await page.evaluate(() =>
      Promise.allSettled(
        document
          .getAnimations()
          .filter((animation) => animation instanceof CSSTransition)
          .map(({ finished }) => finished),
      ),
    );
    // Legacy mode skips only cross-origin frames, of which the app has none, and avoids opening a second page.
    const { violations } = await new AxeBuilder({ page })
      .setLegacyMode()
      .withTags(["wcag2a", "wcag2aa", "wcag21a", "wcag21aa", "wcag22aa"])
      .analyze();
    expect(
      violations.map(({ id, nodes }) => `${colorScheme} ${id}: ${nodes[0].html} ${nodes[0].failureSummary}`),
    ).toEqual([]);
  }
}

/** Runs `expectAccessible`, and asserts that nothing overflows horizontally at each of `widths` or at 1440 px. */
export async function expectAccessibleAndResponsive(page, widths = [768, 1920]) {
  await expectAccessible(page);
  for (const width of [...widths, 1440]) {
    await page.setViewportSize({ width, height: 900 });
    expect(await page.evaluate(() => document.documentElement.scrollWidth), `at ${width} px`).toBeLessThanOrEqual(
      width,
    );
  }
}
