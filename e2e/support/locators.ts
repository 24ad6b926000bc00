// A string `name` matches exactly.
export const getButton = (scope, name) => scope.getByRole("button", { name, exact: typeof name === "string" });
export const getLink = (scope, name) => scope.getByRole("link", { name, exact: typeof name === "string" });
export const getTab = (page, name) => page.getByRole("tab", { name });
export const getTitle = (page) => page.getByRole("heading", { level: 1 });

export const getRating = (page, row, name) =>
  page.getByRole("radiogroup", { name: row }).getByRole("radio", { name, exact: true });

export const getHighlights = (page) => page.getByRole("region", { name: /Essay|자기소개서/ }).locator("[aria-current]");
