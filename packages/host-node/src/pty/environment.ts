import { RpcError } from "@pstdio/rpc";
import { TOOLCHAIN_VARIABLES } from "@pstdio/terminal-rules/session";
import type { Environment, Platform } from "../platform/platform.ts";

/** Which of the host's variables a program gets: all of them, or the short list and the names in `allow`. */
export type Inheritance = "inherit" | { allow: readonly string[] };

const PROXY_VARIABLES = ["HTTP_PROXY", "HTTPS_PROXY", "ALL_PROXY", "http_proxy", "https_proxy", "all_proxy"];

/** The variables that a program inherits from the host. The docs list the same names. */
// biome-ignore format: one line for each kind
export const INHERITED_VARIABLES: readonly string[] = [
  "HOME", "USER", "LOGNAME", "SHELL", "ZDOTDIR", "PATH", "TMPDIR", "TZ", "EDITOR", "VISUAL", "PAGER",
  "LANG", "LANGUAGE", "LC_ALL", "LC_ADDRESS", "LC_COLLATE", "LC_CTYPE", "LC_IDENTIFICATION", "LC_MEASUREMENT",
  "LC_MESSAGES", "LC_MONETARY", "LC_NAME", "LC_NUMERIC", "LC_PAPER", "LC_TELEPHONE", "LC_TIME",
  "XDG_CACHE_HOME", "XDG_CONFIG_DIRS", "XDG_CONFIG_HOME", "XDG_DATA_DIRS", "XDG_DATA_HOME", "XDG_RUNTIME_DIR",
  "XDG_STATE_HOME",
  ...PROXY_VARIABLES, "NO_PROXY", "no_proxy",
  "SSL_CERT_DIR", "SSL_CERT_FILE", "NODE_EXTRA_CA_CERTS",
  "APPDATA", "COMSPEC", "HOMEDRIVE", "HOMEPATH", "LOCALAPPDATA", "PATHEXT", "PROGRAMDATA", "PROGRAMFILES",
  "PROGRAMFILES(X86)", "PSMODULEPATH", "SYSTEMDRIVE", "SYSTEMROOT", "TEMP", "TMP", "USERNAME", "USERPROFILE", "WINDIR",
  "ALLUSERSPROFILE", "COMMONPROGRAMFILES", "COMPUTERNAME", "NUMBER_OF_PROCESSORS", "OS", "PROCESSOR_ARCHITECTURE",
  "PROGRAMW6432", "PUBLIC", "USERDOMAIN",
];

/** These let a program act as the user, so only the user's own code passes them on. The docs list the same names. */
// biome-ignore format: a list
export const PERSONAL_VARIABLES: readonly string[] = [
  "SSH_AUTH_SOCK", "KUBECONFIG", "DISPLAY", "WAYLAND_DISPLAY", "XAUTHORITY",
];

/** These describe the terminal that the host was started in, and would mislead a program on one of ours. */
// biome-ignore format: one line for each kind
const OUTER_TERMINAL_VARIABLES = new Set([
  "TERM", "COLORTERM", "COLORFGBG", "TERMCAP", "COLUMNS", "LINES", "WINDOWID", "GPG_TTY", "SSH_TTY",
  "TMUX", "TMUX_PANE", "STY", "WINDOW", "ZELLIJ", "ZELLIJ_PANE_ID", "ZELLIJ_SESSION_NAME",
  "TERM_PROGRAM", "TERM_PROGRAM_VERSION", "TERM_SESSION_ID", "TERM_FEATURES", "TERMINAL_EMULATOR", "INSIDE_EMACS",
  "LC_TERMINAL", "LC_TERMINAL_VERSION", "ITERM_PROFILE", "ITERM_SESSION_ID", "WT_PROFILE_ID", "WT_SESSION",
  "VTE_VERSION", "XTERM_VERSION", "GNOME_TERMINAL_SCREEN", "GNOME_TERMINAL_SERVICE", "TERMINATOR_UUID", "TILIX_ID",
  "KONSOLE_VERSION", "KONSOLE_DBUS_SERVICE", "KONSOLE_DBUS_SESSION", "KONSOLE_DBUS_WINDOW",
  "KITTY_PID", "KITTY_WINDOW_ID", "KITTY_LISTEN_ON", "KITTY_PUBLIC_KEY", "KITTY_INSTALLATION_DIR", "KITTY_SHELL_INTEGRATION",
  "ALACRITTY_SOCKET", "ALACRITTY_WINDOW_ID", "WEZTERM_PANE", "WEZTERM_UNIX_SOCKET",
  "GHOSTTY_RESOURCES_DIR", "GHOSTTY_SHELL_FEATURES", "VSCODE_INJECTION", "VSCODE_SHELL_INTEGRATION",
]);

/** The signs of a pattern, a list or an assignment. Dots, hyphens and brackets like `(x86)` occur in real names. */
const NOT_IN_A_NAME = /[*?+^$|[\]{},=\s]/;

/** Returns a copy of the `env` option. Throws `invalid` for anything but exact names, since a pattern would match nothing. */
export function checkInheritance(env: Inheritance | undefined): Inheritance {
  if (env === "inherit") return env;
  if (env && typeof env !== "object") throw new RpcError("invalid", 'env must be "inherit" or { allow: [names] }');
  const allow = env?.allow ?? [];
  const rule = 'env.allow must be an array of exact names, such as ["AWS_PROFILE", "AWS_REGION"], with no patterns';
  if (!Array.isArray(allow)) throw new RpcError("invalid", rule);
  const wrong = allow.findIndex((name) => typeof name !== "string" || name === "" || NOT_IN_A_NAME.test(name));
  // The entry is not quoted, because one like `KEY=value` may hold a secret.
  if (wrong !== -1) throw new RpcError("invalid", `${rule}, but env.allow[${wrong}] is not a name`);
  return { allow: [...allow] };
}

/** Adds to the `env` option what the programs of the user's own code inherit. */
export function ownCodeInheritance(env: Inheritance | undefined): Inheritance {
  const checked = checkInheritance(env);
  if (checked === "inherit") return checked;
  return { allow: [...checked.allow, ...TOOLCHAIN_VARIABLES, ...PERSONAL_VARIABLES, ...PROXY_VARIABLES] };
}

export interface EnvironmentSources {
  host: NodeJS.ProcessEnv;
  inheritance: Inheritance;
  /** These are applied in order, on top of the inherited variables. */
  overrides: (Environment | undefined)[];
}

/** Builds a program's whole environment. By default, the host's variables that may hold secrets are left out. */
export function programEnvironment(
  { host, inheritance, overrides }: EnvironmentSources,
  platform: Platform,
): Environment {
  const isInherited = inheritanceRule(inheritance, platform);
  const inherited = Object.entries(host).filter(([name, value = ""]) =>
    isInherited(platform.variableName(name), value),
  );
  const entries = [...inherited, ...overrides.flatMap((env) => Object.entries(env ?? {}))];
  return Object.fromEntries(
    entries.flatMap(([name, value]) => (value === undefined ? [] : [[platform.variableName(name), value]])),
  );
}

function inheritanceRule(inheritance: Inheritance, platform: Platform): (name: string, value: string) => boolean {
  if (inheritance === "inherit") return (name) => !OUTER_TERMINAL_VARIABLES.has(name);
  const allowed = new Set(inheritance.allow.map(platform.variableName));
  const listed = new Set(INHERITED_VARIABLES.map(platform.variableName));
  return (name, value) =>
    allowed.has(name) || (listed.has(name) && !(PROXY_VARIABLES.includes(name) && mayHoldSecret(value)));
}

/**
 * Whether a proxy's address has a user or a query, since a token can stand in either. `URL` would not do: programs also
 * take an address with no scheme, or with a `/` or `#` in its password.
 */
function mayHoldSecret(address: string): boolean {
  return /[@?]/.test(address);
}
