import { createHash, randomBytes } from "node:crypto";
import type { Grant } from "@pstdio/host";

/** The tokens of one run, each with its grant. */
export class Tokens {
  // Keyed by digest, so the time that a lookup takes says nothing about a token.
  readonly #grants = new Map<string, Grant>();

  issue(grant: Grant): string {
    const token = randomBytes(24).toString("base64url");
    this.#grants.set(digest(token), grant);
    return token;
  }

  grantFor(token: string): Grant | null {
    return this.#grants.get(digest(token)) ?? null;
  }
}

function digest(token: string): string {
  return createHash("sha256").update(token).digest("hex");
}
