import { useTranslations } from "next-intl";
import { useEffect } from "react";

/** While `hasUnsavedChanges` is true, asks for confirmation before the tab closes or reloads. */
export function useUnloadWarning(hasUnsavedChanges: boolean): void {
  useEffect(() => {
    if (!hasUnsavedChanges) return;
    const preventUnload = (event: Event): void => event.preventDefault();
    addEventListener("beforeunload", preventUnload);
    return () => removeEventListener("beforeunload", preventUnload);
  }, [hasUnsavedChanges]);
}

/** While `hasUnsavedChanges` is true, asks for confirmation before the tab closes or a link is followed. */
export function useLeaveWarning(hasUnsavedChanges: boolean): void {
  const confirmMessage = useTranslations("shell")("leave");
  useUnloadWarning(hasUnsavedChanges);
  useEffect(() => {
    if (!hasUnsavedChanges) return;
    const controller = new AbortController();
    const { signal } = controller;
    addEventListener(
      "click",
      (event) => {
        if (!(event.target as Element).closest("a[href]") || confirm(confirmMessage)) return;
        event.preventDefault();
        event.stopPropagation();
      },
      { signal, capture: true },
    );
    return () => controller.abort();
  }, [hasUnsavedChanges, confirmMessage]);
}
