import type { ReactNode } from "react";

export function Section({ title, children }: { title: string; children: ReactNode }): ReactNode {
  return (
    <section aria-label={title} className="mt-9 space-y-3">
      <h3 className="break-after-avoid border-ink border-b pb-1.5 font-semibold text-base">{title}</h3>
      {children}
    </section>
  );
}

export const Subheading = ({ children }: { children: ReactNode }): ReactNode => (
  <h4 className="break-after-avoid pt-2 font-semibold">{children}</h4>
);

/** One row of a `dl`, with its label in a narrow column. */
export function LabelledRow({ label, children }: { label: ReactNode; children: ReactNode }): ReactNode {
  return (
    <div className="grid gap-x-4 border-t py-1.5 sm:grid-cols-[11.5rem_1fr] print:grid-cols-[11.5rem_1fr]">
      <dt className="text-[13px] text-soft tabular-nums leading-[1.75]">{label}</dt>
      <dd className="min-w-0 space-y-1.5">{children}</dd>
    </div>
  );
}

/** Text that a person typed. Renders nothing if it is empty. */
export const TypedText = ({ children }: { children: string | null }): ReactNode =>
  children && <p className="whitespace-pre-line border-edge border-l-2 pl-2.5">{children}</p>;

export function CitationNumbers({ numbers }: { numbers: number[] }): ReactNode {
  return numbers.length > 0 && <span className="text-soft text-xs tabular-nums">[{numbers.join(", ")}]</span>;
}
