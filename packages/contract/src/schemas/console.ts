import * as z from "zod/mini";
import { MAX_CHUNK_BYTES, MAX_CONSOLE_COLS, MAX_CONSOLE_ROWS } from "../limits.ts";
import { always, methodsFor, nothing } from "./declaration.ts";
import { bytes, flag, id, integer, object, oneOf } from "./fields.ts";

const cols = integer(2, MAX_CONSOLE_COLS);
const rows = integer(2, MAX_CONSOLE_ROWS);
const binding = z.nullable(z.string({ error: "must be the string from environment.get" }));
export const chunk = bytes.check(
  z.refine(({ length }) => length <= MAX_CHUNK_BYTES, { error: `must be at most ${MAX_CHUNK_BYTES} bytes` }),
);

export const environment = object({
  apiVersion: z.literal(1),
  connection: oneOf(["local", "connected", "review-required", "disconnected"]),
  binding,
  visible: flag,
  capabilities: z.array(z.string()),
});

/** Only opening a console needs the capability, because losing that closes every console. */
const method = methodsFor();

export const consoleMethods = {
  "environment.get": method("reads", { params: object({}), result: environment }),
  "console.open": methodsFor("system.console")("manages", {
    params: object({ binding, cols: z.optional(cols), rows: z.optional(rows) }),
    result: object({ id, resizable: flag }),
  }),
  "console.read": method("manages", { params: object({ id }), result: object({ chunk: z.nullable(chunk) }) }),
  // This is usually sent as a notification. The next read also acknowledges the chunk before it.
  "console.ack": method("manages", { params: object({ id }), result: nothing, neverBusy: always }),
  "console.write": method("input", { params: object({ id, data: chunk }), result: nothing }),
  "console.resize": method("manages", { params: object({ id, cols, rows }), result: nothing }),
  "console.close": method("manages", { params: object({ id }), result: nothing, neverBusy: always }),
};
