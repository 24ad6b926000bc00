import { useTranslations } from "next-intl";
import type { ReactNode } from "react";
import { Notice } from "#components/ui/notice";

const COMMANDS = `vllm serve openai/gpt-oss-20b --host 127.0.0.1 --enable-prefix-caching \\
  --prefix-cache-retention-interval 128 --enable-prompt-tokens-details
LLM_BASE_URL=http://127.0.0.1:8000/v1 npm start   # or: mitjul serve`;

export function ModelSetupHelp({ isCompact }: { isCompact: boolean }): ReactNode {
  const t = useTranslations("run");
  const instructions = (
    <details className="text-sm text-soft">
      <summary className="w-fit py-0.5 font-medium text-accent">{t("connect")}</summary>
      <p className="mt-2">{t("connectHint")}</p>
      <pre className="mt-2 whitespace-pre-wrap rounded-md border bg-paper p-3 text-[13px] text-ink">{COMMANDS}</pre>
    </details>
  );
  return isCompact ? (
    <div className="-mt-2">{instructions}</div>
  ) : (
    <Notice title={t("noModel")}>
      <p>{t("noModelHint")}</p>
      {instructions}
    </Notice>
  );
}
