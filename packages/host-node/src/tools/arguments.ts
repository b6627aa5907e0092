import { MAX_MCP_WAIT_MS, MCP_WAIT_MS } from "@pstdio/contract";
import * as z from "zod";

// The arguments that several tools share.

export const id = z.string().describe("The session's id or name, from spawn or list.");
export const cwd = z.string().optional().describe("The working folder. Leave it out for the usual one.");
export const timeoutMs = z
  .number()
  .int()
  .min(1)
  .max(MAX_MCP_WAIT_MS)
  .default(MCP_WAIT_MS)
  .describe("Many clients give up on a call after 60000.");
