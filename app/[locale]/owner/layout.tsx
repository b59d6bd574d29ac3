import type { ReactNode } from "react";
import { OwnerDetailsRequest } from "@/components/owner/owner-details";
import { OwnerNavigation } from "@/components/owner/owner-navigation";
import { appContext } from "@/lib/app-context";
import { owesDetails } from "@/lib/owners/owner-details";
import { currentActor } from "@/lib/web/session";

export default async function OwnerLayout({ children }: { children: ReactNode }) {
  const actor = await currentActor();
  return (
    <>
      {actor.kind === "user" && <OwnerNavigation />}
      {actor.kind === "user" && (await owesDetails(appContext(), { actor })) && <OwnerDetailsRequest />}
      {children}
    </>
  );
}
