import { RpcError } from "@pstdio/rpc";
import type { Environment, Platform } from "../platform/platform.ts";

/** The variables that a program inherits from the host. The docs list the same names. */
// biome-ignore format: one line for each kind
export const INHERITED_VARIABLES: readonly string[] = [
  "HOME", "USER", "LOGNAME", "SHELL", "ZDOTDIR", "PATH", "TMPDIR", "TZ", "EDITOR", "VISUAL", "PAGER",
  "LANG", "LANGUAGE", "LC_ALL", "LC_ADDRESS", "LC_COLLATE", "LC_CTYPE", "LC_IDENTIFICATION", "LC_MEASUREMENT",
  "LC_MESSAGES", "LC_MONETARY", "LC_NAME", "LC_NUMERIC", "LC_PAPER", "LC_TELEPHONE", "LC_TIME",
  "XDG_CACHE_HOME", "XDG_CONFIG_DIRS", "XDG_CONFIG_HOME", "XDG_DATA_DIRS", "XDG_DATA_HOME", "XDG_RUNTIME_DIR",
  "XDG_STATE_HOME",
  "HTTP_PROXY", "HTTPS_PROXY", "ALL_PROXY", "NO_PROXY", "http_proxy", "https_proxy", "all_proxy", "no_proxy",
  "SSL_CERT_DIR", "SSL_CERT_FILE", "NODE_EXTRA_CA_CERTS",
  "APPDATA", "COMSPEC", "HOMEDRIVE", "HOMEPATH", "LOCALAPPDATA", "PATHEXT", "PROGRAMDATA", "PROGRAMFILES",
  "PROGRAMFILES(X86)", "PSMODULEPATH", "SYSTEMDRIVE", "SYSTEMROOT", "TEMP", "TMP", "USERNAME", "USERPROFILE", "WINDIR",
  "ALLUSERSPROFILE", "COMMONPROGRAMFILES", "COMPUTERNAME", "NUMBER_OF_PROCESSORS", "OS", "PROCESSOR_ARCHITECTURE",
  "PROGRAMW6432", "PUBLIC", "USERDOMAIN",
];

/** The signs of a pattern, a list or an assignment. Dots, hyphens and brackets like `(x86)` occur in real names. */
const NOT_IN_A_NAME = /[*?+^$|[\]{},=\s]/;

/** Returns a copy of `env.allow`. Throws `invalid` for anything but exact names, since a pattern would match nothing. */
export function checkAllowedVariables(allow: readonly string[]): readonly string[] {
  const rule = 'env.allow must be an array of exact names, such as ["AWS_PROFILE", "AWS_REGION"], with no patterns';
  if (!Array.isArray(allow)) throw new RpcError("invalid", rule);
  const wrong = allow.findIndex((name) => typeof name !== "string" || name === "" || NOT_IN_A_NAME.test(name));
  // The entry is not quoted, because one like `KEY=value` may hold a secret.
  if (wrong !== -1) throw new RpcError("invalid", `${rule}, but env.allow[${wrong}] is not a name`);
  return [...allow];
}

export interface EnvironmentSources {
  host: NodeJS.ProcessEnv;
  /** Names to inherit besides the usual ones. */
  allow: readonly string[];
  /** These are applied in order, on top of the inherited variables. */
  overrides: (Environment | undefined)[];
}

/** Builds a program's whole environment. The host's other variables, which may hold secrets, are left out. */
export function programEnvironment({ host, allow, overrides }: EnvironmentSources, platform: Platform): Environment {
  const allowed = new Set([...INHERITED_VARIABLES, ...allow].map(platform.variableName));
  const inherited = Object.entries(host).filter(([name]) => allowed.has(platform.variableName(name)));
  const entries = [...inherited, ...overrides.flatMap((env) => Object.entries(env ?? {}))];
  return Object.fromEntries(
    entries.flatMap(([name, value]) => (value === undefined ? [] : [[platform.variableName(name), value]])),
  );
}
