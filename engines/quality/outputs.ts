import { z } from "zod";
import { readStatement } from "#engines/grounding/verify";
import type { Call } from "#engines/model/journal";
import { listPartReplies, type PartReply } from "#engines/model/part-replies";
import type { Analysis } from "#engines/result/analysis";
import { isModelWritten } from "#engines/result/part";
import { getJournalPartId } from "#engines/result/part-id";

/** The item that a person labels. It excludes the model's verdict. */
export const subjectSchema = z.discriminatedUnion("kind", [
  z.object({ kind: z.literal("claim"), sentences: z.array(z.object({ text: z.string(), cites: z.array(z.int()) })) }),
  z.object({ kind: z.literal("coverage"), question: z.string() }),
  z.object({ kind: z.literal("evidence"), competency: z.string() }),
  z.object({ kind: z.literal("keywords"), answer: z.int() }),
]);
export type LabelSubject = z.infer<typeof subjectSchema>;

/** A label: a boolean for a claim or coverage, sentence numbers for evidence, or terms for keywords. */
export const truthSchema = z.union([z.boolean(), z.array(z.int()).max(100), z.array(z.string().max(100)).max(20)]);
export type GroundTruth = z.infer<typeof truthSchema>;

/** A model output that a person can label. */
export interface ModelOutput {
  part: string;
  callKey: string;
  subject: LabelSubject;
  /** The judge's verdict: true if the claim is supported or the question is answered. */
  verdict?: boolean;
}

const verdictSchema = z.object({ verdict: z.string() });

/** Lists the outputs to label, including drafts that the verifier rejected. `calls` is the journal, oldest first. */
export function listOutputs({ keywords, evidence, questions }: Analysis, calls: Call[]): ModelOutput[] {
  const replies = calls.flatMap(listPartReplies);
  const claims = replies.flatMap(({ call, part, key, line, values }): ModelOutput[] => {
    const parsed = call.stage === "verify" && verdictSchema.safeParse(values[key]).data;
    const sentences = parsed ? readStatement(line) : [];
    if (!parsed || !sentences.length) return [];
    return [{ part, callKey: call.key, subject: { kind: "claim", sentences }, verdict: parsed.verdict === "pass" }];
  });
  const findReplies = (stage: string, part: string, model: string | null): PartReply[] =>
    replies.filter((reply) => reply.call.stage === stage && reply.part === part && reply.call.model === model);
  const toOutputs = (
    reply: PartReply | undefined,
    part: string,
    subject: LabelSubject,
    verdict?: boolean,
  ): ModelOutput[] => (reply ? [{ part, callKey: reply.call.key, subject, verdict }] : []);

  return [
    ...claims,
    ...questions
      .filter((set) => isModelWritten(set) && set.coverage !== "unjudged")
      .flatMap(({ id, model, main: question, coverage }) =>
        toOutputs(
          findReplies("coverage", id, model).at(-1),
          id,
          { kind: "coverage", question },
          coverage === "answered",
        ),
      ),
    ...evidence
      .filter(isModelWritten)
      .flatMap(({ id, model, competency }) =>
        toOutputs(findReplies("evidence", id, model).at(-1), id, { kind: "evidence", competency }),
      ),
    ...keywords.filter(isModelWritten).flatMap(({ id, model, answer }) =>
      toOutputs(
        findReplies("summary", getJournalPartId(id), model).findLast(
          ({ key, values }) => "keywords" in Object(values[key]),
        ),
        id,
        { kind: "keywords", answer },
      ),
    ),
  ];
}
