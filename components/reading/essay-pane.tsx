import { useTranslations } from "next-intl";
import { Fragment, type ReactNode, useRef, useState } from "react";
import { AnswerFlags } from "./answer-flags.tsx";
import { CompetencyLegend } from "./competency-legend.tsx";
import { EssaySentence } from "./essay-sentence.tsx";
import { OffscreenMarkers } from "./offscreen-markers.tsx";
import { SentenceMenu } from "./sentence-menu.tsx";
import { useWorkspace } from "./workspace-context.tsx";

export function EssayPane(): ReactNode {
  const { application } = useWorkspace().reading;
  const scrollContainerRef = useRef<HTMLDivElement>(null);
  const t = useTranslations("reading");
  const cvLabel = useTranslations("cvs")("cv");
  const [menuTarget, setMenuTarget] = useState<{ index: number; element: HTMLElement }>();
  return (
    <section aria-label={t("essay")} className="flex min-h-0 flex-col bg-paper">
      <CompetencyLegend />
      <div className="relative min-h-0 flex-1">
        <div
          ref={scrollContainerRef}
          // biome-ignore lint/a11y/noNoninteractiveTabindex: a scrolling region must be reachable by keyboard
          tabIndex={0}
          className="-outline-offset-2 h-full overflow-y-auto pr-10 pl-5 sm:pl-8"
        >
          <div className="mx-auto max-w-[42rem] divide-y pb-24">
            {application.answers.map(({ kind, question, text }, answer) => {
              const sentences = application.sentences.filter((sentence) => sentence.answer === answer);
              return (
                <article key={answer} className="py-8">
                  <h2 className="mb-5 flex gap-2.5 text-sm text-soft leading-relaxed">
                    <span className="shrink-0 font-semibold text-ink">
                      {kind === "cv" ? cvLabel : t("answer", { number: answer + 1 })}
                    </span>
                    {kind === "essay" && (
                      <span lang={application.language} className="min-w-0">
                        {question}
                      </span>
                    )}
                  </h2>
                  <AnswerFlags answer={answer} />
                  <p lang={application.language} className="whitespace-pre-wrap text-[17px] leading-[2]">
                    {sentences.map(({ index, start, end, kind }, position) => (
                      <Fragment key={index}>
                        {renderWhitespace(text.slice(sentences[position - 1]?.end ?? 0, start))}
                        <EssaySentence
                          index={index}
                          isHeading={kind === "heading"}
                          text={text.slice(start, end)}
                          onOpen={(element) => setMenuTarget({ index, element })}
                        />
                      </Fragment>
                    ))}
                  </p>
                </article>
              );
            })}
          </div>
        </div>
        <OffscreenMarkers scrollContainerRef={scrollContainerRef} />
      </div>
      {menuTarget && <SentenceMenu {...menuTarget} onClose={() => setMenuTarget(undefined)} />}
    </section>
  );
}

/** Collapses consecutive blank lines into one paragraph break, shorter than a line. */
function renderWhitespace(whitespace: string): ReactNode {
  return /\n\s*\n/.test(whitespace) ? <span className="block h-4" /> : whitespace;
}
