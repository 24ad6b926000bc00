import { notFound } from "next/navigation";
import type { ReactNode } from "react";
import { z } from "zod";
import { ErasedCachePurge } from "#components/erasure/erased-cache-purge";
import { Receipt } from "#components/erasure/receipt";
import { getReceipt } from "#lib/features/erasure/erase";
import { loadPage, type PageProps } from "../../../../server/session.ts";

export default async function ReceiptPage({ params }: PageProps<"receiptId">): Promise<ReactNode> {
  const id =
    z.coerce
      .number()
      .int()
      .safeParse((await params).receiptId).data ?? notFound();
  const entry = await loadPage((actor) => getReceipt(actor, id));
  const erasedId = entry.applicantId ?? entry.cycleId;
  return (
    <>
      {erasedId && <ErasedCachePurge {...{ erasedId }} />}
      <Receipt entry={entry} />
    </>
  );
}
