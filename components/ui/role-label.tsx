/** Returns "company · title" without the empty parts, or `fallback` if both are empty. */
export const formatRoleLabel = ({ company, title }: { company?: string; title: string }, fallback = "—"): string =>
  [company, title].filter(Boolean).join(" · ") || fallback;
