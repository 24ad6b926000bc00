"use client";

import { ArrowDown, ArrowUp, Plus, Printer, Trash2 } from "lucide-react";
import { useRouter } from "next/navigation";
import { useLocale, useTranslations } from "next-intl";
import type { ReactNode } from "react";
import { OutdatedEditNotice } from "#components/forms/outdated-edit-notice";
import type { ServerAction } from "#components/hooks/use-action-mutation";
import { CoverageBadge } from "#components/reading/question-list";
import { Button } from "#components/ui/button";
import { Field, TextField } from "#components/ui/field";
import { Notice } from "#components/ui/notice";
import { Card } from "#components/ui/page";
import type { Kit } from "#lib/features/kits/get-kit";
import { KIT_LIMITS } from "#lib/features/kits/limits";
import type { KitEdit } from "#lib/features/kits/save-kit";
import type { KitQuestion } from "#lib/features/kits/stored-questions";
import { CitedSentences } from "./kit-sheet.tsx";
import { useKitEdit } from "./use-kit-edit.tsx";

export function KitBuilder({ kit, saveKit }: { kit: Kit; saveKit: ServerAction<KitEdit> }): ReactNode {
  const t = useTranslations();
  const locale = useLocale();
  const router = useRouter();
  const { questions, day, isDirty, isOutdated, isPending, error, update, discard, save } = useKitEdit(kit, saveKit);
  const setQuestions = (next: KitQuestion[]): void => update({ questions: next });
  const moveQuestion = (index: number, offset: number): void =>
    setQuestions(questions.toSpliced(index, 1).toSpliced(index + offset, 0, questions[index] as KitQuestion));
  const unusedSuggestions = kit.suggestions.filter(({ key }) => !questions.some((question) => question.key === key));
  const openPrintPreview = (): void => router.push(`/kits?round=${kit.round.key}&id=${kit.applicant.id}`);

  return (
    <>
      <div className="sticky top-0 z-2 space-y-3 bg-ground py-2">
        <div className="flex flex-wrap items-end gap-2">
          <div className="mr-auto">
            <Field
              label={t("kit.day")}
              type="date"
              value={day ?? ""}
              onChange={(event) => update({ day: event.target.value || null })}
            />
          </div>
          <output className="pb-2 text-sm text-soft">
            {isDirty ? t("kit.unsaved") : kit.version > 0 && t("card.saved")}
          </output>
          <Button busy={isPending} disabled={!isDirty} onClick={() => save()}>
            {t("remark.save")}
          </Button>
          <Button
            variant="primary"
            disabled={isPending}
            onClick={() => (isDirty ? save(openPrintPreview) : openPrintPreview())}
          >
            <Printer /> {t("kit.preview")}
          </Button>
        </div>
        {error && <Notice tone="danger" title={error} />}
        {isOutdated && <OutdatedEditNotice hint={t("outdatedEdit.merged")} onDiscard={discard} />}
      </div>
      {kit.withheldCount > 0 && <Notice title={t("optOut.kitQuestions", { count: kit.withheldCount })} />}
      {/* Text typed during a save would be replaced by the saved kit. */}
      <div inert={isPending} className="grid items-start gap-5 lg:grid-cols-[3fr_2fr]">
        <div className="space-y-5">
          <Card title={t("kit.personal")} hint={t(questions.length ? "kit.personalHint" : "kit.emptyHint")}>
            {questions.map((question, index) => (
              <fieldset
                key={question.key}
                aria-label={t("kit.question", { number: index + 1 })}
                className="flex min-w-0 gap-2 border-t pt-4"
              >
                <div className="min-w-0 flex-1 space-y-3">
                  <TextField
                    label={t("kit.question", { number: index + 1 })}
                    maxLength={KIT_LIMITS.textLength}
                    value={question.main}
                    onChange={(event) => setQuestions(questions.with(index, { ...question, main: event.target.value }))}
                  />
                  <TextField
                    label={t("kit.probes")}
                    value={question.probes.join("\n")}
                    onChange={(event) =>
                      setQuestions(questions.with(index, { ...question, probes: event.target.value.split("\n") }))
                    }
                  />
                  <CitedSentences kit={kit} cites={question.cites} />
                </div>
                <div className="flex flex-col pt-6">
                  <Button
                    variant="ghost"
                    aria-label={t("kit.up")}
                    disabled={index === 0}
                    onClick={() => moveQuestion(index, -1)}
                  >
                    <ArrowUp />
                  </Button>
                  <Button
                    variant="ghost"
                    aria-label={t("kit.down")}
                    disabled={index === questions.length - 1}
                    onClick={() => moveQuestion(index, 1)}
                  >
                    <ArrowDown />
                  </Button>
                  <Button
                    variant="ghost"
                    aria-label={t("kit.remove")}
                    onClick={() => setQuestions(questions.toSpliced(index, 1))}
                  >
                    <Trash2 />
                  </Button>
                </div>
              </fieldset>
            ))}
            <Button
              onClick={() =>
                setQuestions([...questions, { key: `typed:${Date.now()}`, main: "", probes: [], cites: [] }])
              }
            >
              <Plus /> {t("kit.write")}
            </Button>
          </Card>
          <Card title={t("kit.core")} hint={t("kit.coreHint")}>
            <ol className="list-decimal space-y-1.5 pl-5 text-sm leading-relaxed">
              {kit.core.map(({ area, main }) => (
                <li key={area.en}>{main}</li>
              ))}
            </ol>
          </Card>
        </div>
        <Card
          title={t("kit.suggestions")}
          hint={t(unusedSuggestions.length ? "kit.suggestionsHint" : "kit.noSuggestions")}
        >
          {unusedSuggestions.map(({ area, coverage, ...question }) => (
            <div key={question.key} className="border-t pt-3 text-sm">
              <div className="flex items-center gap-2">
                <span className="font-semibold">{area?.[locale]}</span>
                {coverage !== "unjudged" && <CoverageBadge coverage={coverage} />}
                <Button className="ml-auto h-8" onClick={() => setQuestions([...questions, question])}>
                  <Plus /> {t("kit.add")}
                </Button>
              </div>
              <p className="mt-1.5 leading-relaxed">{question.main}</p>
              <CitedSentences kit={kit} cites={question.cites} />
            </div>
          ))}
        </Card>
      </div>
    </>
  );
}
