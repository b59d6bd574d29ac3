/** What the official clients need for OAuth. All that they store, and the address to open, is in `kept`. */
export function memoryProvider(redirectUrl) {
  const kept = {};
  const keep = (name) => (value) => {
    kept[name] = value;
  };
  const authProvider = {
    redirectUrl,
    clientMetadata: {
      client_name: "Desk <b>assistant</b>",
      redirect_uris: [redirectUrl],
      token_endpoint_auth_method: "none",
    },
    state: () => "a b&c",
    clientInformation: () => kept.client,
    saveClientInformation: keep("client"),
    tokens: () => kept.tokens,
    saveTokens: keep("tokens"),
    codeVerifier: () => kept.verifier,
    saveCodeVerifier: keep("verifier"),
    discoveryState: () => kept.discovery,
    saveDiscoveryState: keep("discovery"),
    redirectToAuthorization: keep("authorizationUrl"),
  };
  return { kept, authProvider };
}
