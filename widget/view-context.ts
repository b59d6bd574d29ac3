import { createContext, use } from "react";
import type { Language } from "@/lib/core/language";
import type { HostActions, HostState } from "./host";
import type { Translate } from "./texts";

interface View extends HostActions, Pick<HostState, "capabilities"> {
  language: Language;
  t: Translate;
}

export const ViewContext = createContext<View | undefined>(undefined);

export function useView(): View {
  const view = use(ViewContext);
  if (!view) throw new Error("Render this inside a ViewContext.");
  return view;
}
