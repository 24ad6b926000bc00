import { useTranslations } from "next-intl";
import { type ReactNode, useState } from "react";
import { Checkbox, SelectField } from "#components/ui/field";
import { SecretField } from "#components/ui/secret-field";
import type { Access } from "#lib/core/auth/person";
import type { Person } from "#lib/features/people/list-people";
import { UserRole } from "#lib/platform/db/generated/enums";

export const readAccess = (fields: FormData): Access => ({
  role: fields.get("role") as UserRole,
  companies: fields.getAll("companies") as string[],
});

export function AccessFields({ companies, person }: { companies: string[]; person?: Person }): ReactNode {
  const t = useTranslations("people");
  const [role, setRole] = useState(person?.role ?? "evaluator");
  return (
    <>
      <SelectField
        label={t("role")}
        hint={t(`roleHints.${role}`)}
        name="role"
        value={role}
        onChange={(event) => setRole(event.target.value as UserRole)}
      >
        {Object.values(UserRole).map((option) => (
          <option key={option} value={option}>
            {t(`roles.${option}`)}
          </option>
        ))}
      </SelectField>
      {role === "recruiter" && (
        <fieldset className="max-h-48 overflow-y-auto">
          <legend className="font-medium text-sm">{t("companies")}</legend>
          {companies.map((name) => (
            <Checkbox
              key={name}
              name="companies"
              value={name}
              defaultChecked={companies.length === 1 || person?.companies.includes(name)}
            >
              {name || t("defaultCompany")}
            </Checkbox>
          ))}
        </fieldset>
      )}
    </>
  );
}

export function OneTimeLink({ link }: { link: string }): ReactNode {
  const t = useTranslations("people");
  return <SecretField label={t("link")} hint={t("linkHint")} value={link} />;
}
