import { relay } from "./relay.ts";

const SHELL = /^-?(?:(?:[bd]?a|z|fi|[moy]?k|t?c|pw|ya)?sh|ksh93|busybox|nu|powershell)(?:\.exe)?$/;
/** These may hold a shell on a terminal of their own. */
const WRAPPER = /^(?:su|sudo|doas|login|script|poetry|pipenv|hatch|pixi|nix|bwrap|nsenter|machinectl|toolbox|cu|nc)$/;

export const isShell = (process: string): boolean => SHELL.test(process);

/** These shells edit their own line at a prompt, so one that leaves that to the terminal is a script at a question. */
export const editsItsCommandLine = (process = ""): boolean => /^(?:bash|zsh|fish)$/.test(process);

/** Whether what is typed to this process may reach a shell. */
export const mayLeadToShell = (process: string): boolean =>
  isShell(process) || WRAPPER.test(process) || (relay.processes as string[]).includes(process);
