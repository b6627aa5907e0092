import { access, constants, lstat, stat } from "node:fs/promises";
import type { OpenRequest } from "@pstdio/contract";
import { RpcError } from "@pstdio/rpc";
import type { Environment, Launch, Platform } from "../platform/platform.ts";
import { headerFault } from "../platform/script-header.ts";
import { absolutePath } from "../platform/search-path.ts";
import { type Inheritance, programEnvironment } from "./environment.ts";

const TERMINAL_VARIABLES = { TERM: "xterm-256color", COLORTERM: "truecolor" };

/**
 * Fills in a request's defaults and checks it. The checks come before the fork, because a failure after it would look
 * like a program that exited with 1.
 */
export async function planLaunch(request: OpenRequest, inheritance: Inheritance, platform: Platform): Promise<Launch> {
  const { cwd, env, search } = planSurroundings(request, inheritance, platform);
  await checkFolder(cwd);
  const [given, ...rest] = request.command ?? [];
  const args = given === undefined ? [...platform.shellArgs] : rest;
  const found = await findProgram(given === undefined ? platform.shells(env) : [given], cwd, search, platform);
  const fault = platform.path.sep === "/" && headerFault(found.file);
  if (fault) throw new RpcError("invalid", `Cannot run ${JSON.stringify(found.word)}: ${fault}`);
  // The system would look a bare word up again on the whole PATH. If our search left entries out, pass it the file
  // instead.
  const word = search.PATH === env.PATH ? found.word : found.file;
  const { cols, rows } = request;
  return { word, file: found.file, program: platform.path.basename(found.word), args, cwd, env, cols, rows };
}

/**
 * Works out a program's folder and variables. `search` is a copy of `env` with the PATH on which to look for the
 * program.
 */
export function planSurroundings(
  request: Pick<OpenRequest, "cwd" | "env" | "pty">,
  inheritance: Inheritance,
  platform: Platform,
): { cwd: string; env: Environment; search: Environment } {
  const cwd = platform.path.resolve(request.cwd ?? ".");
  const overrides = [request.pty === false ? {} : TERMINAL_VARIABLES, { PWD: cwd }, request.env];
  const env = programEnvironment({ host: process.env, inheritance, overrides }, platform);
  // With no locale at all, programs would escape every character beyond ASCII.
  const hasLocale = env.LC_ALL || env.LC_CTYPE || env.LANG !== undefined;
  if (request.pty !== false && !hasLocale && platform.utf8Locale) env.LANG = platform.utf8Locale;
  // Skip relative entries unless the request set PATH itself, so that an approved name cannot run a file in the working
  // folder.
  const isInherited = !Object.keys(request.env ?? {}).some((name) => platform.variableName(name) === "PATH");
  const search = isInherited && env.PATH !== undefined ? { ...env, PATH: absolutePath(env.PATH, platform.path) } : env;
  return { cwd, env, search };
}

async function checkFolder(cwd: string): Promise<void> {
  const found = await inspect(cwd, "folder");
  if (found === "usable") return;
  const problem = { missing: "does not exist", "wrong kind": "is not a folder", forbidden: "may not be entered" }[
    found
  ];
  throw new RpcError("invalid", `Cannot start in ${JSON.stringify(cwd)}: it ${problem}`);
}

/** Finds the first of `words` that can be run, or throws an error that says why none can. */
async function findProgram(
  words: string[],
  cwd: string,
  env: Environment,
  platform: Platform,
): Promise<{ word: string; file: string }> {
  let unusable: string | undefined;
  for (const word of words) {
    for (const file of platform.programFiles(word, cwd, env)) {
      const found = await inspect(file, "file");
      if (found === "usable" || (found === "forbidden" && platform.startsUnreadable && (await isListed(file))))
        return { word, file };
      if (found !== "missing") unusable ??= file;
    }
  }
  const names = words.map((word) => JSON.stringify(word)).join(" or ");
  const isOnPath = words.some((word) => platform.path.basename(word) === word);
  const where = isOnPath ? " on PATH" : words.every(platform.path.isAbsolute) ? "" : ` in ${JSON.stringify(cwd)}`;
  const problem = unusable ? `${JSON.stringify(unusable)} is not an executable file` : `program not found${where}`;
  throw new RpcError("invalid", `Cannot run ${names}: ${problem}`);
}

const isListed = (file: string): Promise<boolean> =>
  lstat(file).then(
    () => true,
    () => false,
  );

type Finding = "usable" | "missing" | "wrong kind" | "forbidden";

async function inspect(path: string, kind: "file" | "folder"): Promise<Finding> {
  try {
    const stats = await stat(path);
    if (!(kind === "file" ? stats.isFile() : stats.isDirectory())) return "wrong kind";
    await access(path, constants.X_OK);
    return "usable";
  } catch (error) {
    return (error as NodeJS.ErrnoException).code === "EACCES" ? "forbidden" : "missing";
  }
}
