import { notFound } from "next/navigation";
import { isRefusal } from "@/lib/core/refusal";

/** A use case's answer, or the 404 page. */
export async function orNotFound<Answer>(work: Promise<Answer>): Promise<Answer> {
  try {
    return await work;
  } catch (error) {
    if (isRefusal(error, "not_found")) notFound();
    throw error;
  }
}
