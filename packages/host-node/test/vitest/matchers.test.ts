import { createMockHost } from "@pstdio/host-mock";
import { test } from "@pstdio/host-node/vitest";
import { createTerminalClient } from "@pstdio/sdk/terminal";
import { expect } from "vitest";

const bash = (terminal, script, options) => terminal.spawn("bash", { args: ["-c", script], ...options });

test("retries until the text, its style, its absence and the exit come", async ({ terminal }) => {
  const steps = ["ready", "\\r\\e[1;32mready\\e[m", "\\r\\e[Kdone"];
  const program = await bash(terminal, `${steps.map((step) => `printf '${step}'; read -sn1`).join("; ")}; exit 4`);
  const after = (assertion) => Promise.all([assertion, program.key("x")]);
  await expect(program).toShow("ready", { bold: false, fg: "default" });
  await after(expect(program).toShow(/^re.dy$/m, { bold: true, fg: "green" }));
  await after(expect(program).not.toShow("ready"));
  await after(expect(program).toExitWith(4));
  await expect(program).not.toExitWith(0);
  await expect(program).toShow("done");
  await expect(program).not.toShow("ready");
});

test("a style must cover the whole of one match, across spans, skipped blanks and wrapped rows", async ({
  terminal,
}) => {
  const output = "ab\\n\\e[1ma\\e[31mb\\e[Cc\\e[m d\\n\\e[38;2;255;0;170m世界\\e[m\\n\\e[4m0123456789xyz";
  const program = await bash(terminal, `printf '${output}'`, { cols: 10 });
  await expect(program).toShow("ab c", { bold: true });
  await expect(program).toShow("ab", { bold: true });
  await expect(program).toShow("世界", { fg: "#FF00AA" });
  await expect(program).toShow("89xy", { underline: true });
  await expect(program).not.toShow("c d", { bold: true });
  await expect(program).not.toShow("ab", { fg: 1 });
});

test.for([
  [(it) => it.toShow("no"), 'toShow("no") can never hold, since the program exited with code 3. The text is not on'],
  [(it) => it.not.toShow(/oops/), "not.toShow(/oops/) can never hold, since the program exited with code 3"],
  [(it) => it.toShow("oops", { bold: true }), 'code 3. The text is shown as { fg: "red" }. The screen shows:\noops'],
  [(it) => it.not.toShow("oops", { fg: "red" }), "can never hold"],
  [(it) => it.toExitWith(0), "toExitWith(0) failed. The program exited with code 3"],
  [(it) => it.not.toExitWith(3), "not.toExitWith(3) failed"],
  [(it) => it.not.toShow("oops", { colour: "red" }), "colour is not a style"],
  [(it) => it.not.toShow("oops", { fg: "pink" }), "fg must be from 0 to 255"],
  [(it) => it.not.toShow("oops", { bold: 1 }), "bold must be true or false"],
  [(it) => it.toShow(""), "toShow needs some text"],
  [(it) => it.not.toExitWith("0"), "toExitWith needs a code"],
])("fails at once, with the cause: %s", async ([assert, message], { terminal }) => {
  const program = await bash(terminal, "printf '\\e[31moops'; exit 3");
  await expect(program).toExitWith(3);
  await expect(assert(expect(program))).rejects.toThrow(message);
});

test("stops waiting when the program is killed, or after timeoutMs", async ({ terminal }) => {
  const program = await bash(terminal, "read");
  await expect(expect(program).toShow("x", { timeoutMs: 10 })).rejects.toThrow("timed out. The text is not");
  await expect(expect(program).toShow("x", { dim: true, timeoutMs: 10 })).rejects.toThrow("timed out");
  await expect(expect(program).toExitWith(0, { timeoutMs: 10 })).rejects.toThrow("still running");
  const waits = [undefined, { dim: true }].map((style) =>
    expect(expect(program).toShow("x", style)).rejects.toThrow("was ended by SIGTERM"),
  );
  await Promise.all([...waits, program.kill({ signal: "SIGTERM" })]);
  await expect(program).toExitWith("SIGTERM");
});

test("not.toShow sees the answer to the input before it", async ({ terminal }) => {
  const program = await bash(
    terminal,
    "echo ready; read -sn1; for ((i = 0; i < 9999; i++)); do :; done; echo Error; read",
  );
  await expect(program).toShow("ready");
  await program.key("x");
  await expect(expect(program).not.toShow("Error", { timeoutMs: 200 })).rejects.toThrow("timed out");
});

test("says when the handle was not awaited", async ({ terminal }) => {
  const starting = bash(terminal, "read");
  await expect(expect(starting).not.toShow("x")).rejects.toThrow("got a promise. Await it first");
  await starting;
});

test("works on a handle from the mock", async () => {
  await using mock = createMockHost({ approver: () => "once" });
  mock.program("deploy", async (channel) => {
    await channel.emit("\x1b[1mDeployed");
    channel.exit(0);
  });
  const { terminal } = createTerminalClient(mock.connect({ appId: "mine", capabilities: ["terminal"] }).peer);
  const program = await terminal.spawn("deploy");
  await expect(program).toShow("Deployed", { bold: true });
  await expect(program).toExitWith(0);
});
