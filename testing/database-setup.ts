// Creates an empty, migrated database for each test file, and clears the developer's settings.
import { randomUUID } from "node:crypto";
import { join } from "node:path";
import pg from "pg";
import { inject } from "vitest";
import { SETTING_NAMES } from "#lib/platform/settings/settings";

const { url, directory, template } = inject("postgres");
const name = `test_${randomUUID().replaceAll("-", "")}`;
const admin = new pg.Client(url);
await admin.connect();
await admin.query(`CREATE DATABASE ${name} TEMPLATE ${template}`);
await admin.end();

for (const name of SETTING_NAMES) delete process.env[name];
process.env.DATABASE_URL = new URL(name, url).href;
process.env.MITJUL_DATA_DIR = join(directory, name);
