import type { ReactNode } from "react";

interface Props {
  label: string;
  head: ReactNode;
  /** Limits the height, so that the body scrolls below a sticky header. */
  isScrollable?: boolean;
  children: ReactNode;
}

export function Table({ label, head, isScrollable, children }: Props): ReactNode {
  return (
    <section
      aria-label={label}
      // biome-ignore lint/a11y/noNoninteractiveTabindex: a scrolling region must be reachable by keyboard
      tabIndex={0}
      className={`relative overflow-auto rounded-xl border bg-paper ${isScrollable ? "max-h-[70vh] scroll-pt-10" : ""}`}
    >
      <table className="w-full text-left text-sm [&_:is(td,th)]:px-3 [&_:is(td,th)]:py-2.5 [&_:is(td,th):first-child]:pl-4">
        <thead className="sticky top-0 z-1 bg-paper shadow-[0_1px_var(--color-line)] text-soft text-xs [&_th]:font-medium">
          <tr>{head}</tr>
        </thead>
        <tbody className="divide-y [&_th]:font-medium">{children}</tbody>
      </table>
    </section>
  );
}
