import { defineConfig } from "prisma/config";

// `prisma generate` never runs this engine, but downloads it unless this variable is set.
process.env.PRISMA_SCHEMA_ENGINE_BINARY ??= process.execPath;

export default defineConfig({ schema: "prisma/schema" });
