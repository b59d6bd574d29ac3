import type { Platform } from "@/lib/platform/context";
import type { Settings } from "@/lib/platform/settings";

/** A fault stops something from working. A warning is a risk that an operator may accept. */
export interface Finding {
  level: "ok" | "warning" | "fault";
  text: string;
  fix?: string;
}

/** Findings by subject. */
export type Diagnosis = Record<string, Finding[]>;

/** What the operator set, without anything that a demo would fill in. */
export interface DoctorContext extends Pick<Platform, "clock" | "log"> {
  settings: Partial<Settings> & Pick<Settings, "dataDir">;
}

export const ok = (text: string): Finding => ({ level: "ok", text });
export const warning = (text: string, fix: string): Finding => ({ level: "warning", text, fix });
export const fault = (text: string, fix: string): Finding => ({ level: "fault", text, fix });

/** Turns a check's failure into a fault, with the innermost reason. */
export function orFault(
  fix: string | ((reason: string) => string),
  check: () => Promise<Finding[]>,
): Promise<Finding[]> {
  return check().catch((error) => {
    const reason = reasonOf(error);
    return [fault(reason, typeof fix === "string" ? fix : fix(reason))];
  });
}

export function reasonOf(error: NodeJS.ErrnoException): string {
  if (error.cause instanceof Error) return reasonOf(error.cause);
  return (error.message || String(error.code)).replace(/\s+/g, " ").slice(0, 300);
}
