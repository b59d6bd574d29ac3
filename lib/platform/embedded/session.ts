import type { Socket } from "node:net";
import { Duplex } from "node:stream";
import {
  endsRequest,
  isGoodbye,
  isNotification,
  leavesIdle,
  messagesIn,
  readFrame,
  welcome,
  writeFrame,
} from "./protocol";

interface Hub {
  takeTurn(): Promise<Socket>;
  /** This process's sessions. */
  sessions: Set<Session>;
}

/**
 * What `pg` takes for its socket. It holds a turn only from a request until no transaction is open,
 * so a change of owner between transactions goes unnoticed.
 */
export class Session extends Duplex {
  #hub: Hub;
  #welcomed = false;
  #request: Buffer[] = [];
  #turn?: Socket;

  constructor(hub: Hub) {
    super();
    this.#hub = hub;
  }

  connect(): void {
    process.nextTick(() => this.emit("connect"));
  }
  setNoDelay(): void {}
  ref(): void {}
  unref(): void {}
  override _read(): void {}

  /** `pg` writes one whole message at a time. */
  override _write(message: Buffer, _encoding: string, done: (error?: Error) => void): void {
    this.#receive(message).then(() => done(), done);
  }

  override _final(): void {
    this.destroy();
  }

  override _destroy(error: Error | null, done: (error: Error | null) => void): void {
    this.#hub.sessions.delete(this);
    this.#turn?.destroy();
    done(error);
  }

  async #receive(message: Buffer): Promise<void> {
    if (!this.#welcomed) {
      this.#welcomed = true;
      this.#hub.sessions.add(this);
      this.push(welcome);
    } else if (!isGoodbye(message)) {
      this.#request.push(message);
      if (endsRequest(message)) await this.#send(Buffer.concat(this.#request.splice(0)));
    }
  }

  async #send(request: Buffer): Promise<void> {
    this.#turn ??= await this.#hub.takeTurn();
    if (this.destroyed) return void this.#turn.destroy();
    writeFrame(this.#turn, request);
    const answer = await readFrame(this.#turn);
    if (!answer) throw new Error("The process that ran the embedded database stopped. Try again.");
    if (leavesIdle(answer)) {
      this.#turn.destroy();
      this.#turn = undefined;
    }
    // The one backend tells only the session that notified. The job worker listens on another.
    for (const message of messagesIn(answer))
      if (isNotification(message))
        for (const session of this.#hub.sessions) if (session !== this) session.push(message);
    this.push(answer);
  }
}
