import { Building2 } from "lucide-react";
import { useTranslations } from "next-intl";
import type { ReactNode } from "react";
import { ActionButton } from "#components/forms/action-button";
import { hasProvider } from "#lib/core/auth/sign-on-only";
import { signOnAction } from "../actions/account.ts";

/** The single sign-on button above a password form. Renders nothing if no provider is configured. */
export function SignOnChoice({ next }: { next: string }): ReactNode {
  const t = useTranslations("signOn");
  if (!hasProvider()) return null;
  return (
    <>
      <div data-sign-on className="grid gap-2">
        <ActionButton action={signOnAction} input={next}>
          <Building2 /> {t("start")}
        </ActionButton>
      </div>
      <p className="flex items-center gap-3 text-soft text-xs before:flex-1 before:border-line before:border-t after:flex-1 after:border-line after:border-t">
        {t("or")}
      </p>
    </>
  );
}
