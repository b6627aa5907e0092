import { createTerminalClient } from "@pstdio/sdk/terminal";
import { describe, expect, onTestFinished, test, vi } from "vitest";
import { mockTerminal } from "../../../../../test/support/driving.ts";

const INLINE = '--settings {"tui":"default"}';

describe("coding agents", () => {
  test.each([
    ["claude", {}, `claude --permission-mode acceptEdits ${INLINE}`],
    [
      "claude",
      { permissionMode: "bypassPermissions", model: "opus[1m]", extraArgs: ["-c"] },
      `claude --permission-mode bypassPermissions --model opus[1m] ${INLINE} -c`,
    ],
    [
      "codex",
      { model: "m" },
      "codex --sandbox workspace-write --ask-for-approval never --model m --no-alt-screen --no-daemon",
    ],
    [
      "codex",
      { permissionMode: "bypassPermissions" },
      "codex --dangerously-bypass-approvals-and-sandbox --no-alt-screen --no-daemon",
    ],
    [
      "codex",
      { model: "a", extraArgs: ["-s", "read-only", "--model=b", "--no-daemon"] },
      "codex --ask-for-approval never --no-alt-screen -s read-only --model=b --no-daemon",
    ],
    ["gemini", {}, "gemini --approval-mode auto_edit"],
    ["gemini", { extraArgs: ["-y"] }, "gemini -y"],
    ["opencode", { permissionMode: "bypassPermissions", model: "a/b" }, "opencode --auto --model a/b"],
  ])("%s with %j starts as it should", async (agent, options, line) => {
    const { mock, terminal } = mockTerminal();
    await terminal.spawnCodingAgent(agent, { ...options, cwd: "/p", cols: 120, rows: 40 });
    expect(mock.channels[0].request).toEqual({ command: line.split(" "), cwd: "/p", cols: 120, rows: 40 });
  });

  test.each([
    ["toString", {}],
    ["claude", { permissionMode: "plan" }],
    ["claude", { model: "--dangerously-skip-permissions" }],
    ["codex", { model: "m --yolo" }],
  ])("%s with %j is invalid", async (agent, options) => {
    const { mock, terminal } = mockTerminal();
    await expect(terminal.spawnCodingAgent(agent, options)).rejects.toMatchObject({ code: "invalid" });
    expect(mock.channels).toEqual([]);
  });

  test("the approval shows the whole command, and a denial is null", async () => {
    const approver = vi.fn(async () => "deny");
    const { mock } = mockTerminal({ approver });
    const { terminal } = createTerminalClient(mock.connect({ appId: "a", capabilities: ["terminal"] }).peer);
    expect(await terminal.spawnCodingAgent("claude", { permissionMode: "bypassPermissions" })).toBe(null);
    expect(approver.mock.calls[0][0].command).toBe(
      `claude --permission-mode bypassPermissions --settings '{"tui":"default"}'`,
    );
  });
});

test("an agent takes a name, variables and a signal", async () => {
  const { mock, terminal } = mockTerminal({ approver: () => "once" });
  await terminal.spawnCodingAgent("gemini", { name: "reviewer", env: { A: "b" } });
  expect([(await terminal.listSessions())[0].name, mock.channels[0].request.env]).toEqual(["reviewer", { A: "b" }]);
  const signal = AbortSignal.abort();
  await expect(terminal.spawnCodingAgent("gemini", { signal })).rejects.toMatchObject({ code: "aborted" });
});

describe("an agent that exits at the start", () => {
  const USAGE = `Options:\r\n  -m, --model\r\n${"      --other\r\n".repeat(40)}`;

  async function failureOf(name, options, output, call = (agent) => agent.submit("Fix the test")) {
    const { mock, terminal } = mockTerminal();
    const agent = await terminal.spawnCodingAgent(name, options);
    await mock.channels[0].emit(output);
    mock.channels[0].exit(2);
    return call(agent).catch((error) => error);
  }

  test.for([
    ["codex", {}, "error: unexpected argument '--no-daemon' found", "no --no-daemon: update it to 0.156"],
    ["opencode", { permissionMode: "bypassPermissions", model: "a/b" }, USAGE, "no --auto: update it to 1.17.18"],
    ["claude", {}, "error: unknown option '--settings'", "no --settings: update it to 1.0.61"],
    [
      "gemini",
      {},
      `Unknown arguments: approval-mode, approvalMode\r\n${USAGE}`,
      "no --approval-mode: update it to 0.2",
    ],
  ])("%s is too old if it lacks one of our flags", async ([name, options, output, advice]) => {
    const expected = { code: "closed", reason: "exited", message: expect.stringContaining(advice) };
    expect(await failureOf(name, options, output)).toMatchObject(expected);
    expect(await failureOf(name, options, output, (agent) => agent.waitFor({ input: true }))).toMatchObject(expected);
  });

  test.for([
    ["codex", { extraArgs: ["--wrong"] }, "error: unexpected argument '--wrong' found\r\nUsage: codex --no-daemon"],
    ["opencode", { permissionMode: "bypassPermissions", extraArgs: ["--wrong"] }, `${USAGE}      --auto`],
    ["claude", {}, "Unable to connect"],
  ])("%s is not called too old for another cause", async ([name, options, output]) => {
    expect((await failureOf(name, options, output)).message).toMatch(/^The program exited/);
  });
});

test("a Codex that reports no status is ready at its footer, though its screen never rests", async () => {
  const { mock, terminal } = mockTerminal({ device: { observable: false } });
  const agent = await terminal.spawnCodingAgent("codex");
  const [channel] = mock.channels;
  await channel.emit("\x1b[?2004h\r\n› Ask Codex to do anything\r\n\r\n  scripted default · ~/project\x1b[2;3H");
  // Output a second apart keeps the long silence, which would also end the start, from ever coming.
  const ticking = setInterval(() => channel.emit("\x1b[2;3H"), 1000);
  onTestFinished(() => clearInterval(ticking));
  await expect(agent.waitFor({ input: true })).resolves.toBeDefined();
}, 40_000);
