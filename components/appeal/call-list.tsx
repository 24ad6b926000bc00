import Link from "next/link";
import { useTranslations } from "next-intl";
import type { ReactNode } from "react";
import { useTimeFormatter } from "#components/hooks/use-time-formatter";
import { useViolationFormatter } from "#components/reading/attempts";
import { Badge } from "#components/ui/badge";
import { EmptyState } from "#components/ui/empty-state";
import { NavLinks } from "#components/ui/nav-links";
import { Notice } from "#components/ui/notice";
import type { CallDetail, CallRecord } from "#lib/features/appeals/get-calls";
import { usePartNameFormatter } from "./use-part-name-formatter.tsx";

const PRE_STYLE = "whitespace-pre-wrap break-words rounded-lg bg-ground p-3 font-sans text-[13px] leading-relaxed";

function CallCard({ call, getPartName }: { call: CallDetail; getPartName(part: string): string }): ReactNode {
  const t = useTranslations("calls");
  const formatTime = useTimeFormatter();
  const formatViolation = useViolationFormatter();
  const { stage, attempt, outcome, settings, promptTokens, cachedTokens, outputTokens } = call;
  const metadata = {
    model: call.model,
    prompt: call.promptVersion,
    settings: t("settingsOf", settings),
    tokens: t("tokensOf", { promptTokens, cachedTokens: cachedTokens ?? "?", outputTokens }),
  };
  return (
    <li className="space-y-3 rounded-xl border bg-paper p-5 text-sm">
      <div className="flex flex-wrap items-center gap-2">
        <h3 className="font-semibold">{t(`stage.${stage as "summary"}`)}</h3>
        {attempt > 1 && <Badge>{t("attempt", { attempt })}</Badge>}
        <Badge tone={outcome === "complete" ? "accent" : "warn"}>{t(`outcome.${outcome}`)}</Badge>
        <span className="ml-auto text-soft text-xs">{formatTime(call.at, "second")}</span>
      </div>
      <dl className="flex flex-wrap gap-x-5 gap-y-1 text-xs">
        {Object.entries(metadata).map(([name, value]) => (
          <div key={name} className="flex gap-1.5">
            <dt className="text-soft">{t(name as keyof typeof metadata)}</dt>
            <dd>{value}</dd>
          </div>
        ))}
      </dl>
      {call.replyValues.length > 0 && (
        <pre className={PRE_STYLE}>{call.replyValues.map((value) => JSON.stringify(value)).join("\n")}</pre>
      )}
      {call.drafts.map(
        ({ part, refusal }) =>
          refusal && <Notice key={part} tone="warn" title={`${getPartName(part)} · ${formatViolation(refusal)}`} />,
      )}
      {(["input", "reply"] as const).map((field) => (
        <details key={field} open={field === "reply" && !call.replyValues.length}>
          <summary className="w-fit py-0.5 text-soft">{t(field)}</summary>
          <pre className={`mt-2 ${PRE_STYLE}`}>{field === "reply" ? call.reply : call.sentPrompt}</pre>
        </details>
      ))}
    </li>
  );
}

function ReplayNotice({ record, getPartName }: { record: CallRecord; getPartName(part: string): string }): ReactNode {
  const t = useTranslations("calls");
  const { identical, differingPartIds, precedentPartIds, calls } = record;
  const formatParts = (ids: string[]): { parts: string } => ({ parts: ids.map(getPartName).join(", ") });
  const lines = [
    identical === undefined && t("otherHint"),
    identical && t("identical"),
    precedentPartIds.length > 0 && t("precedentMissing", formatParts(precedentPartIds)),
    differingPartIds.length > 0 && t("differs", formatParts(differingPartIds)),
  ];
  return (
    <Notice tone={differingPartIds.length ? "warn" : "neutral"} title={lines.filter(Boolean).join(" ")}>
      {record.isReplaced && `${t("replaced")} `}
      {calls.length > 0 && t("unchecked")}
    </Notice>
  );
}

export function CallList(record: CallRecord): ReactNode {
  const t = useTranslations("calls");
  const { calls, parts, part: selectedPart, version: selectedVersion, versions } = record;
  const getPartName = usePartNameFormatter(record.names);
  const versionLinks = versions.map((version) => ({
    href: `?version=${version}`,
    label: version === "other" ? t("other") : t("version", { version }),
    current: version === selectedVersion,
  }));
  return (
    <div className="grid items-start gap-5 md:grid-cols-[14rem_1fr]">
      {versions.length > 1 && (
        <div className="min-w-0 border-b pb-3 md:col-span-2">
          <NavLinks label={t("versions")} links={versionLinks} />
        </div>
      )}
      <nav aria-label={t("parts")} className="flex gap-0.5 max-md:overflow-x-auto md:flex-col">
        {[undefined, ...parts].map((part) => (
          <Link
            key={part ?? ""}
            href={`?${new URLSearchParams({ version: String(selectedVersion), ...(part && { part }) })}`}
            prefetch={false}
            aria-current={part === selectedPart ? "page" : undefined}
            className="shrink-0 truncate rounded-lg px-3 py-1.5 text-sm text-soft hover:text-ink aria-[current]:bg-wash aria-[current]:font-medium aria-[current]:text-ink"
          >
            {part ? getPartName(part) : t("all")}
          </Link>
        ))}
      </nav>
      <div className="min-w-0 space-y-3">
        <ReplayNotice record={record} getPartName={getPartName} />
        <ol aria-label={t("title")} className="space-y-3">
          {calls.map((call) => (
            <CallCard key={call.key} call={call} getPartName={getPartName} />
          ))}
        </ol>
        {!calls.length && <EmptyState title={t("none")} hint={t("noneHint")} />}
      </div>
    </div>
  );
}
