import type { CSSProperties, ReactNode } from "react";
import type { FindingLink } from "./finding-links.tsx";
import { getSentenceAnchor, useWorkspace } from "./workspace-context.tsx";

const UNDERLINE_THICKNESS_PX = 2;
const MAX_UNDERLINES = 3;

/** Returns a style with one stacked underline per competency, so that overlapping evidence stays legible. */
function buildUnderlineStyle(links: FindingLink[], index: number): CSSProperties {
  const strokes = links.flatMap((link) => link.underline ?? []).slice(0, MAX_UNDERLINES);
  const layers = strokes.map(({ color, dashed }, layer) => {
    const strokeColor = `color-mix(in oklab, ${color} 70%, transparent)`;
    const gradient = dashed.includes(index)
      ? `repeating-linear-gradient(90deg, ${strokeColor} 0 5px, transparent 5px 8px)`
      : `linear-gradient(${strokeColor}, ${strokeColor})`;
    return {
      gradient,
      position: `left 0 bottom ${(strokes.length - 1 - layer) * (UNDERLINE_THICKNESS_PX + 1)}px`,
    };
  });
  return {
    backgroundImage: layers.map(({ gradient }) => gradient).join(),
    backgroundPosition: layers.map(({ position }) => position).join(),
    paddingBottom: Math.max(1, strokes.length) * (UNDERLINE_THICKNESS_PX + 1),
  };
}

interface Props {
  index: number;
  text: string;
  isHeading: boolean;
  onOpen(element: HTMLElement): void;
}

export function EssaySentence({ index, text, isHeading, onOpen }: Props): ReactNode {
  const { highlights, focus } = useWorkspace();
  const citingLinks = highlights.filter((link) => link.sentences.includes(index));
  const isHighlighted = focus?.sentences.includes(index);

  return (
    <>
      {/* biome-ignore lint/a11y/useSemanticElements: a button cannot wrap across lines, nor its text be selected */}
      <span
        id={getSentenceAnchor(index)}
        role="button"
        tabIndex={citingLinks.length ? 0 : -1}
        aria-haspopup="dialog"
        aria-current={isHighlighted || undefined}
        // A line break inside a sentence comes from hard wrapping, so whitespace is collapsed.
        className={`whitespace-normal rounded-xs box-decoration-clone ${isHeading ? "font-semibold" : ""} cursor-pointer bg-size-[100%_2px] bg-no-repeat pt-0.75 transition-colors hover:bg-wash`}
        style={{
          ...buildUnderlineStyle(citingLinks, index),
          backgroundColor: isHighlighted
            ? `color-mix(in oklab, ${focus?.color ?? "var(--color-accent)"} 17%, transparent)`
            : undefined,
        }}
        onClick={(event) => getSelection()?.isCollapsed !== false && onOpen(event.currentTarget)}
        onKeyDown={(event) => {
          if (event.code !== "Enter" || event.ctrlKey || event.metaKey) return;
          event.preventDefault();
          onOpen(event.currentTarget);
        }}
      >
        {text}
      </span>
      {citingLinks.map(
        ({ id, label, underline }) =>
          underline && (
            <span
              key={id}
              className="select-none whitespace-normal align-[0.1em] font-semibold text-[11px] leading-none"
              style={{ color: underline.color }}
            >
              {`\u00a0${label.replaceAll(" ", "\u00a0")}\u00a0`}
            </span>
          ),
      )}
    </>
  );
}
