"use server";

import { z } from "zod";
import { cancelModelTest, startModelTest } from "#lib/features/model-test/control-model-test";
import { actionClient } from "../server/action-client.ts";

const CONTROLS = { start: startModelTest, cancel: cancelModelTest };

export const controlModelTestAction = actionClient
  .inputSchema(z.enum(["start", "cancel"]))
  .action(({ ctx, parsedInput }) => CONTROLS[parsedInput](ctx.actor));
