import { clsx } from "clsx";
import { SquareParking } from "lucide-react";
import type { ReactNode } from "react";
import type { ShownSpot } from "@/lib/partners/photos";

interface PartnerPhotoProps {
  photo: ShownSpot["photos"][number] | undefined;
  className?: string;
  children?: ReactNode;
}

/** The sign behind it shows when there is no photo, or it does not load. */
export function PartnerPhoto({ photo, className, children }: PartnerPhotoProps) {
  return (
    <span
      className={clsx(
        "relative grid shrink-0 place-items-center overflow-hidden rounded-xl bg-sunken",
        className,
      )}
    >
      <SquareParking className="size-8 text-muted" strokeWidth={1.5} />
      {photo && <img src={photo.path} alt="" loading="lazy" className="absolute size-full object-cover" />}
      {children}
    </span>
  );
}

export function IllustrationTag({ children }: { children: ReactNode }) {
  return (
    <span className="absolute right-1.5 bottom-1.5 rounded-full bg-black/70 px-2 py-0.5 text-xs font-medium text-white">
      {children}
    </span>
  );
}
