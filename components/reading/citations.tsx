import { useTranslations } from "next-intl";
import type { ReactNode } from "react";
import { type Focus, useWorkspace } from "./workspace-context.tsx";

/** Wraps a finding's text in a button that highlights `focus.sentences`. */
export function HighlightButton({
  focus,
  className = "",
  children,
}: {
  focus: Focus;
  className?: string;
  children: ReactNode;
}): ReactNode {
  const workspace = useWorkspace();
  if (!focus.sentences.length) return <span className={`block ${className}`}>{children}</span>;
  return (
    <button
      type="button"
      aria-pressed={workspace.focus?.id === focus.id}
      onClick={() => workspace.highlightSentences(focus)}
      className={`-mx-1.5 block select-text rounded-md px-1.5 text-left hover:bg-ground aria-pressed:bg-wash ${className}`}
    >
      {children}
    </button>
  );
}

export function Citations({ sentences, color }: { sentences: number[]; color?: string }): ReactNode {
  const t = useTranslations("reading");
  const { highlightSentences } = useWorkspace();
  return (
    <span className="inline-flex shrink-0 flex-wrap justify-end gap-1">
      {sentences.map((number) => (
        <button
          key={number}
          type="button"
          aria-label={t("goToSentence", { number })}
          title={t("goToSentence", { number })}
          onClick={() => highlightSentences({ id: `sentence:${number}`, sentences: [number], color })}
          className="h-6 min-w-6 rounded-md border px-1 text-soft text-xs tabular-nums hover:border-accent hover:text-accent"
        >
          {number}
        </button>
      ))}
    </span>
  );
}

/** A quote from the stored text. Model-generated text must never use this style. */
export function VerbatimQuote({ color, children }: { color?: string; children: string }): ReactNode {
  return (
    <q className="block border-edge border-l-2 pl-3 [quotes:none]" style={{ borderColor: color }}>
      {children}
    </q>
  );
}
