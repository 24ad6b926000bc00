import { ArrowDown, ArrowUp } from "lucide-react";
import { useTranslations } from "next-intl";
import { type ReactNode, type RefObject, useEffect, useState } from "react";
import { getSentenceAnchor, useWorkspace } from "./workspace-context.tsx";

/** Shows the counts of highlighted sentences above and below the viewport. A click scrolls to the nearest. */
export function OffscreenMarkers({
  scrollContainerRef,
}: {
  scrollContainerRef: RefObject<HTMLElement | null>;
}): ReactNode {
  const t = useTranslations("reading");
  const { highlights, highlightSentences } = useWorkspace();
  const [offscreen, setOffscreen] = useState({ above: [] as number[], below: [] as number[] });
  const highlighted = [...new Set(highlights.flatMap(({ sentences }) => sentences))].sort((a, b) => a - b).join();

  useEffect(() => {
    const pane = scrollContainerRef.current as HTMLElement;
    const sentences = highlighted.split(",").filter(Boolean).map(Number);
    const updateOffscreen = (): void => {
      const { top, bottom } = pane.getBoundingClientRect();
      const getSentenceRect = (sentence: number): DOMRect | undefined =>
        document.getElementById(getSentenceAnchor(sentence))?.getBoundingClientRect();
      setOffscreen({
        above: sentences.filter((sentence) => (getSentenceRect(sentence)?.bottom ?? top) < top).reverse(),
        below: sentences.filter((sentence) => (getSentenceRect(sentence)?.top ?? bottom) > bottom),
      });
    };
    const resizeObserver = new ResizeObserver(updateOffscreen);
    resizeObserver.observe(pane);
    pane.addEventListener("scroll", updateOffscreen, { passive: true });
    return () => {
      resizeObserver.disconnect();
      pane.removeEventListener("scroll", updateOffscreen);
    };
  }, [scrollContainerRef, highlighted]);

  return (["above", "below"] as const).map((side) => {
    const [nearest] = offscreen[side];
    const offscreenLinks = highlights.filter(({ sentences }) =>
      sentences.some((sentence) => offscreen[side].includes(sentence)),
    );
    return (
      nearest && (
        <button
          key={side}
          type="button"
          aria-label={t(side, { count: offscreen[side].length })}
          title={t(side, { count: offscreen[side].length })}
          onClick={() => highlightSentences({ id: `sentence:${nearest}`, sentences: [nearest] })}
          className={`absolute right-1.5 flex w-7 flex-col items-center gap-0.75 rounded-full border bg-paper py-1.5 text-soft text-xs tabular-nums shadow-sm hover:text-ink lg:right-4 ${side === "above" ? "top-3" : "bottom-3 flex-col-reverse"}`}
        >
          {side === "above" ? <ArrowUp className="size-3.5" /> : <ArrowDown className="size-3.5" />}
          {offscreen[side].length}
          {offscreenLinks.map(({ id, underline }) => (
            <span key={id} className="h-0.75 w-3 rounded-full max-md:hidden" style={{ background: underline?.color }} />
          ))}
        </button>
      )
    );
  });
}
