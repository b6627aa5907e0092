/** What a terminal would act on, or would reorder the text around. */
const ACTIVE = /[\p{Cc}\p{Zl}\p{Zp}\p{Bidi_Control}]/gu;

/** One line that a terminal only shows. The escapes are JSON's, so JSON keeps its meaning. */
export function harmless(text: string): string {
  return text.replace(ACTIVE, (character) => `\\u${character.charCodeAt(0).toString(16).padStart(4, "0")}`);
}

export function harmlessLines(text: string): string {
  return text.split("\n").map(harmless).join("\n");
}
