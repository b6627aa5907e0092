import { join } from "node:path";
import { isPublic, publicEntryPoints } from "../source-program.js";
import { packages, root } from "../workspace.js";
import { commandNames, mcpNames } from "./command.js";
import { leaves } from "./list.js";
import { typeNames } from "./types.js";

export const releasedNamesFile = join(root, "test/promises/released-names.txt");

/** Callers pass these to pstdio and never receive one, so a new member cannot break a caller's `switch`. */
const UNIONS_THAT_MAY_GROW = ["CodingAgent", "HostMethod", "WaitCondition"];

/** The graph of the names that some entry points export, with their unions' members. */
export function libraryNames(program, entries) {
  const { exports, unions } = typeNames(program, entries);
  const closed = [...unions].filter(([name]) => !UNIONS_THAT_MAY_GROW.includes(name));
  return new Map([...exports, ["unions", new Map(closed.map(([name, members]) => [name, leaves(members)]))]]);
}

/** The graph of every name that a user's program can depend on: types from the source, the command from the build. */
export async function publicNames(program) {
  // Scripts and JSON files are entry points too, though they have no types.
  const specifiers = packages.flatMap(({ manifest }) =>
    Object.keys(manifest.exports).map((subpath) => manifest.name + subpath.slice(1)),
  );
  const { folder, manifest } = packages.find(({ short }) => short === "cli");
  const bin = join(folder, manifest.bin["pstdio-term"]);
  return new Map([
    ...leaves(specifiers.filter(isPublic)),
    ...libraryNames(program, publicEntryPoints),
    ["pstdio-term", await commandNames(bin)],
    ["mcp", await mcpNames(bin)],
  ]);
}
