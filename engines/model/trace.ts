import { AsyncLocalStorage } from "node:async_hooks";
import {
  type Attributes,
  ROOT_CONTEXT,
  type Span,
  SpanKind,
  SpanStatusCode,
  type Tracer,
  trace,
} from "@opentelemetry/api";

// A private tracer. With the global one, instrumented libraries would export spans that can contain essay text.
let tracer: Tracer | undefined;
const activeSpan = new AsyncLocalStorage<Span>();

export function setTracer(newTracer: Tracer | undefined): void {
  tracer = newTracer;
}

/**
 * Runs `operation` in a span. `attributes` must hold only ids and numbers. Only the type of an error is recorded,
 * because its message can contain essay text.
 */
export async function withSpan<T>(
  name: string,
  attributes: Attributes,
  operation: (span?: Span) => Promise<T>,
): Promise<T> {
  if (!tracer) return operation();
  const parent = activeSpan.getStore();
  const kind = "gen_ai.request.model" in attributes ? SpanKind.CLIENT : SpanKind.INTERNAL;
  const span = tracer.startSpan(
    name,
    { kind, attributes },
    parent ? trace.setSpan(ROOT_CONTEXT, parent) : ROOT_CONTEXT,
  );
  try {
    return await activeSpan.run(span, operation, span);
  } catch (error) {
    markSpanFailed(span, error instanceof Error ? error.constructor.name : "_OTHER");
    throw error;
  } finally {
    span.end();
  }
}

export function markSpanFailed(span: Span | undefined, type: string): void {
  span?.setAttribute("error.type", type).setStatus({ code: SpanStatusCode.ERROR });
}

/** Traces one model request by OpenTelemetry's GenAI conventions. The provider name identifies the protocol. */
export const withModelSpan = <T>(
  operationName: "chat" | "embeddings",
  model: string,
  attributes: Attributes,
  operation: (span?: Span) => Promise<T>,
): Promise<T> =>
  withSpan(
    `${operationName} ${model}`,
    {
      "gen_ai.operation.name": operationName,
      "gen_ai.provider.name": "openai",
      "gen_ai.request.model": model,
      ...attributes,
    },
    operation,
  );
