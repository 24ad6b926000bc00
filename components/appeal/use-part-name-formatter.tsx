import { useTranslations } from "next-intl";
import { findPartStage, getAnswerIndex, type ParsedPartId, type PartKind, parsePartId } from "#engines/result/part-id";
import type { PartNames } from "#lib/features/talent/versions";

/** Returns a function that maps a part id, such as "evidence:collaboration", to its localized name. */
export function usePartNameFormatter({
  competencies,
  areas,
  criteria,
}: PartNames & { criteria?: Record<string, string> }): (id: string) => string {
  const t = useTranslations();
  const namesByKind: Partial<Record<PartKind, Record<string, string>>> = {
    criterion: criteria,
    evidence: competencies,
    questions: areas,
  };
  function formatKey({ kind, key }: ParsedPartId): string {
    if (kind !== "summary" && kind !== "keywords") return namesByKind[kind]?.[key] ?? key;
    const answerIndex = getAnswerIndex({ kind, key });
    return answerIndex === undefined ? t("appeal.overall") : t("reading.answer", { number: answerIndex + 1 });
  }
  return (id) => {
    const { kind, key } = parsePartId(id);
    if (!key) return t(`case.${kind as "brief"}`);
    const title = t(kind === "keywords" ? "appeal.keywords" : `reading.${findPartStage(id) ?? "summary"}`);
    return `${title} · ${formatKey({ kind, key })}`;
  };
}
