"use client";

import { LoaderCircle } from "lucide-react";
import { useRouter } from "next/navigation";
import { type SubmitEvent, useState, useTransition } from "react";
import { Button } from "@/components/ui/button";
import { answerTo } from "@/components/ui/connection";
import { Disclosure } from "@/components/ui/disclosure";
import { TextField } from "@/components/ui/fields";

interface PhotoFormProps {
  path: string;
  maxBytes: number;
  words: Record<"add" | "choose" | "hint" | "send" | "tooLarge", string>;
}

/** Posts to a route, with or without JavaScript. The chosen photo stays chosen until it has arrived. */
export function PhotoForm({ path, maxBytes, words }: PhotoFormProps) {
  const router = useRouter();
  const [error, setError] = useState<string>();
  const [isSending, startSending] = useTransition();

  async function send(form: HTMLFormElement) {
    const body = new FormData(form);
    if ((body.get("photo") as File).size > maxBytes) return setError(words.tooLarge);
    const answer = await answerTo(async () => (await fetch(path, { method: "POST", body })).json());
    setError(answer?.detail);
    if (!answer || answer.detail) return;
    form.reset();
    form.closest("details")?.removeAttribute("open");
    router.refresh();
  }

  function submit(event: SubmitEvent<HTMLFormElement>) {
    event.preventDefault();
    const form = event.currentTarget;
    if (!isSending) startSending(() => send(form));
  }

  return (
    <Disclosure title={words.add}>
      {/* biome-ignore lint/correctness/noRestrictedElements: A server action takes no file of this size. */}
      <form
        method="post"
        action={path}
        encType="multipart/form-data"
        onSubmit={submit}
        className="grid gap-3"
      >
        <TextField
          type="file"
          name="photo"
          accept="image/jpeg,image/png,image/webp,image/avif"
          required
          label={words.choose}
          hint={words.hint}
          error={error}
        />
        <Button type="submit" variant="secondary" aria-disabled={isSending || undefined}>
          {isSending && <LoaderCircle className="motion-safe:animate-spin" />}
          {words.send}
        </Button>
      </form>
    </Disclosure>
  );
}
