// Runs before each test file. The files of one worker share the loaded packages, and nothing of Oprit's own.
import { vi } from "vitest";

vi.resetModules();
for (const key of Object.getOwnPropertySymbols(globalThis))
  if (key.description?.startsWith("oprit.")) delete globalThis[key];
