import { z } from "zod";
import { getSystemTimeZone } from "#lib/platform/i18n/time-zone";

/** An ISO calendar date, such as `2027-03-02`. The database stores it as midnight UTC. */
export const daySchema = z.iso.date();
export const parseDay = (day: string | null): Date | null => (day ? new Date(day) : null);
export const formatDay = (date: Date | null | undefined): string | null => date?.toISOString().slice(0, 10) ?? null;

/** Returns the timestamp at which `day` starts in `timeZone`. */
export const getStartOfDayMs = (day: string | Temporal.PlainDate, timeZone = getSystemTimeZone()): number =>
  Temporal.PlainDate.from(day).toZonedDateTime(timeZone).epochMilliseconds;

/** Returns the timestamp of the last millisecond of `day` in `timeZone`. A round is due at that time. */
export const getEndOfDayMs = (day: string, timeZone?: string): number =>
  getStartOfDayMs(Temporal.PlainDate.from(day).add({ days: 1 }), timeZone) - 1;
