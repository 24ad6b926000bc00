import { type NextRequest, NextResponse } from "next/server";

/** Next.js's limit for a server action, which it also enforces on the streamed bytes. */
const MAX_ACTION_BYTES = 1024 * 1024;
/** React's development build uses `eval` to rebuild server stack traces. */
const DEV_SCRIPT_SOURCES = process.env.NODE_ENV === "development" ? " 'unsafe-eval'" : "";

/**
 * Sets a Content Security Policy that allows only scripts with this response's nonce, and no cross-origin resources.
 */
export function proxy(request: NextRequest): NextResponse {
  if (Number(request.headers.get("content-length")) > MAX_ACTION_BYTES) return new NextResponse(null, { status: 413 });
  const policy = [
    "default-src 'self'",
    `script-src 'nonce-${btoa(crypto.randomUUID())}' 'strict-dynamic'${DEV_SCRIPT_SOURCES}`,
    "style-src 'self' 'unsafe-inline'",
    "img-src 'self' data:",
    "object-src 'none'",
    "base-uri 'none'",
    "form-action 'self'",
    "frame-ancestors 'none'",
  ].join("; ");
  // Next.js reads the nonce from the request.
  const headers = new Headers(request.headers);
  headers.set("Content-Security-Policy", policy);
  // `requireActor` reads this header, to return to the requested URL after sign-in.
  headers.set("X-Requested-Page", request.nextUrl.pathname + request.nextUrl.search);
  const response = NextResponse.next({ request: { headers } });
  response.headers.set("Content-Security-Policy", policy);
  if (process.env.PUBLIC_URL?.startsWith("https:"))
    response.headers.set("Strict-Transport-Security", "max-age=31536000");
  return response;
}

// Never match `api`: a matched route's body is silently truncated to `proxyClientMaxBodySize`.
export const config = { matcher: "/((?!api/|_next/static/|samples/).*)" };
