/** Every entry of a session's timeline. */
export async function entriesOf(handle) {
  const entries = [];
  for (let since = 0; since !== undefined; ) {
    const page = await handle.timeline({ since });
    entries.push(...page.entries);
    since = page.next;
  }
  return entries;
}

/** Each entry as one line, such as `run app: make (2)`. A person's has a `*` after the app. */
export async function storyOf(handle) {
  return (await entriesOf(handle)).map(
    ({ kind, by, text, exitCode }) =>
      `${kind} ${by.appId}${by.person ? "*" : ""}${text === undefined ? "" : `: ${text}`}${exitCode === undefined ? "" : ` (${exitCode})`}`,
  );
}

/** A view that draws nothing, through which a test types as a person. */
export const keyboardOn = (terminal, id) =>
  terminal.viewSession(id, { reset() {}, write() {}, resize() {}, exit() {}, error() {} });
