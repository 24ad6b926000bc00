import { expect, test } from "vitest";
import { getEndOfDayMs, getStartOfDayMs } from "./days.ts";

test.each([
  ["2027-03-02", "Asia/Seoul", "2027-03-01T15:00:00.000Z", "2027-03-02T14:59:59.999Z"],
  ["2027-03-14", "America/New_York", "2027-03-14T05:00:00.000Z", "2027-03-15T03:59:59.999Z"],
])("%s in %s lasts from %s to %s", (day, timeZone, start, end) => {
  expect([getStartOfDayMs(day, timeZone), getEndOfDayMs(day, timeZone)]).toEqual([Date.parse(start), Date.parse(end)]);
});
