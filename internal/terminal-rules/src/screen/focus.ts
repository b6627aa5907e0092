/** Whether `text` is what a view sends by itself when it gains or loses the focus. */
export function isFocusReport(text: string): boolean {
  return text === "\x1b[I" || text === "\x1b[O";
}
