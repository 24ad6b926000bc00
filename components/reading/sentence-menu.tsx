import { Link2, Quote } from "lucide-react";
import { useLocale, useTranslations } from "next-intl";
import { Popover } from "radix-ui";
import type { ReactNode } from "react";
import { Button } from "#components/ui/button";
import { listEvidence } from "./finding-links.tsx";
import { getRowAnchor } from "./scorecard/scorecard-row.tsx";
import { getSentenceAnchor, scrollToElement, useWorkspace } from "./workspace-context.tsx";

/** A popover that lists the findings citing sentence `index`, and the actions on that sentence. */
export function SentenceMenu({
  index,
  element,
  onClose,
}: {
  index: number;
  element: HTMLElement;
  onClose(): void;
}): ReactNode {
  const t = useTranslations();
  const locale = useLocale();
  const { reading, links, revealFinding, addAnnotation, scorecard, setTab, highlightSentences } = useWorkspace();
  const { revision } = reading.application;
  const citingLinks = links.filter((link) => link.sentences.includes(index));
  const unmarkedLinks = links.filter(
    (link) => !citingLinks.includes(link) && scorecard.rows.includes(link.underline?.competency ?? ""),
  );
  const title = t(citingLinks.length ? "reading.citedBy" : "reading.sentence", { number: index });
  const withClose = (callback: () => void) => (): void => {
    callback();
    onClose();
    element.focus({ preventScroll: true });
  };

  function citeSentence(): void {
    const { activeRow, getEntry, updateEntry } = scorecard;
    const otherCitations = getEntry(activeRow).cites.filter(
      (other) => other.revision !== revision || other.sentence !== index,
    );
    updateEntry(activeRow, { cites: [...otherCitations, { revision, sentence: index }] });
    setTab("scorecard");
    scrollToElement(getRowAnchor(activeRow), { block: "nearest" });
  }

  function copyLink(): void {
    const anchor = `#${getSentenceAnchor(index)}`;
    // Omit the list's filter: its search text could reveal the applicant's name to the link's recipient.
    const link = new URL(`?round=${reading.round.key}${anchor}`, location.href).href;
    highlightSentences({ id: `sentence:${index}`, sentences: [index] });
    // The Clipboard API is unavailable over plain HTTP, so the link is put in the address bar.
    history.replaceState(null, "", isSecureContext ? anchor : link);
    navigator.clipboard?.writeText(link);
  }

  return (
    <Popover.Root key={index} open onOpenChange={onClose}>
      <Popover.Anchor virtualRef={{ current: element }} />
      <Popover.Content
        aria-label={title}
        sideOffset={8}
        collisionPadding={12}
        hideWhenDetached
        onEscapeKeyDown={() => element.focus({ preventScroll: true })}
        className="z-10 max-h-(--radix-popover-content-available-height) w-[min(27rem,92vw)] overflow-y-auto rounded-xl border bg-paper p-1.5 shadow-xl"
      >
        <p className="px-2.5 pt-1.5 pb-1 text-soft text-xs">{title}</p>
        {citingLinks.map((link) => {
          const target = link.underline?.competency;
          const markAuthor =
            target && listEvidence(reading, target).find(({ sentence }) => sentence === index)?.annotation?.author;
          return (
            <div key={link.id} className="flex">
              <button
                type="button"
                className="-outline-offset-2 flex min-w-0 flex-1 gap-2 rounded-lg px-2.5 py-2 text-left text-sm hover:bg-wash"
                onClick={withClose(() => revealFinding(link))}
              >
                <span className="shrink-0 font-semibold" style={{ color: link.underline?.color }}>
                  {link.label}
                </span>
                <span className="truncate text-soft">
                  {markAuthor ? t("remark.mark", { author: markAuthor }) : link.text}
                </span>
              </button>
              {target && (
                <Button
                  variant="ghost"
                  aria-label={`${t("remark.dismiss")}: ${link.label}`}
                  onClick={withClose(() => addAnnotation({ kind: "dismissal", target, sentence: index }))}
                >
                  {t("remark.dismiss")}
                </Button>
              )}
            </div>
          );
        })}
        <fieldset aria-label={t("remark.markAs")} className="mt-1 flex flex-wrap gap-1 border-t px-2.5 py-2">
          <p className="mb-0.5 w-full text-soft text-xs">{t("remark.markAs")}</p>
          {unmarkedLinks.map(({ id, label, underline }) => (
            <button
              key={id}
              type="button"
              onClick={withClose(() =>
                addAnnotation({ kind: "mark", target: underline?.competency ?? "", sentence: index }),
              )}
              className="h-7 rounded-md border px-2 font-medium text-xs hover:bg-wash"
              style={{ color: underline?.color }}
            >
              {label}
            </button>
          ))}
        </fieldset>
        <div className="flex flex-wrap justify-between border-t pt-1">
          {!scorecard.isLocked && (
            <Button variant="ghost" onClick={withClose(citeSentence)}>
              <Quote />{" "}
              {t("card.cite", {
                name:
                  reading.competencies.find(({ id }) => id === scorecard.activeRow)?.name[locale] ?? t("card.overall"),
              })}
            </Button>
          )}
          <Button variant="ghost" onClick={withClose(copyLink)}>
            <Link2 /> {t("reading.copyLink")}
          </Button>
        </div>
      </Popover.Content>
    </Popover.Root>
  );
}
