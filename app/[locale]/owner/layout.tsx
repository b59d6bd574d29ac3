import type { ReactNode } from "react";
import { OwnerNavigation } from "@/components/owner/owner-navigation";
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
