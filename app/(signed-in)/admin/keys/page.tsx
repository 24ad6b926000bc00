import type { ReactNode } from "react";
import { KeysScreen } from "#components/keys/keys-screen";
import { listKeys } from "#lib/core/auth/manage-keys";
import { getPublicUrl, readSettings } from "#lib/platform/settings/settings";
import { issueKeyAction, revokeKeyAction } from "../../../actions/keys.ts";
import { loadPage } from "../../../server/session.ts";

export default async function KeysPage(): Promise<ReactNode> {
  const keys = await loadPage(listKeys);
  return (
    <KeysScreen
      keys={keys}
      origin={getPublicUrl(readSettings())}
      issueKey={issueKeyAction}
      revokeKey={revokeKeyAction}
    />
  );
}
