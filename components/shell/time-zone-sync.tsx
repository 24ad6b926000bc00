"use client";

import { useRouter } from "next/navigation";
import { useTimeZone } from "next-intl";
import { useEffect } from "react";
import { getSystemTimeZone, TIME_ZONE_COOKIE } from "#lib/platform/i18n/time-zone";

const COOKIE_MAX_AGE_SECONDS = 365 * 86_400;

/** Reports the browser's time zone in a cookie, and refreshes the page if the server rendered it in another zone. */
export function TimeZoneSync(): null {
  const renderedTimeZone = useTimeZone();
  const router = useRouter();
  useEffect(() => {
    const timeZone = getSystemTimeZone();
    if (timeZone === renderedTimeZone) return;
    // biome-ignore lint/suspicious/noDocumentCookie: the Cookie Store API requires HTTPS.
    document.cookie = `${TIME_ZONE_COOKIE}=${timeZone}; Path=/; Max-Age=${COOKIE_MAX_AGE_SECONDS}; SameSite=Lax`;
    router.refresh();
  }, [renderedTimeZone, router]);
  return null;
}
