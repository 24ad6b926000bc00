import { useTranslations } from "next-intl";
import { Fragment, type ReactNode } from "react";
import { Badge } from "#components/ui/badge";
import { Table } from "#components/ui/table";
import { METRICS } from "#engines/quality/metrics";
import { formatMetric, METRIC_NAMES, type Report } from "#lib/features/quality/report";

export function ExperimentTable({
  report: { arms, judge, gates },
  label,
}: {
  report: Report;
  label: string;
}): ReactNode {
  const t = useTranslations("experiment");
  const metricNames = METRIC_NAMES.filter((name) => arms.some(({ figures }) => figures[name]));
  return (
    <Table
      label={label}
      head={
        <>
          <th>{t("figure")}</th>
          {arms.map(({ name, model, prompts, effort, itemsPerCall, verify }, armIndex) => (
            <th key={armIndex}>
              <span className="block font-semibold text-ink text-sm">{name}</span>
              {[model, prompts, t("plan", { effort, items: itemsPerCall ?? 0 }), !verify && t("unchecked")]
                .filter(Boolean)
                .join(" · ")}
            </th>
          ))}
        </>
      }
    >
      {Array.from(
        Map.groupBy(metricNames, (name) => METRICS[name]),
        ([basis, names]) => (
          <Fragment key={basis}>
            <tr className="bg-ground text-soft text-xs">
              <th scope="colgroup" colSpan={arms.length + 1}>
                {t(`bases.${basis}`, { judge })}
              </th>
            </tr>
            {names.map((name) => (
              <tr key={name} className="tabular-nums">
                <th scope="row" className="space-x-2">
                  <span className="font-normal">{t(`figures.${name}`)}</span>
                  {gates
                    .filter(({ figure }) => figure === name)
                    .map(({ bound, limit, met }) => (
                      <Badge key={bound + limit} tone={met ? "accent" : "danger"}>
                        {bound === "min" ? "≥" : "≤"} {limit} · {t(met ? "met" : "unmet")}
                      </Badge>
                    ))}
                </th>
                {arms.map(({ figures }, armIndex) => (
                  <td key={armIndex}>{formatMetric(name, figures[name])}</td>
                ))}
              </tr>
            ))}
          </Fragment>
        ),
      )}
    </Table>
  );
}
