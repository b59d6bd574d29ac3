import { clsx } from "clsx";
import type { ComponentProps, ReactNode } from "react";

const widths = { narrow: "max-w-xl", medium: "max-w-3xl", wide: "max-w-6xl" };

type ContainerProps = ComponentProps<"div"> & { width?: keyof typeof widths };

/** The site's side margins. */
export function Container({ width = "wide", className, ...props }: ContainerProps) {
  return <div className={clsx("mx-auto w-full px-4 sm:px-6", widths[width], className)} {...props} />;
}

/** An ordinary page: its children stand below each other. */
export function Page({ className, ...props }: ContainerProps) {
  return <Container className={clsx("space-y-6 py-8 sm:py-12", className)} {...props} />;
}

interface PageHeadingProps {
  title: ReactNode;
  description?: ReactNode;
  /** Actions, shown beside the title. */
  children?: ReactNode;
}

export function PageHeading({ title, description, children }: PageHeadingProps) {
  return (
    <div className="flex flex-wrap items-end justify-between gap-4">
      <div className="min-w-0">
        <h1 className="text-balance text-[1.75rem]/tight font-bold tracking-tight sm:text-4xl/tight">
          {title}
        </h1>
        {description && <p className="mt-2 text-muted sm:text-lg">{description}</p>}
      </div>
      {children && <div className="flex flex-wrap gap-2">{children}</div>}
    </div>
  );
}

export function Section({
  title,
  className,
  children,
  ...props
}: ComponentProps<"section"> & { title: string }) {
  return (
    <section className={clsx("space-y-4", className)} {...props}>
      <h2 className="text-xl font-bold tracking-tight">{title}</h2>
      {children}
    </section>
  );
}
