import type { ReactNode } from "react";

export function EmptyState({
  title,
  hint,
  children,
}: {
  title: string;
  hint: string;
  children?: ReactNode;
}): ReactNode {
  return (
    <div className="mx-auto flex max-w-sm flex-col items-center gap-2 px-4 py-14 text-center">
      <h2 className="font-semibold text-lg">{title}</h2>
      <p className="mb-3 text-sm text-soft leading-relaxed">{hint}</p>
      {children}
    </div>
  );
}
