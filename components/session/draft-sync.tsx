"use client";

import { usePathname } from "next/navigation";
import { useTranslations } from "next-intl";
import { type ReactNode, useEffect, useState } from "react";
import { claimDrafts, closeOpenDrafts, sendUnsentDrafts } from "#components/reading/scorecard/unsent-drafts";
import { Button } from "#components/ui/button";
import { Notice } from "#components/ui/notice";
import { publishSignIn, subscribeToReaderChange } from "./session-channel.tsx";

const SYNC_INTERVAL_MS = 30_000;

/** Periodically sends the reader's stored drafts from any page, and shows a notice when one is deleted. */
export function DraftSync({ readerId }: { readerId: string }): ReactNode {
  const t = useTranslations();
  const pathname = usePathname();
  const [deleted, setDeleted] = useState<{ reason: "foreign" | "gone"; count: number }>();

  useEffect(() => {
    const controller = new AbortController();
    const count = claimDrafts(readerId);
    if (count) setDeleted({ reason: "foreign", count });
    publishSignIn(readerId);
    function redirectToHome(): void {
      closeOpenDrafts();
      location.replace("/");
    }
    subscribeToReaderChange(readerId, redirectToHome, controller.signal);
    return () => controller.abort();
  }, [readerId]);

  // `pathname` is a dependency so that it also runs on each navigation, such as the redirect after an erasure.
  useEffect(() => {
    async function syncDrafts(): Promise<void> {
      const { deletedCount } = await sendUnsentDrafts();
      if (deletedCount) setDeleted({ reason: "gone", count: deletedCount });
    }
    syncDrafts();
    const timer = setInterval(syncDrafts, SYNC_INTERVAL_MS);
    return () => clearInterval(timer);
  }, [pathname]);

  if (!deleted) return null;
  return (
    <div role="status" className="fixed bottom-4 left-4 z-10 max-w-sm rounded-lg bg-paper shadow-xl print:hidden">
      <Notice tone="warn" title={t(`drafts.${deleted.reason}`, { count: deleted.count })}>
        <Button className="mt-2 text-ink" onClick={() => setDeleted(undefined)}>
          {t("shell.done")}
        </Button>
      </Notice>
    </div>
  );
}
