import { existsSync, readFileSync, writeFileSync } from "node:fs";
import type { Options } from "tsup";

/** Whether this is a package's `types` script. tsup's own flag for that would replace the settings below. */
export const isForTypes = process.env.npm_lifecycle_event === "types";

const TYPES: Options = {
  tsconfig: "../../tsconfig.types.json",
  dts: {
    only: true,
    // So that an app compiles whether or not its own `lib` has `Disposable`.
    banner: '/// <reference lib="esnext.disposable" />',
  },
};

/**
 * esbuild has an entry import every chunk that it reaches, in case one has side effects. Ours have none, and say so in
 * their manifests, so an app's own build would warn of each such import.
 */
const WITHOUT_BARE_IMPORTS: NonNullable<Options["plugins"]>[number] = {
  name: "without-bare-imports",
  renderChunk: (code) => ({ code: code.replace(/^import "[./]+chunk-\w+\.js";\n/gm, "") }),
};

/**
 * V8 looks up the characters of a `\p{…}` each time that it reads a literal which has one, even in a function that never
 * runs. This has esbuild write `new RegExp` for such a literal, which costs nothing until it is reached.
 */
export function deferUnicodeProperties(options: Parameters<NonNullable<Options["esbuildOptions"]>>[0]): void {
  options.supported = { ...options.supported, "regexp-unicode-property-escapes": false };
}

/** Builds each entry, named for its subpath, as ESM and CommonJS. */
export function library(entry: Record<string, string>, options: Options = {}): Options {
  return {
    entry,
    format: ["esm", "cjs"],
    target: "es2022",
    removeNodeProtocol: false,
    plugins: [WITHOUT_BARE_IMPORTS],
    esbuildOptions: deferUnicodeProperties,
    ...options,
    ...(isForTypes && TYPES),
  };
}

/** The name and the licence of a dependency of the package in the folder `owner`. */
export function licenceNotice(name: string, owner = "."): string {
  const files = ["LICENSE", "license"].map((file) => `${owner}/node_modules/${name}/${file}`);
  // Some of xterm.js's packages leave out the licence that they share with the rest.
  if (name.startsWith("@xterm/")) files.push("../ui-terminal/node_modules/@xterm/xterm/LICENSE");
  // This one comes in through the rules that several packages build in.
  if (name === "get-east-asian-width") files.push(`../../internal/terminal-rules/node_modules/${name}/license`);
  const file = files.find((each) => existsSync(each));
  if (!file) throw new Error(`${name} has no licence file`);
  return `${name}\n\n${readFileSync(file, "utf8")}`;
}

const LICENCES = "dist/THIRD-PARTY-LICENSES.txt";

/**
 * Builds the libraries `names` in, and ships their licences beside the result. `ours` are the folders of our own
 * packages that a part of the build takes in, with the libraries that are built into them.
 */
export function bundling(names: string[], ours: string[] = []): Options {
  const notices = (): string[] => [
    ...names.map((name) => licenceNotice(name)),
    ...ours.map((folder) => readFileSync(`../${folder}/${LICENCES}`, "utf8")),
  ];
  return { noExternal: names, onSuccess: async () => writeFileSync(LICENCES, notices().join("\n\n")) };
}
