import { describe, expect, test } from "vitest";
import { checkHealth } from "@/lib/platform/check-health";
import { suiteContext } from "../support/context";
import { engines } from "../support/database";

describe.each(engines)("on %s", (engine) => {
  const context = suiteContext({ engine });

  test("Oprit is ready only while it could store a booking", async () => {
    await checkHealth({ ...context, isDiskFull: () => false });
    await expect(checkHealth({ ...context, isDiskFull: () => true })).rejects.toThrow("full");
    const readOnly = context.db.transaction((db) => checkHealth({ db }), { accessMode: "read only" });
    await expect(readOnly).rejects.toThrow("read-only");
  });
});
