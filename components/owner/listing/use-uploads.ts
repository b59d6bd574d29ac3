import { usePathname, useRouter } from "next/navigation";
import { useLocale, useTranslations } from "next-intl";
import { startTransition, useRef, useState } from "react";
import { showTrouble } from "@/components/ui/connection";
import { maxPhotoBytes, maxPhotoMegabytes } from "@/lib/listings/photos/photo-limits";
import { maxPhotos } from "@/lib/owners/listing/steps";
import { uploadPhoto } from "./upload-photo";

interface Upload {
  number: number;
  name: string;
  progress: number;
  problem?: string;
}

/** Sends files one after another, so that they arrive in the order chosen. */
export function useUploads(id: string, stored: number) {
  const t = useTranslations("listing.photos");
  const language = useLocale();
  const router = useRouter();
  const [uploads, setUploads] = useState<Upload[]>([]);
  const [failures, setFailures] = useState(0);
  const pathname = usePathname();
  const queue = useRef({ count: 0, last: Promise.resolve() });
  const sending = uploads.filter(({ problem }) => !problem);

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
    } catch (error) {
      const problem = (error as Error).message || t("failed");
      update({ problem });
      setFailures((count) => count + 1);
      // She has followed a link, and the upload went on without its page.
      if (location.pathname !== pathname)
        showTrouble({ kind: "refused", detail: `${file.name}: ${problem}` });
    }
  }

  function add(files: File[]) {
    let room = maxPhotos - stored - sending.length;
    const added = files.map((file): Upload => {
      const upload = { number: queue.current.count++, name: file.name, progress: 0 };
      // The server refuses these too, but only after a phone has sent them.
      if (file.size > maxPhotoBytes)
        return { ...upload, problem: t("tooLarge", { maxMb: maxPhotoMegabytes }) };
      if (room-- <= 0) return { ...upload, problem: t("tooMany", { max: maxPhotos }) };
      queue.current.last = queue.current.last.then(() => send(file, upload.number));
      return upload;
    });
    setUploads((all) => [...all.filter(({ problem }) => !problem), ...added]);
  }

  return { sending, refused: uploads.filter(({ problem }) => problem), failures, add };
}
