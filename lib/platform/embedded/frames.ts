import type { Socket } from "node:net";

/** Between a client and the database's owner, each request and each answer is one length-prefixed frame. */
export function writeFrame(socket: Socket, body: Uint8Array): void {
  const length = Buffer.alloc(4);
  length.writeUInt32BE(body.length);
  socket.write(Buffer.concat([length, body]));
}

/** Undefined once the other side has gone. */
export async function readFrame(socket: Socket): Promise<Buffer | undefined> {
  const length = (await readExactly(socket, 4))?.readUInt32BE();
  if (length === undefined) return undefined;
  return length === 0 ? Buffer.alloc(0) : readExactly(socket, length);
}

function readExactly(socket: Socket, size: number): Promise<Buffer | undefined> {
  return new Promise((resolve) => {
    function attempt() {
      const bytes: Buffer | null = socket.read(size);
      if (!bytes && !socket.destroyed) return;
      socket.off("readable", attempt).off("close", attempt);
      resolve(bytes?.length === size ? bytes : undefined);
    }
    socket.on("readable", attempt).on("close", attempt);
    attempt();
  });
}
