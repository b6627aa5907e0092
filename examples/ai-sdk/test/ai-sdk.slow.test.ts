import { execFile } from "node:child_process";
import { existsSync, mkdirSync, mkdtempSync, rmSync } from "node:fs";
import { tmpdir } from "node:os";
import { join } from "node:path";
import { fileURLToPath } from "node:url";
import { promisify } from "node:util";
import { describe, expect, onTestFinished, test } from "vitest";
import { systemProgram } from "../../../test/support/system.ts";
import { runAgent } from "../agent.js";
import { scriptedModel } from "../scripted-model.js";

describe.skipIf(!systemProgram("bwrap"))("the AI SDK example", () => {
  test("answers a command's question, and reads what it wrote", async () => {
    const main = fileURLToPath(new URL("../main.js", import.meta.url));
    const { stdout } = await promisify(execFile)(process.execPath, [main]);
    expect(stdout).toMatch(/The command wants input.*Name\?.*Exit code 0\.\nHello, world\n/s);
    expect(stdout).not.toContain("Failed");
  });

  test("tells the model of its mistake, and keeps it in its folder", async () => {
    const folder = mkdtempSync(join(tmpdir(), "pstdio-ai-sdk-"));
    onTestFinished(() => rmSync(folder, { recursive: true }));
    const root = join(folder, "root");
    mkdirSync(root);
    const model = scriptedModel([
      ["exec", { command: "touch inside ../outside" }],
      ["exec", { cmd: "ls" }],
    ]);
    const { text } = await runAgent({ model, prompt: "Go.", root });
    expect(text).toMatch(/"cmd".*The arguments of this tool are: command/s);
    expect([existsSync(join(root, "inside")), existsSync(join(folder, "outside"))]).toEqual([true, false]);
  });
});
