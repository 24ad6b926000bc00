"use client";

import Link from "next/link";
import { useTranslations } from "next-intl";
import type { ReactNode } from "react";
import { ActionForm } from "#components/forms/action-form";
import type { ServerAction } from "#components/hooks/use-action-mutation";
import { TextField } from "#components/ui/field";
import { Card } from "#components/ui/page";
import type { OptOut } from "#lib/features/opt-out/opt-out";

interface Props {
  cycleId: string;
  optedOut: { id: string; externalId: string }[];
  setOptOut: ServerAction<OptOut>;
}

export function OptOutCard({ cycleId, optedOut, setOptOut }: Props): ReactNode {
  const t = useTranslations("optOut");
  const readApplicantCodes = (fields: FormData): string[] =>
    String(fields.get("codes"))
      .split("\n")
      .flatMap((line) => line.trim() || []);
  return (
    <Card title={t("title")} hint={t("hint")}>
      <ActionForm
        key={optedOut.length}
        action={setOptOut}
        submitLabel={t("add")}
        buildInput={(fields) => ({ cycleId, codes: readApplicantCodes(fields), optedOut: true })}
      >
        <TextField label={t("ids")} name="codes" required />
      </ActionForm>
      <p className="flex max-h-40 flex-wrap gap-x-3 gap-y-1 overflow-y-auto text-sm">
        <span className="text-soft">{t("count", { count: optedOut.length })}</span>
        {optedOut.map(({ id, externalId }) => (
          <Link key={id} href={`/applicants/${id}/appeal`} prefetch={false} className="underline">
            {externalId}
          </Link>
        ))}
      </p>
    </Card>
  );
}
