import { FRAME_TOKENS_PATH, type FrameTokens } from "../src/dashboard/frame-tokens.ts";

const STORAGE_KEY = "pstdio.token";

export type SignIn =
  { kind: "signed-in"; token: string; frameTokens: FrameTokens } | { kind: "missing" | "wrong" | "unreachable" };

/** Moves the link's token out of the address bar, where others can see it, to where a reload of this tab finds it. */
function takeToken(): string | null {
  const token = new URLSearchParams(location.hash.slice(1)).get("token");
  try {
    if (!token) return sessionStorage.getItem(STORAGE_KEY);
    sessionStorage.setItem(STORAGE_KEY, token);
    history.replaceState(null, "", location.pathname);
  } catch {
    // The user has blocked storage, so the token stays in the address.
  }
  return token;
}

/** Checks the token over HTTP, since a browser does not say why a WebSocket was refused. */
export async function signIn(): Promise<SignIn> {
  const token = takeToken();
  if (!token) return { kind: "missing" };
  try {
    // A mangled link can hold characters that a header cannot.
    const headers = { Authorization: `Bearer ${encodeURIComponent(token)}` };
    const response = await fetch(FRAME_TOKENS_PATH, { headers, signal: AbortSignal.timeout(30_000) });
    if (response.status === 401 || response.status === 431) return { kind: "wrong" };
    return { kind: "signed-in", token, frameTokens: await response.json() };
  } catch {
    return { kind: "unreachable" };
  }
}
