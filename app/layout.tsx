import "pretendard/dist/web/variable/pretendardvariable-dynamic-subset.css";
import "./globals.css";
import type { Metadata } from "next";
import { cookies } from "next/headers";
import { getLocale, getTimeZone } from "next-intl/server";
import type { ReactNode } from "react";
import { TimeZoneSync } from "#components/shell/time-zone-sync";
import { Translations } from "#components/shell/translations";

export const metadata: Metadata = { title: { default: "Mitjul", template: "%s · Mitjul" }, robots: { index: false } };

export default async function RootLayout({ children }: { children: ReactNode }): Promise<ReactNode> {
  const locale = await getLocale();
  return (
    <html lang={locale} data-theme={(await cookies()).get("theme")?.value}>
      <body>
        <Translations locale={locale} timeZone={await getTimeZone()}>
          <TimeZoneSync />
          {children}
        </Translations>
      </body>
    </html>
  );
}
