// Programs that answer one input after another: languages, shells, debuggers and database clients.
import { join } from "node:path";
import { debian, python313, system } from "./sources.ts";

const WIDE = "abcdefghij".repeat(19);

/**
 * The dialogues that every REPL gets. Each field is an input with its exact answer. `length` makes the input that
 * measures a string, `open` is an unfinished input and its rest, and `pause` is silent for over a second.
 */
export function repl(from, command, { sum, length, lines, open, pause }) {
  const talks = {
    async answers({ say }) {
      await say(...sum);
      if (length) await say(length[0](WIDE), length[1]);
      await say(...sum);
    },
    async "several lines"({ say }) {
      if (lines) await say(...lines);
      if (!open) return;
      await say(open[0], "", { incomplete: true });
      await say(open[1], open[2]);
    },
    async "a pause"({ say }) {
      await say(...sum);
      await say(...pause);
    },
  };
  if (!lines && !open) delete talks["several lines"];
  if (!pause) delete talks["a pause"];
  return { from, command, talks };
}

export const PYTHON = {
  sum: ["print(6 * 7)", "42"],
  length: [(text) => `print(len('${text}'))`, "190"],
  lines: ["x = 6\nprint(x * 7)\nfor n in (1, 2):\n    print(n)", "42\n1\n2"],
  open: ["print(40 +", "2)", "42"],
  pause: ["print('one'); __import__('time').sleep(1.5); print('two')", "one\ntwo"],
};
export const SHELL = {
  sum: ["expr 40 + 2", "42"],
  length: [(text) => `echo ${text} | wc -c`, "191"],
  lines: ["echo one\necho two", "one\ntwo"],
  open: ["echo 'one", "two'", "one\ntwo"],
  pause: ["echo one; sleep 1.5; echo two", "one\ntwo"],
};
export const SQL = {
  sum: ["select 6 * 7;", "42"],
  length: [(text) => `select length('${text}');`, "190"],
  lines: ["select 1;\nselect\n  2;", "1\n2"],
  open: ["select 40", "+ 2;", "42"],
};

const ruby = debian("ruby", (usr, libraries) => ({
  RUBYLIB: [join(usr, "lib/ruby/3.1.0"), join(libraries, "ruby/3.1.0")].join(":"),
}));
const guile = debian("guile-3.0", (usr, libraries) => ({
  GUILE_LOAD_PATH: join(usr, "share/guile/3.0"),
  GUILE_LOAD_COMPILED_PATH: join(libraries, "guile/3.0/ccache"),
}));
const prolog = debian("swi-prolog-core", (usr) => ({
  SWI_HOME_DIR: join(usr, "lib/swi-prolog"),
}));

export const repls = {
  "Python 3.11": repl(system, ["python3", "-q"], PYTHON),
  "Python 3.13": repl(python313, ["python3", "-q"], PYTHON),
  IPython: repl(python313, ["ipython", "--no-banner"], { ...PYTHON, open: undefined }),
  Node: repl(system, ["node"], {
    sum: ["6 * 7", "42"],
    length: [(text) => `"${text}".length`, "190"],
    lines: ["[1,\n2].length", "2"],
    open: ["(40 +", "2)", "42"],
    pause: ["await new Promise((done) => setTimeout(done, 1500, 7))", "7"],
  }),
  irb: repl(ruby, ["ruby3.1", "-rirb", "-e", "IRB.start"], {
    sum: ["6 * 7", "=> 42"],
    length: [(text) => `"${text}".length`, "=> 190"],
    lines: ["1+1\n2+2", "=> 2\n=> 4"],
    open: ["if true", "42 end", "=> 42"],
    pause: ["puts 'one'; sleep 1.5; 7", "one\n=> 7"],
  }),
  Lua: repl(debian("lua5.4"), ["lua5.4"], {
    sum: ["6 * 7", "42"],
    length: [(text) => `#"${text}"`, "190"],
    lines: ["for n = 1, 2 do\n  print(n)\nend", "1\n2"],
    open: ["if true then", "print(42) end", "42"],
    pause: ["print('one'); os.execute('sleep 1.5'); print('two')", "one\ntwo"],
  }),
  Guile: repl(guile, ["guile-3.0", "-q"], {
    sum: ['(display "42\\n")', "42"],
    length: [(text) => `(string-length "${text}")`, "$1 = 190"],
    lines: ["(+ 40\n   2)", "$1 = 42"],
    pause: ["(begin (usleep 1500000) 7)", "$1 = 7"],
  }),
  SBCL: repl(
    debian("sbcl", (usr) => ({ SBCL_HOME: join(usr, "lib/sbcl") })),
    ["sbcl", "--noinform"],
    {
      sum: ["(* 6 7)", "42"],
      length: [(text) => `(length "${text}")`, "190"],
      lines: ["(+ 40\n   2)", "42"],
      pause: ["(progn (sleep 1.5) 7)", "7"],
    },
  ),
  "SWI-Prolog": repl(prolog, 'exec "$SWI_HOME_DIR"/bin/*/swipl -q', {
    sum: ["X is 6 * 7.", "X = 42."],
    length: [(text) => `atom_length(${text}, N).`, "N = 190."],
    open: ["X is 40", "+ 2.", "X = 42."],
    pause: ["sleep(1.5), X = 7.", "X = 7."],
  }),
  Tcl: repl(debian("tcl8.6"), ["tclsh8.6"], {
    sum: ["expr 6 * 7", "42"],
    length: [(text) => `string length ${text}`, "190"],
    lines: ["foreach n {1 2} {\n  puts $n\n}", "1\n2"],
    pause: ["puts one; after 1500; puts two", "one\ntwo"],
  }),
  bc: repl(debian("bc"), ["bc", "-q"], {
    sum: ["6 * 7", "42"],
    length: [(text) => `length(${"1".repeat(text.length)})`, "190"],
    lines: ["x = 6\nx * 7", "42"],
  }),
  dash: repl(system, ["dash"], SHELL),
  ksh: repl(debian("ksh93u+m"), ["ksh93"], SHELL),
  tcsh: repl(debian("tcsh"), ["tcsh", "-f"], { ...SHELL, open: undefined }),
  sqlite3: repl(debian("sqlite3"), ["sqlite3"], SQL),
  gdb: repl(debian("gdb"), ["gdb", "-q", "-nx"], {
    sum: ['printf "%d\\n", 6 * 7', "42"],
    length: [(text) => `print sizeof("${text}")`, "$1 = 191"],
    lines: ["define answer\nprint 42\nend\nanswer", /^Type commands.*\nEnd with.*\n\$1 = 42$/],
    pause: ["shell echo one; sleep 1.5; echo two", "one\ntwo"],
  }),
  pdb: repl(system, ["python3", "-c", "breakpoint()"], { ...PYTHON, lines: undefined, open: undefined }),
  "Perl's debugger": repl(debian("perl"), ["perl", "-de0"], {
    sum: ["p 6 * 7", "42"],
    length: [(text) => `p length "${text}"`, "190"],
    pause: ["sleep 2; print 7", "7"],
  }),
};
