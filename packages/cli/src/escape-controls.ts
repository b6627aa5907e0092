/** What a terminal would act on, or would reorder the text around. */
const ACTIVE = /[\p{Cc}\p{Zl}\p{Zp}\p{Bidi_Control}]/gu;

/** One line that a terminal only shows. The escapes are JSON's, so JSON keeps its meaning. */
export function escapeControls(text: string): string {
  return text.replace(ACTIVE, (character) => `\\u${character.charCodeAt(0).toString(16).padStart(4, "0")}`);
}

export function escapeControlsByLine(text: string): string {
  return text.split("\n").map(escapeControls).join("\n");
}
