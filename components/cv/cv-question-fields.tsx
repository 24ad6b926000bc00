import { useTranslations } from "next-intl";
import { type KeyboardEvent, type ReactNode, useState } from "react";
import { Button } from "#components/ui/button";
import { Checkbox, Field } from "#components/ui/field";
import type { Confirmation, CvQuestion } from "#lib/features/imports/cv/request";

/** Reads one `CvQuestionFields` group from `form`. `name` is "" if its field is disabled or absent. */
export const readConfirmation = (form: FormData, { key, actions }: CvQuestion): Confirmation => ({
  key,
  action: actions.find((action) => action === form.get(`action:${key}`)) ?? "skip",
  name: form.get(`name:${key}`)?.toString() ?? "",
});

/** Moves focus to the next name field on Enter, which would otherwise submit the form with unreviewed names. */
function focusNextName(event: KeyboardEvent<HTMLInputElement>): void {
  if (event.key !== "Enter" || event.nativeEvent.isComposing) return;
  event.preventDefault();
  const fields = [
    ...(event.currentTarget.form?.querySelectorAll<HTMLElement>(":is([name^='name:'], [type=submit]):enabled") ?? []),
  ];
  const next = fields[fields.indexOf(event.currentTarget) + 1];
  next?.closest("fieldset")?.scrollIntoView({ block: "nearest" });
  next?.focus();
}

export function CvQuestionFields({ question, position }: { question: CvQuestion; position: string }): ReactNode {
  const t = useTranslations("cvs.confirmation");
  const { key, file, reason, applicant, actions, candidates, excerpt } = question;
  const [action, setAction] = useState(actions[0]);
  const [name, setName] = useState(candidates[0] ?? "");
  const [hasNoName, setHasNoName] = useState(false);
  const values = { id: applicant?.id ?? "", name: applicant?.name || "–" };

  return (
    <fieldset className="min-w-0 space-y-2 rounded-lg border p-3 text-sm">
      <legend className="float-left flex w-full justify-between gap-3">
        <span className="break-all font-medium">{file}</span>
        <span className="shrink-0 text-soft tabular-nums">{position}</span>
      </legend>
      <p className={`clear-left ${reason === "uncertainName" ? "text-soft" : "text-warn"}`}>
        {t(`reason.${reason}`, values)}
      </p>
      <div
        // biome-ignore lint/a11y/noNoninteractiveTabindex: a scrolling region must be reachable by keyboard
        tabIndex={0}
        className="max-h-32 overflow-y-auto whitespace-pre-wrap break-words rounded-lg bg-ground px-3 py-2 text-[13px]"
      >
        {excerpt}
      </div>
      <div className="flex flex-wrap gap-x-4">
        {actions.map((option) => (
          <Checkbox
            key={option}
            type="radio"
            name={`action:${key}`}
            value={option}
            checked={action === option}
            onChange={() => setAction(option)}
          >
            {t(`action.${option === "attach" && applicant?.hasCv ? "replace" : option}`, values)}
          </Checkbox>
        ))}
      </div>
      {action !== "skip" && (
        <>
          <Field
            name={`name:${key}`}
            label={t("name")}
            value={hasNoName ? "" : name}
            disabled={hasNoName}
            required
            pattern=".*\S.*"
            maxLength={200}
            autoComplete="off"
            onChange={(event) => setName(event.target.value)}
            onKeyDown={focusNextName}
          />
          <div className="flex flex-wrap items-center gap-1.5">
            {candidates.map((candidate) => (
              <Button
                key={candidate}
                className="h-7 px-2 text-xs aria-pressed:border-accent aria-pressed:text-accent"
                aria-pressed={!hasNoName && candidate === name}
                onClick={() => {
                  setName(candidate);
                  setHasNoName(false);
                }}
              >
                {candidate}
              </Button>
            ))}
            <span className="ml-auto">
              <Checkbox checked={hasNoName} onChange={(event) => setHasNoName(event.target.checked)}>
                {t("noName")}
              </Checkbox>
            </span>
          </div>
        </>
      )}
    </fieldset>
  );
}
