/** Where a client has its users sent, which is the one thing about it that cannot be made up. */
export function destinationOf(redirectUri: string): string {
  const { protocol, host } = new URL(redirectUri);
  return protocol.startsWith("http") ? host : `${protocol}//${host}`;
}
