import { LoaderCircle } from "lucide-react";
import type { ComponentProps, ReactNode } from "react";
import { twMerge } from "tailwind-merge";

const VARIANTS = {
  primary: "bg-accent text-paper hover:opacity-90",
  outline: "border bg-paper hover:bg-wash",
  ghost: "px-2.5 text-soft hover:bg-wash hover:text-ink",
};

export interface ButtonProps extends ComponentProps<"button"> {
  variant?: keyof typeof VARIANTS;
  busy?: boolean;
}

export function getButtonStyle(variant: ButtonProps["variant"] = "outline", className?: string): string {
  return twMerge(
    "inline-flex h-9 shrink-0 items-center justify-center gap-1.5 whitespace-nowrap rounded-lg px-3.5 font-medium text-sm transition-colors disabled:opacity-50 [&_svg]:size-4",
    VARIANTS[variant],
    className,
  );
}

export function Button({ variant, busy, className, children, disabled, ...props }: ButtonProps): ReactNode {
  return (
    <button type="button" disabled={busy || disabled} className={getButtonStyle(variant, className)} {...props}>
      {busy && <LoaderCircle className="animate-spin" />}
      {children}
    </button>
  );
}
