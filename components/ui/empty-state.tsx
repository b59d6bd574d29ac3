import type { LucideIcon } from "lucide-react";
import type { ReactNode } from "react";

interface EmptyStateProps {
  icon: LucideIcon;
  title: string;
  description?: ReactNode;
  /** `h1` where this is the whole page. */
  heading?: "h1" | "h2" | "h3";
  /** Ways on: buttons or links. */
  children?: ReactNode;
}

export function EmptyState({
  icon: Icon,
  title,
  description,
  heading: Heading = "h2",
  children,
}: EmptyStateProps) {
  return (
    <div className="mx-auto flex max-w-lg flex-col items-center py-12 text-center sm:py-16">
      <span className="grid size-16 place-items-center rounded-full bg-accent-soft text-accent">
        <Icon className="size-8" strokeWidth={1.75} />
      </span>
      <Heading className="mt-5 text-balance text-2xl font-bold tracking-tight">{title}</Heading>
      {description && <p className="mt-2 text-pretty text-muted">{description}</p>}
      {children && <div className="mt-6 flex flex-wrap justify-center gap-3">{children}</div>}
    </div>
  );
}
