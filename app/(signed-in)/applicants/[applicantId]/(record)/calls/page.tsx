import { getLocale, getTranslations } from "next-intl/server";
import type { ReactNode } from "react";
import { CallList } from "#components/appeal/call-list";
import { EmptyState } from "#components/ui/empty-state";
import { callQuerySchema, getCalls } from "#lib/features/appeals/get-calls";
import { loadPage, type PageProps, parseUrlId } from "../../../../../server/session.ts";

export default async function CallsPage({ params, searchParams }: PageProps<"applicantId">): Promise<ReactNode> {
  const id = parseUrlId((await params).applicantId);
  const query = callQuerySchema.parse(await searchParams);
  const locale = await getLocale();
  const record = await loadPage((actor) => getCalls(actor, id, locale, query));
  const t = await getTranslations("calls");
  return record ? <CallList {...record} /> : <EmptyState title={t("noResult")} hint={t("noResultHint")} />;
}
