"use client";

import { useMutation } from "@tanstack/react-query";
import { useRouter } from "next/navigation";
import { useTranslations } from "next-intl";
import type { ReactNode } from "react";
import { getErrorMessage, uploadFile } from "#components/hooks/http-client";
import { Dialog } from "#components/ui/dialog";
import { FilePicker } from "#components/ui/file-picker";
import { Notice } from "#components/ui/notice";

/** Uploads a table and navigates to its import preview, for `cycleId` or else for a new cycle. */
export function UploadPicker({ cycleId }: { cycleId?: string }): ReactNode {
  const t = useTranslations();
  const router = useRouter();
  const { mutate, error, isPending, isSuccess } = useMutation({
    mutationFn: (file: File) => uploadFile<{ uploadId: string }>("/api/uploads", file),
    onSuccess: ({ uploadId }, { name }) =>
      router.push(
        `/import/${uploadId}?${new URLSearchParams(cycleId ? { cycle: cycleId } : { name: name.normalize("NFC").replace(/\.\w+$/, "") })}`,
      ),
  });
  return (
    <>
      <FilePicker name={isPending || isSuccess ? t("import.uploading") : undefined} onPick={mutate} />
      {error && <Notice tone="danger" title={getErrorMessage(error, t)} />}
    </>
  );
}

export function AddApplicantsDialog({ cycleId, onClose }: { cycleId: string; onClose(): void }): ReactNode {
  const t = useTranslations("import");
  return (
    <Dialog title={t("add")} hint={t("addHint")} onClose={onClose}>
      <UploadPicker cycleId={cycleId} />
    </Dialog>
  );
}
