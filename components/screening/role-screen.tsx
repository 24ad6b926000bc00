"use client";

import Link from "next/link";
import { useRouter } from "next/navigation";
import { useTranslations } from "next-intl";
import { type ReactNode, useState } from "react";
import { ActionButton } from "#components/forms/action-button";
import { ActionForm } from "#components/forms/action-form";
import type { ServerAction } from "#components/hooks/use-action-mutation";
import { useTimeFormatter } from "#components/hooks/use-time-formatter";
import { Badge } from "#components/ui/badge";
import { Button } from "#components/ui/button";
import { Checkbox, INPUT_STYLE } from "#components/ui/field";
import { Card } from "#components/ui/page";
import { formatRoleLabel } from "#components/ui/role-label";
import type { CycleOverview } from "#lib/features/cycles/get-cycle";
import type { RoleScreening, RubricVersion, ScreeningSettings } from "#lib/features/screening/role-screening";
import type { Approval } from "#lib/features/screening/rubrics";
import { Gate } from "#lib/platform/db/generated/enums";
import { PostingForm } from "./posting-form.tsx";
import { RubricEditor } from "./rubric-editor.tsx";
import { StopScreeningButton } from "./stop-screening-button.tsx";

interface Props {
  roles: CycleOverview["roles"];
  role: RoleScreening;
  actions: {
    draftRubric: ServerAction<{ roleId: string; text: string }>;
    approveRubric: ServerAction<Approval>;
    screenRole: ServerAction<{ cycleId: string; roleId: string }>;
    stopScreening: ServerAction<string>;
    /** Undefined without the `manageCycles` permission. */
    saveSettings?: ServerAction<ScreeningSettings>;
  };
}

function RubricVersions({ versions }: { versions: RubricVersion[] }): ReactNode {
  const t = useTranslations("rubric");
  const formatTime = useTimeFormatter();
  return (
    <Card title={t("versions")}>
      {versions.map(({ version, origin, isActive, author, at, criteria }) => (
        <details key={version} className="text-sm">
          <summary className="py-0.5">
            {t(`made.${origin}`, { version, author })} {isActive && <Badge tone="accent">{t("inForce")}</Badge>}
            <span className="block pl-4 text-soft text-xs">{formatTime(at)}</span>
          </summary>
          <ul className="mt-2 list-disc space-y-1 pl-8 text-soft">
            {criteria.map(({ id, text, required }) => (
              <li key={id}>
                {text} ({t(required ? "required" : "preferred")})
              </li>
            ))}
          </ul>
        </details>
      ))}
    </Card>
  );
}

function Settings({
  role,
  saveSettings,
}: {
  role: RoleScreening;
  saveSettings: ServerAction<ScreeningSettings>;
}): ReactNode {
  const t = useTranslations("screening");
  const [isSaved, setSaved] = useState(false);
  const readSettings = (fields: FormData): ScreeningSettings => ({
    roleId: role.roleId,
    suggests: fields.has("suggests"),
    seniorIds: fields.getAll("senior").map(String),
  });
  return (
    <Card title={t("settings")}>
      <ActionForm
        action={saveSettings}
        buildInput={readSettings}
        onSuccess={() => setSaved(true)}
        submitLabel={t(isSaved ? "saved" : "save")}
      >
        <div onChange={() => setSaved(false)} className="space-y-3">
          <Checkbox name="suggests" defaultChecked={role.suggests}>
            {t("suggests")} <span className="block text-soft text-xs">{t("suggestsHint")}</span>
          </Checkbox>
          <fieldset>
            <legend className="font-medium text-sm">{t("seniors")}</legend>
            <p className="text-soft text-xs">{t("seniorsHint")}</p>
            {role.recruiters.map(({ id, name }) => (
              <Checkbox key={id} name="senior" value={id} defaultChecked={role.seniorIds.includes(id)}>
                {name}
              </Checkbox>
            ))}
          </fieldset>
        </div>
      </ActionForm>
    </Card>
  );
}

export function RoleScreen({ roles, role, actions }: Props): ReactNode {
  const t = useTranslations("screening");
  const tRun = useTranslations("run");
  const router = useRouter();
  const { roleId, cycleId, isEnabled, versions, cases, unscreenedCount } = role;
  const [latestVersion] = versions;
  const [isReplacingPosting, setReplacingPosting] = useState(false);
  return (
    <>
      <div className="flex flex-wrap items-center gap-2">
        <select
          aria-label={t("role")}
          className={`${INPUT_STYLE} max-w-72`}
          value={roleId}
          onChange={({ target }) => router.replace(`?role=${target.value}`)}
        >
          {roles.map((option) => (
            <option key={option.id} value={option.id}>
              {formatRoleLabel(option)}
            </option>
          ))}
        </select>
        <Badge tone={isEnabled ? "accent" : "neutral"}>{t(isEnabled ? "on" : "off")}</Badge>
        <span className="mr-auto" />
        {isEnabled && (
          <StopScreeningButton
            role={role}
            canBypassGates={actions.saveSettings !== undefined}
            stopScreening={actions.stopScreening}
          />
        )}
        {latestVersion && (
          <Button onClick={() => setReplacingPosting(!isReplacingPosting)}>
            {t(isReplacingPosting ? "keepPosting" : "newPosting")}
          </Button>
        )}
        {isEnabled && unscreenedCount > 0 && (
          <ActionButton action={actions.screenRole} input={{ cycleId, roleId }} variant="primary">
            {t("run", { count: unscreenedCount })}
          </ActionButton>
        )}
      </div>
      {isEnabled && unscreenedCount > 0 && !role.hasModel && (
        <p className="text-sm text-soft">{tRun("notes.screensWithoutModel", { count: unscreenedCount })}</p>
      )}
      {isEnabled && (
        <nav aria-label={t("cases")} className="grid grid-cols-3 gap-3">
          {Object.values(Gate).map((gate) => (
            <Link
              key={gate}
              href={`/cycles/${cycleId}?role=${roleId}&gate=${gate}`}
              className="rounded-xl border bg-paper px-5 py-3 hover:border-accent"
            >
              <span className="block text-sm text-soft">{t(`gate.${gate}`)}</span>
              <span className="font-semibold text-xl tabular-nums">{cases[gate]}</span>
            </Link>
          ))}
        </nav>
      )}
      <div className="grid items-start gap-5 lg:grid-cols-[minmax(0,1fr)_20rem]">
        {latestVersion && !isReplacingPosting ? (
          <RubricEditor roleId={roleId} latestVersion={latestVersion} approveRubric={actions.approveRubric} />
        ) : (
          <PostingForm roleId={roleId} draftRubric={actions.draftRubric} onSuccess={() => setReplacingPosting(false)} />
        )}
        <div className="space-y-5">
          {actions.saveSettings && <Settings role={role} saveSettings={actions.saveSettings} />}
          {latestVersion && <RubricVersions versions={versions} />}
        </div>
      </div>
    </>
  );
}
