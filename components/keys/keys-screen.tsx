"use client";

import { useTranslations } from "next-intl";
import { type ReactNode, useState } from "react";
import { ActionForm } from "#components/forms/action-form";
import type { ServerAction } from "#components/hooks/use-action-mutation";
import { useTimeFormatter } from "#components/hooks/use-time-formatter";
import { Badge } from "#components/ui/badge";
import { Button } from "#components/ui/button";
import { Dialog } from "#components/ui/dialog";
import { EmptyState } from "#components/ui/empty-state";
import { Table } from "#components/ui/table";
import type { KeyRow, NewKey } from "#lib/core/auth/manage-keys";
import { IssueDialog } from "./issue-dialog.tsx";

interface Props {
  keys: KeyRow[];
  origin: string;
  issueKey: ServerAction<NewKey, string>;
  revokeKey: ServerAction<string>;
}

const STATE_TONES = { active: "accent", stopped: "warn", revoked: "neutral" } as const;

export function KeysScreen({ keys, origin, issueKey, revokeKey }: Props): ReactNode {
  const t = useTranslations("apiKeys");
  const formatTime = useTimeFormatter();
  const [newKeyKind, setNewKeyKind] = useState<NewKey["kind"]>();
  const [keyToRevoke, setKeyToRevoke] = useState<KeyRow>();
  const head = (
    <>
      {(["name", "scopes", "issuer", "lastUsed", "state"] as const).map((column) => (
        <th key={column}>{t(column)}</th>
      ))}
      <th>
        <span className="sr-only">{t("revoke")}</span>
      </th>
    </>
  );
  return (
    <>
      <div className="flex flex-wrap items-center gap-2">
        <p className="mr-auto text-sm text-soft">
          {t("hint")}{" "}
          <a href="/api/v1/openapi.json" className="text-accent underline">
            {t("openApi")}
          </a>
        </p>
        <Button onClick={() => setNewKeyKind("mcp")}>{t("issue.mcp")}</Button>
        <Button variant="primary" onClick={() => setNewKeyKind("api")}>
          {t("issue.api")}
        </Button>
      </div>
      {keys.length ? (
        <Table label={t("title")} head={head}>
          {keys.map((key) => (
            <tr key={key.id}>
              <th>{key.name}</th>
              <td className="space-x-1">
                {key.scopes.map((scope) => (
                  <Badge key={scope} tone={scope === "unmasked" || scope === "mcp" ? "warn" : "neutral"}>
                    {t(`scope.${scope}`)}
                  </Badge>
                ))}
              </td>
              <td>
                {key.issuer}
                <p className="text-soft">{formatTime(key.createdAt, "day")}</p>
              </td>
              <td className="text-soft tabular-nums">{key.lastUsedAt ? formatTime(key.lastUsedAt) : t("never")}</td>
              <td>
                <Badge tone={STATE_TONES[key.state]}>{t(`states.${key.state}`)}</Badge>
              </td>
              <td className="text-right">
                {key.state !== "revoked" && (
                  <Button aria-label={`${t("revoke")} ${key.name}`} onClick={() => setKeyToRevoke(key)}>
                    {t("revoke")}
                  </Button>
                )}
              </td>
            </tr>
          ))}
        </Table>
      ) : (
        <EmptyState title={t("empty")} hint={t("emptyHint")} />
      )}
      {newKeyKind && (
        <IssueDialog kind={newKeyKind} origin={origin} issueKey={issueKey} onClose={() => setNewKeyKind(undefined)} />
      )}
      {keyToRevoke && (
        <Dialog title={t("revokeTitle", { name: keyToRevoke.name })} onClose={() => setKeyToRevoke(undefined)}>
          <ActionForm
            action={revokeKey}
            buildInput={() => keyToRevoke.id}
            onSuccess={() => setKeyToRevoke(undefined)}
            submitLabel={t("revoke")}
          >
            <p className="text-sm text-soft leading-relaxed">{t("revokeHint")}</p>
          </ActionForm>
        </Dialog>
      )}
    </>
  );
}
