import { useMutation } from "@tanstack/react-query";
import { useRouter } from "next/navigation";
import { useTranslations } from "next-intl";
import type { ComponentProps, ReactNode } from "react";
import { getErrorMessage, uploadFile } from "#components/hooks/http-client";
import { Dialog } from "#components/ui/dialog";
import { FilePicker } from "#components/ui/file-picker";
import { Notice } from "#components/ui/notice";

interface Props<T> extends Omit<ComponentProps<typeof Dialog>, "children"> {
  url: string;
  /** Renders the response body after a successful upload. */
  children(outcome: T): ReactNode;
}

/** Uploads a table to `url`, then refreshes the page. The route must store the table atomically. */
export function UploadDialog<T>({ url, children, ...dialog }: Props<T>): ReactNode {
  const t = useTranslations();
  const router = useRouter();
  const { mutate, data, error, isPending } = useMutation({
    mutationFn: (file: File) => uploadFile<T>(url, file),
    onSuccess: () => router.refresh(),
  });
  return (
    <Dialog {...dialog}>
      {data ? children(data) : <FilePicker name={isPending ? t("cycles.importing") : undefined} onPick={mutate} />}
      {error && (
        <Notice tone="danger" title={getErrorMessage(error, t)}>
          {t("cycles.nothingStored")}
        </Notice>
      )}
    </Dialog>
  );
}
