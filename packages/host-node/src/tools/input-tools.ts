import { MAX_MCP_KEYS } from "@pstdio/contract";
import { messageOf } from "@pstdio/plumbing/errors";
import { isRpcError } from "@pstdio/rpc";
import { clickTarget } from "@pstdio/terminal-rules/session";
import * as z from "zod";
import { id, timeoutMs } from "./arguments.ts";
import type { Register } from "./register.ts";
import type { Session, Sessions } from "./sessions.ts";
import { endText, exitText, joined, NOTHING_NEW } from "./text.ts";
import { newOutput, shortened, update, wholeScreen } from "./updates.ts";
import { explained, settle } from "./waits.ts";

/** How long a program gets to ask for more input before its answer is shown anyway. */
const ANSWER_MS = 2000;

async function answerTo(session: Session, signal: AbortSignal): Promise<string> {
  await settle(session, ANSWER_MS, signal);
  return (await update(session)) || NOTHING_NEW;
}

/** Gives output that came before a turn, and that the client would otherwise never hear of. */
async function earlierOutput(session: Session): Promise<string> {
  const text = await newOutput(session);
  return text && `Earlier output:\n${text}`;
}

/** The tools that send a session something. */
export function addInputTools(tool: Register, sessions: Sessions): void {
  tool(
    "run",
    {
      description:
        "Run a command in a session that is a shell, which keeps its folder and variables, and get the exit code and output. If the command asks for input, you get the screen instead: answer with submit, key or answer.",
      input: { id, command: z.string(), timeoutMs },
    },
    async ({ id, command, timeoutMs }, signal) => {
      const session = await sessions.get(id);
      const earlier = await earlierOutput(session);
      const since = session.told.seq;
      try {
        const running = session.handle.run(command, { timeoutMs, signal, interactive: false });
        const { exitCode, output, truncated } = await explained(session, running);
        return joined(
          earlier,
          exitText(exitCode),
          await update(session, { output: shortened(output, since, truncated) }),
        );
      } catch (error) {
        const wantsInput = isRpcError(error) && error.reason === "wants-input";
        session.told.isExitCodeDue = wantsInput || isRpcError(Object(error).cause, "timeout");
        if (!wantsInput) throw new Error(joined(messageOf(error), earlier), { cause: error });
        const [output, screen] = [await newOutput(session), await wholeScreen(session)];
        const hasScrolled = !screen.includes(output);
        return joined(earlier, "The command wants input, and is still running.", hasScrolled && output, screen);
      }
    },
  );

  tool(
    "adopt",
    {
      description:
        "Make run work in a shell that was opened inside the session, as by ssh, su or bash. Call it only when that shell is at its prompt.",
      input: { id },
    },
    async ({ id }, signal) => {
      const session = await sessions.get(id);
      const earlier = await earlierOutput(session);
      await session.handle.adoptShell({ signal });
      // The line that was typed is of no use to the model.
      await newOutput(session);
      return joined(earlier, "Adopted. Commands of run now go to this shell, until you run exit.");
    },
  );

  tool(
    "submit",
    {
      description:
        "Type text into a session, press Enter, and wait until the program wants input again or exits. Returns what it printed, and why the turn ended: input (it wants more), mark (a shell is back at its prompt), until, exit or quiet. There is no need to sleep or poll. After a timeout the program is still at work: call wait rather than submitting again. In a shell, use run for commands, and this to answer their questions.",
      input: {
        id,
        text: z.string().describe("Without a final newline."),
        until: z
          .string()
          .min(1)
          .optional()
          .describe("End the turn only when it prints this exact text. For a program that works behind a live prompt."),
        timeoutMs,
      },
    },
    async ({ id, text, ...options }, signal) => {
      const session = await sessions.get(id);
      const earlier = await earlierOutput(session);
      const since = session.told.seq;
      const turn = await explained(session, session.handle.submit(text, { ...options, signal })).catch((cause) => {
        throw new Error(joined(messageOf(cause), earlier), { cause });
      });
      if (turn.reason === "exit") await session.exited;
      // A turn's text leaves out the prompt, but the model needs it to see what the program wants next.
      const prompt = turn.screen.lines[turn.screen.cursor.y]?.trim() ?? "";
      const output = joined(
        turn.text && "Output:",
        shortened(turn.text, since, turn.truncated),
        !turn.text.includes(prompt) && prompt,
      );
      // The notice of an exit has the code already.
      const exitCode = turn.reason === "mark" ? turn.exitCode : undefined;
      if (exitCode !== undefined) session.told.isExitCodeDue = false;
      return joined(
        earlier,
        endText(turn),
        exitCode !== undefined && exitText(exitCode),
        await update(session, { output }),
      );
    },
  );

  tool(
    "type",
    {
      description:
        "Type text as keys, never as a paste and with no Enter unless it has a newline. For editors and other full-screen programs, such as :wq in vim.",
      input: { id, text: z.string().min(1) },
    },
    async ({ id, text }, signal) => {
      const session = await sessions.get(id);
      await session.handle.type(text, { signal });
      return answerTo(session, signal);
    },
  );

  tool(
    "key",
    {
      description:
        "Press keys in a session, in order, and get what changed. For full-screen programs, tick boxes, and ctrl+c to interrupt. Prefer submit for a line of text and answer for a menu.",
      input: {
        id,
        keys: z
          .array(z.string())
          .min(1)
          .max(MAX_MCP_KEYS)
          .describe(
            "Each is one character, or enter, tab, escape, space, backspace, delete, insert, up, down, left, right, home, end, pageup, pagedown or f1 to f12, after any of ctrl+, alt+ and shift+.",
          ),
      },
    },
    async ({ id, keys }, signal) => {
      const session = await sessions.get(id);
      for (const [sent, key] of keys.entries()) {
        await session.handle.key(key, { signal }).catch((cause) => {
          throw new Error(`Sent ${sent} of ${keys.length} keys. ${messageOf(cause)}`, { cause });
        });
      }
      return answerTo(session, signal);
    },
  );

  tool(
    "click",
    {
      description:
        "Click a text on the screen, or a cell, in a program that uses the mouse. Give either text, or x and y.",
      input: {
        id,
        text: z.string().min(1).optional(),
        x: z.number().int().min(0).optional().describe("The column, from 0."),
        y: z.number().int().min(0).optional().describe("The row, from 0."),
        button: z.enum(["left", "middle", "right"]).optional(),
        timeoutMs,
      },
    },
    async ({ id, text, x, y, ...options }, signal) => {
      const target = clickTarget(text, x, y);
      if (!target) throw new Error("Give either text, or both x and y.");
      const session = await sessions.get(id);
      await explained(session, session.handle.click(target, { ...options, signal }));
      return answerTo(session, signal);
    },
  );

  tool(
    "answer",
    {
      description:
        "Choose from the menu that a session is showing, by index or by choice, and get what follows. Use it when a result says that a menu is waiting. A choice may be out of view. For tick boxes, give choices.",
      input: {
        id,
        index: z
          .number()
          .int()
          .min(0)
          .optional()
          .describe("From 0, as the result lists it; not the program's own number."),
        choice: z.string().min(1).optional().describe("Text that fits exactly one option."),
        choices: z
          .array(z.string().min(1))
          .optional()
          .describe("The tick boxes to leave ticked. All others are cleared."),
      },
    },
    async ({ id, index, choice, choices }, signal) => {
      if ([index, choice, choices].filter((each) => each !== undefined).length !== 1)
        throw new Error("Give either index or choice, or choices for tick boxes.");
      const session = await sessions.get(id);
      const chosen = await (choices
        ? session.handle.answerPrompt(choices, { signal })
        : session.handle.answerPrompt(index ?? (choice as string), { signal }));
      if (chosen === null) throw new Error(joined("No menu is waiting, so nothing was sent.", await update(session)));
      // Forget the menu that was answered, so that an identical one is reported as a new question.
      session.told.picture = undefined;
      return `Chose ${JSON.stringify(chosen)}.\n${await answerTo(session, signal)}`;
    },
  );
}
