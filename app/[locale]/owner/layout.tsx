import type { ReactNode } from "react";
import { OwnerNavigation } from "@/lib/web/owner-navigation";
import { currentActor } from "@/lib/web/session";

export default async function OwnerLayout({ children }: { children: ReactNode }) {
  const actor = await currentActor();
  return (
    <>
      {actor.kind === "user" && <OwnerNavigation />}
      {children}
    </>
  );
}
