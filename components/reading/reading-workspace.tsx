import { useQueryClient } from "@tanstack/react-query";
import { useRouter } from "next/navigation";
import { useTranslations } from "next-intl";
import { type ReactNode, useEffect, useState } from "react";
import { DecideDialog } from "#components/decision/decide-dialog";
import { ActionForm } from "#components/forms/action-form";
import { DraftTextField } from "#components/forms/draft-text-field";
import { useActionMutation } from "#components/hooks/use-action-mutation";
import { Dialog } from "#components/ui/dialog";
import { Notice } from "#components/ui/notice";
import { buildPartId } from "#engines/result/part-id";
import type { Reading } from "#lib/features/review/get-reading";
import { EssayPane } from "./essay-pane.tsx";
import { getInitialTab, type Tab, useFindingLinks } from "./finding-links.tsx";
import { FindingsPane } from "./findings-pane.tsx";
import { HelpDialog, useShortcuts } from "./keyboard.tsx";
import { ReadingHeader } from "./reading-header.tsx";
import { getCachedReading, READING_QUERY_KEY } from "./reading-query.tsx";
import { getRowAnchor } from "./scorecard/scorecard-row.tsx";
import { OVERALL, useScorecard } from "./scorecard/use-scorecard.tsx";
import {
  createLinkFocus,
  type Focus,
  getSentenceAnchor,
  type ReadingActions,
  scrollToElement,
  type Workspace,
  WorkspaceContext,
} from "./workspace-context.tsx";

interface Props {
  reading: Reading;
  query: string;
  actions: ReadingActions;
  tab: Tab;
  setTab(tab: Tab): void;
}

export function ReadingWorkspace({ reading, query, actions, tab, setTab }: Props): ReactNode {
  const t = useTranslations();
  const router = useRouter();
  const client = useQueryClient();
  const links = useFindingLinks(reading);
  const scorecard = useScorecard(reading);
  const [focus, setFocus] = useState<Focus>();
  const [soloLinkId, setSoloLinkId] = useState<string>();
  const [dialog, setDialog] = useState<"help" | "decide" | "stepAside">();
  const [submission, setSubmission] = useState<"sending" | "incomplete">();
  const annotateMutation = useActionMutation(actions.addAnnotation, { invalidates: READING_QUERY_KEY });
  const retractMutation = useActionMutation(actions.retractAnnotation, { invalidates: READING_QUERY_KEY });
  const { id, readerId, round, cycle, revisionId, resultId, talentModelId, form, neighbours } = reading;
  const backHref = reading.canDecide && !query.includes("reading=mine") ? `/cycles/${cycle.id}${query}` : "/";
  const getApplicantHref = (applicantId: string): string => `/applicants/${applicantId}${query}`;
  const goToApplicant = (applicantId?: string): void =>
    void (applicantId && history.pushState(null, "", getApplicantHref(applicantId)));

  useEffect(() => {
    const highlightHashSentence = (): void => {
      const sentence = Number(/^#s(\d+)$/.exec(location.hash)?.[1]);
      if (!sentence) return;
      setFocus({ id: `sentence:${sentence}`, sentences: [sentence] });
      scrollToElement(getSentenceAnchor(sentence));
    };
    highlightHashSentence();
    addEventListener("hashchange", highlightHashSentence);
    return () => removeEventListener("hashchange", highlightHashSentence);
  }, []);

  function highlightSentences(next?: Focus): void {
    setFocus(next);
    if (next?.sentences[0]) scrollToElement(getSentenceAnchor(next.sentences[0]));
  }

  function selectRow(row: string): void {
    const evidence = links.find((link) => link.id === buildPartId("evidence", row));
    setTab("scorecard");
    scorecard.setActiveRow(row);
    highlightSentences(evidence && createLinkFocus(evidence));
    scrollToElement(getRowAnchor(row), { block: "nearest" });
  }

  async function goToNextUnrated(): Promise<void> {
    // `neighbours` can be stale: this reading may have been prefetched before the reader's latest submissions.
    await client.invalidateQueries({ queryKey: READING_QUERY_KEY });
    const { unrated } = getCachedReading(client, { readerId, applicantId: id, query })?.neighbours ?? neighbours;
    setTab(getInitialTab(reading));
    if (unrated) goToApplicant(unrated);
    else router.push(backHref);
  }

  async function submitScorecard(): Promise<void> {
    if (submission === "sending") return;
    if (!scorecard.needsSubmission) return goToNextUnrated();
    if (scorecard.getEntry(OVERALL).rating === null) {
      selectRow(OVERALL);
      return setSubmission("incomplete");
    }
    setSubmission("sending");
    const { isAmending } = scorecard;
    const isSaved = await scorecard.draft.save({ revisionId, resultId, talentModelId, formId: form.id });
    if (isSaved && !isAmending) return goToNextUnrated();
    if (isSaved) scorecard.setUnlocked(false);
    setSubmission(undefined);
    // A rejected submission can mean that the application was replaced, or that the round was closed.
    await client.invalidateQueries({ queryKey: READING_QUERY_KEY });
  }

  const workspace: Workspace = {
    ...{
      reading,
      actions,
      links,
      soloLinkId,
      setSoloLinkId,
      focus,
      highlightSentences,
      tab,
      setTab,
      scorecard,
      selectRow,
      submitScorecard,
      getApplicantHref,
      goToApplicant,
      backHref,
    },
    highlights: links.filter((link) => link.underline && link.id === (soloLinkId ?? link.id)),
    revealFinding(link) {
      setTab(link.tab);
      setFocus(createLinkFocus(link));
      scrollToElement(link.id);
    },
    addAnnotation: (annotation, onSuccess) =>
      annotateMutation.mutate({ ...annotation, revisionId, resultId }, onSuccess),
    retractAnnotation: retractMutation.mutate,
    isSubmitting: submission === "sending",
    submitError:
      submission === "incomplete" && scorecard.getEntry(OVERALL).rating === null
        ? t("errors.overallNeeded")
        : undefined,
    openDialog: setDialog,
  };
  useShortcuts(workspace);

  const onClose = (): void => setDialog(undefined);
  const errorMessage = annotateMutation.error ?? retractMutation.error;
  return (
    <WorkspaceContext value={workspace}>
      <main className="flex h-[calc(100dvh-3.25rem)] flex-col">
        <ReadingHeader />
        {errorMessage && <Notice tone="danger" title={errorMessage} />}
        <div className="grid min-h-0 flex-1 grid-cols-1 max-md:grid-rows-[minmax(0,1fr)_auto] md:grid-cols-[minmax(0,1fr)_clamp(23rem,38%,38rem)]">
          <EssayPane />
          <FindingsPane />
        </div>
      </main>
      {dialog === "help" && <HelpDialog onClose={onClose} />}
      {dialog === "decide" && (
        <DecideDialog
          selection={{ cycleId: cycle.id, filter: { round: round.key }, ids: [id] }}
          revisionId={revisionId}
          actions={actions}
          invalidates={READING_QUERY_KEY}
          onClose={onClose}
        />
      )}
      {dialog === "stepAside" && (
        <Dialog title={t("card.stepAsideTitle")} hint={t("card.stepAsideHint")} onClose={onClose}>
          <ActionForm
            action={actions.declareConflict}
            buildInput={(fields) => ({ applicantId: id, round: round.key, reason: String(fields.get("reason")) })}
            onSuccess={() => router.replace("/")}
            submitLabel={t("card.stepAsideSubmit")}
          >
            <DraftTextField
              draftKey={`conflict ${id}`}
              label={t("decide.reason")}
              name="reason"
              maxLength={1000}
              required
            />
          </ActionForm>
        </Dialog>
      )}
    </WorkspaceContext>
  );
}
