import {
  type CallToolResult,
  fromJsonSchema,
  type jsonSchemaValidator,
  type McpServer,
} from "@modelcontextprotocol/server";
import type { TerminalTool } from "@pstdio/host-node/tools";
import { messageOf } from "@pstdio/plumbing/errors";

/** A client that asks for progress can put off its own timeout each time that it hears some. */
const PROGRESS_EVERY_MS = 1000;

/** A tool checks its own arguments. */
const ACCEPTS_ALL: jsonSchemaValidator = {
  getValidator: () => (data) => ({ valid: true, data: data as never, errorMessage: undefined }),
};

export function register(server: McpServer, { name, description, readOnly, execute, ...tool }: TerminalTool): void {
  const inputSchema = fromJsonSchema(tool.inputSchema, ACCEPTS_ALL);
  const config = { description, inputSchema, annotations: { readOnlyHint: readOnly } };
  server.registerTool(name, config, async (args, { mcpReq: request }): Promise<CallToolResult> => {
    const progressToken = request._meta?.progressToken;
    let progress = 0;
    const timer = setInterval(() => {
      if (progressToken === undefined) return;
      const params = { progressToken, progress: ++progress, message: "Still waiting for the program" };
      request.notify({ method: "notifications/progress", params }).catch(() => {});
    }, PROGRESS_EVERY_MS);
    try {
      return { content: [{ type: "text", text: await execute(args, request) }] };
    } catch (error) {
      return { content: [{ type: "text", text: messageOf(error) }], isError: true };
    } finally {
      clearInterval(timer);
    }
  });
}
