import { loadActors } from "#lib/core/auth/auth";
import { acceptLink, issueFirstAdminLink } from "#lib/core/auth/links";
import { db } from "#lib/platform/db/client";
import { ADMIN_EMAIL, PASSWORD } from "./actions.ts";

/** Creates the first admin, who can sign in with `PASSWORD`. Returns the actor and the consumed `setupLink`. */
export async function createAdminWithPassword() {
  const setupLink = await issueFirstAdminLink();
  const token = new URL(setupLink).searchParams.get("token");
  await acceptLink({ token, name: "Ada Admin", email: ADMIN_EMAIL, password: PASSWORD });
  const [admin] = await loadActors([(await db.user.findFirst()).id]);
  return { admin, setupLink };
}
