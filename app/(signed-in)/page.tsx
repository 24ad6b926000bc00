import { getTranslations } from "next-intl/server";
import type { ReactNode } from "react";
import { CvImportButton } from "#components/cv/cv-dialog";
import { CycleList } from "#components/cycle-list/cycle-list";
import { SampleChoices } from "#components/cycle-list/sample-choices";
import { UploadPicker } from "#components/import/upload-picker";
import { QueueCard } from "#components/queue/queue-card";
import { Card, Page, PageTitle } from "#components/ui/page";
import { can } from "#lib/core/access/permissions";
import { getQueues } from "#lib/features/assignments/get-queues";
import { listCycles } from "#lib/features/cycles/list-cycles";
import { listInterviewDays } from "#lib/features/kits/get-kit";
import { loadSampleAction } from "../actions/cycles.ts";
import { CV_ACTIONS } from "../server/cv-actions.ts";
import { requireActor } from "../server/session.ts";

export default async function HomePage(): Promise<ReactNode> {
  const actor = await requireActor();
  const t = await getTranslations();
  const [canBrowse, canManage] = [can(actor, "browse"), can(actor, "manageCycles")];
  const [queues, cycles] = await Promise.all([getQueues(actor), canBrowse ? listCycles(actor) : []]);
  const days = await Promise.all(queues.map(({ round }) => listInterviewDays(actor, round)));
  const emptyMessageKey = canManage ? "empty" : "noneYet";
  return (
    <Page>
      {(queues.length > 0 || !canBrowse) && (
        <PageTitle hint={t(queues.length ? "queue.hint" : "queue.emptyHint")}>{t("queue.title")}</PageTitle>
      )}
      {queues.map((queue, index) => (
        <QueueCard key={queue.round.id} queue={queue} days={days[index] ?? []} />
      ))}
      {canBrowse && (
        <PageTitle hint={cycles.length ? undefined : t(`cycles.${emptyMessageKey}Hint`)}>
          {t(cycles.length ? "cycles.title" : `cycles.${emptyMessageKey}`)}
        </PageTitle>
      )}
      {cycles.length > 0 && <CycleList cycles={cycles} />}
      {canManage && (
        <div className="grid items-start gap-5 md:grid-cols-2">
          <div className="grid gap-5">
            <Card title={t("cycles.upload")} hint={t("cycles.uploadHint")}>
              <UploadPicker />
            </Card>
            <Card title={t("cvs.card")} hint={t("cvs.cardHint")}>
              <CvImportButton actions={CV_ACTIONS} />
            </Card>
          </div>
          <Card title={t("cycles.samples")} hint={t("cycles.samplesHint")}>
            <SampleChoices loadSample={loadSampleAction} />
          </Card>
        </div>
      )}
    </Page>
  );
}
