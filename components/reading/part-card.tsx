import Link from "next/link";
import { useTranslations } from "next-intl";
import type { ReactNode } from "react";
import { Badge } from "#components/ui/badge";
import { Notice } from "#components/ui/notice";
import type { Part } from "#engines/result/analysis";
import { isExtractedWithoutModel } from "#engines/result/part";
import { FeedbackButtons } from "./annotations.tsx";
import { getOriginMessageKey, type OriginLabelKind } from "./origin-label.tsx";
import { useWorkspace } from "./workspace-context.tsx";

export function OriginBadge({ part, kind }: { part: Part; kind: OriginLabelKind }): ReactNode {
  const t = useTranslations();
  const { id, canInspect } = useWorkspace().reading;
  const badge =
    part.status === "ok" ? (
      <Badge
        tone={part.origin === "model" ? "accent" : "neutral"}
        title={part.model ? `${part.model} · ${part.promptVersion}` : undefined}
      >
        {t(`reading.${getOriginMessageKey(kind, part)}`)}
      </Badge>
    ) : (
      <Badge tone={part.status === "failed" ? "danger" : "warn"}>{t(`reading.status.${part.status}`)}</Badge>
    );
  return (
    <span className="flex shrink-0 items-center gap-1">
      {part.status === "ok" && <FeedbackButtons target={part.id} />}
      {canInspect && part.fallbackReason !== "no-model" ? (
        <Link
          href={`/applicants/${id}/calls?part=${part.id}`}
          prefetch={false}
          className="flex min-h-6 items-center hover:*:underline"
        >
          {badge}
          <span className="sr-only">: {t("calls.title")}</span>
        </Link>
      ) : (
        badge
      )}
    </span>
  );
}

interface Props {
  id: string;
  /** Absent for a competency that was added after the last run. */
  part?: Part;
  /** Replaces the origin badge, for example when a reader has corrected the part. */
  badge?: ReactNode;
  /** If true, `children` has a reader's correction, and is rendered regardless of the part's status. */
  isCorrected?: boolean;
  kind: OriginLabelKind;
  title: ReactNode;
  /** Rendered regardless of the part's status. */
  footer?: ReactNode;
  children: ReactNode;
}

/**
 * Shows a part with its origin. Unless its status is "ok", a notice replaces `children`, so a failure never looks
 * empty.
 */
export function PartCard({ id, part, badge, isCorrected, kind, title, footer, children }: Props): ReactNode {
  const t = useTranslations("reading");
  const { focus } = useWorkspace();
  const { status = "ok", fallbackReason } = part ?? {};
  return (
    <section
      id={id}
      data-focused={focus?.id === id || undefined}
      className="space-y-2.5 rounded-xl border bg-paper p-4 data-focused:border-edge"
    >
      <div className="flex items-start justify-between gap-3">
        <h3 className="font-semibold text-sm">{title}</h3>
        {badge ?? (part && <OriginBadge part={part} kind={kind} />)}
      </div>
      {(status === "ok" || isCorrected) && children}
      {status !== "ok" && <Notice tone={status === "failed" ? "danger" : "warn"} title={t(`status.${status}Hint`)} />}
      {status === "ok" && fallbackReason && fallbackReason !== "no-model" && (
        <p className="text-soft text-xs">
          {t(`${kind === "written" || kind === "pointed" ? "missing" : "fallback"}.${fallbackReason}`)}
        </p>
      )}
      {part?.rerunFailed && <p className="text-warn text-xs">{t("status.rerunFailedHint")}</p>}
      {footer}
    </section>
  );
}

export function NoModelNote({ parts, children }: { parts: (Part | null)[]; children: string }): ReactNode {
  return isExtractedWithoutModel(parts) && <p className="px-1 text-[13px] text-soft leading-relaxed">{children}</p>;
}
