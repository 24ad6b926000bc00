import Link from "next/link";
import { useTranslations } from "next-intl";
import type { ReactNode } from "react";
import { ChoiceBadge, OutdatedBadge, OverallBadge } from "#components/decision/badges";
import { Badge } from "#components/ui/badge";
import type { ApplicantRow as Row } from "#lib/features/review/list-applicants";

interface Props {
  row: Row;
  role: string;
  href: string;
  /** Shows the assessment score in place of the reviewers. */
  showsScore: boolean;
  checked: boolean;
  onToggle(): void;
}

export function ApplicantRow({ row, role, href, showsScore, checked, onToggle }: Props): ReactNode {
  const t = useTranslations();
  const { code, name, summary, match, outcome, queued, readers, decision } = row;
  const analysis = row.optedOut ? "optedOut" : queued ? "queued" : (outcome ?? "none");
  return (
    <tr className="relative hover:bg-ground has-checked:bg-accent-wash/50">
      <td className="w-9">
        <label className="-m-3 relative z-1 grid cursor-pointer place-items-center p-3">
          <input
            type="checkbox"
            aria-label={t("list.select", { code })}
            checked={checked}
            onChange={onToggle}
            className="size-4"
          />
        </label>
      </td>
      <td className="w-32 min-w-28 lg:w-48">
        <Link href={href} prefetch={false} className="font-medium tabular-nums after:absolute after:inset-0">
          {code}
        </Link>{" "}
        {name}
        <p className="text-soft">{role}</p>
      </td>
      <td className="max-sm:hidden">
        <p className="line-clamp-2 text-soft leading-relaxed">
          <Badge
            tone={
              analysis === "failed" ? "danger" : analysis === "model" || analysis === "mixed" ? "accent" : "neutral"
            }
          >
            {t(row.corrected && analysis !== "failed" ? "remark.corrected" : `outcome.${analysis}`)}
          </Badge>{" "}
          {row.corrected && analysis === "failed" && (
            <>
              <Badge>{t("remark.corrected")}</Badge>{" "}
            </>
          )}
          {match ? (
            <>
              …{match[0]}
              <mark className="bg-warn-wash font-semibold text-ink">{match[1]}</mark>
              {match[2]}…
            </>
          ) : (
            summary
          )}
        </p>
      </td>
      <td className="w-36 lg:w-48">
        {readers.map(({ readerId, reader, state, overall, outdatedBy }) => (
          <p key={readerId} className="flex flex-wrap items-center justify-end gap-x-2 gap-y-0.5 py-px text-[13px]">
            <span className="mr-auto max-w-24 truncate">{reader}</span>
            {overall ? (
              <OverallBadge rating={overall} />
            ) : (
              <span className="text-soft text-xs">{t(`cardState.${state}`)}</span>
            )}
            <OutdatedBadge subject="rating" change={outdatedBy} />
          </p>
        ))}
        {showsScore && row.score !== null && <span className="font-medium tabular-nums">{row.score}</span>}
        {!readers.length && row.score === null && (
          <span className="text-soft text-xs">{t(showsScore ? "entry.noScore" : "list.readings.unassigned")}</span>
        )}
      </td>
      <td className="w-28">
        <span className="flex flex-col items-start gap-1">
          <ChoiceBadge choice={decision} />
          <OutdatedBadge subject="decision" change={row.outdatedBy} />
          {row.held && <Badge tone="warn">{t("list.flags.held")}</Badge>}
          {row.isSplit && <Badge tone="warn">{t("list.readings.split")}</Badge>}
        </span>
      </td>
    </tr>
  );
}
