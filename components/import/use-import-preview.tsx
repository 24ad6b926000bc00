import { keepPreviousData, useQuery } from "@tanstack/react-query";
import { useTranslations } from "next-intl";
import type { ServerAction } from "#components/hooks/use-action-mutation";
import type { ImportPreview, PreviewRequest } from "#lib/features/imports/request";

/** Fetches an upload's preview. The previous preview stays while other `options` load. `error` is localized. */
export function useImportPreview(
  previewImport: ServerAction<PreviewRequest, ImportPreview>,
  request: PreviewRequest,
): { preview?: ImportPreview; isFetching: boolean; error?: string } {
  const t = useTranslations("errors");
  const {
    data: result,
    isFetching,
    isError,
  } = useQuery({
    queryKey: ["importPreview", request.uploadId, request.options],
    queryFn: () => previewImport(request),
    placeholderData: keepPreviousData,
    staleTime: Infinity,
    retry: false,
  });
  return { preview: result?.data, isFetching, error: isError ? t("offline") : result?.serverError };
}
