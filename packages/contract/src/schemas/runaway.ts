import * as z from "zod/mini";
import { id, integer, object, oneOf } from "./fields.ts";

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
