"use client";

import Link from "next/link";
import { usePathname } from "next/navigation";
import { useTranslations } from "next-intl";
import { type ReactNode, useState } from "react";
import { type CvActions, CvDialog } from "#components/cv/cv-dialog";
import { AddApplicantsDialog } from "#components/import/upload-picker";
import { Menu } from "#components/ui/menu";
import { NavLinks } from "#components/ui/nav-links";

export interface CycleLink {
  href: string;
  label: string;
  isPrimary?: boolean;
}

interface Props {
  cycleId: string;
  name: string;
  links: CycleLink[];
  /** Undefined without the `manageCycles` permission. */
  cvActions?: CvActions;
}

/** Shows the primary links and the current page's link as tabs. Secondary links are in the "More" menu. */
export function CycleNav({ cycleId, name, links, cvActions }: Props): ReactNode {
  const t = useTranslations();
  const path = usePathname();
  const [dialog, setDialog] = useState<"table" | "cvs">();
  const onClose = (): void => setDialog(undefined);
  const secondaryLinks = links.filter(({ isPrimary }) => !isPrimary);
  return (
    <div className="flex max-w-full gap-0.5">
      <NavLinks label={name} links={links.filter(({ isPrimary, href }) => isPrimary || href === path)} />
      {secondaryLinks.length > 0 && (
        <Menu label={t("shell.more")} variant="ghost">
          {secondaryLinks.map(({ href, label }) => (
            <Link key={href} href={href}>
              {label}
            </Link>
          ))}
          {cvActions && (
            <>
              <hr />
              <button type="button" onClick={() => setDialog("table")}>
                {t("import.add")}
              </button>
              <button type="button" onClick={() => setDialog("cvs")}>
                {t("cvs.attach")}
              </button>
            </>
          )}
        </Menu>
      )}
      {dialog === "table" && <AddApplicantsDialog cycleId={cycleId} onClose={onClose} />}
      {dialog === "cvs" && cvActions && <CvDialog cycleId={cycleId} actions={cvActions} onClose={onClose} />}
    </div>
  );
}
