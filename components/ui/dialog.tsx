"use client";

import { X } from "lucide-react";
import { useTranslations } from "next-intl";
import { Dialog as Primitive } from "radix-ui";
import { type ReactNode, useState } from "react";
import { Button } from "./button.tsx";

interface Props {
  title: string;
  hint?: string;
  onClose(): void;
  children: ReactNode;
}

/**
 * A modal dialog that is open while mounted. On close, focus returns to the previously focused element. Once text is
 * typed, a click outside no longer closes it.
 */
export function Dialog({ title, hint, onClose, children }: Props): ReactNode {
  const t = useTranslations("shell");
  const [opener] = useState(() => document.activeElement as HTMLElement | null);
  const [hasTypedText, setHasTypedText] = useState(false);
  return (
    <Primitive.Root open onOpenChange={onClose}>
      <Primitive.Portal>
        <Primitive.Overlay className="fixed inset-0 z-20 grid place-items-center overflow-y-auto bg-[#0007] p-4">
          <Primitive.Content
            {...(hint ? {} : { "aria-describedby": undefined })}
            onInput={({ nativeEvent }) => nativeEvent instanceof InputEvent && setHasTypedText(true)}
            onPointerDownOutside={(event) => hasTypedText && event.preventDefault()}
            onEscapeKeyDown={(event) => event.isComposing && event.preventDefault()}
            onCloseAutoFocus={() => opener?.focus({ preventScroll: true })}
            className="relative w-full max-w-lg space-y-4 *:nth-last-2:mb-0 rounded-xl border bg-paper p-6 shadow-2xl"
          >
            <div className="pr-8">
              <Primitive.Title className="font-semibold text-lg">{title}</Primitive.Title>
              {hint && (
                <Primitive.Description className="mt-1 text-sm text-soft leading-relaxed">{hint}</Primitive.Description>
              )}
            </div>
            {children}
            <Button variant="ghost" aria-label={t("close")} onClick={onClose} className="absolute top-4 right-4">
              <X />
            </Button>
          </Primitive.Content>
        </Primitive.Overlay>
      </Primitive.Portal>
    </Primitive.Root>
  );
}
