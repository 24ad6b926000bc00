import { getLocale } from "next-intl/server";
import type { ReactNode } from "react";
import { AuditFilters } from "#components/audit/audit-filters";
import { AuditTable } from "#components/audit/audit-table";
import { InvalidFilter } from "#components/ui/invalid-filter";
import { listAudit } from "#lib/features/audit-log/list-audit";
import { auditFilterSchema } from "#lib/features/audit-log/read-audit";
import { listCycles } from "#lib/features/cycles/list-cycles";
import { listPeople } from "#lib/features/people/list-people";
import { loadPage, type PageProps } from "../../../server/session.ts";

export default async function AuditPage({ searchParams }: PageProps): Promise<ReactNode> {
  const { data: filter, error } = auditFilterSchema.safeParse(await searchParams);
  if (error) return <InvalidFilter issues={error.issues} />;
  const locale = await getLocale();
  const [log, { people }, cycles] = await loadPage((actor) =>
    Promise.all([listAudit(actor, filter, locale), listPeople(actor), listCycles(actor)]),
  );
  return (
    <>
      <AuditFilters {...{ filter, people, cycles }} />
      <AuditTable {...log} filter={filter} />
    </>
  );
}
