import { getTranslations } from "next-intl/server";
import type { ReactNode } from "react";
import { RoleScreen } from "#components/screening/role-screen";
import { EmptyState } from "#components/ui/empty-state";
import { can } from "#lib/core/access/permissions";
import { filterSchema } from "#lib/core/applicants/filter";
import { getCycle } from "#lib/features/cycles/get-cycle";
import { getRoleScreening } from "#lib/features/screening/role-screening";
import {
  approveRubricAction,
  draftRubricAction,
  screenRoleAction,
  setScreeningSettingsAction,
  stopScreeningAction,
} from "../../../../actions/screening.ts";
import { loadPage, type PageProps, parseUrlId, parseUrlQuery, requireActor } from "../../../../server/session.ts";

export default async function ScreeningPage({ params, searchParams }: PageProps<"cycleId">): Promise<ReactNode> {
  const cycleId = parseUrlId((await params).cycleId);
  const { role: selectedRoleId } = parseUrlQuery(filterSchema, await searchParams);
  const { roles } = await loadPage((actor) => getCycle(actor, cycleId));
  const screened = roles.find((role) => role.screened);
  const role = roles.find(({ id }) => id === selectedRoleId) ?? screened ?? roles[0];
  const t = await getTranslations("screening");
  if (!role) return <EmptyState title={t("noRoles")} hint={t("noRolesHint")} />;
  const actions = {
    draftRubric: draftRubricAction,
    approveRubric: approveRubricAction,
    screenRole: screenRoleAction,
    stopScreening: stopScreeningAction,
    saveSettings: can(await requireActor(), "manageCycles") ? setScreeningSettingsAction : undefined,
  };
  return (
    <RoleScreen
      key={role.id}
      roles={roles}
      role={await loadPage((actor) => getRoleScreening(actor, role.id))}
      actions={actions}
    />
  );
}
