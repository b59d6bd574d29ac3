import type { LucideIcon } from "lucide-react";
import { useId } from "react";

/** For an icon on every row of a list: `drawing` stands once before the list, and each `copy` points at it. */
export function useRepeatedIcon(Icon: LucideIcon, className: string) {
  const id = useId();
  return {
    drawing: (
      <svg className="hidden" aria-hidden="true">
        <Icon id={id} />
      </svg>
    ),
    copy: (
      <svg viewBox="0 0 24 24" className={className} aria-hidden="true">
        <use href={`#${id}`} />
      </svg>
    ),
  };
}
