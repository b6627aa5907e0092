// An entry point of its own, so that a host whose screens are in a worker never loads xterm on its main thread.
export { inlineScreens } from "../screen/inline-screens.ts";
