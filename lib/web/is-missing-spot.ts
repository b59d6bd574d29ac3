import { spotIdOf } from "@/lib/core/links";
import { isRefusal } from "@/lib/core/refusal";
import { findPublishedSpot } from "@/lib/listings/find-published-spot";
import { runningPlatform } from "@/lib/platform/context";

/** Whether this is the page of a spot that is not offered. Any other failure is for the page to report. */
export async function isMissingSpot(path: string): Promise<boolean> {
  const slug = /^\/[a-z]{2}\/spots\/([^/]+)$/.exec(path)?.[1];
  if (!slug) return false;
  return findPublishedSpot(runningPlatform().db, spotIdOf(slug)).then(
    () => false,
    (error) => isRefusal(error, "not_found"),
  );
}
