import { useTranslations } from "next-intl";
import type { ReactNode } from "react";
import { INPUT_STYLE } from "#components/ui/field";
import { Table } from "#components/ui/table";
import { COLUMN_USES, type ColumnUse } from "#lib/core/intake/options";
import type { ImportPreview } from "#lib/features/imports/request";

interface Props {
  sheet: ImportPreview["sheets"][number];
  selectedUses: Record<string, ColumnUse>;
  onChoose(key: string, use: ColumnUse): void;
}

export function ColumnTable({ sheet: { name, columns, used }, selectedUses, onChoose }: Props): ReactNode {
  const t = useTranslations("import");
  const tIntake = useTranslations("intake");
  const title = name ? t(used ? "sheet" : "sheetUnused", { name }) : t("columns");
  return (
    <div className="space-y-2">
      <h2 className="font-semibold text-base">{title}</h2>
      <Table
        label={title}
        head={
          <>
            <th className="w-10" aria-label={t("letter")}>
              #
            </th>
            <th className="w-1/3">{t("header")}</th>
            <th>{t("sample")}</th>
            <th>{t("use")}</th>
          </>
        }
      >
        {columns.map(({ key, letter, header, use, sample }) => (
          <tr key={key} className={use === "ignore" ? "text-soft" : ""}>
            <td className="text-soft">{letter}</td>
            <th>
              <span className="line-clamp-2">{header || "—"}</span>
            </th>
            <td className="text-soft">
              <span className="line-clamp-2 wrap-anywhere">{sample}</span>
            </td>
            <td>
              <select
                aria-label={t("useOf", { letter })}
                value={selectedUses[key] ?? use}
                onChange={(event) => onChoose(key, event.target.value as ColumnUse)}
                className={`${INPUT_STYLE} h-8!`}
              >
                {COLUMN_USES.map((option) => (
                  <option key={option} value={option}>
                    {option === "personal" ? tIntake("personal") : t(`uses.${option}`)}
                  </option>
                ))}
              </select>
            </td>
          </tr>
        ))}
      </Table>
    </div>
  );
}
