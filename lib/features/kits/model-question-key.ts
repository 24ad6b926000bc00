// Browser code imports this module.
import { buildPartId, parsePartId } from "#engines/result/part-id";

/**
 * Whether a kit question was picked from a model-written set. It then has the set's part id as its key, also after an
 * edit. A question from the talent model has a further index, and a typed one has another prefix.
 */
export const isModelQuestionKey = (key: string): boolean => key === buildPartId("questions", parsePartId(key).key);
