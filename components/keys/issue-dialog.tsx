import { useTranslations } from "next-intl";
import { type ReactNode, useState } from "react";
import { ActionForm } from "#components/forms/action-form";
import type { ServerAction } from "#components/hooks/use-action-mutation";
import { Dialog } from "#components/ui/dialog";
import { Checkbox, Field } from "#components/ui/field";
import { Notice } from "#components/ui/notice";
import { SecretField } from "#components/ui/secret-field";
import type { NewKey } from "#lib/core/auth/manage-keys";
import { API_SCOPES, type ApiScope } from "#lib/core/auth/scopes";

interface Props {
  kind: NewKey["kind"];
  origin: string;
  issueKey: ServerAction<NewKey, string>;
  onClose(): void;
}

const PATHS = { api: "/api/v1", mcp: "/api/mcp" };

export function IssueDialog({ kind, origin, issueKey, onClose }: Props): ReactNode {
  const t = useTranslations("apiKeys");
  const [token, setToken] = useState<string>();
  const readNewKey = (fields: FormData): NewKey => {
    const name = String(fields.get("name"));
    return kind === "mcp"
      ? { kind, name, acknowledged: fields.has("acknowledged") }
      : { kind, name, scopes: fields.getAll("scopes") as ApiScope[] };
  };
  return (
    <Dialog title={t(`issue.${kind}`)} onClose={onClose}>
      {token ? (
        <>
          <Field label={t("address")} hint={t("addressHint")} value={origin + PATHS[kind]} readOnly />
          <SecretField label={t("token")} hint={t("tokenHint")} value={token} />
        </>
      ) : (
        <ActionForm action={issueKey} buildInput={readNewKey} onSuccess={setToken} submitLabel={t("create")}>
          <Field label={t("name")} hint={t("nameHint")} name="name" maxLength={100} required autoComplete="off" />
          {kind === "mcp" ? (
            <>
              <Notice tone="warn" title={t("mcpWarning")}>
                {t("mcpDetail")}
              </Notice>
              <Checkbox name="acknowledged">{t("mcpAcknowledge")}</Checkbox>
            </>
          ) : (
            <fieldset>
              <legend className="font-medium text-sm">{t("scopes")}</legend>
              {API_SCOPES.map((scope) => (
                <Checkbox key={scope} name="scopes" value={scope} defaultChecked={scope === "read"}>
                  {t(`scope.${scope}`)}
                  <span className="block text-soft text-xs">{t(`scopeHints.${scope}`)}</span>
                </Checkbox>
              ))}
            </fieldset>
          )}
        </ActionForm>
      )}
    </Dialog>
  );
}
