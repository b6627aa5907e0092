import * as z from "zod/mini";
import { bytes, exactly, id, integer, text } from "./fields.ts";

/** The guest names each upload with `file`, so that it can cancel one whose `begin` has not been answered. */
export const uploadStep = z.discriminatedUnion(
  "kind",
  [
    exactly({ kind: z.literal("begin"), file: id, name: z.string({ error: "must be a string" }), size: integer(0) }),
    exactly({ kind: z.literal("data"), file: id, offset: integer(0), data: bytes }),
    exactly({ kind: z.literal("cancel"), file: id }),
  ],
  { error: "must be one of the kinds begin, data, cancel" },
);

/** The schema of an uploaded file's path. A view pastes it, so it may hold nothing that a shell would interpret. */
export const uploadedPath = text(/^\/[\w./-]{1,1024}$/, "an absolute path of letters, digits, ., _ and -");

export const isCancel = (params: unknown): boolean => Object(Object(params).step).kind === "cancel";
