/** One tool for a model. */
export interface TerminalTool {
  /** What the model calls it, such as `"exec"`. */
  readonly name: string;
  /** Tells the model what it does, and when to use it. */
  readonly description: string;
  /** The JSON Schema of its arguments. It has no references, unions or `additionalProperties`. */
  readonly inputSchema: {
    /** The arguments are always one object. */
    type: "object";
    /** The schema of each argument. */
    properties: Record<string, object>;
    /** The arguments that must be given. */
    required?: string[];
  };
  /** Whether it only reads, and changes nothing. */
  readonly readOnly: boolean;
  /**
   * Checks the model's arguments, runs the tool, and gives its result as brief text. An argument that is `null` counts
   * as left out. It rejects with an `RpcError` whose message is written for the model, so pass that on as the result.
   */
  execute(
    input: unknown,
    options?: {
      /** Cancels the call. */
      signal?: AbortSignal | undefined;
    },
  ): Promise<string>;
}
