import { RpcError } from "@pstdio/rpc";
import { literalPattern } from "@pstdio/terminal-rules/screen";

/** What `waitFor` waits for, or what ends a `submit`. A RegExp runs in your own process, never in the host. */
export type WaitCondition =
  | {
      /** Holds when this is on the screen, whose lines are joined by `\n`, or scrolls through it during the wait. */
      text: string | RegExp;
    }
  | {
      /** Holds when this is not on the screen. */
      gone: string | RegExp;
    }
  | {
      /**
       * Holds when this is in the transcript, even if it has scrolled away. A match may be up to 16,384 characters
       * long.
       */
      output: string | RegExp;
      /** The offset in bytes to search from. The default is 0. */
      since?: number;
    }
  | {
      /** Holds when the screen has stayed the same for this many milliseconds. */
      quietMs: number;
    }
  | {
      /**
       * Holds when the program is waiting for input. Where the host cannot tell, it holds at a still screen that shows
       * a question or an interface. For stillness alone, use `quietMs`.
       */
      input: true;
    }
  | {
      /** Holds when a menu is waiting for an answer. */
      prompt: true;
    }
  | {
      /** Holds when the program has exited. */
      exit: true;
    };

/** A condition in the host's terms. A `"cell"` is a text that must be on the screen now, to be clicked. `name` describes it in an error's message. */
export type Wanted =
  | { for: "change"; pattern: RegExp; name: string; where: "text" | "gone" | "output" | "cell"; since?: number }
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

/** Turns a string or a RegExp into a new global RegExp. Anything else gives `undefined`. */
export function patternOf(value: unknown): RegExp | undefined {
  if (typeof value === "string") return literalPattern(value);
  if (typeof Object(value).exec !== "function") return undefined;
  // Copy it, since a RegExp with the g or y flag remembers where it last matched. A subclass keeps its own `exec`.
  const { source, flags, constructor: Pattern } = value as RegExp;
  return new (Pattern as RegExpConstructor)(source, `${flags.replace(/[gy]/g, "")}g`);
}

export const nameOf = (value: unknown): string => (typeof value === "string" ? JSON.stringify(value) : String(value));

/** Whether `pattern` matches in `text`. A match that is only a part of the echoed input, `echo`, does not count. */
export function isFound(pattern: RegExp, text: string, echo = ""): boolean {
  for (const { 0: found, index } of text.matchAll(pattern)) {
    const copyAt = found.length < echo.length ? text.lastIndexOf(echo, index) : -1;
    if (copyAt === -1 || copyAt + echo.length < index + found.length) return true;
  }
  return false;
}
