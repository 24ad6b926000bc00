import { getModelTest } from "#lib/features/model-test/control-model-test";
import { createSessionRoute } from "../../server/create-route.ts";

export const GET = createSessionRoute((actor) => getModelTest(actor));
