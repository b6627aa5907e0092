import * as z from "zod/mini";
import { sessionRequest } from "./extensions.ts";
import { cols, object, rows, signal } from "./fields.ts";

/** What a client of `/v1/terminal` may send in the JSON dialect. */
export const socketMessage = z.discriminatedUnion(
  "type",
  [
    object({ type: z.literal("open"), request: sessionRequest }),
    object({ type: z.literal("write"), data: z.base64({ error: "must be base64 with padding" }) }),
    object({ type: z.literal("resize"), cols, rows }),
    object({ type: z.literal("kill"), signal: z.optional(signal) }),
  ],
  { error: "must be one of the types open, write, resize, kill" },
);
