/** The cookie in which the browser reports its IANA time zone. */
export const TIME_ZONE_COOKIE = "timeZone";

/** Returns the time zone of this process or browser. */
export const getSystemTimeZone = (): string => Intl.DateTimeFormat().resolvedOptions().timeZone;

/** Returns the time zone in the `Cookie` header, or `undefined` if it is missing or unknown. */
export function readTimeZoneCookie(headers: Pick<Headers, "get">): string | undefined {
  const timeZone = new RegExp(`(?:^|; )${TIME_ZONE_COOKIE}=([^;]{1,64})`).exec(headers.get("cookie") ?? "")?.[1];
  try {
    // Next.js percent-encodes the header again after a server action sets a cookie.
    return timeZone && Temporal.Now.zonedDateTimeISO(decodeURIComponent(timeZone)).timeZoneId;
  } catch {
    return undefined;
  }
}

/** Returns `at` in ISO 8601 with the offset of `timeZone`, such as `2027-03-02T09:30:00+09:00`. Server only. */
export function formatIsoTime(at: Date, timeZone: string, smallestUnit: "second" | "millisecond" = "second"): string {
  return at.toTemporalInstant().toString({ timeZone, smallestUnit });
}
