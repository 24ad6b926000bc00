import { ThumbsDown, ThumbsUp } from "lucide-react";
import { useTranslations } from "next-intl";
import type { ReactNode } from "react";
import { useUnloadWarning } from "#components/hooks/use-leave-warning";
import { useSessionState } from "#components/hooks/use-session-state";
import { Button } from "#components/ui/button";
import { TextField } from "#components/ui/field";
import type { Summary } from "#engines/result/analysis";
import type { Reading, VisibleAnnotation } from "#lib/features/review/get-reading";
import { MaskedPreview } from "./masked-preview.tsx";
import { useWorkspace } from "./workspace-context.tsx";

export function FeedbackButtons({ target }: { target: string }): ReactNode {
  const t = useTranslations("remark");
  const { reading, addAnnotation, retractAnnotation } = useWorkspace();
  return (
    <span className="flex">
      {(["helpful", "unhelpful"] as const).map((kind) => {
        const existingVote = reading.annotations.find(
          (annotation) => annotation.target === target && annotation.kind === kind,
        );
        return (
          <button
            key={kind}
            type="button"
            aria-label={t(kind)}
            title={t(kind)}
            aria-pressed={existingVote !== undefined}
            onClick={() => (existingVote ? retractAnnotation(existingVote.id) : addAnnotation({ kind, target }))}
            className="grid size-6 place-items-center rounded-md text-edge hover:text-ink aria-pressed:text-accent aria-pressed:*:fill-accent/25"
          >
            {kind === "helpful" ? <ThumbsUp className="size-3.5" /> : <ThumbsDown className="size-3.5" />}
          </button>
        );
      })}
    </span>
  );
}

export function Attribution({
  annotation: { id, kind, author, retractable },
}: {
  annotation: VisibleAnnotation;
}): ReactNode {
  const t = useTranslations("remark");
  const { retractAnnotation } = useWorkspace();
  return (
    <p className="flex items-center gap-2 text-soft text-xs">
      {t(kind as "mark" | "dismissal" | "correction", { author })}
      {retractable && (
        <button type="button" className="h-6 underline" onClick={() => retractAnnotation(id)}>
          {t("undo")}
        </button>
      )}
    </p>
  );
}

/** Returns the correction of `partId` that is in effect: the latest one. */
export const findCorrection = ({ annotations }: Reading, partId: string): VisibleAnnotation | undefined =>
  annotations.findLast(({ kind, target }) => kind === "correction" && target === partId);

export function CorrectionText({ correction }: { correction: VisibleAnnotation }): ReactNode {
  return (
    <div>
      <p className="whitespace-pre-wrap leading-relaxed">{correction.text}</p>
      <MaskedPreview text={correction.text ?? ""} />
      <Attribution annotation={correction} />
    </div>
  );
}

/**
 * Shows the latest correction of `summary`, with the original (`children`) collapsed below, or the editor if
 * `isEditing`.
 */
export function CorrectableSummary({
  summary,
  isEditing,
  onClose,
  children,
}: {
  summary: Summary;
  isEditing: boolean;
  onClose(): void;
  children: ReactNode;
}): ReactNode {
  const t = useTranslations("remark");
  const { reading, addAnnotation } = useWorkspace();
  const correction = findCorrection(reading, summary.id);
  const [typedText, setText] = useSessionState<string | undefined>(`correction ${reading.id} ${summary.id}`, undefined);
  const text = typedText ?? correction?.text ?? summary.sentences.map((sentence) => sentence.text).join(" ");
  useUnloadWarning(isEditing && typedText !== undefined);
  function closeEditor(): void {
    setText(undefined);
    onClose();
  }
  if (isEditing) {
    return (
      <div className="space-y-2">
        <TextField
          label={t("yourVersion")}
          hint={t("sharedHint")}
          value={text}
          onChange={(event) => setText(event.target.value)}
          maxLength={2000}
          autoFocus
        />
        <MaskedPreview text={text} />
        <div className="flex gap-2">
          <Button
            variant="primary"
            disabled={!text.trim()}
            onClick={() => addAnnotation({ kind: "correction", target: summary.id, text }, closeEditor)}
          >
            {t("save")}
          </Button>
          <Button variant="ghost" onClick={closeEditor}>
            {t("cancel")}
          </Button>
        </div>
      </div>
    );
  }
  if (!correction) return children;
  return (
    <>
      <CorrectionText correction={correction} />
      {summary.status === "ok" && (
        <details className="space-y-2.5">
          <summary className="w-fit py-1 text-soft text-xs">{t("original")}</summary>
          {children}
        </details>
      )}
    </>
  );
}
