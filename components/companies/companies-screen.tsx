"use client";

import { X } from "lucide-react";
import { useFormatter, useTranslations } from "next-intl";
import { type ReactNode, useState } from "react";
import { ActionButton } from "#components/forms/action-button";
import { ActionForm } from "#components/forms/action-form";
import type { ServerAction } from "#components/hooks/use-action-mutation";
import { Button } from "#components/ui/button";
import { Dialog } from "#components/ui/dialog";
import { EmptyState } from "#components/ui/empty-state";
import { Field } from "#components/ui/field";
import { Table } from "#components/ui/table";
import type { CompanyRename, CompanySummary } from "#lib/features/people/manage-companies";
import { type MergeActions, MergeDialog } from "./merge-dialog.tsx";

interface Props {
  companies: CompanySummary[];
  actions: MergeActions & {
    addCompany: ServerAction<string>;
    renameCompany: ServerAction<CompanyRename>;
    removeFormerName: ServerAction<string>;
  };
}

type OpenDialog = { kind: "add" } | { kind: "rename" | "merge"; company: CompanySummary };

const readName = (fields: FormData): string => String(fields.get("name"));

export function CompaniesScreen({ companies, actions }: Props): ReactNode {
  const t = useTranslations("companies");
  const defaultName = useTranslations("people")("defaultCompany");
  const format = useFormatter();
  const [dialog, setDialog] = useState<OpenDialog>();
  const closeDialog = (): void => setDialog(undefined);
  const renderNameField = (name?: string): ReactNode => (
    <Field label={t("name")} name="name" defaultValue={name} maxLength={200} required autoComplete="off" />
  );
  const head = (
    <>
      <th>{t("name")}</th>
      <th>{t("formerNames")}</th>
      <th className="text-right">{t("roleCount")}</th>
      <th className="text-right">{t("recruiterCount")}</th>
      <td />
    </>
  );
  return (
    <>
      <div className="flex justify-end">
        <Button variant="primary" onClick={() => setDialog({ kind: "add" })}>
          {t("add")}
        </Button>
      </div>
      {companies.length ? (
        <Table label={t("title")} head={head}>
          {companies.map((company) => (
            <tr key={company.id}>
              <th>{company.name || defaultName}</th>
              <td className="text-soft">
                {company.formerNames.map((name) => (
                  <span key={name} className="mr-3 inline-flex items-center gap-0.5">
                    {name || defaultName}
                    <ActionButton
                      variant="ghost"
                      className="h-6 px-1"
                      aria-label={t("removeFormerName", { name: name || defaultName })}
                      title={t("removeFormerName", { name: name || defaultName })}
                      action={actions.removeFormerName}
                      input={name}
                    >
                      <X />
                    </ActionButton>
                  </span>
                ))}
              </td>
              <td className="text-right tabular-nums">{format.number(company.roleCount)}</td>
              <td className="text-right tabular-nums">{format.number(company.recruiterCount)}</td>
              <td className="space-x-2 whitespace-nowrap text-right">
                {(["rename", "merge"] as const).map((kind) => (
                  <Button
                    key={kind}
                    aria-label={`${t(kind)} ${company.name || defaultName}`}
                    disabled={kind === "merge" && companies.length < 2}
                    onClick={() => setDialog({ kind, company })}
                  >
                    {t(kind)}
                  </Button>
                ))}
              </td>
            </tr>
          ))}
        </Table>
      ) : (
        <EmptyState title={t("empty")} hint={t("emptyHint")} />
      )}
      {dialog?.kind === "add" && (
        <Dialog title={t("add")} hint={t("addHint")} onClose={closeDialog}>
          <ActionForm action={actions.addCompany} buildInput={readName} onSuccess={closeDialog} submitLabel={t("add")}>
            {renderNameField()}
          </ActionForm>
        </Dialog>
      )}
      {dialog?.kind === "rename" && (
        <Dialog
          title={t("rename")}
          hint={t("renameHint", { roleCount: dialog.company.roleCount, recruiterCount: dialog.company.recruiterCount })}
          onClose={closeDialog}
        >
          <ActionForm
            action={actions.renameCompany}
            buildInput={(fields) => ({ id: dialog.company.id, name: readName(fields) })}
            onSuccess={closeDialog}
            submitLabel={t("rename")}
          >
            {renderNameField(dialog.company.name)}
          </ActionForm>
        </Dialog>
      )}
      {dialog?.kind === "merge" && (
        <MergeDialog source={dialog.company} {...{ companies, actions }} onClose={closeDialog} />
      )}
    </>
  );
}
