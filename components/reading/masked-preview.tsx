import { keepPreviousData, useQuery } from "@tanstack/react-query";
import { EyeOff } from "lucide-react";
import { useTranslations } from "next-intl";
import type { ReactNode } from "react";
import { useWorkspace } from "./workspace-context.tsx";

const DEBOUNCE_MS = 300;

/** Returns `text` as evaluators will see it, or nothing if masking does not change it. Requests are debounced. */
function useMaskedText(text: string): string | null | undefined {
  const { reading, actions } = useWorkspace();
  const { data } = useQuery({
    queryKey: ["maskedPreview", reading.readerId, reading.id, text],
    enabled: reading.hasBlindRound && reading.application.view === "stored",
    placeholderData: keepPreviousData,
    gcTime: 0,
    async queryFn({ signal }) {
      await new Promise((resolve) => setTimeout(resolve, DEBOUNCE_MS));
      signal.throwIfAborted();
      const { data: masked = text } = await actions.previewMaskedText({ applicantId: reading.id, text });
      return masked === text ? null : masked;
    },
  });
  return data;
}

/** Shows a recruiter how evaluators will read `text`, where masking changes it. */
export function MaskedPreview({ text }: { text: string }): ReactNode {
  const t = useTranslations("masking");
  const maskedText = useMaskedText(text);
  return (
    <output className="block">
      {maskedText && (
        <span className="my-1.5 block rounded-lg bg-ground px-3 py-2 text-[13px]">
          <span className="mb-0.5 flex items-center gap-1.5 text-soft text-xs">
            <EyeOff className="size-3.5" /> {t("evaluatorsRead")}
          </span>
          <span className="whitespace-pre-wrap leading-relaxed">{maskedText}</span>
        </span>
      )}
    </output>
  );
}
