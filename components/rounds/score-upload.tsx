"use client";

import { useMutation } from "@tanstack/react-query";
import { Upload } from "lucide-react";
import { useRouter } from "next/navigation";
import { useLocale, useTranslations } from "next-intl";
import { type ReactNode, useState } from "react";
import { getErrorMessage, uploadFile } from "#components/hooks/http-client";
import { Button } from "#components/ui/button";
import { Dialog } from "#components/ui/dialog";
import { FilePicker } from "#components/ui/file-picker";
import { Notice } from "#components/ui/notice";
import { toQueryString } from "#lib/core/applicants/filter";
import type { RoundSummary } from "#lib/core/rounds/round";
import type { ScorePreview } from "#lib/features/rounds/plan-scores";
import type { ScoreOptions } from "#lib/features/rounds/requests";
import { ScoreColumns, ScoreCounts } from "./score-preview.tsx";

interface Props {
  round: RoundSummary;
}

interface ScoreUpload {
  file: File;
  options: ScoreOptions;
}

function ScoreUploadDialog({ round, onClose }: Props & { onClose(): void }): ReactNode {
  const t = useTranslations();
  const name = round.name[useLocale()];
  const router = useRouter();
  const url = `/api/cycles/${round.cycleId}/rounds/${round.key}/scores`;
  // The previous preview stays on screen while the next one loads, so that its fields keep focus.
  const [preview, setPreview] = useState<ScorePreview>();
  const previewing = useMutation({
    mutationFn: ({ file, options }: ScoreUpload) =>
      uploadFile<ScorePreview>(`${url}/preview${toQueryString(options)}`, file),
  });
  const importing = useMutation({
    mutationFn: ({ file, options }: ScoreUpload) =>
      uploadFile<{ changedCount: number }>(`${url}${toQueryString(options)}`, file),
    onSuccess: () => router.refresh(),
  });
  const { file, options } = previewing.variables ?? {};
  const error = importing.error ?? previewing.error;

  function loadPreview(upload: ScoreUpload): void {
    importing.reset();
    if (upload.file !== file) setPreview(undefined);
    previewing.mutate(upload, { onSuccess: setPreview });
  }
  const { added, replaced, removed } = preview?.groups ?? {};
  const changedCount = (added?.count ?? 0) + (replaced?.count ?? 0) + (removed?.count ?? 0);
  return (
    <Dialog title={t("scores.title", { name })} hint={importing.data ? undefined : t("scores.hint")} onClose={onClose}>
      {importing.data ? (
        <div role="status" className="space-y-4">
          <Notice tone="accent" title={t("scores.saved", { count: importing.data.changedCount })} />
          <Button autoFocus variant="primary" className="w-full" onClick={onClose}>
            {t("shell.done")}
          </Button>
        </div>
      ) : (
        <div className="space-y-4">
          <FilePicker name={file?.name} onPick={(picked) => loadPreview({ file: picked, options: {} })} />
          {file && preview && (
            <>
              <ScoreColumns
                preview={preview}
                options={{ ...preview.options, ...options }}
                onChange={(chosen) => loadPreview({ file, options: chosen })}
              />
              <ScoreCounts preview={preview} />
            </>
          )}
          {error && <Notice tone="danger" title={getErrorMessage(error, t)} />}
          {file && (
            <Button
              variant="primary"
              className="w-full"
              busy={previewing.isPending || importing.isPending}
              disabled={!previewing.isSuccess || !changedCount || Boolean(preview?.problemCount)}
              onClick={() => preview && importing.mutate({ file, options: preview.options })}
            >
              {preview && !preview.problemCount ? t("scores.save", { count: changedCount }) : t("roundSetup.save")}
            </Button>
          )}
        </div>
      )}
    </Dialog>
  );
}

export function ScoreUploadButton(props: Props): ReactNode {
  const t = useTranslations("scores");
  const [isOpen, setOpen] = useState(false);
  return (
    <>
      <Button onClick={() => setOpen(true)}>
        <Upload /> {t("open")}
      </Button>
      {isOpen && <ScoreUploadDialog {...props} onClose={() => setOpen(false)} />}
    </>
  );
}
