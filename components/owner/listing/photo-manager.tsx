"use client";

import { clsx } from "clsx";
import type { LucideIcon } from "lucide-react";
import { ArrowLeft, ArrowRight, ImagePlus, Trash2, Undo2 } from "lucide-react";
import { usePathname, useRouter } from "next/navigation";
import { useLocale, useTranslations } from "next-intl";
import type { RefObject } from "react";
import { startTransition, useEffect, useEffectEvent, useRef, useState } from "react";
import { useFormStatus } from "react-dom";
import { showTrouble } from "@/components/ui/connection";
import { Notice } from "@/components/ui/notice";
import { isSecondTap } from "@/components/ui/submit-button";
import type { Language } from "@/lib/core/language";
import { maxPhotoBytes, maxPhotoMegabytes } from "@/lib/listings/photos/photo-limits";
import { maxPhotos, removedPhotoHours } from "@/lib/owners/listing/steps";

interface Photo {
  key: string;
  url: string;
}

/** Each change is saved at once. Its buttons send the form around it, which keeps what is typed there. */
export function PhotoManager({ id, photos, removed }: { id: string; photos: Photo[]; removed: Photo[] }) {
  const t = useTranslations("listing.photos");
  const { sending, refused, failures, add } = useUploads(id, photos.length);
  const manager = useRef<HTMLDivElement>(null);
  const isWaiting = useWaitForUploads(manager, { isSending: sending.length > 0, failures });
  const { pending } = useFormStatus();
  const count = photos.length + sending.length;

  return (
    <div ref={manager} className="space-y-3">
      <ul
        aria-label={t("list")}
        aria-busy={pending}
        className="grid grid-cols-2 gap-2.5 *:relative *:aspect-4/3 *:rounded-2xl"
      >
        {photos.map(({ key, url }, index) => {
          const number = index + 1;
          return (
            <li key={key} className="overflow-hidden bg-sunken first:col-span-2 first:aspect-3/2">
              <img src={url} alt={t("photo", { number })} className="absolute size-full object-cover" />
              {index === 0 && (
                <span className="absolute top-2.5 left-2.5 rounded-full bg-surface px-2.5 py-1 text-xs font-bold">
                  {t("cover")}
                </span>
              )}
              <div className="absolute inset-x-1.5 bottom-1.5 flex gap-1.5 *:last:ml-auto">
                {index > 0 && (
                  <Tool
                    icon={ArrowLeft}
                    label={t("earlier", { number })}
                    change={`move ${key} ${index - 1}`}
                  />
                )}
                {number < photos.length && (
                  <Tool
                    icon={ArrowRight}
                    label={t("later", { number })}
                    change={`move ${key} ${index + 1}`}
                  />
                )}
                <Tool icon={Trash2} label={t("remove", { number })} change={`remove ${key}`} />
              </div>
            </li>
          );
        })}
        {sending.map(({ number, name, progress }) => (
          <li
            key={number}
            className="grid grid-cols-1 content-center gap-2 bg-sunken p-4 text-center text-sm first:col-span-2 first:aspect-3/2"
          >
            <span className="truncate font-semibold">{name}</span>
            <progress aria-label={name} value={progress} className="w-full" />
            <span className="text-muted">{progress < 1 ? t("sending", { progress }) : t("preparing")}</span>
          </li>
        ))}
        {count < maxPhotos && (
          <li
            className={clsx(
              "noscript:hidden",
              count === 0 && "col-span-2 aspect-3/2!",
              count % 2 === 1 && "col-span-2 aspect-auto!",
            )}
          >
            <label className="flex size-full cursor-pointer flex-col items-center justify-center gap-1 rounded-2xl border-2 border-dashed border-line-strong p-4 text-center outline-offset-2 outline-accent hover:bg-sunken has-focus-visible:outline-2">
              <ImagePlus className="size-8 text-accent" strokeWidth={1.5} />
              <span className="font-semibold">{t("add")}</span>
              {count === 0 && (
                <span className="text-sm text-muted">
                  {t("limits", { max: maxPhotos, maxMb: maxPhotoMegabytes })}
                </span>
              )}
              {/* It covers the tile, so files can be dropped on it. Naming the types makes an iPhone send JPEG. */}
              <input
                type="file"
                multiple
                accept="image/jpeg,image/png,image/webp"
                className="absolute inset-0 size-full cursor-pointer opacity-0"
                onChange={({ target }) => {
                  add([...(target.files ?? [])]);
                  target.value = "";
                }}
              />
            </label>
          </li>
        )}
      </ul>
      <noscript>
        <Notice tone="warning">{t("needsScript")}</Notice>
      </noscript>
      {refused.map(({ number, name, error }) => (
        <Notice key={number} tone="danger" title={name} tabIndex={-1}>
          {error}
        </Notice>
      ))}
      {isWaiting && (
        <Notice className="fixed inset-x-3 bottom-20 z-20 mx-auto max-w-lg shadow-float">
          {t("waiting")}
        </Notice>
      )}
      {removed.length > 0 && (
        <div className="space-y-2">
          <p className="text-sm text-muted">{t("removed", { hours: removedPhotoHours })}</p>
          <ul className="grid grid-cols-3 gap-2.5">
            {removed.map(({ key, url }, index) => (
              <li
                key={key}
                className="relative grid aspect-4/3 place-items-center overflow-hidden rounded-xl bg-sunken"
              >
                <img src={url} alt="" className="absolute size-full object-cover opacity-50" />
                <Tool icon={Undo2} label={t("restore", { number: index + 1 })} change={`restore ${key}`} />
              </li>
            ))}
          </ul>
        </div>
      )}
    </div>
  );
}

function Tool({ icon: Icon, label, change }: { icon: LucideIcon; label: string; change: string }) {
  return (
    <button
      type="submit"
      name="photo"
      value={change}
      formNoValidate
      aria-label={label}
      onClick={(event) => isSecondTap(event) && event.preventDefault()}
      className="relative grid size-10 place-items-center rounded-full bg-surface shadow-card hover:bg-sunken"
    >
      <Icon className="size-4.5" />
    </button>
  );
}

interface Upload {
  number: number;
  name: string;
  progress: number;
  error?: string;
}

/** Sends files one after another, so that they arrive in the order chosen. */
function useUploads(id: string, stored: number) {
  const t = useTranslations("listing.photos");
  const language = useLocale();
  const router = useRouter();
  const [uploads, setUploads] = useState<Upload[]>([]);
  const [failures, setFailures] = useState(0);
  const pathname = usePathname();
  const queue = useRef({ count: 0, last: Promise.resolve() });
  const sending = uploads.filter(({ error }) => !error);

  async function send(file: File, number: number) {
    const update = (change: Partial<Upload>) =>
      setUploads((all) =>
        all.map((upload) => (upload.number === number ? { ...upload, ...change } : upload)),
      );
    try {
      await uploadPhoto({ id, file, language }, (progress) => update({ progress }));
      // One transition, so that the bar gives way to the photo without a gap.
      startTransition(() => {
        router.refresh();
        setUploads((all) => all.filter((upload) => upload.number !== number));
      });
    } catch (failure) {
      const error = (failure as Error).message || t("failed");
      update({ error });
      setFailures((count) => count + 1);
      // She has followed a link, and the upload went on without its page.
      if (location.pathname !== pathname) showTrouble({ kind: "refused", detail: `${file.name}: ${error}` });
    }
  }

  function add(files: File[]) {
    let room = maxPhotos - stored - sending.length;
    const added = files.map((file): Upload => {
      const upload = { number: queue.current.count++, name: file.name, progress: 0 };
      // The server refuses these too, but only after a phone has sent them.
      if (file.size > maxPhotoBytes) return { ...upload, error: t("tooLarge", { maxMb: maxPhotoMegabytes }) };
      if (room-- <= 0) return { ...upload, error: t("tooMany", { max: maxPhotos }) };
      queue.current.last = queue.current.last.then(() => send(file, upload.number));
      return upload;
    });
    setUploads((all) => [...all.filter(({ error }) => !error), ...added]);
  }

  return { sending, refused: uploads.filter(({ error }) => error), failures, add };
}

/** Resolves once the photo is stored, and rejects with the server's sentence if it gave one. `fetch` reports no progress. */
function uploadPhoto(
  { id, file, language }: { id: string; file: File; language: Language },
  onProgress: (fraction: number) => void,
): Promise<void> {
  return new Promise((resolve, reject) => {
    const request = new XMLHttpRequest();
    request.open("POST", `/api/uploads/listings/${id}/photos`);
    request.setRequestHeader("accept-language", language);
    request.responseType = "json";
    request.upload.onprogress = ({ loaded, total }) => onProgress(total ? loaded / total : 0);
    request.onloadend = () =>
      request.status === 201 ? resolve() : reject(new Error(request.response?.detail));
    request.send(file);
  });
}

/**
 * Holds back the form around `manager` while photos are on their way, and sends it once they have all
 * arrived. If one fails she stays, where it is named. Gives whether the form is being held back.
 */
function useWaitForUploads(
  manager: RefObject<HTMLElement | null>,
  { isSending, failures }: { isSending: boolean; failures: number },
): boolean {
  const [held, setHeld] = useState<{ form: HTMLFormElement; button: HTMLElement | null; failures: number }>();

  const hold = useEffectEvent((event: SubmitEvent) => {
    if (!isSending || manager.current?.contains(event.submitter)) return;
    event.preventDefault();
    event.stopPropagation();
    setHeld({ form: event.target as HTMLFormElement, button: event.submitter, failures });
  });

  useEffect(() => {
    const stop = new AbortController();
    manager.current
      ?.closest("form")
      ?.addEventListener("submit", (event) => hold(event), { signal: stop.signal });
    return () => stop.abort();
  }, [manager]);

  useEffect(() => {
    if (!held || isSending) return;
    setHeld(undefined);
    if (failures === held.failures) held.form.requestSubmit(held.button);
    else manager.current?.querySelector<HTMLElement>("[role=alert]")?.focus();
  }, [held, isSending, failures, manager]);

  return held !== undefined;
}
