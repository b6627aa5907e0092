import * as z from "zod/mini";
import { grant } from "./approvals.ts";
import { command, exactly, flag, id, integer, object } from "./fields.ts";

/** The schema of a provider's `keeper`. */
export const farKeeperOption = z.optional(
  z.union([flag, exactly({ command })], { error: "must be true, false or { command: [program, ...args] }" }),
);

/** What a host says to `pstdio-term stdio`, around the connections of its guests. */
export const farMethods = {
  "keeper.hello": { params: object({ version: integer(1) }), result: object({ version: integer(1) }) },
  "keeper.accept": { params: object({ guest: id, grant }) },
};
