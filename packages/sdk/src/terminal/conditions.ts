import { RpcError } from "@pstdio/rpc";

/** Something to wait for. A RegExp runs in your own process, never in the host. */
export type WaitCondition =
  /** Text on the rendered screen, whose lines are joined by `\n`. */
  | { text: string | RegExp }
  /** The text is no longer on the screen. */
  | { gone: string | RegExp }
  /** Text in the transcript after the offset `since`, by default from the start, even if it has scrolled away. */
  | { output: string | RegExp; since?: number }
  /** The screen has stayed the same for this long. */
  | { quietMs: number }
  /** The program is waiting for input. Where that cannot be observed, the screen has been still for a second. */
  | { input: true }
  /** A menu is waiting for an answer. */
  | { prompt: true }
  | { exit: true };

export type Wanted =
  | { for: "change"; pattern: RegExp; name: string; where: "text" | "gone" | "output"; since?: number }
  | { for: "quiet" | "input" | "prompt" | "exit"; quietMs?: number; name: string };

/** Checks a condition, and puts it in the host's terms. */
export function wantedBy(condition: WaitCondition): Wanted {
  const given: Record<string, unknown> = Object(condition);
  const [key, ...others] = ["text", "gone", "output", "quietMs", "input", "prompt", "exit"].filter(
    (name) => given[name] !== undefined,
  );
  const value = key === undefined || others.length > 0 ? undefined : given[key];
  const pattern = patternOf(value);
  if (pattern && (key === "text" || key === "gone" || key === "output")) {
    const name = `${nameOf(value)}${key === "gone" ? " to go" : ""}`;
    return { for: "change", pattern, name, where: key, since: given.since as number | undefined };
  }
  if (key === "quietMs" && typeof value === "number")
    return { for: "quiet", quietMs: value, name: `${value} ms of quiet` };
  if (value === true && key === "input") return { for: key, name: "the program to want input" };
  if (value === true && key === "prompt") return { for: key, name: "a menu" };
  if (value === true && key === "exit") return { for: key, name: "the exit" };
  throw new RpcError(
    "invalid",
    "A condition is one of { text }, { gone }, { output }, { quietMs }, { input: true }, { prompt: true }, { exit: true }",
  );
}

/** A string or a RegExp as a global RegExp of its own, and `undefined` for anything else. */
export function patternOf(value: unknown): RegExp | undefined {
  if (typeof value === "string") return new RegExp(value.replace(/[\\^$.*+?()[\]{}|]/g, "\\$&"), "g");
  if (typeof Object(value).exec !== "function") return undefined;
  // A copy, since a pattern with the g or y flag remembers where it last matched.
  const { source, flags } = value as RegExp;
  return new RegExp(source, `${flags.replace(/[gy]/g, "")}g`);
}

export const nameOf = (value: unknown): string => (typeof value === "string" ? JSON.stringify(value) : String(value));

/** Whether `pattern` is in `text`, other than as a mere part of a copy of `echo`. */
export function isFound(pattern: RegExp, text: string, echo = ""): boolean {
  for (const { 0: found, index } of text.matchAll(pattern)) {
    const copyAt = found.length < echo.length ? text.lastIndexOf(echo, index) : -1;
    if (copyAt === -1 || copyAt + echo.length < index + found.length) return true;
  }
  return false;
}
