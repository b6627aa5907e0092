import * as z from "zod/mini";
import { bytes, exit, flag, id, integer, object } from "./fields.ts";

const info = {
  id,
  name: z.optional(z.string()),
  command: z.string(),
  cwd: z.nullable(z.string()),
  appId: z.string(),
  createdAt: z.number(),
  lastActiveAt: z.number(),
  live: flag,
  elsewhere: z.optional(flag),
  exit: z.optional(exit),
};

export const sessionInfo = object(info);

export const storedMethods = {
  "terminal.list": {
    params: object({ skip: z.optional(integer(0)) }),
    result: object({ sessions: z.array(sessionInfo), more: flag }),
  },
  "terminal.changes": {
    params: object({ watch: id }),
    result: object({ isFirst: flag, sessions: z.array(sessionInfo), removed: z.array(id), more: flag }),
  },
  "terminal.live": { params: object({}), result: z.array(id) },
  "terminal.describe": { params: object({ id }), result: z.nullable(object({ ...info, end: z.int() })) },
  "terminal.history": {
    params: object({ id, since: integer(0), withTimes: z.optional(flag) }),
    // An entry is [time, length] for output, and [time, cols, rows] for a size.
    result: z.nullable(object({ start: z.int(), data: bytes, entries: z.optional(z.array(z.array(z.number()))) })),
  },
  "terminal.remove": { params: object({ id }), result: z.null() },
};
