import { headers } from "next/headers";
import { notFound, redirect } from "next/navigation";
import { cache } from "react";
import { z } from "zod";
import type { Actor } from "#lib/core/access/permissions";
import { findActor } from "#lib/core/auth/auth";
import { UserError } from "#lib/platform/errors/user-error";

export const getCurrentActor = cache(async (): Promise<Actor | undefined> => findActor(await headers()));

export interface PageProps<Segment extends string = never> {
  params: Promise<Record<Segment, string>>;
  searchParams: Promise<Record<string, string | string[] | undefined>>;
}

export async function requireActor(): Promise<Actor> {
  const next = (await headers()).get("X-Requested-Page") ?? "/";
  return (await getCurrentActor()) ?? redirect(next === "/" ? "/sign-in" : `/sign-in?${new URLSearchParams({ next })}`);
}

/**
 * Calls `load` with the signed-in actor. Renders the 404 page for both `notFound` and `forbidden`, to hide what exists.
 */
export async function loadPage<T>(load: (actor: Actor) => Promise<T>): Promise<T> {
  return load(await requireActor()).catch((error: unknown) => {
    if (error instanceof UserError && ["notFound", "forbidden"].includes(error.code)) notFound();
    throw error;
  });
}

export const parseUrlId = (segment: string): string => z.uuid().safeParse(segment).data ?? notFound();

export const parseUrlIds = (values: string | string[] = []): string[] => [...new Set([values].flat())].map(parseUrlId);

/** Renders the 404 page if `query` has an invalid value. A page with a filter form shows `InvalidFilter` instead. */
export const parseUrlQuery = <T>(schema: z.ZodType<T>, query: unknown): T => schema.safeParse(query).data ?? notFound();
