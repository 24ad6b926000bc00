"use client";

import { Download, Plus, Upload } from "lucide-react";
import Link from "next/link";
import { useLocale, useTranslations } from "next-intl";
import { type ReactNode, useState } from "react";
import { OutdatedEditNotice } from "#components/forms/outdated-edit-notice";
import { saveFile } from "#components/hooks/http-client";
import { type ServerAction, useActionMutation } from "#components/hooks/use-action-mutation";
import { useSessionState } from "#components/hooks/use-session-state";
import { useTimeFormatter } from "#components/hooks/use-time-formatter";
import { useVersionedEdit } from "#components/hooks/use-versioned-edit";
import { Button } from "#components/ui/button";
import { Checkbox, Field, INPUT_STYLE, toggleItem } from "#components/ui/field";
import { FileButton } from "#components/ui/file-picker";
import { Notice } from "#components/ui/notice";
import { Card } from "#components/ui/page";
import { SegmentedControl } from "#components/ui/segmented-control";
import type { Language } from "#engines/essay/language";
import { PRESETS } from "#engines/policy/categories";
import { findSingleLanguageEdits, type LanguageChoices } from "#engines/talent/sync-languages";
import {
  getProhibitedCategories,
  serializeAnalysisInputs,
  type TalentModel,
  talentModelSchema,
} from "#engines/talent/talent-model";
import type { TalentEdit, TalentHistory } from "#lib/features/talent/edit-talent";
import { CompetencyList } from "./competency-list.tsx";
import { AreaEditor, createArea } from "./entry-editors.tsx";
import { LanguageEdits } from "./language-edits.tsx";
import { normalizeTalentModel } from "./normalize-talent-model.tsx";
import { RoleMatrix } from "./role-matrix.tsx";

export function TalentEditor({
  cycleId,
  history,
  saveTalent,
}: {
  cycleId: string;
  history: TalentHistory;
  saveTalent: ServerAction<TalentEdit>;
}): ReactNode {
  const t = useTranslations("talent");
  const tTopics = useTranslations("topics");
  const tOutdated = useTranslations("outdatedEdit");
  const formatTime = useTimeFormatter();
  const [current] = history.versions as [TalentHistory["versions"][number]];
  const [language, setLanguage] = useState<Language>(useLocale());
  const {
    edit: edited,
    setEdit: setEdited,
    isOutdated,
  } = useVersionedEdit<TalentModel>(`talent ${cycleId}`, current.version);
  const [languageChoices, setLanguageChoices] = useSessionState<LanguageChoices>(
    `talent languages ${cycleId} ${current.version}`,
    {},
  );
  const [validationError, setValidationError] = useState<string>();
  const [isSaved, setSaved] = useState(false);
  const { mutate, isPending, error } = useActionMutation(saveTalent);
  const talent = edited ?? current.content;
  const { competencies, areas, summaryLength } = talent;
  const updateTalent = (changes: Partial<TalentModel>): void => setEdited({ ...talent, ...changes });
  const versionContents = history.versions.map(({ content }) => content);
  const changesAnalysis = new Set(versionContents.slice(0, 2).map(serializeAnalysisInputs)).size > 1;
  const languageEdits = findSingleLanguageEdits(normalizeTalentModel(talent), versionContents, languageChoices);

  const formatVersion = ({ version, author, createdAt }: typeof current): string =>
    [t("version", { version }), author, formatTime(createdAt, "day")].filter(Boolean).join(" · ");
  const sources = [
    ...(["default", "ncs"] as const).map((preset) => ({
      label: t(`presets.${preset}`),
      content: history.presets[preset],
    })),
    ...history.versions.map((version) => ({ label: formatVersion(version), content: version.content })),
  ];

  function validateAndSave(): void {
    const content = normalizeTalentModel(talent);
    const { success: isValid, error: parseError } = talentModelSchema.safeParse(content);
    const [section, index] = parseError?.issues[0]?.path ?? [];
    const entry = (section === "competencies" || section === "areas") && content[section][Number(index)];
    setValidationError(
      isValid
        ? undefined
        : entry
          ? entry.name[language]
            ? t("incomplete", { name: entry.name[language] })
            : t("unnamed")
          : t("invalid"),
    );
    if (!isValid) return;
    mutate({ cycleId, baseVersion: current.version, content, languageChoices }, () => [
      setEdited(undefined),
      setSaved(true),
    ]);
  }

  async function importFile(file?: File): Promise<void> {
    const imported = await file
      ?.text()
      .then((json) => talentModelSchema.parse(JSON.parse(json)))
      .catch(() => undefined);
    setValidationError(imported ? undefined : t("badFile"));
    if (imported) setEdited(imported);
  }

  return (
    <>
      <div className="sticky top-0 z-2 space-y-3 bg-ground py-2">
        <div className="flex flex-wrap items-center gap-2">
          <SegmentedControl<Language>
            label={t("language")}
            value={language}
            onChange={setLanguage}
            options={[
              { value: "ko", label: "한국어" },
              { value: "en", label: "English" },
            ]}
          />
          <span className="mr-auto ml-2 text-sm text-soft">{formatVersion(current)}</span>
          <select
            aria-label={t("startFrom")}
            value=""
            onChange={(event) => setEdited(sources[Number(event.target.value)]?.content)}
            className={`${INPUT_STYLE} w-56`}
          >
            <option value="" disabled>
              {t("startFrom")}
            </option>
            {sources.map(({ label }, index) => (
              <option key={label} value={index}>
                {label}
              </option>
            ))}
          </select>
          <FileButton accept=".json" onPick={importFile}>
            <Upload /> {t("import")}
          </FileButton>
          <Button onClick={() => saveFile("talent-model.json", JSON.stringify(normalizeTalentModel(talent), null, 2))}>
            <Download /> {t("export")}
          </Button>
          {edited && (
            <Button
              variant="ghost"
              onClick={() => [setEdited(undefined), setLanguageChoices({}), setValidationError(undefined)]}
            >
              {t("discard")}
            </Button>
          )}
          <Button variant="primary" busy={isPending} disabled={!edited} onClick={validateAndSave}>
            {t("save")}
          </Button>
        </div>
        {(validationError ?? error) && <Notice tone="danger" title={validationError ?? error ?? ""} />}
        {isOutdated && !isPending && (
          <OutdatedEditNotice hint={tOutdated("replaces")} onDiscard={() => setEdited(undefined)} />
        )}
        {isSaved && !edited && (
          <Notice tone="accent" title={t(changesAnalysis ? "saved" : "savedWithoutRun")}>
            <Link href={`/cycles/${cycleId}`} className="underline">
              {t("toRun")}
            </Link>
          </Notice>
        )}
      </div>

      <CompetencyList {...{ talent, language }} onChange={updateTalent} />
      <Card title={t("roles")} hint={t("rolesHint")}>
        <RoleMatrix titles={history.roles} {...{ talent, language }} onChange={(roles) => updateTalent({ roles })} />
      </Card>
      <Card title={t("areas")} hint={t("areasHint")}>
        <div className="space-y-1.5">
          {areas.map((value, index) => (
            <AreaEditor
              key={value.id}
              {...{ value, language, competencies }}
              onChange={(next) => updateTalent({ areas: areas.with(index, next) })}
              onRemove={() => updateTalent({ areas: areas.toSpliced(index, 1) })}
            />
          ))}
        </div>
        <Button onClick={() => updateTalent({ areas: [...areas, createArea(competencies.at(-1)?.id ?? "")] })}>
          <Plus /> {t("addArea")}
        </Button>
      </Card>
      <Card title={t("policy")} hint={t("policyHint")}>
        <div className="flex flex-wrap gap-x-6">
          {PRESETS.map((region) => (
            <Checkbox
              key={region}
              checked={talent.policy.includes(region)}
              disabled={talent.policy.join() === region}
              onChange={() => updateTalent({ policy: toggleItem(talent.policy, region) })}
            >
              {t(`regions.${region}`)}
            </Checkbox>
          ))}
        </div>
        <p className="text-sm text-soft leading-relaxed">
          {getProhibitedCategories(talent)
            .map(({ id }) => tTopics(id as "age"))
            .join(" · ")}
        </p>
      </Card>
      <Card title={t("length")} hint={t("lengthHint")}>
        <div className="grid max-w-md grid-cols-2 gap-4">
          {(["ko", "en"] as const).map((option) => (
            <Field
              key={option}
              label={t(`lengthIn.${option}`)}
              type="number"
              min={60}
              max={1000}
              value={summaryLength[option] || ""}
              onChange={(event) =>
                updateTalent({ summaryLength: { ...summaryLength, [option]: Number(event.target.value) } })
              }
            />
          ))}
        </div>
      </Card>
      {languageEdits.length > 0 && (
        // At the bottom, so that it does not move the field that is being edited.
        <div className="sticky bottom-0 z-2 bg-ground py-2 [html:has(&)]:scroll-pb-56">
          <LanguageEdits
            edits={languageEdits}
            onChange={(key, isKept) => setLanguageChoices({ ...languageChoices, [key]: isKept })}
          />
        </div>
      )}
    </>
  );
}
