import { setTracer } from "#engines/model/trace";
import { log } from "#lib/platform/logging/log";
import type { Settings } from "#lib/platform/settings/settings";

/** Sends the engines' spans to the collector, if one is set. The exporter reads its own OTEL_EXPORTER_OTLP_* headers. */
export async function startTracing({
  OTEL_EXPORTER_OTLP_TRACES_ENDPOINT: url,
}: Settings): Promise<AsyncDisposable | undefined> {
  if (!url) return undefined;
  const [{ BatchSpanProcessor, TracerProvider }, { OTLPTraceExporter }, { resourceFromAttributes }] = await Promise.all(
    [
      import("@opentelemetry/sdk-trace"),
      import("@opentelemetry/exporter-trace-otlp-proto"),
      import("@opentelemetry/resources"),
    ],
  );
  const provider = new TracerProvider({
    resource: resourceFromAttributes({ "service.name": "mitjul" }),
    spanProcessors: [new BatchSpanProcessor({ exporter: new OTLPTraceExporter({ url }) })],
  });
  setTracer(provider.getTracer("mitjul"));
  return {
    [Symbol.asyncDispose]: () =>
      provider.shutdown().catch((error: unknown) => log.warn({ error }, "spans were not sent")),
  };
}
