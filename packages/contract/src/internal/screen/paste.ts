export const PASTE_START = "\x1b[200~";
export const PASTE_END = "\x1b[201~";

/** Control characters but tab and line ends, and the one-character form of `ESC [`. */
const CONTROLS = /[\0-\b\v\f\x0e-\x1f\x7f\x9b]/g;

/**
 * Text that is safe between the marks of a bracketed paste. An ESC could end the bracket, and the terminal itself acts
 * on the likes of Ctrl-C, so each becomes its visible symbol.
 */
export function disarmPaste(text: string): string {
  return text.replace(CONTROLS, (control) => {
    if (control === "\x9b") return "␛[";
    return control === "\x7f" ? "␡" : String.fromCharCode(0x2400 + control.charCodeAt(0));
  });
}
