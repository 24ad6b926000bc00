import type { Essay } from "#engines/essay/essay";
import { BULLET } from "#engines/essay/split-lines";
import type { Criterion } from "./rubric.ts";

const REQUIRED =
  /자격|필수|요건|찾습니다|찾아요|requirements?|qualifications?|must|you(?:'ll| will)? (?:have|bring|need)|looking for|about you/i;
const PREFERRED = /우대|좋아요|좋습니다|preferred|nice to have|a plus|bonus|desirable|ideally/i;

/** The fallback: returns the lines under requirement headings or, if there are none, all bullet lines. */
export function extractCriteria({ answers, sentences }: Essay): Omit<Criterion, "id">[] {
  let heading = "";
  const lines = sentences.flatMap(({ index, text, kind, start }) => {
    const isSectionHeading =
      kind === "heading" &&
      (/:$|^[[<【#■]/.test(text) ||
        (text.length < 25 && (REQUIRED.test(text) || PREFERRED.test(text))) ||
        answers[0]?.text.slice(0, start).endsWith("\n\n"));
    if (isSectionHeading) heading = text;
    const criterion = {
      text: text.replace(BULLET, "").trim(),
      required: !PREFERRED.test(`${heading} ${text}`),
      cites: [index],
    };
    return isSectionHeading
      ? []
      : [
          {
            criterion,
            isBullet: BULLET.test(text),
            isInRequirements: REQUIRED.test(heading) || PREFERRED.test(heading),
          },
        ];
  });
  const requirementLines = lines.filter((line) => line.isInRequirements);
  return (requirementLines.length ? requirementLines : lines.filter(({ isBullet }) => isBullet)).map(
    ({ criterion }) => criterion,
  );
}
