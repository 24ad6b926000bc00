"use client";

import { usePathname, useRouter } from "next/navigation";
import { useTranslations } from "next-intl";
import { type ReactNode, useState } from "react";
import { getErrorMessage, isClientError } from "#components/hooks/http-client";
import { Button } from "#components/ui/button";
import { EmptyState } from "#components/ui/empty-state";
import { Skeleton } from "#components/ui/page";
import type { Reading } from "#lib/features/review/get-reading";
import { getInitialTab, type Tab } from "./finding-links.tsx";
import { useReadingQuery } from "./reading-query.tsx";
import { ReadingWorkspace } from "./reading-workspace.tsx";
import { useReadingTime } from "./use-reading-time.tsx";
import type { ReadingActions } from "./workspace-context.tsx";

/** Navigates between applicants on the client, with prefetching. `query` is the applicant list's filter. */
export function ReadingScreen({
  initialReading,
  query,
  actions,
}: {
  initialReading: Reading;
  query: string;
  actions: ReadingActions;
}): ReactNode {
  const t = useTranslations();
  const router = useRouter();
  const id = /^\/applicants\/([\w-]+)$/.exec(usePathname())?.[1] ?? initialReading.id;
  const [tab, setTab] = useState<Tab>(getInitialTab(initialReading));
  const {
    data: reading,
    error,
    refetch,
  } = useReadingQuery(
    { readerId: initialReading.readerId, applicantId: id, query },
    id === initialReading.id ? initialReading : undefined,
  );
  useReadingTime(reading?.resultId);

  // After a 4xx response, such as revoked access, the cached reading must not be shown.
  if (reading && !isClientError(error))
    return <ReadingWorkspace key={id + query} {...{ reading, query, actions, tab, setTab }} />;
  if (!error) return <Skeleton />;
  const isSignedOut = isClientError(error) && error.status === 401;
  return (
    <main className="py-24">
      <EmptyState title={t("shell.error")} hint={getErrorMessage(error, t)}>
        {isSignedOut ? (
          // The refresh redirects to the sign-in page without unloading this one, which holds the unsaved edits.
          <Button variant="primary" onClick={() => [router.refresh(), refetch()]}>
            {t("account.signIn")}
          </Button>
        ) : (
          <Button variant="primary" onClick={() => refetch()}>
            {t("shell.retry")}
          </Button>
        )}
      </EmptyState>
    </main>
  );
}
