import { CircuitBreaker } from "./circuit-breaker.ts";
import { fetchModelName } from "./discovery.ts";
import { ReasoningAllowance } from "./reasoning-allowance.ts";
import { removeTelemetryEnvVars } from "./remove-telemetry-env-vars.ts";
import { Replica, type ReplicaSettings } from "./replica.ts";
import { type CompletionResult, completeWithRetries, type RetryOptions, type RetrySettings } from "./retries.ts";
import type { RequestContext } from "./routing.ts";
import type { CompletionRequest } from "./send-request.ts";
import type { Embeddings } from "./server-api.ts";
import type { Temperatures } from "./temperatures.ts";

export interface ServerSettings extends ReplicaSettings, RetrySettings {
  baseUrls: string[];
  /** If unset, the name is discovered from the server's model list. */
  model?: string;
  temperatures?: Temperatures;
  /** Called with true when an outage begins, and with false when it ends. */
  onOutage?(isDown: boolean): void;
}

/** The entry point for model calls. It combines routing, the circuit breaker, retries and model discovery. */
export class ModelServer {
  readonly settings: ServerSettings;
  readonly replicas: Replica[];
  readonly #retryOptions: RetryOptions;
  #discoveredModelName?: Promise<string>;
  #isDown = false;

  constructor(settings: ServerSettings) {
    removeTelemetryEnvVars();
    this.settings = settings;
    const allowance = new ReasoningAllowance(settings.effort);
    this.replicas = settings.baseUrls.map((url) => new Replica(url, settings, allowance));
    this.#retryOptions = {
      settings,
      replicas: this.replicas,
      breaker: new CircuitBreaker(settings, () => this.#reportOutage(false)),
      onUnreachable: () => this.#reportOutage(true),
      // The server may be restarted with a different model.
      onPermanentFailure: () => {
        this.#discoveredModelName = undefined;
      },
    };
  }

  /** One applicant per request slot keeps the server saturated without evicting essays from its prefix cache. */
  get applicantConcurrency(): number {
    return this.replicas.reduce((sum, { queue }) => sum + queue.concurrency, 0);
  }

  get inFlightCount(): number {
    return this.replicas.reduce((sum, { queue }) => sum + queue.pending, 0);
  }

  /** Records the number of in-flight requests of other workers, assumed to be evenly spread over the replicas. */
  setExternalInFlightCount(requestCount: number): void {
    for (const replica of this.replicas) replica.externalInFlightCount = requestCount / this.replicas.length;
  }

  /** Returns `settings.model`, or else the discovered name. Only a successful discovery is cached. */
  async resolveModelName(): Promise<string> {
    if (this.settings.model) return this.settings.model;
    this.#discoveredModelName ??= fetchModelName(this.replicas, this.settings, (isDown) =>
      this.#reportOutage(isDown),
    ).catch((error: unknown) => {
      this.#discoveredModelName = undefined;
      throw error;
    });
    return this.#discoveredModelName;
  }

  complete(request: CompletionRequest, context: RequestContext): Promise<CompletionResult> {
    return completeWithRetries(this.#retryOptions, request, context);
  }

  isHealthy(replica: Replica, model: string): Promise<boolean> {
    return this.#retryOptions.breaker.isHealthy(replica, model);
  }

  /** Tries each replica in order. Throws the SDK's error of the last one. */
  async embed(model: string, input: string[]): Promise<Embeddings> {
    let lastError: unknown;
    for (const { api } of this.replicas) {
      try {
        return await api.embed(model, input);
      } catch (error) {
        lastError = error;
      }
    }
    throw lastError;
  }

  #reportOutage(isDown: boolean): void {
    if (isDown !== this.#isDown) this.settings.onOutage?.(isDown);
    this.#isDown = isDown;
  }
}
