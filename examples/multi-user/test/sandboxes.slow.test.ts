import { spawn } from "node:child_process";
import { once } from "node:events";
import { mkdtempSync, readFileSync, rmSync } from "node:fs";
import { tmpdir } from "node:os";
import { join } from "node:path";
import { expect, onTestFinished, test } from "vitest";
import { bwrap } from "../../../packages/host-node/test/support/sandboxes.ts";
import { signInAt } from "./users.ts";

/** Runs the example's `main.js` until it is ready or has exited. */
async function startMain(env) {
  const temporary = mkdtempSync(join(tmpdir(), "multi-user-"));
  const child = spawn(process.execPath, ["main.js"], {
    cwd: new URL("..", import.meta.url),
    env: { ...process.env, TMPDIR: temporary, ...env },
  });
  const closed = once(child, "close");
  onTestFinished(async () => {
    child.kill("SIGINT");
    await closed;
    rmSync(temporary, { recursive: true });
  });
  let printed = "";
  const ready = new Promise((resolve) => {
    for (const stream of [child.stdout, child.stderr])
      stream.on("data", (text) => /blue with \w+\n/.test((printed += text)) && resolve([]));
  });
  const [code] = await Promise.race([ready, closed]);
  async function shellOf(user) {
    const password = new RegExp(`${user} with (\\w+)`).exec(printed)[1];
    const login = await signInAt(/Open (\S+)\//.exec(printed)[1], user, password);
    return { login, shell: await login.connect().terminal.spawnShell({ temporary: true }) };
  }
  return { code, printed, shellOf };
}

test.skipIf(!bwrap)("each user has a sandbox, which hides the other's files and processes and the secret", async () => {
  const { printed, shellOf } = await startMain({ LOGIN_SECRET: "not-for-users" });
  const note = join(/files are in (.*)/.exec(printed)[1], "red/note");
  const [red, blue] = [await shellOf("red"), await shellOf("blue")];
  await red.shell.run("echo private >note; sleep 4242 &");
  expect(readFileSync(note, "utf8")).toBe("private\n");
  const look = `cat ${note}; cat /proc/[0-9]*/cmdline | tr '\\0' ' '; env`;
  expect((await red.shell.run(look)).output).toMatch(/private.*sleep 4242/s);
  expect((await blue.shell.run(look)).output).not.toMatch(/^private|sleep 4242|not-for-users/m);
});

test("without bubblewrap it refuses to start, and says what to do", async () => {
  const { code, printed } = await startMain({ PATH: "/nonexistent" });
  expect(code).toBe(1);
  expect(printed).toMatch(/bubblewrap.*USERS_TRUST_EACH_OTHER=1/s);
  expect(printed).not.toContain("Open http");
});

test("without bubblewrap it starts once told that its users trust each other", async () => {
  const { shellOf } = await startMain({ PATH: "/nonexistent", SHELL: "/bin/bash", USERS_TRUST_EACH_OTHER: "1" });
  expect((await (await shellOf("red")).shell.run("echo $((6 * 7))")).output).toBe("42");
});
