import type { DetectionKind } from "./detection.ts";
import { KOREAN_BUSINESS_NAME } from "./detectors/family-businesses.ts";

const GENERIC_WORD =
  /^(?:University|College|School|Institute|Academy|National|State|Business|Technology|Community|Street|Avenue|Road|Lane|Drive|Court|Place|Flat|Suite|Unit|Floor|Apartment|North|South|East|West|High)$/;

const listProperNouns = (value: string): string[] =>
  (value.match(/\b[A-Z][a-z]{3,}/g) ?? []).filter((word) => !GENERIC_WORD.test(word));

/** The parts by which a colleague may quote a masked `value`, as 파트장 is from "구매 부서 파트장". */
export function listQuotableParts(value: string, kind: DetectionKind): string[] {
  switch (kind) {
    case "family":
    case "region":
      return [
        ...(value.match(/[가-힣]{3,}|[가-힣]{2,}$/g) ?? []),
        ...listProperNouns(value),
        ...(KOREAN_BUSINESS_NAME.exec(value)?.slice(1) ?? []),
      ];
    case "address":
      return [...(value.match(/[가-힣]{2,}[구읍면동로길](?![가-힣])/g) ?? []), ...listProperNouns(value)];
    case "school": {
      const [, stem] = /^([가-힣]{2,}?)(?:대학교|대|고등학교|고)$/.exec(value) ?? [];
      return stem ? [`${stem} 출신`, `${stem} 졸업`, `${stem} 동문`] : listProperNouns(value).slice(0, 1);
    }
    default:
      return [];
  }
}
