import { FileUser } from "lucide-react";
import { useTranslations } from "next-intl";
import type { ReactNode } from "react";

export function CvPicker({ files, onPick }: { files: File[]; onPick(files: File[]): void }): ReactNode {
  const t = useTranslations("cvs");
  const [firstFile] = files;
  return (
    <label className="relative flex flex-col items-center gap-2 rounded-lg border border-edge/60 border-dashed px-4 py-8 text-center text-sm hover:bg-ground has-focus-visible:outline-2 has-focus-visible:outline-accent">
      <FileUser className="size-6 text-soft" />
      <span className={firstFile ? "break-all font-medium" : "text-soft"}>
        {firstFile ? t("chosen", { name: firstFile.name.normalize("NFC"), others: files.length - 1 }) : t("choose")}
      </span>
      <input
        type="file"
        multiple
        accept=".pdf,.docx,.hwp,.hwpx,.txt,.zip"
        className="absolute inset-0 cursor-pointer opacity-0"
        onChange={(event) => onPick([...(event.target.files ?? [])])}
      />
    </label>
  );
}
