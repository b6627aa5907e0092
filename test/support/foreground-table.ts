const python = "python3";

/**
 * What a shell can be doing. `keys` are typed at a prompt, and the state is reached once `shows` is printed, which
 * never matches the echo. `label` is the job to wait for instead. `waiting` is left out where the
 * kernel cannot tell.
 */
export const foregroundRows = [
  { name: "the prompt", keys: "echo o''k\r", shows: "ok", active: false, waiting: true },
  { name: "a half-typed line", keys: "sleep 1234", shows: "234", active: false, waiting: true },
  { name: "a continuation line", keys: "echo 'open\r", shows: "more>", active: false, waiting: true },
  { name: "a background job", keys: "sleep 600 & echo o''k\r", shows: "ok", active: false, waiting: true },
  {
    name: "a stopped job",
    keys: "sh -c 'kill -STOP $$'\r",
    shows: /Stopped|suspended/,
    active: false,
    waiting: true,
  },
  { name: "the builtin read", keys: "echo o''k; read line\r", shows: "ok", active: true, waiting: true },
  { name: "a builtin loop", keys: "echo o''k; while :; do :; done\r", shows: "ok", active: true, waiting: false },
  { name: "sleep", keys: "sleep 600\r", label: "sleep", active: true, waiting: false },
  {
    name: "Python's time.sleep",
    needs: python,
    keys: `${python} -c 'import time; print("o" + "k"); time.sleep(600)'\r`,
    shows: "ok",
    active: true,
    waiting: false,
  },
  {
    name: "a Node timer",
    keys: `'${process.execPath}' -e 'console.log("o" + "k"); setTimeout(() => {}, 6e5)'\r`,
    shows: "ok\r",
    active: true,
    waiting: false,
  },
  { name: "cat", keys: "cat\r", label: "cat", active: true, waiting: true },
  {
    name: "a password prompt",
    needs: python,
    keys: `${python} -c 'import getpass; getpass.getpass()'\r`,
    shows: "Password:",
    active: true,
    waiting: true,
  },
  { name: "Python's REPL", needs: python, keys: `${python} -q\r`, shows: ">>>", active: true, waiting: true },
  { name: "vim", needs: "vim", keys: "vim -u NONE -i NONE -n\r", shows: "Vi IMproved", active: true, waiting: true },
  { name: "Node's REPL", keys: `NODE_REPL_HISTORY= '${process.execPath}'\r`, shows: "Welcome", active: true },
];

const bashPrompt = "PS1='ready> ' PS2='more> '; unset HISTFILE\n";
const zshPrompt = "PS1='ready> ' PS2='more> '\n";
const prompts = { PS1: "ready> ", PS2: "more> ", HISTFILE: "" };

/** Ways to start a shell, with the files of its home. Each ends up with the prompts `ready> ` and `more> `. */
export const shellStarts = [
  { name: "bash --norc", command: ["bash", "--norc"], env: prompts, files: {} },
  {
    name: "bash with its own PROMPT_COMMAND, PS0 and DEBUG trap",
    command: ["bash"],
    files: { ".bashrc": `${bashPrompt}PROMPT_COMMAND='echo "own:$?"'; PS0=zero; trap 'last=$BASH_COMMAND' DEBUG` },
  },
  {
    name: "a login bash with an array for PROMPT_COMMAND",
    command: ["bash", "-l"],
    files: { ".bash_profile": `${bashPrompt}PATH='${process.env.PATH}'; PROMPT_COMMAND=(true 'echo "own:$?"')` },
  },
  { name: "zsh -f", command: ["zsh", "-f"], env: prompts, files: {} },
  {
    name: "zsh with its own precmd and hook lists",
    command: ["zsh"],
    files: {
      ".zshenv": "skip_global_compinit=1",
      ".zshrc": `${zshPrompt}precmd() { echo "own:$?" }; other() { : }; precmd_functions=(other) preexec_functions=(other)`,
    },
  },
];
