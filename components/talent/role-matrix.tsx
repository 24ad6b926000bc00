import { useTranslations } from "next-intl";
import type { ReactNode } from "react";
import { toggleItem } from "#components/ui/field";
import { Table } from "#components/ui/table";
import type { Language } from "#engines/essay/language";
import { getRoleCompetencies, type TalentModel } from "#engines/talent/talent-model";

interface Props {
  titles: string[];
  talent: TalentModel;
  language: Language;
  onChange(roles: TalentModel["roles"]): void;
}

export function RoleMatrix({ titles, talent, language, onChange }: Props): ReactNode {
  const t = useTranslations();
  function setRoleCompetencies(title: string, competencies: string[]): void {
    const otherRoles = talent.roles.filter((role) => role.title !== title);
    onChange(
      competencies.length === talent.competencies.length ? otherRoles : [...otherRoles, { title, competencies }],
    );
  }
  return (
    <Table
      isScrollable
      label={t("talent.roles")}
      head={
        <>
          <th>{t("list.role")}</th>
          {talent.competencies.map(({ id, name }) => (
            <th key={id} className="text-center">
              {name[language]}
            </th>
          ))}
        </>
      }
    >
      {titles.map((title) => {
        const selectedIds = getRoleCompetencies(talent, title).map(({ id }) => id);
        return (
          <tr key={title}>
            <th>{title || "—"}</th>
            {talent.competencies.map(({ id, name }) => (
              <td key={id} className="text-center">
                <input
                  type="checkbox"
                  aria-label={`${title}: ${name[language]}`}
                  checked={selectedIds.includes(id)}
                  disabled={selectedIds.join() === id}
                  onChange={() => setRoleCompetencies(title, toggleItem(selectedIds, id))}
                  className="size-4 align-middle"
                />
              </td>
            ))}
          </tr>
        );
      })}
    </Table>
  );
}
