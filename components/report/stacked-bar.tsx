import type { ReactNode } from "react";

/** A decorative bar: the table row has the values. `scale` is the total that fills the width. */
export function StackedBar({ parts, scale }: { parts: [value: number, color: string][]; scale: number }): ReactNode {
  return (
    <div aria-hidden className="flex h-2.5 min-w-24 gap-px">
      {parts.map(
        ([value, color]) =>
          value > 0 && (
            <span
              key={color}
              className={`min-w-0.5 rounded-xs ${color}`}
              style={{ width: `${(100 * value) / scale}%` }}
            />
          ),
      )}
    </div>
  );
}

export function LegendItem({ color, children }: { color: string; children: ReactNode }): ReactNode {
  return (
    <span className="flex items-center gap-1.5 whitespace-nowrap">
      <span className={`size-2 rounded-xs ${color}`} />
      {children}
    </span>
  );
}
