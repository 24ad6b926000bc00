"use client";

import { useLocale, useTranslations } from "next-intl";
import { type ReactNode, useState } from "react";
import { ActionButton } from "#components/forms/action-button";
import { type ServerAction, useActionMutation } from "#components/hooks/use-action-mutation";
import { Button } from "#components/ui/button";
import { EmptyState } from "#components/ui/empty-state";
import { Field, toggleItem } from "#components/ui/field";
import { Notice } from "#components/ui/notice";
import type { GroundTruth } from "#engines/quality/outputs";
import type { LabelAnswer, LabelQueue, LabelTask } from "#lib/features/quality/labels";
import { NumberedEssay } from "./numbered-essay.tsx";

interface Props {
  cycleId: string;
  queue: LabelQueue;
  task?: LabelTask;
  actions: {
    createSample: ServerAction<string>;
    answerLabel: ServerAction<LabelAnswer>;
    undoLabel: ServerAction<string>;
  };
}

export function LabelScreen({
  cycleId,
  queue: { pendingCount, answeredCount, lastId },
  task,
  actions,
}: Props): ReactNode {
  const t = useTranslations("labels");
  return (
    <>
      <div className="flex min-h-9 flex-wrap items-center justify-between gap-3 text-sm text-soft">
        <p role="status">{t("progress", { waiting: pendingCount, answered: answeredCount })}</p>
        {lastId && (
          <ActionButton variant="ghost" action={actions.undoLabel} input={lastId}>
            {t("undo")}
          </ActionButton>
        )}
      </div>
      {task ? (
        <Task key={task.id} {...task} answerLabel={actions.answerLabel} />
      ) : (
        <EmptyState title={t(answeredCount ? "done" : "title")} hint={t("hint")}>
          <ActionButton variant="primary" action={actions.createSample} input={cycleId}>
            {t("draw")}
          </ActionButton>
        </EmptyState>
      )}
    </>
  );
}

function Task({
  id,
  subject,
  essay,
  competency,
  answerLabel,
}: LabelTask & { answerLabel: ServerAction<LabelAnswer> }): ReactNode {
  const t = useTranslations("labels");
  const locale = useLocale();
  const { mutate, isPending, error } = useActionMutation(answerLabel);
  const [selectedSentences, setSelectedSentences] = useState<number[]>([]);
  const [terms, setTerms] = useState("");
  const { kind } = subject;
  const submitLabel = (truth: GroundTruth | null): void => mutate({ id, truth });
  const marked = kind === "claim" ? subject.sentences.flatMap(({ cites }) => cites) : selectedSentences;
  return (
    <div className="grid items-start gap-5 md:grid-cols-[minmax(0,1fr)_22rem] lg:grid-cols-[minmax(0,1fr)_28rem]">
      <NumberedEssay
        essay={
          kind === "keywords"
            ? { ...essay, answers: essay.answers.filter(({ index }) => index === subject.answer) }
            : essay
        }
        marked={marked}
        onToggle={
          kind === "evidence" ? (sentence) => setSelectedSentences(toggleItem(selectedSentences, sentence)) : undefined
        }
      />
      <section aria-label={t("task")} className="space-y-4 rounded-xl border bg-paper p-6">
        <div>
          <h2 className="font-semibold">{t(`${kind}.ask`)}</h2>
          <p className="mt-1 text-sm text-soft leading-relaxed">{t(`${kind}.hint`)}</p>
        </div>
        {kind === "keywords" ? (
          <Field
            label={t("keywords.terms", { role: essay.role })}
            value={terms}
            onChange={({ target }) => setTerms(target.value)}
            maxLength={500}
          />
        ) : (
          <div className="space-y-2 rounded-lg bg-ground px-4 py-3 leading-relaxed">
            {kind === "claim" &&
              subject.sentences.map(({ text, cites }) => (
                <p key={text + cites} lang={essay.language}>
                  {text} <span className="whitespace-nowrap text-soft text-xs">[{cites.join(", ")}]</span>
                </p>
              ))}
            {kind === "coverage" && <p lang={essay.language}>{subject.question}</p>}
            {competency && (
              <p>
                <strong className="block font-semibold">{competency.name[locale]}</strong>{" "}
                {competency.definition[locale]}
              </p>
            )}
          </div>
        )}
        {error && <Notice tone="danger" title={error} />}
        <fieldset disabled={isPending} className="flex flex-wrap gap-2">
          {kind === "evidence" && (
            <Button variant="primary" onClick={() => submitLabel(selectedSentences)}>
              {t("evidence.save", { count: selectedSentences.length })}
            </Button>
          )}
          {kind === "keywords" && (
            <Button
              variant="primary"
              disabled={!terms.trim()}
              onClick={() => submitLabel(terms.split(",").flatMap((term) => term.trim() || []))}
            >
              {t("keywords.save")}
            </Button>
          )}
          {(kind === "claim" || kind === "coverage") && (
            <>
              <Button onClick={() => submitLabel(true)}>{t(`${kind}.yes`)}</Button>
              <Button onClick={() => submitLabel(false)}>{t(`${kind}.no`)}</Button>
            </>
          )}
          <Button variant="ghost" className="ml-auto" onClick={() => submitLabel(null)}>
            {t("skip")}
          </Button>
        </fieldset>
      </section>
    </div>
  );
}
