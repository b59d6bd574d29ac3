import type { IncomingMessage } from "node:http";
import { maxBodyBytes } from "@/lib/web/api";

/** Routes that take files. Each sets its own limit, with `readBody`. */
const uploadPaths = [/^\/api\/uploads\//];

/** Decides as soon as it can, and leaves the body for the route to read. */
export async function bodyIsTooLarge(request: IncomingMessage, pathname: string): Promise<boolean> {
  if (uploadPaths.some((pattern) => pattern.test(pathname))) return false;
  if (!request.headers["transfer-encoding"]) return Number(request.headers["content-length"]) > maxBodyBytes;
  await bufferBeyond(request, maxBodyBytes);
  return request.readableLength > maxBodyBytes;
}

/** Waits until the stream holds its whole body, or more than `size` bytes of it. */
function bufferBeyond(request: IncomingMessage, size: number): Promise<void> {
  return new Promise((resolve) => {
    function check() {
      // Asking for more than is there takes nothing, and makes the stream buffer that much.
      if (!request.complete && request.readableLength <= size) return void request.read(size + 1);
      request.off("readable", check);
      resolve();
    }
    request.on("readable", check);
    check();
  });
}
