import { once } from "node:events";
import { createServer } from "node:http";
import { buffer } from "node:stream/consumers";
import { InMemorySpanExporter, SimpleSpanProcessor, TracerProvider } from "@opentelemetry/sdk-trace";
import { expect, onTestFinished, test } from "vitest";
import { setTracer } from "#engines/model/trace";
import { analyzeApplication } from "#testing/analyze";
import { ENGLISH } from "#testing/applicants";
import { runMitjul } from "#testing/mitjul-process";
import { startScriptedModel } from "#testing/scripted-model";
import { createTempDirectory, toAnswerRows } from "#testing/temp-directory";

const ESSAY = /depot|scanner|Nora|T-1|Operations analyst/;

test("spans nest as workflow, stage and call, and a failed span has no error message", async () => {
  const exporter = new InMemorySpanExporter();
  const provider = new TracerProvider({ spanProcessors: [new SimpleSpanProcessor({ exporter })] });
  setTracer(provider.getTracer("test"));
  onTestFinished(() => setTracer(undefined));
  using model = await startScriptedModel(({ stage, prompt }) =>
    stage === "evidence" ? { status: 500, error: prompt } : { cachedTokens: 7 },
  );
  await analyzeApplication(model);
  await provider.forceFlush();

  const spans = exporter.getFinishedSpans();
  const getSpanPath = (span) => {
    const parent = spans.find((other) => other.spanContext().spanId === span.parentSpanContext?.spanId);
    return parent ? `${getSpanPath(parent)} > ${span.name}` : span.name;
  };
  const findCallSpan = (stage) => spans.find(({ attributes }) => attributes["gen_ai.prompt.name"] === stage);
  expect(getSpanPath(findCallSpan("coverage"))).toBe("invoke_workflow analysis > questions > chat scripted");
  expect(findCallSpan("summary").attributes).toMatchObject({
    "gen_ai.operation.name": "chat",
    "gen_ai.request.model": "scripted",
    "gen_ai.usage.input_tokens": model.getCalls("summary")[0].prompt.length,
    "gen_ai.usage.cache_read.input_tokens": 7,
  });
  expect(findCallSpan("evidence").attributes["error.type"]).toBe("failed");
  expect(
    JSON.stringify(spans.map(({ name, attributes, events, status }) => [name, attributes, events, status])),
  ).not.toMatch(ESSAY);
});

test("spans are exported only to the configured traces endpoint, with its headers and no essay text", async () => {
  const received = [];
  await using collector = createServer(async (request, response) => {
    received.push({ url: request.url, key: request.headers.authorization, body: String(await buffer(request)) });
    response.end();
  });
  await once(collector.listen(0, "127.0.0.1"), "listening");
  const address = `http://127.0.0.1:${collector.address().port}`;
  using model = await startScriptedModel();
  using directory = createTempDirectory();
  const table = directory.write("one.csv", toAnswerRows([ENGLISH]));
  const runAnalyze = (out, env) =>
    runMitjul(["analyze", table, "--out", `${directory.path}/${out}`], { LLM_BASE_URL: model.url, ...env });

  expect((await runAnalyze("off", { OTEL_EXPORTER_OTLP_ENDPOINT: address })).code).toBe(0);
  expect(received).toEqual([]);
  await runAnalyze("on", {
    OTEL_EXPORTER_OTLP_TRACES_ENDPOINT: `${address}/v1/traces`,
    OTEL_EXPORTER_OTLP_HEADERS: "Authorization=Basic%20a2V5",
  });
  expect(received[0]).toMatchObject({ url: "/v1/traces", key: "Basic a2V5" });
  const sent = received.map(({ body }) => body).join();
  expect(sent.match(/chat scripted/g)).toHaveLength(7);
  expect(sent).not.toMatch(ESSAY);
});
