import { z } from "zod";
import type { Language } from "#engines/essay/language";
import { db } from "#lib/platform/db/client";
import { messages } from "#lib/platform/i18n/messages";
import type { AuditEntry } from "./read-audit.ts";

const removalSchema = z.object({ roundId: z.string(), key: z.string(), koName: z.string(), enName: z.string() });

/** Returns the name of the round that each of `entries` refers to, by event id. */
export async function loadRoundNames(entries: AuditEntry[], locale: Language): Promise<Map<number, string>> {
  const roundEntries = entries.filter(({ detail }) => detail.roundId || detail.round);
  if (!roundEntries.length) return new Map();
  const where = { cycleId: { in: [...new Set(roundEntries.flatMap(({ cycleId }) => cycleId ?? []))] } };
  const rounds = await db.round.findMany({ where });
  // `applicantId: null` lets an index skip the per-applicant events, which are most of the log.
  const removalEvents = await db.auditEvent.findMany({
    where: { ...where, applicantId: null, subject: "round", detail: { path: ["change"], equals: "removed" } },
  });
  const deletedLabel = messages[locale].audit.deleted;
  const removedRounds = removalEvents.flatMap(({ id: eventId, cycleId, detail }) => {
    const { data } = removalSchema.safeParse(detail);
    if (!data) return [];
    const name = `${data[`${locale}Name`]} ${deletedLabel}`;
    return { id: data.roundId, cycleId, key: data.key, name, lastEventId: Number(eventId) };
  });
  // A new round can reuse a removed round's key, so the first candidate that existed at the event matches.
  const candidates = [
    ...removedRounds.sort((a, b) => a.lastEventId - b.lastEventId),
    ...rounds.map((round) => ({ ...round, name: String(Object(round.name)[locale]), lastEventId: Infinity })),
  ];
  const findName = ({ id: eventId, cycleId, detail }: AuditEntry): string | undefined =>
    candidates.find(
      (round) =>
        round.id === detail.roundId ||
        (round.cycleId === cycleId && round.key === detail.round && eventId <= round.lastEventId),
    )?.name;
  return new Map(roundEntries.map((entry) => [entry.id, findName(entry) ?? deletedLabel]));
}
