"use client";

import { NextIntlClientProvider } from "next-intl";
import type { ReactNode } from "react";
import type { Language } from "#engines/essay/language";
import { messages } from "#lib/platform/i18n/messages";

/**
 * Imports the message catalogues into a cacheable client bundle. As a prop, they would be half of every page's size.
 */
export function Translations(props: { locale: Language; timeZone: string; children: ReactNode }): ReactNode {
  return <NextIntlClientProvider {...props} messages={messages[props.locale]} />;
}
