"use client";

import { Check } from "lucide-react";
import { useTranslations } from "next-intl";
import { type ComponentProps, type ReactNode, useState } from "react";
import { type ServerAction, useActionMutation } from "#components/hooks/use-action-mutation";
import { INPUT_STYLE } from "#components/ui/field";

/** An input that calls `action` on every valid change. An empty value is passed to `input` as null. */
export function AutosaveInput<Input>({
  action,
  buildInput,
  className,
  ...props
}: ComponentProps<"input"> & { action: ServerAction<Input>; buildInput(value: string | null): Input }): ReactNode {
  const t = useTranslations("card");
  const { mutate, isPending, error } = useActionMutation(action);
  const [isSaved, setSaved] = useState(false);
  return (
    <span className="inline-flex items-center gap-1.5">
      <input
        {...props}
        className={`${INPUT_STYLE} ${className}`}
        onChange={({ target }) =>
          target.reportValidity() && mutate(buildInput(target.value || null), () => setSaved(true))
        }
      />
      <output className="min-w-4 text-danger text-xs">
        {error ?? (isSaved && !isPending && <Check aria-label={t("saved")} className="size-4 text-accent" />)}
      </output>
    </span>
  );
}
