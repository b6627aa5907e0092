import { createHash } from "node:crypto";
import { stripVTControlCharacters } from "node:util";
import { expect } from "vitest";
import { startHost } from "./builds.ts";

const operator = { appId: "operator", capabilities: ["operator"] };
const app = (appId, more) => ({ appId, capabilities: ["terminal"], ...more });

/**
 * Has a build's host store each kind of session, and allow `sh` for the app `notes` and `echo` for `builder`.
 * One session passes `historyBytes`, and so loses its start. It is also long enough to have its last screen stored.
 */
export async function writeState(build, stateDir, historyBytes) {
  const host = await startHost(build, { stateDir, limits: { historyBytes } });
  const { approvals } = host.connect(build, operator);
  await approvals.pending();
  const stopAnswering = approvals.onPending((pending) => {
    for (const { id } of pending) void approvals.answer(id, "always");
  });
  await host.connect(build, app("builder")).terminal.exec("echo");
  const notes = host.connect(build, app("notes")).terminal;
  const builder = host.connect(build, app("builder", { terminalCommandPrefixes: ["sh", "bash"] })).terminal;
  const start = (terminal, script, options) => terminal.spawn("sh", { args: ["-c", script], ...options });

  const resized = await start(notes, String.raw`printf '\033[1mhéllo\033[m \377\n'; read line; stty size; exit 3`);
  stopAnswering();
  await resized.waitFor({ text: "héllo" });
  await resized.resize(100, 30);
  await resized.write("\r");
  await resized.waitFor({ exit: true });

  const long = await start(builder, `seq ${200_000 + Math.round(historyBytes / 3)}`, { cwd: "/" });
  await long.waitFor({ exit: true }, { timeoutMs: 600_000 });

  const shell = await builder.spawn("bash", { args: ["--norc"], cwd: "/", name: "build" });
  await shell.run("echo 漢字; (exit 2)");
  await shell.resize(60, 15);
  await shell.run("cd /usr; stty size");
  await shell.write("exit 4\r");
  await shell.waitFor({ exit: true });

  const killed = await start(notes, "echo killed; exec sleep 1000", { cols: 40, rows: 10, name: "stopped" });
  await killed.waitFor({ text: "killed" });
  await killed.kill();

  // This one is still running when its host dies, so it has no exit. A second host tells when its output is on disk.
  const orphan = await start(notes, "echo orphan; exec sleep 1000");
  const witness = await startHost(build, { stateDir });
  const { terminal } = witness.connect(build, operator);
  await expect.poll(async () => atob((await terminal.attachSession(orphan.id)).output)).toBe("orphan\r\n");
  await witness.quit();
  await host.crash();
}

const digest = (data) => createHash("sha256").update(data).digest("hex");

/** All that a build's host gives of the sessions in a folder, with digests in place of what is long. */
export async function readSessions(build, stateDir) {
  const host = await startHost(build, { stateDir });
  const { terminal } = host.connect(build, operator);
  const sessions = [];
  for (const listed of await terminal.listSessions()) {
    const { output, truncated = false } = await terminal.attachSession(listed.id);
    const bytes = Buffer.from(output, "base64");
    const recording = (await terminal.exportSession(listed.id)).trim().split("\n");
    const [header, ...events] = recording.map((line) => JSON.parse(line));
    let drawn = "";
    const exitCode = await new Promise((exit) => {
      const write = (text) => (drawn += text);
      terminal.viewSession(listed.id, { reset() {}, write, resize() {}, exit, error: () => exit("lost") });
    });
    // A later host may draw the same text with other escape sequences. Node leaves in those that choose a
    // character set, such as `ESC * B`.
    const words = stripVTControlCharacters(drawn).match(/(?<!\p{Cc}[*+])[\p{L}\p{N}]+/gu) ?? [];
    sessions.push({
      ...listed,
      exitCode,
      output: { truncated, length: bytes.length, tail: bytes.subarray(-32).toString(), digest: digest(bytes) },
      view: { words: words.length, first: words.slice(0, 4).join(" "), last: words.slice(-4).join(" ") },
      // A later host may add markers, which change nothing that is played.
      recording: { header, digest: digest(JSON.stringify(events.filter(([, kind]) => kind !== "m"))) },
    });
  }
  await host.quit();
  return sessions;
}
