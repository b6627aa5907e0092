import * as z from "zod/mini";
import { id, integer, object } from "./fields.ts";

export const prompt = object({ question: z.string(), options: z.array(z.string()), selected: z.nullable(z.int()) });

export const promptMethods = {
  "terminal.prompt": { params: object({ id }), result: z.nullable(prompt) },
  "terminal.answer": { params: object({ id, index: integer(0) }), result: z.nullable(z.string()) },
};
