import { createTerminalClient } from "@pstdio/sdk/terminal";
import { describe, expect, test, vi } from "vitest";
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
