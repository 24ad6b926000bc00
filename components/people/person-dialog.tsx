import { useTranslations } from "next-intl";
import { type ReactNode, useState } from "react";
import { ActionButton } from "#components/forms/action-button";
import { ActionForm } from "#components/forms/action-form";
import type { ServerAction } from "#components/hooks/use-action-mutation";
import { Button } from "#components/ui/button";
import { Dialog } from "#components/ui/dialog";
import { Notice } from "#components/ui/notice";
import type { Person } from "#lib/features/people/list-people";
import type { PersonChange } from "#lib/features/people/manage-people";
import { AccessFields, OneTimeLink, readAccess } from "./access-fields.tsx";

export interface PersonActions {
  changePerson: ServerAction<PersonChange, string | null>;
  resetPassword: ServerAction<string, string | null>;
}

interface Props {
  person: Person;
  companies: string[];
  actions: PersonActions;
  onClose(): void;
}

type Operation = "reset" | "resetSignOn" | "newLink" | "deactivate";

export function PersonDialog({ person, companies, actions, onClose }: Props): ReactNode {
  const t = useTranslations("person");
  const [operation, setOperation] = useState<Operation>();
  const [outcome, setOutcome] = useState<{ link: string | null }>();
  const { id, name, email, state, signOnOnly } = person;
  const resetOperation = signOnOnly ? "resetSignOn" : state === "active" ? "reset" : "newLink";

  function renderBody(): ReactNode {
    if (outcome?.link)
      return (
        <>
          <Notice tone="accent" title={t("linkReplaced")} />
          <OneTimeLink link={outcome.link} />
        </>
      );
    if (outcome) return <Notice tone="accent" title={t("signOnWasReset")} />;
    if (operation)
      return (
        <>
          <Notice tone="warn" title={t(`${operation}.question`, { name })}>
            {t(`${operation}.effect`)}
          </Notice>
          <div className="flex flex-wrap items-center gap-2">
            {operation === "deactivate" ? (
              <ActionButton
                variant="primary"
                action={actions.changePerson}
                input={{ id, active: false }}
                onSuccess={onClose}
              >
                {t("deactivate.label")}
              </ActionButton>
            ) : (
              <ActionButton
                variant="primary"
                action={actions.resetPassword}
                input={id}
                onSuccess={(link) => setOutcome({ link })}
              >
                {t(`${operation}.label`)}
              </ActionButton>
            )}
            <Button autoFocus onClick={() => setOperation(undefined)}>
              {t("cancel")}
            </Button>
          </div>
        </>
      );
    return (
      <>
        <ActionForm
          action={actions.changePerson}
          buildInput={(fields) => ({ id, access: readAccess(fields) })}
          onSuccess={(link) => (link ? setOutcome({ link }) : onClose())}
          submitLabel={t("save")}
        >
          <AccessFields companies={companies} person={person} />
          {state === "invited" && <p className="text-soft text-xs">{t("changeEndsLink")}</p>}
        </ActionForm>
        <div className="flex flex-wrap items-center gap-2 border-t pt-4">
          {state === "deactivated" ? (
            <ActionButton action={actions.changePerson} input={{ id, active: true }} onSuccess={onClose}>
              {t("reactivate")}
            </ActionButton>
          ) : (
            ([resetOperation, "deactivate"] as const).map((option) => (
              <Button key={option} onClick={() => setOperation(option)}>
                {t(`${option}.label`)}
              </Button>
            ))
          )}
        </div>
      </>
    );
  }
  return (
    <Dialog title={name} hint={email} onClose={onClose}>
      {renderBody()}
    </Dialog>
  );
}
