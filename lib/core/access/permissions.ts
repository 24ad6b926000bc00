import type { UserRole } from "#lib/platform/db/generated/enums";
import { UserError } from "#lib/platform/errors/user-error";

export interface Actor {
  id: string;
  name: string;
  role: UserRole;
  companyIds: string[];
  /** The IANA time zone of the browser that made the request. Callers default to the server's. */
  timeZone?: string;
  /** Set for an API key issued by this user. A permission must be granted by both the role and the key. */
  key?: { id: string; via: "api" | "mcp"; permissions: Permission[] };
}

/** The roles that have each permission, for operations and pages. `access-scope.ts` limits the applicants. */
const PERMISSIONS = {
  managePeople: ["admin"],
  manageCycles: ["admin"],
  operate: ["admin"],
  audit: ["admin"],
  erase: ["admin"],
  integrate: ["admin"],
  seeCohorts: ["admin"],
  browse: ["admin", "recruiter"],
  seeUnmasked: ["admin", "recruiter"],
  assign: ["admin", "recruiter"],
  decide: ["admin", "recruiter"],
  export: ["admin", "recruiter"],
  inspect: ["admin", "recruiter"],
  review: ["admin", "recruiter", "evaluator"],
} satisfies Record<string, UserRole[]>;

export type Permission = keyof typeof PERMISSIONS;

export const can = ({ role, key }: Pick<Actor, "role" | "key">, permission: Permission): boolean =>
  (PERMISSIONS[permission] as UserRole[]).includes(role) && (key?.permissions.includes(permission) ?? true);

/** Throws `signedOut` if there is no `actor`, and `forbidden` if they lack `permission`. */
export function authorize(actor: Actor | undefined, permission: Permission): asserts actor is Actor {
  if (!actor) throw new UserError("signedOut");
  if (!can(actor, permission)) throw new UserError("forbidden");
}
