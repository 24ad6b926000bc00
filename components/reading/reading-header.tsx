import { ChevronLeft, ChevronRight, Keyboard } from "lucide-react";
import Link from "next/link";
import { useTranslations } from "next-intl";
import type { ReactNode } from "react";
import { useRoundLabel } from "#components/hooks/use-round-label";
import { Badge } from "#components/ui/badge";
import { Button, getButtonStyle } from "#components/ui/button";
import { Menu } from "#components/ui/menu";
import { SampleBadge } from "#components/ui/sample-badge";
import { useWorkspace } from "./workspace-context.tsx";

export function ReadingHeader(): ReactNode {
  const t = useTranslations();
  const getRoundLabel = useRoundLabel();
  const { reading, backHref, getApplicantHref, goToApplicant, openDialog } = useWorkspace();
  const { id, cycle, application, name, neighbours, queue, round, rounds, kitRound } = reading;
  const renderNavigationLink = (applicantId: string | undefined, label: string, icon: ReactNode): ReactNode =>
    applicantId ? (
      <Link
        href={getApplicantHref(applicantId)}
        prefetch={false}
        aria-label={label}
        title={label}
        className={getButtonStyle("outline", "px-2.5")}
        onNavigate={(event) => {
          event.preventDefault();
          goToApplicant(applicantId);
        }}
      >
        {icon}
      </Link>
    ) : (
      <span className={getButtonStyle("outline", "pointer-events-none px-2.5 opacity-40")}>{icon}</span>
    );
  return (
    <div className="flex items-center gap-2 border-b bg-paper px-4 py-2 sm:px-6">
      <div className="mr-auto flex min-w-0 flex-wrap items-baseline gap-x-2.5">
        <Link href={backHref} className="max-w-56 truncate py-0.5 text-sm text-soft hover:underline max-sm:hidden">
          {backHref === "/" ? t("queue.title") : cycle.name}
        </Link>
        <span aria-hidden className="text-edge max-sm:hidden">
          /
        </span>
        <h1 className="font-semibold text-base">
          {application.id} {name}
        </h1>
        {reading.blindId && <span className="text-sm text-soft">{t("masking.blindId", { id: reading.blindId })}</span>}
        <span className="text-sm text-soft">{application.role}</span>
        {rounds.length === 1 && <Badge>{getRoundLabel(round)}</Badge>}
        <span className="max-lg:hidden">{cycle.sample && <SampleBadge />}</span>
      </div>
      {queue.assigned > 0 && (
        <span className="shrink-0 text-sm text-soft tabular-nums max-lg:hidden">
          {t("queue.progress", { ...queue })}
        </span>
      )}
      {rounds.length > 1 && (
        <Menu label={getRoundLabel(round)}>
          {rounds.map((other) => (
            <Link
              key={other.key}
              href={`?round=${other.key}`}
              prefetch={false}
              aria-current={other.key === round.key && "page"}
            >
              {getRoundLabel(other)}
            </Link>
          ))}
        </Menu>
      )}
      {kitRound && (
        <Link href={`/applicants/${id}/kit?round=${kitRound.key}`} prefetch={false} className={getButtonStyle("ghost")}>
          {t("kit.title")}
        </Link>
      )}
      {reading.canInspect && (
        <Link href={`/applicants/${id}/appeal`} prefetch={false} className={getButtonStyle("ghost", "max-sm:hidden")}>
          {t("appeal.record")}
        </Link>
      )}
      <Button
        variant="ghost"
        aria-label={t("reading.help")}
        title={t("reading.help")}
        onClick={() => openDialog("help")}
        className="max-sm:hidden"
      >
        <Keyboard />
      </Button>
      {renderNavigationLink(neighbours.previous, t("reading.previous"), <ChevronLeft />)}
      {renderNavigationLink(neighbours.next, t("reading.next"), <ChevronRight />)}
    </div>
  );
}
