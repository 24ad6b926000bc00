import { useTranslations } from "next-intl";
import type { ReactNode } from "react";
import { Menu } from "#components/ui/menu";

export function ExportMenu({ cycleId }: { cycleId: string }): ReactNode {
  const t = useTranslations();
  const getExportHref = (table: string, format: string): string =>
    `/api/cycles/${cycleId}/export?table=${table}&format=${format}`;
  return (
    <Menu label={t("report.export")}>
      <p className="px-2.5 py-1.5 text-soft text-xs">{t("report.exportHint")}</p>
      {["xlsx", "csv"].flatMap((format) =>
        (["decisions", "ratings"] as const).map((table) => (
          <a key={table + format} href={getExportHref(table, format)} download>
            {t(`export.${table}`)} {format.toUpperCase()}
          </a>
        )),
      )}
      <hr />
      <a href={getExportHref("results", "zip")} download>
        {t("resultsZip.link")}
        <span className="block text-soft text-xs">{t("resultsZip.hint")}</span>
      </a>
    </Menu>
  );
}
