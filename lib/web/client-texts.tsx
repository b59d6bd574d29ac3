import { NextIntlClientProvider, useMessages } from "next-intl";
import type { ReactNode } from "react";
import type { Messages } from "@/lib/platform/translator";

type Namespace = keyof Messages;

const onEveryPage: Namespace[] = ["ui"];

/** Sends texts to the browser. Wrap client components in it, naming the namespaces that they read. */
export function ClientTexts({
  namespaces = [],
  children,
}: {
  namespaces?: Namespace[];
  children: ReactNode;
}) {
  const all = useMessages();
  const sent = Object.fromEntries([...onEveryPage, ...namespaces].map((name) => [name, all[name]]));
  return <NextIntlClientProvider messages={sent}>{children}</NextIntlClientProvider>;
}
