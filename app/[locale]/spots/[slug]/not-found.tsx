import { NotFound } from "@/components/ui/not-found";

export default function SpotNotFoundPage() {
  return <NotFound reason="spot" />;
}
