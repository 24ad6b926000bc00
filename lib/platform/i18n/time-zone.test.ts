import { expect, test } from "vitest";
import { formatIsoTime, readTimeZoneCookie } from "./time-zone.ts";

test.each([
  ["locale=ko; timeZone=Asia/Seoul; theme=dark", "Asia/Seoul"],
  ["timeZone=Asia%2FCalcutta", "Asia/Calcutta"],
  ["timeZone=Mars/Olympus", undefined],
  ["timeZone=%", undefined],
  ["locale=ko", undefined],
])("the cookie header %s gives the time zone %s", (cookie, expected) => {
  expect(readTimeZoneCookie(new Headers({ cookie }))).toBe(expected);
});

test.each([
  ["2027-03-01T15:30:00Z", "Asia/Seoul", "2027-03-02T00:30:00+09:00"],
  ["2027-07-01T15:30:00Z", "America/New_York", "2027-07-01T11:30:00-04:00"],
  ["2027-01-01T15:30:00Z", "America/New_York", "2027-01-01T10:30:00-05:00"],
  ["2027-01-01T15:30:00Z", "UTC", "2027-01-01T15:30:00+00:00"],
])("%s in %s is exported as %s", (at, timeZone, expected) => {
  expect(formatIsoTime(new Date(at), timeZone)).toBe(expected);
});
