import { normalizeWhitespace } from "#engines/essay/terms";

const NAME_PARTS = [
  ["alias", /영문|영어|한자|한문|닉네임|별명|활동명|english|chinese|nick|preferred|maiden|display|call you/i],
  ["full", /full|first.*(?:last|sur)|(?:last|family).*(?:first|given)|name.+surname|성과 ?이름|성 ?포함/i],
  ["family", /last|family|surname|^lname|(?<![가-힣])성(?:씨|[을은])?(?![가-힣]| [명함])(?! ?제외)/i],
  ["given", /first[\W_]*(?:name|\))|given|forename|^fname/i],
  ["middle", /middle/i],
] as const;

export type NamePart = (typeof NAME_PARTS)[number][0];

export const findNamePart = (header: string): NamePart =>
  NAME_PARTS.find(([, pattern]) => pattern.test(header.slice(0, 200)))?.[0] ?? "full";

const EAST_ASIAN = /^[가-힣\p{Script=Han}]+$/u;

/** A Korean surname comes first, with no space. Any other comes last. */
export function joinName(surname: string, otherParts: string[]): string {
  const rest = normalizeWhitespace(otherParts.join(" "));
  if (!surname) return rest;
  if (EAST_ASIAN.test(surname + rest))
    return rest.startsWith(surname) && rest.length >= surname.length + 2 ? rest : surname + rest;
  return rest.endsWith(` ${surname}`) ? rest : normalizeWhitespace(`${rest} ${surname}`);
}
