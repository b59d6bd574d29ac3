"use client";

import { browserSupportsWebAuthn, startAuthentication, startRegistration } from "@simplewebauthn/browser";
import { KeyRound } from "lucide-react";
import { useTranslations } from "next-intl";
import type { ReactNode } from "react";
import { ActionForm } from "@/components/ui/action-form";
import { Button } from "@/components/ui/button";
import { Notice } from "@/components/ui/notice";
import { SubmitButton } from "@/components/ui/submit-button";
import { useHydrated } from "@/components/ui/use-hydrated";
import type { Prompt } from "@/lib/auth/passkeys/webauthn";
import type { FormState } from "@/lib/core/form-state";

export type PasskeyState = FormState & { prompt?: Prompt };

interface PasskeyFormProps {
  /** Gives a prompt, and is then sent the form again with the device's answer, as `created` or `signed`. */
  action: (previous: FormState, form: FormData) => Promise<PasskeyState>;
  /** The one origin at which the site's passkeys work. */
  origin: string;
  label: string;
  children?: ReactNode;
}

export function PasskeyForm({ action, origin, label, children }: PasskeyFormProps) {
  const t = useTranslations("passkeyPrompt");
  const isHydrated = useHydrated();

  async function askDevice(previous: FormState, form: FormData): Promise<FormState> {
    const { prompt, ...state } = await action(previous, form);
    if (!prompt) return state;
    try {
      if ("create" in prompt)
        form.set("created", JSON.stringify(await startRegistration({ optionsJSON: prompt.create })));
      else form.set("signed", JSON.stringify(await startAuthentication({ optionsJSON: prompt.sign })));
    } catch (error) {
      return { error: { detail: t(failureOf(error as Error)) } };
    }
    return action(previous, form);
  }

  if (!isHydrated)
    return (
      <div className="grid gap-5">
        <noscript>
          <Notice tone="warning">{t("noScript")}</Notice>
        </noscript>
        {children}
        <Button size="large" disabled>
          <KeyRound />
          {label}
        </Button>
      </div>
    );
  if (location.origin !== origin)
    return (
      <Notice tone="warning" className="wrap-anywhere">
        <p>{t("otherOrigin")}</p>
        <a
          href={origin + location.pathname + location.search}
          className="font-semibold underline underline-offset-4"
        >
          {origin}
        </a>
      </Notice>
    );
  if (!browserSupportsWebAuthn()) return <Notice tone="warning">{t("unsupported")}</Notice>;
  return (
    <ActionForm action={askDevice}>
      {children}
      <SubmitButton size="large" icon={<KeyRound />}>
        {label}
      </SubmitButton>
    </ActionForm>
  );
}

/** A browser does not tell a cancelled prompt from one that timed out or found no passkey. */
function failureOf({ name }: Error) {
  if (name === "NotAllowedError" || name === "AbortError") return "cancelled";
  return name === "InvalidStateError" ? "duplicate" : "failed";
}
