"use client";

import { Trash2 } from "lucide-react";
import { useTranslations } from "next-intl";
import { type ReactNode, useState } from "react";
import { ActionForm } from "#components/forms/action-form";
import type { ServerAction } from "#components/hooks/use-action-mutation";
import { Button } from "#components/ui/button";
import { Dialog } from "#components/ui/dialog";
import { Field } from "#components/ui/field";
import type { Erasure } from "#lib/features/erasure/erase";

interface Props {
  kind: "applicant" | "cycle";
  id: string;
  /** The text that the user must type to confirm. */
  name: string;
  eraseRecord: ServerAction<Erasure>;
}

export function EraseButton({ kind, id, name, eraseRecord }: Props): ReactNode {
  const t = useTranslations("erasure");
  const [isOpen, setOpen] = useState(false);
  return (
    <>
      <Button className="text-danger" onClick={() => setOpen(true)}>
        <Trash2 /> {t(kind)}
      </Button>
      {isOpen && (
        <Dialog title={t(kind)} hint={t(`${kind}Hint`)} onClose={() => setOpen(false)}>
          <ActionForm action={eraseRecord} submitLabel={t("confirm")}>
            <input type="hidden" name="id" value={id} />
            <Field label={t("type", { name })} name="confirmation" autoComplete="off" required />
          </ActionForm>
        </Dialog>
      )}
    </>
  );
}
