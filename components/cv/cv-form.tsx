import { useMutation } from "@tanstack/react-query";
import { useTranslations } from "next-intl";
import PQueue from "p-queue";
import { type ReactNode, useState } from "react";
import { getErrorMessage, uploadFile } from "#components/hooks/http-client";
import { Button } from "#components/ui/button";
import { Checkbox, Field } from "#components/ui/field";
import { Notice } from "#components/ui/notice";
import type { CvRequest, Destination } from "#lib/features/imports/cv/request";
import { CvPicker } from "./cv-picker.tsx";

interface Props {
  cycleId?: string;
  isReading: boolean;
  error?: string;
  onUploaded(request: CvRequest): void;
}

function readDestination(form: FormData, cycleId?: string): Destination {
  const [name = "", role, code] = ["name", "role", "code"].map((key) => form.get(key)?.toString().trim());
  if (!cycleId) return { name, role: role ?? "", blind: form.has("blind") };
  return code ? { cycleId, code } : { cycleId, role, allowErased: form.has("allowErased") };
}

export function CvForm({ cycleId, isReading, error: readError, onUploaded }: Props): ReactNode {
  const t = useTranslations();
  const [files, setFiles] = useState<File[]>([]);
  const [canAdd, setCanAdd] = useState(!cycleId);
  const uploadMutation = useMutation({
    mutationFn: () =>
      new PQueue({ concurrency: 4 }).addAll(
        files.map((file) => async () => ({
          name: file.name,
          ...(await uploadFile<{ uploadId: string }>("/api/uploads", file)),
        })),
      ),
  });

  const error = (uploadMutation.error && getErrorMessage(uploadMutation.error, t)) ?? readError;
  const isBusy = uploadMutation.isPending || isReading;
  const isSingleFile = files.length === 1 && !/\.zip$/i.test(files[0]?.name ?? "");
  return (
    <form
      className="space-y-4"
      onSubmit={(event) => {
        event.preventDefault();
        const destination = readDestination(new FormData(event.currentTarget), cycleId);
        // A `mutate` callback does not run after unmount, so closing the dialog during the upload stores nothing.
        uploadMutation.mutate(undefined, { onSuccess: (uploads) => onUploaded({ uploads, into: destination }) });
      }}
    >
      <CvPicker files={files} onPick={setFiles} />
      {cycleId ? (
        <Checkbox checked={canAdd} onChange={(event) => setCanAdd(event.target.checked)}>
          {t("cvs.admit")}
        </Checkbox>
      ) : (
        <Field name="name" label={t("cvs.cycleName")} required maxLength={200} />
      )}
      {canAdd && <Field name="role" label={t("cvs.role")} required maxLength={200} />}
      {canAdd && cycleId && <Checkbox name="allowErased">{t("cvs.allowErased")}</Checkbox>}
      {!canAdd && isSingleFile && <Field name="code" label={t("cvs.code")} hint={t("cvs.codeHint")} maxLength={200} />}
      {!cycleId && (
        <Checkbox name="blind" defaultChecked>
          {t("import.blind")}
          <span className="block text-soft text-xs">{t("import.blindHint")}</span>
        </Checkbox>
      )}
      {error && !isBusy && <Notice tone="danger" title={error} />}
      <div className="flex items-center justify-end gap-3">
        <output className="text-sm text-soft">
          {isBusy && t(uploadMutation.isPending ? "import.uploading" : "cvs.reading")}
        </output>
        <Button type="submit" variant="primary" busy={isBusy} disabled={!files.length}>
          {t(cycleId ? "cvs.submit" : "cvs.create")}
        </Button>
      </div>
    </form>
  );
}
