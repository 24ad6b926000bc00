import { useFormatter, useTimeZone } from "next-intl";

type Precision = "day" | "minute" | "second";

const clockFormats = new Map<string | undefined, Intl.DateTimeFormat>();

/** Returns the 24-hour time and the offset label of `at` in `timeZone`, such as "09:30:00" and "UTC+9". */
function getClockTime(at: Date, timeZone: string | undefined): [time: string, offset: string] {
  const format =
    clockFormats.get(timeZone) ??
    new Intl.DateTimeFormat("en-GB", {
      timeZone,
      hourCycle: "h23",
      hour: "2-digit",
      minute: "2-digit",
      second: "2-digit",
      timeZoneName: "shortOffset",
    });
  clockFormats.set(timeZone, format);
  const [time = "", offset = ""] = format.format(at).split(/\s/);
  return [time, offset.replace(/^GMT(?:\+0$)?/, "UTC")];
}

/**
 * Returns a function that formats an instant in the viewer's time zone, with its offset: "Mar 2, 2027 09:30 UTC+9".
 * The clock time is not localized, because Node.js and browsers spell it differently, which would fail hydration.
 * For a calendar date, which has no time zone, use `useDayFormatter`.
 */
export function useTimeFormatter(): (at: Date | string, precision?: Precision) => string {
  const format = useFormatter();
  const timeZone = useTimeZone();
  return (at, precision = "minute") => {
    const day = format.dateTime(new Date(at), { dateStyle: "medium" });
    if (precision === "day") return day;
    const [time, offset] = getClockTime(new Date(at), timeZone);
    return `${day} ${precision === "second" ? time : time.slice(0, 5)} ${offset}`;
  };
}
