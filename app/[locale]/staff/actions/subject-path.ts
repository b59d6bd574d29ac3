import type { Role } from "@/lib/core/actor";
import type { FormValues } from "@/lib/core/form-state";
import { bookingFilePath, listingFilePath, problemsPath } from "@/lib/core/links";

/** The page of what an action is about, to which it goes back. */
export function subjectPath(role: Role, { reference, spot_id }: FormValues): string {
  if (role === "finance") return problemsPath;
  if (typeof reference === "string") return bookingFilePath(reference);
  return typeof spot_id === "string" ? listingFilePath(spot_id) : "/staff/support";
}
