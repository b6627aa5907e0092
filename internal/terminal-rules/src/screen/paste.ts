export const PASTE_START = "\x1b[200~";
export const PASTE_END = "\x1b[201~";

/** The control characters other than tab and line ends, and the one-character form of `ESC [`. */
const CONTROLS = /[\0-\b\v\f\x0e-\x1f\x7f\x9b]/g;

/**
 * Makes text safe for a bracketed paste, by turning each control character into its visible symbol. An ESC could
 * otherwise end the paste early, and the terminal itself would act on characters such as Ctrl-C.
 */
export function disarmPaste(text: string): string {
  return text.replace(CONTROLS, (control) => {
    if (control === "\x9b") return "␛[";
    return control === "\x7f" ? "␡" : String.fromCharCode(0x2400 + control.charCodeAt(0));
  });
}
