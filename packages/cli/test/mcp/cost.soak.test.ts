import { writeFileSync } from "node:fs";
import { join } from "node:path";
import { expect, test } from "vitest";
import { fixture } from "../../../../test/support/real-programs.ts";
import { systemProgram } from "../../../../test/support/system.ts";
import { startMcp, stateFolder } from "./client.ts";
import { operatorOn } from "./operator.ts";

const python = systemProgram("python3");
const ALLOW = ["--allow", "node,python3,bash,seq,sh"];

function project() {
  const folder = stateFolder();
  writeFileSync(join(folder, "app.py"), "def add(x, y):\n    return x - y\n\n\nx = 3\ny = 4\nprint(add(x, y))\n");
  const check =
    "import unittest\n\n\nclass Sum(unittest.TestCase):\n    def test_add(self):\n        self.assertEqual(3 - 4, 7)\n";
  writeFileSync(join(folder, "test_app.py"), check);
  return folder;
}

/** Makes the server log a request, as a browser would, behind the model's back. */
async function request(folder, id, path) {
  const server = await operatorOn(folder).reattachSession(id);
  await server.write(`${path}\n`);
  await server.waitFor({ text: `GET ${path} 200` });
}

test("a new line of a log costs little more than itself, and an error that has scrolled away is found", async () => {
  const folder = project();
  const { call, spawn } = await startMcp(folder, ...ALLOW);
  const id = await spawn("node", fixture("dev-server"));
  await call("wait", { id, text: "ready on" });
  await request(folder, id, "/about");
  const result = await call("wait", { id, text: "GET /about" });
  expect(result).toContain("GET /about 200 12 ms, 1,024 bytes, from cache");
  expect(result.length).toBeLessThan(200);
  expect(await call("read", { id })).toBe("Nothing new was printed.");

  await request(folder, id, "/crash");
  expect(await call("screen", { id })).not.toContain("ERROR");
  expect(await call("wait", { id, text: "ERROR" })).toContain("ERROR cannot read properties");
  expect(await call("wait", { id, regex: "^ERROR \\w+" })).toMatch(/^Found: ERROR cannot read properties[^\n]*$/);
});

test.skipIf(!python)("a value in pdb costs under 100 characters", async () => {
  const { call, spawn } = await startMcp(project(), ...ALLOW);
  const id = await spawn("python3", "-m", "pdb", "app.py");
  await call("submit", { id, text: "until 7" });
  const result = await call("submit", { id, text: "p x" });
  expect(result).toMatch(/^3\n\(Pdb\)$/m);
  expect(result.length).toBeLessThan(100);
});

test("run gives a silent exit code, the notice of a cut, and a question", async () => {
  const { call, fail, spawn } = await startMcp(project(), ...ALLOW);
  const id = await spawn("bash");
  expect(await fail("run", { id, command: "bash" })).toContain("adopt");
  expect(await call("adopt", { id })).toContain("Adopted");
  expect(await call("run", { id, command: "(exit 3)" })).toBe("Exit code 3.");

  const long = await call("run", { id, command: "seq 3000" });
  expect(long).toMatch(/^Exit code 0.\n1\n2\n.*\n\[\d+ characters left out.*\n3000$/s);
  const since = Number(/call read with since: (\d+)/.exec(long)[1]);
  expect(await call("read", { id, since })).toContain("\n1499\n1500\n");

  const asking = await call("run", { id, command: 'seq 100 150; read -p "Name? " name; echo "hello $name"; (exit 7)' });
  expect(asking).toMatch(/^The command wants input.*^100$.*^Name\?$/ms);
  expect(await call("submit", { id, text: "you" })).toMatch(/Exit code 7.*hello you/s);

  await fail("run", { id, command: "sleep 1; (exit 4)", timeoutMs: 300 });
  expect(await call("wait", { id })).toContain("Exit code 4");
  expect(await call("submit", { id, text: "(exit 6)" })).toMatch(/^Turn ended \(mark\)\.\nExit code 6\./);
  const last = { id: await spawn("bash"), command: "echo why; exit 7" };
  expect(await call("run", last)).toMatch(/^Exit code 7\..*^why$/ms);
  const opening = String.raw`echo IMPORTANT; printf '\e[?1049hpage'; read`;
  expect(await call("submit", { id, text: opening })).toMatch(/^IMPORTANT$.*^Screen.*page/ms);
});

test("a program's long first output says what was left out, and how to read it", async () => {
  const { call } = await startMcp(project(), ...ALLOW);
  const result = await call("spawn", { program: "seq", args: ["3000"], name: "count" });
  const [, last, since] = /(\d+)\n\[\d+ bytes left out; to get them, call read with since: (\d+)]/.exec(result);
  expect(await call("read", { id: "count", since: Number(since), maxChars: 10 })).toMatch(`${Number(last) + 1}\n`);
});

test("a wait that times out does not go on to wait for the program to settle, and reports progress", async () => {
  const { call, fail, spawn } = await startMcp(project(), ...ALLOW);
  const id = await spawn("sh", "-c", "read go; while :; do echo tick; sleep 0.01; done");
  await call("type", { id, text: "\n" });
  // Progress comes once a second, so its count is the server's own measure of the call.
  for (const [timeoutMs, isExpected] of [
    [500, (count) => count <= 1],
    [2500, (count) => count >= 2],
  ]) {
    const notes = [];
    const result = await fail("wait", { id, text: "never", timeoutMs }, { onprogress: (note) => notes.push(note) });
    expect(result).toContain(`Waited ${timeoutMs} ms`);
    expect(notes.length).toSatisfy(isExpected);
  }
});

/** The characters in the results of the calls that a model would make. */
async function costOfTask() {
  const folder = project();
  const mcp = await startMcp(folder, ...ALLOW);
  let characters = 0;
  async function call(tool, args, expected = /./) {
    const result = await mcp.call(tool, args);
    expect(result).toMatch(expected);
    characters += result.length;
    return result;
  }
  const spawn = async (program, ...args) => /^Session (\S+)/.exec(await call("spawn", { program, args }))[1];

  const server = await spawn("node", fixture("dev-server"));
  await call("wait", { id: server, text: "ready on" });
  for (const path of ["/", "/about", "/cart", "/login"]) {
    await request(folder, server, path);
    await call("wait", { id: server, text: `GET ${path} 200` }, `GET ${path} 200`);
  }
  await request(folder, server, "/crash");
  await call("wait", { id: server, text: "ERROR" }, "ERROR cannot read");

  const pdb = await spawn("python3", "-m", "pdb", "app.py");
  for (const text of ["break add", "continue", "list", "p x", "p y", "next", "p x - y"])
    await call("submit", { id: pdb, text });

  const shell = await spawn("bash");
  const command = "python3 -m unittest";
  await call("run", { id: shell, command }, /Exit code 1.*-1 != 7/s);
  return characters;
}

test.skipIf(!python || !process.env.SOAK)("a whole task costs at most 2,800 characters", async () => {
  const characters = await costOfTask();
  console.info({ characters });
  expect(characters).toBeLessThanOrEqual(2800);
});
