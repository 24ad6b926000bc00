import { useTranslations } from "next-intl";
import type { ReactNode } from "react";
import { Button } from "#components/ui/button";
import { Notice } from "#components/ui/notice";

/** Says that a newer version was saved during an edit. `hint` says what saving the edit will do. */
export function OutdatedEditNotice({ hint, onDiscard }: { hint: string; onDiscard(): void }): ReactNode {
  const t = useTranslations("outdatedEdit");
  return (
    <div role="alert">
      <Notice tone="warn" title={t("title")}>
        <p>{hint}</p>
        <Button className="mt-2 text-ink" onClick={onDiscard}>
          {t("discard")}
        </Button>
      </Notice>
    </div>
  );
}
