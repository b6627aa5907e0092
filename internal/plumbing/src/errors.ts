/** The message of whatever was thrown. */
export function messageOf(error: unknown): string {
  const message = typeof error === "string" ? error : (error as Partial<Error> | null | undefined)?.message;
  return typeof message === "string" ? message : "Unknown error";
}

/** What `read` gives, or `undefined` if it throws. */
export function unlessThrown<Value>(read: () => Value): Value | undefined {
  try {
    return read();
  } catch {
    return undefined;
  }
}
