import { useTranslations } from "next-intl";
import type { ReactNode } from "react";

export function Page({ children }: { children: ReactNode }): ReactNode {
  return <main className="mx-auto max-w-7xl space-y-5 px-4 py-8 sm:px-6">{children}</main>;
}

export function PageTitle({ hint, children }: { hint?: string; children: ReactNode }): ReactNode {
  return (
    <div>
      <h1 className="font-semibold text-2xl tracking-tight">{children}</h1>
      {hint && <p className="mt-2 text-soft">{hint}</p>}
    </div>
  );
}

export function Card({ title, hint, children }: { title: string; hint?: string; children: ReactNode }): ReactNode {
  return (
    <section className="space-y-4 rounded-xl border bg-paper p-6">
      <div>
        <h2 className="font-semibold text-base">{title}</h2>
        {hint && <p className="mt-1 text-sm text-soft leading-relaxed">{hint}</p>}
      </div>
      {children}
    </section>
  );
}

export function Skeleton(): ReactNode {
  return (
    <Page>
      <output aria-label={useTranslations("shell")("loading")} className="block space-y-5 motion-safe:animate-pulse">
        <span className="block h-8 w-64 rounded-lg bg-wash" />
        <span className="block h-28 rounded-xl bg-wash" />
        <span className="block h-72 rounded-xl bg-wash" />
      </output>
    </Page>
  );
}
