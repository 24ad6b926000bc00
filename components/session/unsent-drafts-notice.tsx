"use client";

import { useTranslations } from "next-intl";
import { type ReactNode, useEffect, useState } from "react";
import {
  copySuspendedStateToStorage,
  discardSuspendedState,
  moveSuspendedStateToMemory,
} from "#components/hooks/suspended-state";
import {
  copyDraftsToSessionStorage,
  discardDrafts,
  moveDraftsToMemory,
} from "#components/reading/scorecard/unsent-drafts";
import { Notice } from "#components/ui/notice";
import { publishSignOut } from "./session-channel.tsx";

/** For the sign-in page: removes drafts from browser storage, and shows how many an expired session left unsent. */
export function UnsentDraftsNotice(): ReactNode {
  const t = useTranslations("drafts");
  const [count, setCount] = useState(0);

  useEffect(() => {
    moveSuspendedStateToMemory();
    if (publishSignOut()) {
      discardDrafts();
      discardSuspendedState();
    }
    const draftCount = moveDraftsToMemory();
    setCount(draftCount);
    const controller = new AbortController();
    const { signal } = controller;
    let isSigningOn = false;
    addEventListener(
      "click",
      ({ target }) => {
        isSigningOn = (target as Element).closest("[data-sign-on]") !== null;
      },
      { signal, capture: true },
    );
    function handleUnload(event: Event): void {
      if (isSigningOn) {
        copyDraftsToSessionStorage();
        copySuspendedStateToStorage();
      } else if (draftCount) event.preventDefault();
    }
    addEventListener("beforeunload", handleUnload, { signal });
    return () => controller.abort();
  }, []);

  if (!count) return null;
  return (
    <Notice tone="warn" title={t("unsent", { count })}>
      {t("heldHint")}
    </Notice>
  );
}
