import { useTranslations } from "next-intl";
import type { ReactNode } from "react";
import { createLinkFocus, useWorkspace } from "./workspace-context.tsx";

/** Toggle buttons for the competencies. Selecting one highlights its sentences and hides the other underlines. */
export function CompetencyLegend(): ReactNode {
  const t = useTranslations("reading");
  const { links, soloLinkId, setSoloLinkId, highlightSentences } = useWorkspace();
  const visibleLinks = links.filter((link) => link.underline && (link.sentences.length || link.id === soloLinkId));
  if (!visibleLinks.length) return null;
  return (
    <div className="flex shrink-0 gap-1 overflow-x-auto border-b px-3 py-1.5 sm:px-4">
      {[undefined, ...visibleLinks].map((link) => (
        <button
          key={link?.id ?? "all"}
          type="button"
          aria-pressed={soloLinkId === link?.id}
          onClick={() => {
            const selectedLink = soloLinkId === link?.id ? undefined : link;
            setSoloLinkId(selectedLink?.id);
            highlightSentences(selectedLink && createLinkFocus(selectedLink));
          }}
          className="-outline-offset-2 flex h-8 shrink-0 items-center gap-1.5 rounded-lg px-2 text-[13px] hover:bg-wash aria-pressed:bg-wash aria-pressed:font-semibold"
        >
          {link && <span className="h-0.75 w-3 rounded-full" style={{ background: link.underline?.color }} />}
          {link?.label ?? t("allCompetencies")}
        </button>
      ))}
    </div>
  );
}
