/** Deletes the variables that make LangGraph upload its state, or the OpenAI SDK add headers and log bodies. */
export function removeTelemetryEnvVars(): void {
  for (const name of Object.keys(process.env)) {
    if (/^(?:LANGSMITH|LANGCHAIN|OPENAI)_/.test(name)) delete process.env[name];
  }
}
