"use client";

import Link from "next/link";
import { usePathname } from "next/navigation";
import type { ReactNode } from "react";

/** A row of links. A link's `current` defaults to whether its `href` equals the pathname. */
export function NavLinks({
  label,
  links,
}: {
  label: string;
  links: { href: string; label: string; current?: boolean }[];
}): ReactNode {
  const path = usePathname();
  return (
    <nav aria-label={label} className="flex max-w-full gap-0.5 overflow-x-auto p-0.5 -m-0.5">
      {links.map(({ href, label, current = href === path }) => (
        <Link
          key={href}
          href={href}
          aria-current={current ? "page" : undefined}
          className="flex h-9 items-center whitespace-nowrap rounded-lg px-3 font-medium text-sm text-soft hover:text-ink aria-[current]:bg-wash aria-[current]:text-ink"
        >
          {label}
        </Link>
      ))}
    </nav>
  );
}
