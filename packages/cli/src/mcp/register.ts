import type { CallToolResult, McpServer } from "@modelcontextprotocol/server";
import { messageOf } from "@pstdio/plumbing/errors";
import { isRpcError } from "@pstdio/rpc";
import { z } from "zod";
import { bounded } from "./text.ts";

/** A client that asks for progress can put off its own timeout each time that it hears some. */
const PROGRESS_EVERY_MS = 1000;

export type Register = <Shape extends z.ZodRawShape>(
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
    server.registerTool(name, config, async (args, { mcpReq: request }): Promise<CallToolResult> => {
      const progressToken = request._meta?.progressToken;
      let progress = 0;
      const notify = (): void => {
        if (progressToken === undefined) return;
        const params = { progressToken, progress: ++progress, message: "Still waiting for the program" };
        request.notify({ method: "notifications/progress", params }).catch(() => {});
      };
      const timer = setInterval(notify, PROGRESS_EVERY_MS);
      try {
        const text = await run(args as never, request.signal);
        return { content: [{ type: "text", text: bounded(text) }] };
      } catch (error) {
        const text = isRpcError(error, "denied") ? `${messageOf(error)}. Nothing ran. ${allowance}` : messageOf(error);
        return { content: [{ type: "text", text: bounded(text) }], isError: true };
      } finally {
        clearInterval(timer);
      }
    });
  };
}
