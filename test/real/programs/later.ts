// These were chosen only once all the others passed, so their first score shows how the host does on untried programs.
import { join } from "node:path";
import { asker, inNode } from "./questions.ts";
import { PYTHON, repl, SHELL, SQL } from "./repls.ts";
import { conda, debian, npm } from "./sources.ts";
import { editor, pager } from "./tools.ts";

const fromConda = conda("duckdb-cli", "redis-server");
const forPython = (name) => debian(name, (usr) => ({ PYTHONPATH: join(usr, "lib/python3/dist-packages") }));

export const later = {
  gnuplot: repl(debian("gnuplot-nox"), "GNUTERM=dumb exec gnuplot-nox", {
    sum: ["print 6 * 7", "42"],
    length: [(text) => `print strlen("${text}")`, "190"],
    lines: ["x = 6\nprint x * 7", "42"],
    open: ["print 40 \\", "+ 2", "42"],
    pause: ["print 1; pause 1.5; print 2", "1\n2"],
  }),
  OCaml: repl(
    debian("ocaml-interp", (usr) => ({ OCAMLLIB: join(usr, "lib/ocaml") })),
    'exec ocamlrun "$OCAMLLIB/../../bin/ocaml" -no-version',
    {
      sum: ["6 * 7;;", "- : int = 42"],
      length: [(text) => `String.length "${text}";;`, "- : int = 190"],
      lines: ["let x = 6 in\nx * 7;;", "- : int = 42"],
      pause: ['Sys.command "sleep 1.5";;', "- : int = 0"],
    },
  ),
  mksh: repl(debian("mksh"), ["mksh"], SHELL),
  BusyBox: repl(debian("busybox"), ["busybox", "ash"], SHELL),
  ptpython: repl(forPython("ptpython"), ["/usr/bin/python3", "-m", "ptpython"], { ...PYTHON, open: undefined }),
  DuckDB: repl(fromConda, ["duckdb", "-list", "-noheader"], SQL),
  "redis-cli": repl(
    fromConda,
    `redis-server --port 0 --unixsocket socket --save '' > /dev/null &
    until [ -S socket ]; do sleep 0.05; done; exec redis-cli -s socket`,
    {
      sum: ["echo 42", '"42"'],
      length: [(text) => `append key ${text}`, "(integer) 190"],
      lines: ["set n 41\nincr n", "OK\n(integer) 42"],
      pause: ["blpop nothing 1.5", /^\(nil\)\n\(1\.\d+s\)$/],
    },
  ),
  smenu: asker(debian("smenu"), () => `echo "got $(echo build cache logs | smenu -c -m 'Pick a part')."`, {
    kinds: ["select"],
  }),
  "TopCli prompts": asker(npm("topcli", ["@topcli/prompts@2.4.1"]), inNode("topcli")),
  "create-vite": {
    from: npm("create-vite", ["create-vite@6.5.0"]),
    command: ["create-vite"],
    talks: {
      async "makes a project"({ waits, say, refused, handle }) {
        await waits("Project name", "text");
        await say("fig", /Select a framework/, { wants: "choice" });
        await refused("React please", "menu");
        await handle.answerPrompt("Lit");
        await handle.waitFor({ text: "Select a variant" });
        await handle.answerPrompt("JavaScript");
        await handle.waitFor({ text: /Lit[\s\S]*JavaScript[\s\S]*Done/ }, { timeoutMs: 12_000 });
      },
    },
  },
  most: pager(debian("most"), "most"),
  mg: editor(debian("mg"), "mg -n", { ready: "Mg:", save: ["ctrl+x", "ctrl+s", "ctrl+x", "ctrl+c"] }),
};
