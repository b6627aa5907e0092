import { type Command, parse, type Statement } from "unbash";

/** One command of a line, with nothing in it that could run another or write a file. */
export interface PlainCommand {
  word: string;
  /** Its arguments and redirections, each as written. */
  rest: string[];
  /** What joins it to the next command, or `""` for the last. */
  operator: string;
}

// The parser reads Bash, and /bin/sh may be another shell. So each piece that it finds must also be one of these
// forms, which every POSIX shell reads alike.

/** A bare name or a path. */
const PROGRAM = /^(?:\w[\w.+@-]*|(?:[\w.][\w.+@-]*)?(?:\/[\w.+@-]+)+)$/;
const REDIRECTION = /^(?:2>&1|(?:[12]?>>?|0?<)[ \t]*\/dev\/null)$/;

const VARIABLE = /\$[A-Za-z_]\w*\b|\$\{[A-Za-z_]\w*\}/.source;
const ESCAPE = /\\[^\n]/.source;
/**
 * An unquoted character. Braces may appear only as in `HEAD@{1}`, which Bash does not expand, and `$` only at the end.
 */
const UNQUOTED = /[^ \t\n'"\\$`;&|<>(){}]|\{[\w-]*\}|\$$/.source;
const DOUBLE_QUOTED = /[^"\\$`]|\$(?=["|)/\\ ])/.source;
const PART = `${UNQUOTED}|${ESCAPE}|${VARIABLE}|'[^']*'|"(?:${DOUBLE_QUOTED}|${ESCAPE}|${VARIABLE})*"`;
const ARGUMENT = new RegExp(`^(?!#)(?:${PART})+$`);

/** Checked first, because the parser spends seconds on deeply nested substitutions. */
const NOTHING_NESTED = new RegExp(`^(?:${PART}|${/\$?[ \t\n;&|<>]|\\\n/.source})*$`);

/**
 * Text that a shell could misread. Shells use control characters as internal markers, and in some locales a character
 * outside ASCII swallows a `\` that follows it.
 */
const MISREAD = /(?![\t\n])\p{Cc}|\P{ASCII}\\/u;

const BETWEEN_WORDS = /^(?:[ \t]|\\\n)*$/;
const BETWEEN_COMMANDS = /^(?:[ \t]|\\\n)*(&&|\|\||[;|])(?:[ \t\n]|\\\n)*$/;
const BEFORE_FIRST = /^[ \t\n]*$/;
const AFTER_LAST = /^(?:[ \t]*;)?[ \t\n]*$/;

/**
 * Splits a POSIX line into plain commands. It gives `null` if the line holds anything but those and their operators.
 */
export function plainCommands(line: string): PlainCommand[] | null {
  if (MISREAD.test(line) || !NOTHING_NESTED.test(line)) return null;
  const script = parse(line);
  if (script.errors?.length) return null;
  const nodes = script.commands.flatMap(({ command }) => leavesOf(command));
  if (nodes.length === 0 || !BEFORE_FIRST.test(line.slice(0, nodes[0]?.pos))) return null;

  const commands: PlainCommand[] = [];
  for (const [index, node] of nodes.entries()) {
    const next = nodes[index + 1];
    const gap = line.slice(node.end, next?.pos);
    const joint = (next ? BETWEEN_COMMANDS : AFTER_LAST).exec(gap);
    const [word, ...rest] = node.type === "Command" ? piecesOf(node, line) : [];
    if (!joint || word === undefined) return null;
    commands.push({ word, rest, operator: joint[1] ?? "" });
  }
  return commands;
}

function leavesOf(node: Statement["command"]): Statement["command"][] {
  return node.type === "AndOr" || node.type === "Pipeline" ? node.commands.flatMap(leavesOf) : [node];
}

/** The text of a command's word and of what follows it, or nothing if any of it is not plain. */
function piecesOf(command: Command, line: string): string[] {
  if (!command.name || command.prefix.length > 0) return [];
  const pieces: string[] = [];
  let end = command.pos;
  for (const node of [command.name, ...command.suffix]) {
    const form = node === command.name ? PROGRAM : node.type === "Redirect" ? REDIRECTION : ARGUMENT;
    const text = line.slice(node.pos, node.end);
    if (!form.test(text) || !BETWEEN_WORDS.test(line.slice(end, node.pos))) return [];
    pieces.push(text);
    end = node.end;
  }
  return end === command.end ? pieces : [];
}
