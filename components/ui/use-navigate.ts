import { useRouter } from "next/navigation";
import { useTransition } from "react";
import { leaveIfReachable } from "./connection";

/** `router.push` that stays on the page, and says so, when there is no connection. */
export function useNavigate() {
  const router = useRouter();
  const [isLoading, startLoading] = useTransition();
  const navigate = (path: string, { scroll = true, replace = false } = {}) =>
    startLoading(() =>
      leaveIfReachable(() => startLoading(() => router[replace ? "replace" : "push"](path, { scroll }))),
    );
  return { navigate, isLoading };
}
