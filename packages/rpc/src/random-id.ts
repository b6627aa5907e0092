/** 96 random bits in hex. `crypto.randomUUID` would do, but an insecure page does not have it. */
export function randomId(): string {
  return Array.from(crypto.getRandomValues(new Uint32Array(3)), (word) => word.toString(16).padStart(8, "0")).join("");
}
