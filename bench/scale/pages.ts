import { setTimeout as sleep } from "node:timers/promises";
import { type Filter, PAGE_SIZE, toQueryString } from "#lib/core/applicants/filter";
import { createSeededRandom } from "#testing/seeded-random";
import { SEARCH_WORDS } from "./applicants.ts";
import type { Deployment } from "./deployment.ts";
import type { Cycle } from "./import.ts";
import { computePercentile, logProgress, measureSeconds, toTwoDecimals } from "./measure.ts";
import { CARD, type Reader, type Readers } from "./reviewers.ts";
import { computeUtilization, type Run, waitUntilSaturated } from "./run.ts";

/** Each page's p95, in milliseconds, to its last byte. */
export type PageTimes = Record<string, number>;

type PageRequest = (reader: Reader, iteration: number) => Promise<unknown>;
type PageRequests = Record<keyof Readers, Record<string, PageRequest>>;

const [WARM_UP_COUNT, BUSY_WARM_UP_COUNT, SAMPLE_COUNT] = [3, 10, 40];
/** A reader waits from 2 to 6 seconds between requests. */
const THINK_TIME_MS = [2000, 6000] as const;
/** The run panel's polling interval. */
const POLL_INTERVAL_MS = 3000;

const GROUPS = ["recruiters", "evaluators"] as const;

const pickCyclically = <T>(options: T[], iteration: number): T => options[iteration % options.length] as T;

async function buildPageRequests({ db }: Deployment, { path, applicants }: Cycle): Promise<PageRequests> {
  const createListRequest =
    (...filters: Partial<Filter>[]): PageRequest =>
    ({ session }, iteration) =>
      session.loadPage(path + toQueryString(pickCyclically(filters, iteration)));
  const pageCount = Math.ceil(applicants / PAGE_SIZE);
  const [{ role }] = (await db.query(`SELECT id AS role FROM "Role" ORDER BY title`)).rows;
  const [{ reader }] = (await db.query(`SELECT "reviewerId" AS reader FROM "Assignment" LIMIT 1`)).rows;
  return {
    recruiters: {
      list: createListRequest({}, { page: 2 }, { page: Math.ceil(pageCount / 2) }, { page: pageCount }),
      filter: createListRequest(
        ...(["pending", "for", "split", "unassigned"] as const).map((reading) => ({ reading })),
        { role },
        { reader },
        { decision: "undecided" },
        { outcome: "model" },
        { flag: "any" },
      ),
      searchRare: createListRequest({ q: SEARCH_WORDS.rare }),
      searchCommon: createListRequest({ q: SEARCH_WORDS.common }),
      searchLonger: createListRequest({ q: SEARCH_WORDS.longer }),
      progress: ({ session }) => session.loadPage(`${path}/progress`),
    },
    evaluators: {
      reading: ({ session, cards }, iteration) =>
        session.loadPage(`/applicants/${pickCyclically(cards, iteration).applicantId}`),
      async saveRating({ session, cards }, iteration) {
        const own = pickCyclically(cards, iteration);
        const save = {
          round: "documents",
          baseVersion: own.version,
          clientTabId: "tab",
          sequence: Math.floor(performance.now()),
        };
        // An unchanged card would add no submission.
        const card = { ...CARD, overall: { ...CARD.overall, note: `${CARD.overall.note} ${save.sequence}` } };
        const body = JSON.stringify({ ...save, card, submit: own.viewed });
        const response = await session.send(`/api/applicants/${own.applicantId}/scorecard`, { method: "PUT", body });
        if (!(await response.json()).saved) throw new Error("A rating was not saved.");
      },
    },
  };
}

/** Times one request at a time on an idle server. */
export async function measurePages(deployment: Deployment, cycle: Cycle, readers: Readers): Promise<PageTimes> {
  logProgress("timing pages");
  const times: PageTimes = {};
  const requests = await buildPageRequests(deployment, cycle);
  for (const group of GROUPS) {
    for (const [name, sendRequest] of Object.entries(requests[group])) {
      const seconds: number[] = [];
      for (let iteration = 0; iteration < WARM_UP_COUNT + SAMPLE_COUNT; iteration++)
        seconds.push(
          (await measureSeconds(() => sendRequest(pickCyclically(readers[group], iteration), iteration)))[0],
        );
      times[name] = Math.round(computePercentile(seconds.slice(WARM_UP_COUNT), 0.95) * 1000);
    }
  }
  return times;
}

/** Simulates every signed-in reader from when the slots are saturated until the run ends, with the model delay on. */
export async function measureBusyPages(
  deployment: Deployment,
  cycle: Cycle,
  readers: Readers,
  run: Run,
): Promise<{ busy: PageTimes; serverBusy: number }> {
  logProgress("timing pages, with readers");
  await deployment.queryModel({ delayed: true });
  const requests = await buildPageRequests(deployment, cycle);
  // Warms up, so that JIT compilation does not set the p95.
  for (const group of GROUPS)
    for (const sendRequest of Object.values(requests[group]))
      for (let iteration = 0; iteration < BUSY_WARM_UP_COUNT; iteration++)
        await sendRequest(pickCyclically(readers[group], iteration), iteration);
  const before = await waitUntilSaturated(deployment, run);
  const random = createSeededRandom(1);
  const seconds: Record<string, number[]> = {};
  let isRunning = true;

  const simulateReader = async (reader: Reader, own: [string, PageRequest][], first: number): Promise<void> => {
    await sleep(random() * THINK_TIME_MS[1]);
    for (let step = first; isRunning; step++) {
      const [name, sendRequest] = pickCyclically(own, step);
      seconds[name] ??= [];
      seconds[name].push((await measureSeconds(() => sendRequest(reader, first + Math.floor(step / own.length))))[0]);
      await sleep(THINK_TIME_MS[0] + random() * (THINK_TIME_MS[1] - THINK_TIME_MS[0]));
    }
  };
  const pollProgress = async ({ session }: Reader): Promise<void> => {
    for (await sleep(random() * POLL_INTERVAL_MS); isRunning; await sleep(POLL_INTERVAL_MS))
      await session.loadPage(`/api${cycle.path}/progress`);
  };
  const [after] = await Promise.all([
    run.finished.then(() => {
      isRunning = false;
      return deployment.queryModel();
    }),
    ...readers.recruiters.map(pollProgress),
    ...GROUPS.flatMap((group) =>
      readers[group].map((reader: Reader, number: number) =>
        simulateReader(reader, Object.entries(requests[group]), number),
      ),
    ),
  ]);
  return {
    busy: Object.fromEntries(
      Object.entries(seconds).map(([name, all]) => [name, Math.round(computePercentile(all, 0.95) * 1000)]),
    ),
    serverBusy: computeUtilization(before, after.now),
  };
}

/** Returns `large / small` for the page that is slowest in `large`. */
export function comparePages(small: PageTimes, large: PageTimes): number {
  const [slowestPage, largeMs] = Object.entries(large).reduce((a, b) => (b[1] > a[1] ? b : a));
  return toTwoDecimals(largeMs / (small[slowestPage] ?? Number.NaN));
}
