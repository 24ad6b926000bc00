import { Printer } from "lucide-react";
import Link from "next/link";
import { useTranslations } from "next-intl";
import type { ReactNode } from "react";
import { useDayFormatter } from "#components/hooks/use-day-formatter";
import { getButtonStyle } from "#components/ui/button";
import type { RoundSummary } from "#lib/core/rounds/round";

export function InterviewDays({
  round,
  days,
}: {
  round: RoundSummary;
  days: { day: string; kits: number }[];
}): ReactNode {
  const t = useTranslations("kit");
  const formatDay = useDayFormatter();
  if (!days.length) return null;
  return (
    <div className="flex flex-wrap items-center gap-2">
      {days.map(({ day, kits }) => (
        <Link
          key={day}
          href={`/kits?cycle=${round.cycleId}&round=${round.key}&day=${day}`}
          prefetch={false}
          className={getButtonStyle()}
        >
          <Printer /> {t("dayKits", { day: formatDay(day), count: kits })}
        </Link>
      ))}
    </div>
  );
}
