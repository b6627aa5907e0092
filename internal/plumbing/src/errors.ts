/** The message of whatever was thrown. */
export function messageOf(error: unknown): string {
  const message = typeof error === "string" ? error : (error as Partial<Error> | null | undefined)?.message;
  return typeof message === "string" ? message : "Unknown error";
}
