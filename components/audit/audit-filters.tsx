import { Download } from "lucide-react";
import Form from "next/form";
import { useTranslations } from "next-intl";
import type { ReactNode } from "react";
import { Button, getButtonStyle } from "#components/ui/button";
import { Field, SelectField } from "#components/ui/field";
import { toQueryString } from "#lib/core/applicants/filter";
import { AUDIT_ACTIONS } from "#lib/core/audit/event-types";
import type { AuditFilter } from "#lib/features/audit-log/read-audit";

type SelectOptions = { id: string; name: string }[];

export function AuditFilters({
  filter,
  people,
  cycles,
}: {
  filter: AuditFilter;
  people: SelectOptions;
  cycles: SelectOptions;
}): ReactNode {
  const t = useTranslations("audit");
  const renderSelect = (name: "actor" | "action" | "cycle", options: SelectOptions): ReactNode => (
    <SelectField label={t(name)} name={name} defaultValue={filter[name]}>
      <option value="">{t("all")}</option>
      {options.map((option) => (
        <option key={option.id} value={option.id}>
          {option.name}
        </option>
      ))}
    </SelectField>
  );
  return (
    <Form
      key={toQueryString(filter)}
      action=""
      className="grid grid-cols-2 items-end gap-3 md:grid-cols-3 xl:grid-cols-[repeat(6,1fr)_auto]"
    >
      {renderSelect("actor", people)}
      {renderSelect(
        "action",
        AUDIT_ACTIONS.map((id) => ({ id, name: t(`actions.${id}`) })),
      )}
      {renderSelect("cycle", cycles)}
      <Field label={t("applicant")} name="applicant" defaultValue={filter.applicant} maxLength={64} />
      <Field label={t("from")} name="from" type="date" defaultValue={filter.from} />
      <Field label={t("to")} name="to" type="date" defaultValue={filter.to} />
      <div className="flex gap-2">
        <Button type="submit" variant="primary">
          {t("filter")}
        </Button>
        <a href={`/api/audit${toQueryString(filter)}`} download className={getButtonStyle()}>
          <Download /> CSV
        </a>
      </div>
    </Form>
  );
}
