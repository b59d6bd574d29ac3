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
