import { useTranslations } from "next-intl";
import type { ReactNode } from "react";
import type { Flag } from "#engines/preprocess/flags/flag";

/** Renders the detail of an `unread-pages` or `hidden-text` flag, and nothing for other kinds. */
export function OmissionDetail({
  kind,
  detail,
  hiddenText,
}: Pick<Flag, "kind" | "detail"> & { hiddenText?: string }): ReactNode {
  const t = useTranslations("cvs");
  if (kind === "unread-pages") return <span>{t("unreadPages", { pages: detail ?? "" })}</span>;
  if (kind !== "hidden-text" || !hiddenText) return null;
  return (
    <details className="open:w-full">
      <summary className="cursor-pointer py-0.5 underline">{t("showHiddenText")}</summary>
      <p className="whitespace-pre-wrap break-words py-1 text-ink">{hiddenText}</p>
    </details>
  );
}
