// The steps of a dialogue with a real program, and how they are scored.
import { isDeepStrictEqual } from "node:util";
import { ptyWithout, starter } from "../../support/turns.ts";

/** Only ends a turn that would never end. */
const TIMEOUT = { timeoutMs: 12_000 };
/** Longer than any silence in a dialogue. */
const STILL = { quietMs: 2500 };
/** The host's replies to queries, and the brackets of a paste. */
const NOT_TYPED = /\x1b(?:\[[?>]?[\d;$]*[Rcnyut]|\[20[01]~|[\]P][^\x07\x1b]*(?:\x07|\x1b\\))/g;

const fits = (got, wanted) => (wanted instanceof RegExp ? wanted.test(got) : isDeepStrictEqual(got, wanted));

class Fault extends Error {
  constructor(kind, message) {
    super(message);
    this.kind = kind;
  }
}

/**
 * Holds one dialogue, and resolves its faults. Each has a `kind`: `input` if the program got something that was not
 * meant, `end` if a turn ended early or never, and `text` for a wrong text, wrong options or a needless refusal.
 */
export async function hold(context, { from, command, talk }, { without, trace }) {
  const local = ptyWithout(without);
  let written = "";
  async function open(...args) {
    const channel = await local.open(...args);
    const write = (bytes, ...rest) => {
      written += Buffer.from(bytes);
      return channel.write(bytes, ...rest);
    };
    return { ...channel, write };
  }
  const start = starter(context, { provider: { ...local, open }, trace, more: { LANG: "C.UTF-8", ...(await from()) } });
  const handle = await start(...(typeof command === "string" ? ["sh", "-c", command] : command));
  const typed = () => written.replace(NOT_TYPED, "");

  const faults = [];
  function check(kind, what, got, wanted) {
    if (!fits(got, wanted)) faults.push(new Fault(kind, `${what} gave ${JSON.stringify(got)}, not ${wanted}`));
  }
  async function checkTurn(what, turn, text, fields = {}) {
    const isRight = fits(turn.text, text);
    const later =
      isRight || turn.reason === "exit" ? turn : await handle.waitFor(STILL).then(() => handle.continueTurn());
    check(later.text === turn.text ? "text" : "end", what, turn.text, text);
    for (const [name, value] of Object.entries({ incomplete: undefined, ...fields }))
      check("text", `${name} of ${what}`, turn[name], value);
  }

  const steps = {
    handle,
    /** Submits `input`. The program must get that alone, and the turn must have `text` and `fields`. */
    async say(input, text, fields) {
      const before = typed().length;
      const turn = await handle.submit(input, TIMEOUT);
      const lines = (all) => all.replace(/\x1b\[13u|\r/g, "\n").trimEnd();
      check("input", "what was typed", lines(typed().slice(before)), lines(input));
      await checkTurn(JSON.stringify(input), turn, text, fields);
    },
    /** A submit must be refused for one of `reasons`, with nothing sent. */
    async refused(input, ...reasons) {
      const before = typed().length;
      const error = await handle.submit(input, TIMEOUT).then(
        () => ({}),
        (cause) => cause,
      );
      if (typed().length > before) throw new Fault("input", `${JSON.stringify(typed().slice(before))} was typed`);
      check("text", `refusing ${input}`, error.reason ?? error.code, new RegExp(`^(?:${reasons.join("|")})$`));
    },
    /** The program must come to wait with `text` on its screen, and then want what is named. */
    async waits(text, wants) {
      await handle.waitFor({ text }, TIMEOUT);
      await handle.waitFor({ input: true }, TIMEOUT);
      if (!wants) return;
      if ((await handle.isWaitingForInput()) !== true) await handle.waitFor(STILL);
      const state = await new Promise((resolve) => context.onTestFinished(handle.onStateChange(resolve)));
      // Without the kernel's evidence, a bare label rightly gives no answer.
      if (state.waiting !== "unsupported" || without.length === 0) check("text", "wants", state.wants, wants);
    },
    /** A menu must show `options`. After `choice` is chosen, the program must show `proof` that it got that. */
    async choose(options, choice, proof) {
      await handle.waitFor({ prompt: true }, TIMEOUT).catch((cause) => {
        throw new Fault("text", cause.message);
      });
      check("text", "the menu", (await handle.getPrompt()).options, options);
      await handle.answerPrompt(choice);
      await handle.waitFor({ text: proof }, TIMEOUT).catch((cause) => {
        throw new Fault("input", cause.message);
      });
    },
  };
  try {
    await talk(steps);
  } catch (error) {
    faults.push(new Fault(error.kind ?? (error.code === "timeout" ? "end" : "text"), error.message));
  }
  return faults;
}
