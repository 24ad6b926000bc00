import { ChevronRight } from "lucide-react";
import Link from "next/link";
import { useTranslations } from "next-intl";
import type { ReactNode } from "react";
import { useTimeFormatter } from "#components/hooks/use-time-formatter";
import { SampleBadge } from "#components/ui/sample-badge";
import type { CycleRow } from "#lib/features/cycles/list-cycles";

export function CycleList({ cycles }: { cycles: CycleRow[] }): ReactNode {
  const t = useTranslations("cycles");
  const formatTime = useTimeFormatter();
  return (
    <ul className="divide-y overflow-hidden rounded-xl border bg-paper">
      {cycles.map(({ id, name, sample, createdAt, applicants, ready, failedCount }) => (
        <li key={id}>
          <Link
            href={`/cycles/${id}`}
            className="-outline-offset-2 flex flex-wrap items-center gap-x-6 gap-y-1 px-6 py-4 hover:bg-ground"
          >
            <span className="mr-auto min-w-0 font-medium">
              {name} {sample && <SampleBadge />}
            </span>
            <span className="text-sm text-soft tabular-nums">
              {t("counts", { applicants, ready: ready - failedCount })}
              {failedCount > 0 && <span className="text-danger"> · {t("failedCount", { count: failedCount })}</span>}
            </span>
            <span className="text-sm text-soft tabular-nums">{formatTime(createdAt, "day")}</span>
            <ChevronRight className="size-4 text-soft" />
          </Link>
        </li>
      ))}
    </ul>
  );
}
