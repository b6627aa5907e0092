// What must work on every system and runtime. It chooses its programs by platform, prints each check that holds, and
// must then end by itself.
import assert from "node:assert/strict";
import { chmodSync, existsSync, mkdirSync, mkdtempSync, readFileSync, rmSync, writeFileSync } from "node:fs";
import { tmpdir } from "node:os";
import { join } from "node:path";
import { setTimeout } from "node:timers/promises";
import { createNodeHost, localTerminal } from "@pstdio/host-node";
import { createTerminalClient } from "@pstdio/sdk/terminal";

const isWindows = process.platform === "win32";
/** Wine 8 gives a program on a terminal no standard handles, unless it opens the console itself. */
const isWine = process.argv.includes("--wine");
const folder = mkdtempSync(join(tmpdir(), "portable-"));
const terminal = localTerminal({ stateDir: join(folder, "state") });
const patiently = { timeoutMs: 60_000 };

function spawnNode(name, source) {
  writeFileSync(join(folder, name), source);
  const [program, ...args] = isWine ? ["cmd", "/c", `node ${name} <CON >CON 2>&1`] : ["node", name];
  return terminal.spawn(program, { args, cwd: folder });
}

/** A program that passes its arguments on to Node, as npm's shims do. */
function writeShim(source) {
  writeFileSync(join(folder, "tool.cjs"), source);
  if (isWindows) writeFileSync(join(folder, "tool.cmd"), '@ECHO off\r\nnode "%~dp0\\tool.cjs" %*\r\n');
  else writeFileSync(join(folder, "tool"), '#!/bin/sh\nexec node "$0.cjs" "$@"\n', { mode: 0o755 });
}

const checks = {
  async "exec gives the output and the exit code"() {
    const { output, exitCode } = await terminal.exec('node -e "console.log(6 * 7); process.exitCode = 3"');
    assert.deepEqual([output.trim(), exitCode], ["42", 3]);
  },
  async "a program on a terminal takes input, and its exit code is stored"() {
    const source =
      'console.log("Ready"); process.stdin.once("data", (n) => { console.log("Got", n * 7); process.exit(5); });';
    const session = await spawnNode("ask.cjs", source);
    await session.waitFor({ text: "Ready" }, patiently);
    await session.write("6\r");
    assert.match((await session.waitFor({ exit: true }, patiently)).lines.join("\n"), /Got 42/);
    assert.equal((await terminal.listSessions())[0].exit.code, 5);
  },
  async "kill ends a program"() {
    const session = await spawnNode("stay.cjs", 'console.log("Staying"); setInterval(() => {}, 1000);');
    await session.waitFor({ text: "Staying" }, patiently);
    await session.kill();
    assert.equal((await terminal.listSessions())[0].live, false);
  },
  async "a shim gets its arguments intact"() {
    const args = ["plain", "two words", "a&b|c>d", "$HOME", "^(x)!", "", "dir \\", 'say "a&b"'];
    // Unlike the real one, Wine's cmd.exe expands again what it has just put in.
    if (!isWine) args.push("%OS%");
    writeShim('require("fs").writeFileSync("got.json", JSON.stringify(process.argv.slice(2)));');
    const session = await terminal.spawn(join(folder, "tool"), { args, cwd: folder });
    await session.waitFor({ exit: true }, patiently);
    assert.deepEqual(JSON.parse(readFileSync(join(folder, "got.json"), "utf8")), args);
  },
  async "the keeper's folder is refused if others can enter it, and is otherwise made private"() {
    const stateDir = join(folder, "kept");
    const host = createNodeHost({ stateDir, approver: async () => "once" });
    const { peer } = host.connect({ appId: "portable", capabilities: ["terminal", "background"] });
    const spawn = () => createTerminalClient(peer).terminal.spawn("node", { args: ["--version"] });
    try {
      // On a real Windows, a folder in the user's profile is private whatever its mode.
      if (!isWindows || isWine) {
        mkdirSync(join(stateDir, "keeper"), { recursive: true });
        chmodSync(join(stateDir, "keeper"), 0o755);
        await assert.rejects(spawn(), /no other can enter/);
        rmSync(join(stateDir, "keeper"), { recursive: true });
      }
      await (await spawn()).waitFor({ exit: true }, patiently);
    } finally {
      await host.dispose();
    }
    // The keeper leaves once it is idle, and Windows cannot delete the folder before that.
    while (existsSync(join(stateDir, "keeper", "address.json"))) await setTimeout(50);
  },
  async "npm is found by its name"() {
    await (await terminal.spawn("npm", { args: ["--version"] })).waitFor({ exit: true }, patiently);
    assert.equal((await terminal.listSessions())[0].exit.code, 0);
  },
};

try {
  for (const [name, check] of Object.entries(checks)) {
    await check();
    console.log(`ok ${name}`);
  }
} finally {
  await terminal.dispose();
  rmSync(folder, { recursive: true, force: true, maxRetries: 5 });
}
console.log("all hold");
