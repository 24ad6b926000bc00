import { useTranslations } from "next-intl";
import { useState } from "react";
import { type ServerAction, useActionMutation } from "#components/hooks/use-action-mutation";
import { useVersionedEdit } from "#components/hooks/use-versioned-edit";
import type { Kit } from "#lib/features/kits/get-kit";
import { KIT_LIMITS } from "#lib/features/kits/limits";
import { isModelQuestionKey } from "#lib/features/kits/model-question-key";
import type { KitEdit } from "#lib/features/kits/save-kit";
import { type KitContent, mergeKitEdit } from "./merge-kit-edit.tsx";

interface KitEditor extends KitContent {
  isDirty: boolean;
  /** True if a colleague saved during the edit. The content then includes their changes. */
  isOutdated: boolean;
  isPending: boolean;
  error?: string;
  update(changes: Partial<KitContent>): void;
  discard(): void;
  save(onSaved?: () => void): void;
}

export function useKitEdit(kit: Kit, saveKit: ServerAction<KitEdit>): KitEditor {
  const t = useTranslations("kitErrors");
  const { mutate, isPending, error } = useActionMutation(saveKit);
  const [isValidating, setValidating] = useState(false);
  const key = `kit ${kit.applicant.id} ${kit.round.key}`;
  const { edit, setEdit, isOutdated } = useVersionedEdit<Record<"base" | "local", KitContent>>(key, kit.version);
  const saved = { questions: kit.personal, day: kit.day };
  const merged = edit && isOutdated ? mergeKitEdit(edit.base, edit.local, saved) : (edit?.local ?? saved);
  // An unsaved edit may be older than the opt-out.
  const content = {
    ...merged,
    questions: merged.questions.filter(({ key }) => !(kit.optedOut && isModelQuestionKey(key))),
  };
  const questions = content.questions.map((question) => ({
    ...question,
    probes: question.probes.filter((probe) => probe.trim()),
  }));
  const nonEmptyQuestions = questions.filter(({ main, probes }) => main.trim() || probes.length);

  function findValidationError(): string | undefined {
    for (const [index, { main, probes }] of questions.entries()) {
      const values = { number: index + 1, ...KIT_LIMITS };
      if (probes.length && !main.trim()) return t("noMain", values);
      if (probes.length > KIT_LIMITS.probeCount) return t("tooManyProbes", values);
      if (probes.some((probe) => probe.length > KIT_LIMITS.textLength)) return t("probeTooLong", values);
    }
    return nonEmptyQuestions.length > KIT_LIMITS.questionCount ? t("tooManyQuestions", KIT_LIMITS) : undefined;
  }
  const validationError = findValidationError();

  function save(onSaved?: () => void): void {
    setValidating(validationError !== undefined);
    if (validationError) return;
    const target = { applicantId: kit.applicant.id, round: kit.round.key, baseVersion: kit.version };
    mutate({ ...target, day: content.day, questions: nonEmptyQuestions }, () => {
      setEdit(undefined);
      onSaved?.();
    });
  }
  return {
    ...content,
    isDirty: edit !== undefined,
    isOutdated: isOutdated && !isPending,
    isPending,
    error: (isValidating && validationError) || (edit && error),
    update: (changes) => setEdit({ base: saved, local: { ...content, ...changes } }),
    discard: () => setEdit(undefined),
    save,
  };
}
