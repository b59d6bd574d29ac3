import { clsx } from "clsx";
import { Lock, LockOpen } from "lucide-react";
import type { ComponentProps } from "react";
import { ActionForm, type FormAction } from "@/components/ui/action-form";
import { HiddenFields } from "@/components/ui/hidden-fields";
import { SubmitButton } from "@/components/ui/submit-button";
import { type Stay, stayQuery } from "@/lib/core/stay";

export function SpotFields({ spots }: { spots: { id: string }[] }) {
  return spots.map(({ id }) => <input key={id} type="hidden" name="spot_id" value={id} />);
}

interface ClosureButtonProps extends ComponentProps<typeof SubmitButton> {
  action: FormAction;
  intent: "close" | "reopen";
  spots: { id: string }[];
  period: Stay;
  /** What it asks for is so already. It keeps its place, so that a second tap meets the same button. */
  isDone?: boolean;
}

export function ClosureButton({
  action,
  intent,
  spots,
  period,
  isDone,
  className,
  ...button
}: ClosureButtonProps) {
  return (
    <ActionForm action={action} className="grid gap-2">
      <SpotFields spots={spots} />
      <HiddenFields values={{ intent, ...stayQuery(period) }} />
      <SubmitButton
        variant="secondary"
        icon={intent === "close" ? <Lock /> : <LockOpen />}
        className={clsx(className, "data-done:opacity-50")}
        {...(isDone && { "aria-disabled": true, "data-done": true })}
        {...button}
      />
    </ActionForm>
  );
}
