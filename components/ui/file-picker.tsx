import { FileSpreadsheet } from "lucide-react";
import { useTranslations } from "next-intl";
import { type ReactNode, useEffect, useEffectEvent, useRef } from "react";
import { getButtonStyle } from "./button.tsx";

interface Props {
  accept: string;
  className?: string;
  onPick(file: File): void;
  children: ReactNode;
}

export function FileButton({ accept, className = getButtonStyle(), onPick, children }: Props): ReactNode {
  const inputRef = useRef<HTMLInputElement>(null);
  const pickSelectedFile = useEffectEvent(() => inputRef.current?.files?.[0] && onPick(inputRef.current.files[0]));
  // React does not replay a `change` event from before hydration.
  useEffect(() => {
    pickSelectedFile();
  }, []);
  return (
    <label className={`relative has-focus-visible:outline-2 has-focus-visible:outline-accent ${className}`}>
      {children}
      <input
        ref={inputRef}
        type="file"
        accept={accept}
        className="absolute inset-0 cursor-pointer opacity-0"
        // Reset the value, so that selecting the same file again fires `change`.
        onClick={(event) => {
          event.currentTarget.value = "";
        }}
        onChange={(event) => event.target.files?.[0] && onPick(event.target.files[0])}
      />
    </label>
  );
}

export function FilePicker({ name, onPick }: { name?: string } & Pick<Props, "onPick">): ReactNode {
  const t = useTranslations("cycles");
  return (
    <FileButton
      accept=".csv,.tsv,.txt,.xlsx"
      onPick={onPick}
      className="flex flex-col items-center gap-2 rounded-lg border border-edge/60 border-dashed px-4 py-8 text-center text-sm hover:bg-ground"
    >
      <FileSpreadsheet className="size-6 text-soft" />
      <span className={name ? "font-medium" : "text-soft"}>{name ?? t("chooseFile")}</span>
    </FileButton>
  );
}
