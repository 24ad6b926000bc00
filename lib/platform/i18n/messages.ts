import type { Language } from "#engines/essay/language";
import access from "./messages/access.json" with { type: "json" };
import accountability from "./messages/accountability.json" with { type: "json" };
import appeals from "./messages/appeals.json" with { type: "json" };
import audit from "./messages/audit.json" with { type: "json" };
import core from "./messages/core.json" with { type: "json" };
import cvs from "./messages/cvs.json" with { type: "json" };
import documents from "./messages/documents.json" with { type: "json" };
import impact from "./messages/impact.json" with { type: "json" };
import imports from "./messages/imports.json" with { type: "json" };
import intake from "./messages/intake.json" with { type: "json" };
import integration from "./messages/integration.json" with { type: "json" };
import lists from "./messages/lists.json" with { type: "json" };
import masking from "./messages/masking.json" with { type: "json" };
import operations from "./messages/operations.json" with { type: "json" };
import quality from "./messages/quality.json" with { type: "json" };
import roundSetup from "./messages/round-setup.json" with { type: "json" };
import runs from "./messages/runs.json" with { type: "json" };
import screening from "./messages/screening.json" with { type: "json" };
import webhooks from "./messages/webhooks.json" with { type: "json" };

/** One catalogue per area, in both languages. Namespaces are disjoint, except `errors`, which is merged. */
const AREAS = [
  core,
  operations,
  accountability,
  audit,
  appeals,
  impact,
  lists,
  integration,
  webhooks,
  cvs,
  screening,
  quality,
  roundSetup,
  runs,
  access,
  documents,
  imports,
  intake,
  masking,
];

export type Messages = typeof core.en &
  typeof operations.en &
  typeof accountability.en &
  typeof audit.en &
  typeof appeals.en &
  typeof impact.en &
  typeof lists.en &
  typeof integration.en &
  typeof webhooks.en &
  typeof cvs.en &
  typeof screening.en &
  typeof quality.en &
  typeof roundSetup.en &
  typeof runs.en &
  typeof access.en &
  typeof documents.en &
  typeof imports.en &
  typeof intake.en &
  typeof masking.en;

function mergeMessages(language: Language): Messages {
  const parts = AREAS.map((area) => area[language]);
  return Object.assign({}, ...parts, { errors: Object.assign({}, ...parts.map(({ errors }) => errors)) });
}

export const messages: Record<Language, Messages> = { en: mergeMessages("en"), ko: mergeMessages("ko") };
