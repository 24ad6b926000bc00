"use client";

import { ChevronDown } from "lucide-react";
import { Popover } from "radix-ui";
import { type ReactNode, useRef, useState } from "react";
import { Button, type ButtonProps } from "./button.tsx";

/** A popover menu of links and buttons. Clicking any item closes it. */
export function Menu({
  label,
  variant,
  children,
}: Pick<ButtonProps, "variant" | "children"> & { label: string }): ReactNode {
  const [isOpen, setOpen] = useState(false);
  const triggerRef = useRef<HTMLButtonElement>(null);
  function closeMenu(): void {
    // Focus synchronously, so that a dialog opened by the item restores focus to a mounted element.
    triggerRef.current?.focus();
    setOpen(false);
  }
  return (
    <Popover.Root open={isOpen} onOpenChange={setOpen}>
      <Popover.Trigger asChild>
        <Button ref={triggerRef} variant={variant}>
          {label} <ChevronDown />
        </Button>
      </Popover.Trigger>
      <Popover.Content
        aria-label={label}
        align="end"
        sideOffset={6}
        collisionPadding={12}
        onClick={closeMenu}
        // Radix skips links when it selects the element to autofocus.
        onOpenAutoFocus={(event) => {
          event.preventDefault();
          (event.target as HTMLElement).querySelector<HTMLElement>("a, button")?.focus({ preventScroll: true });
        }}
        className="z-10 grid min-w-48 max-w-72 rounded-xl border bg-paper p-1.5 text-sm shadow-xl [&>hr]:my-1.5 [&>:is(a,button)]:-outline-offset-2 [&>:is(a,button)]:rounded-lg [&>:is(a,button)]:px-2.5 [&>:is(a,button)]:py-2 [&>:is(a,button)]:text-left [&>:is(a,button):hover]:bg-wash"
      >
        {children}
      </Popover.Content>
    </Popover.Root>
  );
}
