import { handleScrape } from "#lib/features/monitoring/scrape";
import { createRoute } from "../../server/create-route.ts";

export const GET = createRoute((request) => handleScrape(request.headers.get("authorization")));
