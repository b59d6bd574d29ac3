import type { Language } from "@/lib/core/language";

/** Resolves once the photo is stored, and rejects with the server's sentence if it gave one. `fetch` reports no progress. */
export function uploadPhoto(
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
