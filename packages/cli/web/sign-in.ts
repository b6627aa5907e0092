import { unlessThrown } from "@pstdio/plumbing/errors";
import { FRAME_TOKENS_PATH, type FrameTokens } from "../src/dashboard/frame-tokens.ts";

const STORAGE_KEY = "pstdio.token";

type SignIn =
  { kind: "signed-in"; token: string; frameTokens: FrameTokens } | { kind: "missing" | "wrong" | "unreachable" };

export const linkToken = (): string | null => new URLSearchParams(location.hash.slice(1)).get("token");

/** Moves an accepted token from the address bar, where others can see it, to storage, where a reload finds it. */
function keep(token: string): void {
  // Storage throws if the user has blocked it. The token then stays in the address.
  unlessThrown(() => {
    sessionStorage.setItem(STORAGE_KEY, token);
    const rest = new URLSearchParams(location.hash.slice(1));
    rest.delete("token");
    history.replaceState(null, "", location.pathname + (rest.size > 0 ? `#${rest}` : ""));
  });
}

/** Checks a token over HTTP, since a browser does not say why a WebSocket was refused. */
export async function checkToken(token: string): Promise<SignIn> {
  try {
    // Encode the token, because a damaged link can hold characters that a header cannot.
    const headers = { Authorization: `Bearer ${encodeURIComponent(token)}` };
    const response = await fetch(FRAME_TOKENS_PATH, { headers, signal: AbortSignal.timeout(30_000) });
    if (response.status === 401 || response.status === 431) return { kind: "wrong" };
    return { kind: "signed-in", token, frameTokens: await response.json() };
  } catch {
    return { kind: "unreachable" };
  }
}

export async function signIn(): Promise<SignIn> {
  const token = linkToken() ?? unlessThrown(() => sessionStorage.getItem(STORAGE_KEY));
  if (!token) return { kind: "missing" };
  const result = await checkToken(token);
  if (result.kind === "signed-in") keep(token);
  return result;
}
