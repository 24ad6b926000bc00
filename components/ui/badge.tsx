import type { ComponentProps, ReactNode } from "react";

export const TONES = {
  neutral: "bg-wash text-soft",
  accent: "bg-accent-wash text-accent",
  warn: "bg-warn-wash text-warn",
  danger: "bg-danger-wash text-danger",
};
export type Tone = keyof typeof TONES;

export function Badge({ tone = "neutral", ...props }: ComponentProps<"span"> & { tone?: Tone }): ReactNode {
  return (
    <span
      className={`inline-flex items-center gap-1 whitespace-nowrap rounded-md px-1.5 py-0.5 align-middle font-medium text-xs tracking-normal [&_svg]:size-3 ${TONES[tone]}`}
      {...props}
    />
  );
}
