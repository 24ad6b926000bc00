import { cookies, headers } from "next/headers";
import { getRequestConfig } from "next-intl/server";
import { type Language, languageSchema } from "#engines/essay/language";
import { type Messages, messages } from "#lib/platform/i18n/messages";
import { getSystemTimeZone, readTimeZoneCookie } from "#lib/platform/i18n/time-zone";

declare module "next-intl" {
  interface AppConfig {
    Locale: Language;
    Messages: Messages;
  }
}

export default getRequestConfig(async () => {
  const requestedLocale =
    (await cookies()).get("locale")?.value ?? (await headers()).get("accept-language")?.match(/\b(?:ko|en)\b/)?.[0];
  const locale = languageSchema.catch("en").parse(requestedLocale);
  return { locale, messages: messages[locale], timeZone: readTimeZoneCookie(await headers()) ?? getSystemTimeZone() };
});
