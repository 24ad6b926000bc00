// Schemas are converted and applied per item, because building a zod schema per call costs more than validation.
import { z } from "zod";
import { parseValues } from "./parse-reply.ts";

export interface KeyedSchema<T = unknown> {
  key: string;
  schema: z.ZodType<T>;
}

const jsonSchemaCache = new WeakMap<z.ZodType, object>();

/** Converts `schema`, with caching. It omits zod's safe-integer bounds, which enlarge the server's grammar. */
function toJsonSchema(schema: z.ZodType): object {
  return jsonSchemaCache.getOrInsertComputed(schema, () => {
    const { $schema: _dialect, ...json } = z.toJSONSchema(schema, {
      override: ({ jsonSchema }) => {
        if (jsonSchema.minimum === Number.MIN_SAFE_INTEGER) delete jsonSchema.minimum;
        delete jsonSchema.maximum;
      },
    });
    return json;
  });
}

/** Returns a JSON Schema with one required key per item, so that constrained decoding cannot skip an item. */
export const buildReplySchema = (items: KeyedSchema[]): Record<string, unknown> => ({
  type: "object",
  properties: Object.fromEntries(items.map(({ key, schema }) => [key, toJsonSchema(schema)])),
  required: items.map(({ key }) => key),
  additionalProperties: false,
});

/** Returns the values by key, or undefined if any item is missing or invalid. */
export function parseItems<T>(reply: string, items: KeyedSchema<T>[]): Record<string, T> | undefined {
  const values = parseValues(reply);
  const entries = items.map(({ key, schema }) => [key, schema.safeParse(values?.[key]).data]);
  return entries.every(([, value]) => value !== undefined) ? Object.fromEntries(entries) : undefined;
}
