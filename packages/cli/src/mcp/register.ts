import type { McpServer } from "@modelcontextprotocol/sdk/server/mcp.js";
import type { CallToolResult } from "@modelcontextprotocol/sdk/types.js";
import { isRpcError } from "@pstdio/rpc";
import { messageOf } from "@pstdio/rpc/internal/errors";
import { z } from "zod";
import { bounded } from "./text.ts";

type Register = <Shape extends z.ZodRawShape>(
  name: string,
  about: { description: string; input: Shape; readOnly?: boolean },
  run: (args: z.output<z.ZodObject<Shape>>, signal: AbortSignal) => Promise<string>,
) => void;

/** Serves tools that answer in bounded text. A refused command is told the `allowance`. */
export function toolsOn(server: McpServer, allowance: string): Register {
  return (name, { description, input, readOnly = false }, run) => {
    // Strict, so that a misspelt argument is an error and not a call that means something else.
    const inputSchema: z.ZodType = z.strictObject(input);
    const config = { description, inputSchema, annotations: { readOnlyHint: readOnly } };
    server.registerTool(name, config, async (args, { signal }): Promise<CallToolResult> => {
      try {
        const text = await run(args as never, signal);
        return { content: [{ type: "text", text: bounded(text) }] };
      } catch (error) {
        const text = isRpcError(error, "denied") ? `${messageOf(error)}. Nothing ran. ${allowance}` : messageOf(error);
        return { content: [{ type: "text", text: bounded(text) }], isError: true };
      }
    });
  };
}
