type Fields = Record<string, unknown>;

interface Message {
  jsonrpc: "2.0";
  id?: number | string;
  method?: string;
  params?: Fields;
  result?: unknown;
  error?: { code: number; message: string };
}

const methodNotFound = { code: -32601, message: "Method not found" };
const requestsToAcknowledge = ["ping", "ui/resource-teardown"];

const awaited = new Map<Message["id"], (answer: Message) => void>();
let lastId = 0;

// The host's origin is unknown and differs by host. Only our parent can receive this.
const post = (message: Omit<Message, "jsonrpc">) => parent.postMessage({ jsonrpc: "2.0", ...message }, "*");

export function notify(method: string, params: Fields = {}): void {
  post({ method, params });
}

export function request<Result>(method: string, params: Fields): Promise<Result> {
  return new Promise((resolve, reject) => {
    awaited.set(++lastId, ({ result, error }) =>
      error ? reject(new Error(error.message)) : resolve(result as Result),
    );
    post({ id: lastId, method, params });
  });
}

/** JSON-RPC with the host over `postMessage`: the part of MCP Apps that we use, at a fraction of its SDK's size. */
export function listen(onNotification: (method: string, params: Fields) => void): void {
  addEventListener("message", ({ source, data }: MessageEvent<Message | null>) => {
    if (source !== parent || data?.jsonrpc !== "2.0") return;
    const { id, method, params = {} } = data;
    if (method === undefined) {
      awaited.get(id)?.(data);
      awaited.delete(id);
    } else if (id === undefined) {
      onNotification(method, params);
    } else {
      post(requestsToAcknowledge.includes(method) ? { id, result: {} } : { id, error: methodNotFound });
    }
  });
}
