import * as z from "zod/mini";
import { cols, flag, object, rows } from "./fields.ts";

export const screen = object({
  lines: z.array(z.string()),
  cursor: object({ x: z.int(), y: z.int() }),
  cols,
  rows,
  scrollback: z.optional(z.array(z.string())),
});

export const modes = object({ bracketedPaste: flag, applicationCursorKeys: flag, alternateScreen: flag });
