import { createHash } from "node:crypto";
import { hostMethods } from "@pstdio/contract/schemas";
import { version } from "../../package.json";

/** Tells versions of pstdio apart. Builds from git can share a number, so it also covers the methods and their fields. */
export function buildName(): string {
  const methods = Object.entries(hostMethods).map(([name, { params }]) => [
    name,
    Object.keys(Object(params).shape ?? {}),
  ]);
  return `${version}+${createHash("sha256").update(JSON.stringify(methods)).digest("hex").slice(0, 8)}`;
}
