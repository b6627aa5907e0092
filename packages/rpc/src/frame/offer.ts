/** The name of the nonce in a frame's URL, and of the field in which the frame sends it back. */
export const NONCE = "pstdio-frame";

export function withNonce(src: string | URL, nonce: string): string {
  const url = new URL(src, document.baseURI);
  // Use the query if the URL can have one, since a change to the fragment alone would not load the frame again.
  const part = url.protocol === "blob:" || url.protocol === "data:" ? "hash" : "search";
  url[part] += `${url[part] ? "&" : ""}${NONCE}=${nonce}`;
  return url.href;
}

export function nonceIn(href: string): string | undefined {
  return [...href.matchAll(new RegExp(`[?#&]${NONCE}=(\\w+)`, "g"))].at(-1)?.[1];
}
