import { useTranslations } from "next-intl";
import { type ReactNode, useState } from "react";
import { Button } from "./button.tsx";
import { Field } from "./field.tsx";

/** Shows a one-time secret. The copy button requires a secure context (HTTPS or loopback). */
export function SecretField(props: { label: string; hint: string; value: string }): ReactNode {
  const t = useTranslations("shell");
  const [isCopied, setCopied] = useState(false);
  return (
    <>
      <Field {...props} readOnly autoFocus onFocus={(event) => event.target.select()} />
      {isSecureContext && (
        <Button
          variant="primary"
          onClick={() => navigator.clipboard.writeText(props.value).then(() => setCopied(true))}
        >
          {t(isCopied ? "copied" : "copy")}
        </Button>
      )}
    </>
  );
}
