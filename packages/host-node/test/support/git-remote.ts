import { execFile, spawn } from "node:child_process";
import { once } from "node:events";
import { existsSync } from "node:fs";
import { join } from "node:path";
import { promisify } from "node:util";
import { expect, onTestFinished } from "vitest";
import { tempFolder } from "./local-sessions.ts";
import { startSshd } from "./sshd.ts";

/** A repository, and a server that takes its pushes only with a key which is in an agent of the test's own. */
export async function gitRemote() {
  const server = await startSshd();
  onTestFinished(() => server.stop());
  const folder = tempFolder();
  const socket = join(folder, "agent");
  const agent = spawn("ssh-agent", ["-D", "-a", socket], { stdio: "ignore" });
  const exited = once(agent, "exit");
  onTestFinished(async () => void (agent.kill() && (await exited)));
  await expect.poll(() => existsSync(socket)).toBe(true);

  const env = { PATH: process.env.PATH, HOME: folder, SSH_AUTH_SOCK: socket };
  // The server listens in this process, so nothing here may block.
  async function run(program, args, input = "") {
    const running = promisify(execFile)(program, args, { cwd: folder, env });
    running.child.stdin.on("error", () => {}).end(input);
    return (await running).stdout;
  }
  await run("ssh-add", ["-"], server.options.privateKey);
  const { host, port, username, knownHostsFile } = server.options;
  const ssh = `ssh -F /dev/null -p ${port} -o BatchMode=yes -o IdentityFile=none -o UserKnownHostsFile=${knownHostsFile}`;
  await run("sh", ["-c", `${ssh} ${username}@${host} git init -q --bare ${server.folder}/origin.git`]);
  await run("git", ["init", "-q"]);
  await run("git", ["config", "core.sshCommand", ssh]);
  await run("git", ["remote", "add", "origin", `${username}@${host}:${server.folder}/origin.git`]);
  await run("git", [
    "-c",
    "user.name=Test",
    "-c",
    "user.email=test@example.com",
    "commit",
    "--allow-empty",
    "-m",
    "First",
  ]);
  return {
    socket,
    push: `git -C ${folder} push origin HEAD:refs/heads/pushed`,
    hasPushed: async () => (await run("git", ["ls-remote", "origin"])).includes("refs/heads/pushed"),
  };
}
