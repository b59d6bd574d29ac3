import type { Socket } from "node:net";

/** The little of PostgreSQL's wire protocol that sharing one backend needs. */

const readyAndIdle = Buffer.from("Z\0\0\0\x05I");
const authenticated = Buffer.from("R\0\0\0\x08\0\0\0\0");

/** The answer to a start-up message. The socket's folder has already decided who may connect. */
export const welcome = Buffer.concat([authenticated, readyAndIdle]);

const typeOf = (message: Buffer) => message.toString("latin1", 0, 1);

/** Query, Sync or Flush: the client now waits for an answer. */
export const endsRequest = (message: Buffer) => "QSH".includes(typeOf(message));
export const isGoodbye = (message: Buffer) => typeOf(message) === "X";
export const isNotification = (message: Buffer) => typeOf(message) === "A";

/** Whether an answer leaves no transaction open. */
export const leavesIdle = (answer: Buffer) => answer.subarray(-readyAndIdle.length).equals(readyAndIdle);

export function* messagesIn(answer: Buffer): Generator<Buffer> {
  for (let start = 0; start < answer.length; ) {
    const end = start + 1 + answer.readUInt32BE(start + 1);
    yield answer.subarray(start, end);
    start = end;
  }
}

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
