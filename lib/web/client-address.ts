/** Where the launcher writes the caller's address, over whatever the caller sent. */
export const clientAddressHeader = "x-forwarded-for";

/** The caller's IP address: the socket's peer, or what a trusted proxy reported. */
export function clientAddress(headers: Pick<Headers, "get">): string {
  return headers.get(clientAddressHeader) ?? "unknown";
}
