"use client";

import { type ReactNode, use, useEffect, useRef, useState } from "react";
import { FormStateContext } from "@/components/ui/action-form";
import { SubmitButton } from "@/components/ui/submit-button";
import type { FormState } from "@/lib/core/form-state";
import { EffectList } from "./effect-list";

export interface ShownPreview {
  effects: string[];
  confirmation: string;
}

export type ConfirmState = FormState & { preview?: ShownPreview };

interface ConfirmStepProps {
  /** For an action that asks nothing, and so can show its effect at once. */
  initial?: ShownPreview;
  labels: { review: string; heading: string; confirm: string };
  children: ReactNode;
}

/** Inside an `ActionForm`: the fields, then their effect. Changing a field takes the effect away again. */
export function ConfirmStep({ initial, labels, children }: ConfirmStepProps) {
  const state: ConfirmState = use(FormStateContext);
  const [edited, setEdited] = useState<ConfirmState>();
  const heading = useRef<HTMLHeadingElement>(null);
  const preview = state.values ? state.preview : initial;

  useEffect(() => {
    if (state.preview) heading.current?.focus();
  }, [state]);

  return (
    <>
      <div onChange={() => setEdited(state)} className="grid gap-5 empty:hidden">
        {children}
      </div>
      {preview && edited !== state ? (
        <section className="grid gap-4 rounded-2xl border-2 border-accent bg-surface p-5">
          <h2 ref={heading} tabIndex={-1} className="text-lg font-bold outline-none">
            {labels.heading}
          </h2>
          <EffectList effects={preview.effects} />
          <input type="hidden" name="confirmation" value={preview.confirmation} />
          <SubmitButton>{labels.confirm}</SubmitButton>
        </section>
      ) : (
        <SubmitButton>{labels.review}</SubmitButton>
      )}
    </>
  );
}
