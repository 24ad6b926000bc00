import { useTranslations } from "next-intl";
import type { ReactNode } from "react";
import { Badge } from "./badge.tsx";

export function SampleBadge(): ReactNode {
  return <Badge>{useTranslations("cycles")("invented")}</Badge>;
}
