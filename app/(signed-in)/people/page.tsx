import { getTranslations } from "next-intl/server";
import type { ReactNode } from "react";
import { PeopleScreen } from "#components/people/people-screen";
import { Page, PageTitle } from "#components/ui/page";
import { listPeople } from "#lib/features/people/list-people";
import { changePersonAction, invitePeopleAction, resetPasswordAction } from "../../actions/people.ts";
import { loadPage, requireActor } from "../../server/session.ts";

export default async function PeoplePage(): Promise<ReactNode> {
  const directory = await loadPage(listPeople);
  const t = await getTranslations("people");
  return (
    <Page>
      <PageTitle hint={t("hint")}>{t("title")}</PageTitle>
      <PeopleScreen
        {...directory}
        selfId={(await requireActor()).id}
        actions={{
          invitePeople: invitePeopleAction,
          changePerson: changePersonAction,
          resetPassword: resetPasswordAction,
        }}
      />
    </Page>
  );
}
