import { type ComponentProps, type ReactNode, useId } from "react";

const CONTROL_STYLE = "rounded-lg border border-edge/60 bg-paper px-3 text-sm placeholder:text-soft";
export const INPUT_STYLE = `h-9 ${CONTROL_STYLE}`;
export const TEXTAREA_STYLE = `field-sizing-content block min-h-16 w-full py-2 leading-relaxed ${CONTROL_STYLE}`;

interface Labels {
  label: string;
  hint?: string;
}

function LabelledControl({
  label,
  hint,
  children,
}: Labels & { children(ids: { id: string; "aria-describedby"?: string }): ReactNode }): ReactNode {
  const id = useId();
  return (
    <div className="min-w-0 space-y-1.5">
      <label htmlFor={id} className="block font-medium text-sm">
        {label}
      </label>
      {children({ id, "aria-describedby": hint && `${id}-hint` })}
      {hint && (
        <p id={`${id}-hint`} className="text-soft text-xs">
          {hint}
        </p>
      )}
    </div>
  );
}

export function Field({ label, hint, ...props }: ComponentProps<"input"> & Labels): ReactNode {
  return (
    <LabelledControl label={label} hint={hint}>
      {(ids) => <input {...ids} className={`${INPUT_STYLE} w-full read-only:bg-ground`} {...props} />}
    </LabelledControl>
  );
}

export function TextField({ label, hint, ...props }: ComponentProps<"textarea"> & Labels): ReactNode {
  return (
    <LabelledControl label={label} hint={hint}>
      {(ids) => <textarea {...ids} className={TEXTAREA_STYLE} {...props} />}
    </LabelledControl>
  );
}

export function SelectField({ label, hint, ...props }: ComponentProps<"select"> & Labels): ReactNode {
  return (
    <LabelledControl label={label} hint={hint}>
      {(ids) => <select {...ids} className={`${INPUT_STYLE} w-full`} {...props} />}
    </LabelledControl>
  );
}

export function Checkbox({ children, ...props }: ComponentProps<"input">): ReactNode {
  return (
    <label className="flex min-h-6 cursor-pointer items-start gap-2.5 py-1 text-sm">
      <input type="checkbox" className="mt-0.5 size-4 shrink-0" {...props} />
      <span className="min-w-0">{children}</span>
    </label>
  );
}

export const toggleItem = <T,>(list: T[], item: T): T[] =>
  list.includes(item) ? list.filter((other) => other !== item) : [...list, item];
