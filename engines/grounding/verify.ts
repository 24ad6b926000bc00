import { z } from "zod";
import type { ItemResult } from "#engines/model/batch-completer";
import type { StageContext } from "#engines/result/context";
import { escapeUntrustedText } from "#prompts/application";
import { verifyPrompt } from "#prompts/verify";
import type { Violation } from "./violation.ts";

export interface Statement {
  sentences: { text: string; cites: number[] }[];
  answer?: number;
  part?: string;
}

const schema = z.object({
  verdict: z.enum(["pass", "unsupported-claim", "wrong-attribution", "evaluative-tone"]),
  reason: z.string(),
});

const writeStatement = (sentences: Statement["sentences"]): string =>
  sentences
    .map(({ text, cites }) => `${JSON.stringify(escapeUntrustedText(text))} cites [${cites.join("][")}]`)
    .join("; ");

/** Parses the statement from a line of a journalled task, which is the only record of a rejected draft. */
export const readStatement = (line: string): Statement["sentences"] =>
  Array.from(line.matchAll(/("[^"]*") cites \[([\d\][]*)\]/g), ([, text = "", cites = ""]) => ({
    text: JSON.parse(text),
    cites: cites.split("][").map(Number),
  }));

/** Verifies statements in a separate call, so that no call judges its own output. An empty list means a pass. */
export async function verifyStatements(
  { completeBatch: ask }: StageContext,
  statements: Statement[],
  attempt: number,
): Promise<ItemResult<Violation[]>[]> {
  const replies = await ask(
    { prompt: verifyPrompt.renderTask({}), temperature: 0, attempt },
    statements.map(({ sentences, answer, part }) => ({
      part,
      line: verifyPrompt.renderItem({ statement: writeStatement(sentences) }),
      schema,
      maxReplyTokens: 60,
      answer,
    })),
  );
  return replies.map((reply) => {
    if (reply.failureReason) return reply;
    const { verdict, reason } = reply.value;
    return {
      ...reply,
      value:
        verdict === "pass" ? [] : [{ kind: verdict, feedback: `${verdict}: ${reason.slice(0, 200).toWellFormed()}` }],
    };
  });
}
