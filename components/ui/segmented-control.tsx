import { type ReactNode, useId } from "react";

interface Props<T> {
  label: string;
  options: { value: T; label: string; title?: string }[];
  value: T | null | undefined;
  disabled?: boolean;
  /** The layout of the options. */
  className?: string;
  onChange(value: T): void;
}

/** A horizontal radio group. No option is checked while `value` is null or undefined. */
export function SegmentedControl<T extends string | number>({
  label,
  options,
  value,
  disabled,
  className = "flex",
  onChange,
}: Props<T>): ReactNode {
  const name = useId();
  return (
    <div role="radiogroup" aria-label={label} className={`${className} gap-1`}>
      {options.map((option) => (
        <label
          key={option.value}
          title={option.title}
          className="relative grid h-8 min-w-8 flex-auto place-items-center whitespace-nowrap rounded-lg border bg-paper px-2 font-medium text-sm text-soft has-checked:border-accent has-checked:bg-accent has-checked:text-paper has-enabled:hover:border-accent has-focus-visible:outline-2 has-focus-visible:outline-accent has-focus-visible:outline-offset-2"
        >
          <input
            type="radio"
            name={name}
            checked={option.value === value}
            disabled={disabled}
            onChange={() => onChange(option.value)}
            className="absolute inset-0 size-full opacity-0 enabled:cursor-pointer"
          />
          {option.label}
        </label>
      ))}
    </div>
  );
}
