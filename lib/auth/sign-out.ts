import type { Auth } from "./auth";

/** Ends the session in a request's cookie. Gives the headers that clear the cookie. */
export async function signOut({ auth }: { auth: Auth }, headers: Headers): Promise<Headers> {
  return (await auth.api.signOut({ headers, asResponse: true })).headers;
}
