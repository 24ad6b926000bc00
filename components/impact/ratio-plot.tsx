import type { ReactNode } from "react";
import { type Comparison, FOUR_FIFTHS } from "#lib/features/impact/statistics";

const MAX_RATIO = 1.25;
const VERDICT_COLORS = { reference: "text-soft", within: "text-soft", uncertain: "text-warn", under: "text-danger" };

const toCssOffset = (ratio: number): string => `${(100 * Math.min(ratio, MAX_RATIO)) / MAX_RATIO}%`;

export function RatioScale(): ReactNode {
  return (
    <div aria-hidden className="relative h-4">
      {[0, 0.4, FOUR_FIFTHS, 1].map((tick) => (
        <span key={tick} className="absolute -translate-x-1/2" style={{ left: toCssOffset(tick) }}>
          {tick}
        </span>
      ))}
    </div>
  );
}

/** Plots `ratio` and its confidence interval against the 0.8 threshold. It is `aria-hidden`: the row has the values. */
export function RatioPlot({ ratio, verdict }: Pick<Comparison, "ratio" | "verdict">): ReactNode {
  return (
    <div aria-hidden className={`relative flex h-5 items-center ${VERDICT_COLORS[verdict]}`}>
      <div className="h-px w-full bg-line" />
      <div
        className="absolute -inset-y-2.5 border-edge border-l border-dashed"
        style={{ left: toCssOffset(FOUR_FIFTHS) }}
      />
      {ratio && (
        <div
          className="absolute h-1 rounded-full bg-current opacity-45"
          style={{ left: toCssOffset(ratio.low), right: `calc(100% - ${toCssOffset(ratio.high)})` }}
        />
      )}
      <div
        className="absolute size-2.5 -translate-x-1/2 rounded-full bg-current"
        style={{ left: toCssOffset(ratio?.value ?? 1) }}
      />
    </div>
  );
}
