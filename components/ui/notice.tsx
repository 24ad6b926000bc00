import { CircleAlert, Info } from "lucide-react";
import type { ReactNode } from "react";
import { TONES, type Tone } from "./badge.tsx";

export function Notice({
  tone = "neutral",
  title,
  children,
}: {
  tone?: Tone;
  title: string;
  children?: ReactNode;
}): ReactNode {
  const Icon = tone === "warn" || tone === "danger" ? CircleAlert : Info;
  return (
    <div
      role={tone === "danger" ? "alert" : undefined}
      className={`flex gap-2.5 rounded-lg px-3.5 py-3 text-sm leading-relaxed ${TONES[tone]}`}
    >
      <Icon className="mt-0.75 size-4 shrink-0" />
      <div className="min-w-0 flex-1">
        <p className={tone === "neutral" && children ? "font-medium text-ink" : "font-medium"}>{title}</p>
        {children}
      </div>
    </div>
  );
}
