import { useMutation } from "@tanstack/react-query";
import { useTranslations } from "next-intl";
import type { ReactNode } from "react";
import { ActionForm } from "#components/forms/action-form";
import { getErrorMessage, uploadFile } from "#components/hooks/http-client";
import type { ServerAction } from "#components/hooks/use-action-mutation";
import { useUnloadWarning } from "#components/hooks/use-leave-warning";
import { useSessionState } from "#components/hooks/use-session-state";
import { TextField } from "#components/ui/field";
import { FileButton } from "#components/ui/file-picker";
import { Notice } from "#components/ui/notice";
import { Card } from "#components/ui/page";

interface Props {
  roleId: string;
  draftRubric: ServerAction<{ roleId: string; text: string }>;
  onSuccess(): void;
}

export function PostingForm({ roleId, draftRubric, onSuccess }: Props): ReactNode {
  const t = useTranslations();
  const [text, setText] = useSessionState(`posting ${roleId}`, "");
  useUnloadWarning(text !== "");
  const uploadMutation = useMutation({
    mutationFn: (file: File) => uploadFile<{ text: string }>("/api/postings", file),
    onSuccess: (posting) => setText(posting.text),
  });
  return (
    <Card title={t("rubric.start")} hint={t("rubric.startHint")}>
      <ActionForm
        action={draftRubric}
        buildInput={() => ({ roleId, text })}
        onSuccess={() => {
          setText("");
          onSuccess();
        }}
        submitLabel={t("rubric.draft")}
        disabled={uploadMutation.isPending}
      >
        <TextField
          label={t("rubric.posting")}
          value={text}
          onChange={({ target }) => setText(target.value)}
          style={{ minHeight: "12rem" }}
          required
        />
        <FileButton accept=".pdf,.docx,.hwp,.hwpx,.txt" onPick={uploadMutation.mutate}>
          {t("rubric.upload")}
        </FileButton>
        {uploadMutation.error && <Notice tone="danger" title={getErrorMessage(uploadMutation.error, t)} />}
      </ActionForm>
    </Card>
  );
}
