// The parts of a view that its first screen does not need. A view imports them as soon as it has opened.
export { acceptFiles } from "./file-drop.ts";
export { FindBar } from "./find-bar.ts";
export { sendInputMethodText } from "./input-method.ts";
export { LATE_STYLESHEET } from "./late-stylesheet.ts";
export { makeLinks } from "./links.ts";
export { addOlderLines } from "./older-lines.ts";
export { askAboutPaste } from "./paste-question.ts";
export { ProgramCopies } from "./program-copies.ts";
export { showRemark } from "./remark.ts";
export { Renderer } from "./renderer.ts";
export { addKeyRow, scrollOnSwipe } from "./touch.ts";
export { addClipboardKey, selectOnLongPress } from "./touch-clipboard.ts";
