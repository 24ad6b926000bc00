"use client";

import Link from "next/link";
import { useTranslations } from "next-intl";
import { type ReactNode, useState } from "react";
import { Badge } from "#components/ui/badge";
import { Button, getButtonStyle } from "#components/ui/button";
import { INPUT_STYLE } from "#components/ui/field";
import { Table } from "#components/ui/table";
import type { Person } from "#lib/features/people/list-people";
import { type InviteAction, InviteDialog } from "./invite-dialog.tsx";
import { type PersonActions, PersonDialog } from "./person-dialog.tsx";
import { RosterDialog } from "./roster-dialog.tsx";

interface Props {
  people: Person[];
  companies: string[];
  selfId: string;
  actions: PersonActions & { invitePeople: InviteAction };
}

const STATE_TONES = { active: "accent", invited: "warn", needsLink: "warn", deactivated: "neutral" } as const;

export function PeopleScreen({ people, companies, selfId, actions }: Props): ReactNode {
  const t = useTranslations("people");
  const [search, setSearch] = useState("");
  const [dialog, setDialog] = useState<string>();
  const visiblePeople = people.filter(({ name, email }) =>
    `${name} ${email}`.toLowerCase().includes(search.trim().toLowerCase()),
  );
  const person = people.find(({ id }) => id === dialog);
  const dialogProps = { companies, onClose: () => setDialog(undefined) };
  return (
    <>
      <div className="flex flex-wrap gap-2">
        <input
          type="search"
          aria-label={t("search")}
          placeholder={t("search")}
          value={search}
          onChange={(event) => setSearch(event.target.value)}
          className={`${INPUT_STYLE} mr-auto w-64`}
        />
        <Link href="/people/companies" className={getButtonStyle()}>
          {t("manageCompanies")}
        </Link>
        <Button onClick={() => setDialog("roster")}>{t("roster")}</Button>
        <Button variant="primary" onClick={() => setDialog("invite")}>
          {t("invite")}
        </Button>
      </div>
      <Table
        label={t("title")}
        head={
          <>
            <th>{t("person")}</th>
            <th>{t("role")}</th>
            <th>{t("state")}</th>
            <th>
              <span className="sr-only">{t("manage")}</span>
            </th>
          </>
        }
      >
        {visiblePeople.map(({ id, name, email, role, companies, state, signOnOnly }) => (
          <tr key={id}>
            <th>
              {name}
              <p className="font-normal text-soft">{email}</p>
            </th>
            <td>
              {t(`roles.${role}`)}
              <p className="text-soft">{companies.map((company) => company || t("defaultCompany")).join(", ")}</p>
            </td>
            <td>
              <Badge tone={STATE_TONES[state]}>{t(`states.${state}`)}</Badge>
              {signOnOnly && <p className="text-soft text-xs">{t("signOnOnly")}</p>}
            </td>
            <td className="text-right">
              {id !== selfId && (
                <Button aria-label={`${t("manage")} ${name}`} onClick={() => setDialog(id)}>
                  {t("manage")}
                </Button>
              )}
            </td>
          </tr>
        ))}
        {!visiblePeople.length && (
          <tr>
            <td colSpan={4} className="text-soft">
              {t("nobody")}
            </td>
          </tr>
        )}
      </Table>
      {dialog === "invite" && <InviteDialog invitePeople={actions.invitePeople} {...dialogProps} />}
      {dialog === "roster" && <RosterDialog onClose={dialogProps.onClose} />}
      {person && <PersonDialog person={person} actions={actions} {...dialogProps} />}
    </>
  );
}
