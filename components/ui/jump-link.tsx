"use client";

import type { ComponentProps } from "react";
import { ignoreSecondTap } from "./submit-button";

/** A link to a part of this page. The page moves at once, so a second tap would hit what has come under it. */
export function JumpLink({ to, ...props }: { to: string } & ComponentProps<"a">) {
  return <a href={`#${to}`} onClick={ignoreSecondTap} {...props} />;
}
