/** Returns an array that receives the uncaught exceptions and Content Security Policy violations of every tab. */
export function collectPageErrors(context) {
  const errors = [];
  context.on("weberror", (event) => errors.push(event.error().message));
  context.on("console", (message) => /Content Security/.test(message.text()) && errors.push(message.text()));
  return errors;
}

/** Clears the tabs, listeners, routes, storage and emulation that a test left. The HTTP cache is kept. */
export async function resetPage(page, viewport) {
  const context = page.context();
  for (const tab of context.pages()) if (tab !== page) await tab.close();
  page.removeAllListeners("dialog");
  for (const event of ["weberror", "console"]) context.removeAllListeners(event);
  await Promise.all([page.unrouteAll(), context.unrouteAll(), context.setOffline(false), context.clearPermissions()]);
  // A same-origin URL that runs no script, so that nothing writes to storage after it is cleared.
  await page.goto("/api/health");
  await Promise.all([
    page.evaluate(() => [localStorage.clear(), sessionStorage.clear()]),
    context.clearCookies(),
    page.setViewportSize(viewport),
    page.emulateMedia({ media: null, colorScheme: "light" }),
  ]);
}
