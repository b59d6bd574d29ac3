import { notFound } from "next/navigation";

/** Without this, a path that matches no page would miss the layout and its language. */
export default function UnknownPage() {
  notFound();
}
