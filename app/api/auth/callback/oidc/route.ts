import { finishSignOn } from "#lib/core/auth/sign-on";
import { createRoute } from "../../../../server/create-route.ts";

export const GET = createRoute(finishSignOn);
