import { useTranslations } from "next-intl";
import { type ReactNode, useEffect, useRef } from "react";
import type { LabelTask } from "#lib/features/quality/labels";

interface Props {
  essay: LabelTask["essay"];
  marked: number[];
  onToggle?(sentence: number): void;
}

const LINE_STYLE =
  "flex gap-3 rounded-md px-2 py-1 leading-relaxed data-marked:bg-accent-wash data-marked:shadow-[inset_3px_0_var(--color-accent)]";

/** Renders one sentence per line, numbered as in the prompt, without the model's findings. */
export function NumberedEssay({ essay: { answers, language }, marked, onToggle }: Props): ReactNode {
  const t = useTranslations("reading");
  const paneRef = useRef<HTMLElement>(null);
  useEffect(() => {
    const firstMarked = paneRef.current?.querySelector<HTMLElement>("[data-marked]");
    if (firstMarked) paneRef.current?.scrollTo({ top: firstMarked.offsetTop - 120 });
  }, []);
  return (
    <section
      ref={paneRef}
      aria-label={t("essay")}
      lang={language}
      // biome-ignore lint/a11y/noNoninteractiveTabindex: a scrolling region must be reachable by keyboard
      tabIndex={0}
      className="relative max-h-[calc(100dvh-15rem)] min-h-64 space-y-6 overflow-y-auto rounded-xl border bg-paper p-5 text-base"
    >
      {answers.map(({ index, question, sentences }) => (
        <article key={index} className="space-y-0.5">
          <h2 className="mb-2 px-2 text-sm text-soft">{question}</h2>
          {sentences.map(({ index: number, text }) => {
            const isMarked = marked.includes(number);
            const Line = onToggle ? "label" : "p";
            return (
              <Line
                key={number}
                data-marked={isMarked || undefined}
                className={`${LINE_STYLE} ${onToggle ? "cursor-pointer hover:bg-ground" : ""}`}
              >
                {onToggle ? (
                  <input
                    type="checkbox"
                    checked={isMarked}
                    onChange={() => onToggle(number)}
                    className="mt-1.25 size-4 shrink-0"
                  />
                ) : (
                  <span className="w-5 shrink-0 pt-1 text-right text-soft text-xs tabular-nums">{number}</span>
                )}
                <span className="min-w-0">{text}</span>
              </Line>
            );
          })}
        </article>
      ))}
    </section>
  );
}
