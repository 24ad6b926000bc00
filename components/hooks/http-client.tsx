/** An error response, with a localized `message`. Callers treat any other error as a network failure. */
export class HttpError extends Error {
  readonly status: number;

  constructor(message: string, status: number) {
    super(message);
    this.status = status;
  }
}

export const isClientError = (error: unknown): error is HttpError => error instanceof HttpError && error.status < 500;

/** True for status 404: the resource was erased, or the user lost access to it. */
export const isNotFoundError = (error: unknown): boolean => error instanceof HttpError && error.status === 404;

export const getErrorMessage = (error: Error, t: (key: "errors.offline") => string): string =>
  error instanceof HttpError ? error.message : t("errors.offline");

export async function fetchJson<T>(url: string, init?: RequestInit): Promise<T> {
  const response = await fetch(url, init);
  const body = await response.json();
  if (!response.ok) throw new HttpError(body.error, response.status);
  return body;
}

export const uploadFile = <T,>(url: string, body: File): Promise<T> =>
  fetchJson(url, { method: "POST", headers: { "Content-Type": "application/octet-stream" }, body });

export function saveFile(name: string, content: string): void {
  const href = URL.createObjectURL(new Blob([content]));
  Object.assign(document.createElement("a"), { href, download: name }).click();
  URL.revokeObjectURL(href);
}
