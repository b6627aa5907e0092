import * as z from "zod/mini";
import { cols, flag, id, integer, object, oneOf, rows } from "./fields.ts";

export const screen = object({
  lines: z.array(z.string()),
  cursor: object({ x: z.int(), y: z.int() }),
  cols,
  rows,
  scrollback: z.optional(z.array(z.string())),
});

export const modes = object({ bracketedPaste: flag, applicationCursorKeys: flag, alternateScreen: flag });

export const prompt = object({ question: z.string(), options: z.array(z.string()), selected: z.nullable(z.int()) });

export const promptMethods = {
  "terminal.prompt": { params: object({ id }), result: z.nullable(prompt) },
  "terminal.answer": { params: object({ id, index: integer(0) }), result: z.nullable(z.string()) },
};

const episode = object({
  kind: oneOf(["repeated-token", "repeated-line", "gibberish"]),
  pattern: z.string(),
  count: integer(1),
});

export const runawayMethods = {
  "terminal.lastEpisode": { params: object({ id }), result: z.nullable(episode) },
  "terminal.episodes": {
    params: object({ id, after: z.optional(integer(0)) }),
    result: object({ episodes: z.array(episode), total: integer(0), ended: z.boolean() }),
  },
};
