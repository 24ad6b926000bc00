import type { Revision } from "#engines/essay/revision";
import type { Flag } from "./flag.ts";

/** Returns flags for content of a CV's file that is excluded from its stored text. */
export const flagOmissions = ({ answers }: Revision): Flag[] =>
  answers.flatMap(({ omissions }, answer) => {
    const flags: Flag[] = [];
    if (omissions?.hiddenText) flags.push({ kind: "hidden-text", answer, sentences: [] });
    if (omissions?.unreadPages.length)
      flags.push({ kind: "unread-pages", answer, sentences: [], detail: omissions.unreadPages.join(", ") });
    return flags;
  });
