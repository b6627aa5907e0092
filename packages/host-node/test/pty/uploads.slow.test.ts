import { randomBytes } from "node:crypto";
import { existsSync, mkdirSync, readdirSync, readFileSync, rmSync, statSync, symlinkSync } from "node:fs";
import { dirname, join } from "node:path";
import { ptyProvider } from "@pstdio/host-node";
import { kubernetesProvider } from "@pstdio/host-node/kubernetes";
import { sandboxProvider } from "@pstdio/host-node/sandbox";
import { expect, onTestFinished, test, vi } from "vitest";
import { guestOf, slowFile, uploader } from "../../../../test/support/uploads.ts";
import { startApiServer } from "../support/api-server.ts";
import { killKeeper, stateFolder } from "../support/background.ts";
import { farMachine, installForAnyUser, stdioCommand } from "../support/far.ts";
import { localHost, tempFolder } from "../support/local-sessions.ts";
import { bwrap } from "../support/sandboxes.ts";
import { testProvider } from "../support/ssh-channels.ts";
import { sshd, startLink, startSshd } from "../support/sshd.ts";

const lasting = { ...uploader, capabilities: [...uploader.capabilities, "background"] };
const small = new File(["hello"], "a.txt");
const folderOf = (path) => dirname(dirname(path));

async function started(start) {
  const server = await start();
  onTestFinished(() => server.stop());
  return server;
}

async function shellOn(options, grant) {
  const host = localHost({ approver: () => "once", ...options });
  const all = guestOf(host, grant);
  const shell = await all.terminal.spawn("bash", { args: ["--norc"], env: { HISTFILE: "" } });
  return { ...all, host, shell, view: all.viewOf(shell.id) };
}

const farKeeper = () => ({ provider: { ...ptyProvider(), keeper: { command: stdioCommand(stateFolder()) } } });

const DEVICES = {
  "this machine": { options: () => ({}) },
  "the keeper": { options: () => ({ stateDir: stateFolder() }), grant: lasting },
  "a far keeper": { options: farKeeper, grant: lasting },
  "an SSH server": {
    skip: !sshd,
    options: async () => ({ provider: testProvider((await started(startSshd)).options) }),
  },
  "a keeper on an SSH server": {
    skip: !sshd,
    grant: lasting,
    async options() {
      const installed = installForAnyUser();
      onTestFinished(installed.remove);
      return { provider: (await farMachine(installed)).provider() };
    },
  },
  "a pod": { options: async () => ({ provider: kubernetesProvider((await started(startApiServer)).options) }) },
  "the sandbox": {
    skip: !bwrap,
    options() {
      const provider = sandboxProvider({ root: tempFolder() });
      onTestFinished(() => provider.dispose());
      return { provider };
    },
  },
};

for (const [where, { options, grant, skip }] of Object.entries(DEVICES)) {
  test.skipIf(skip)(
    `in ${where}, a file arrives whole and private, and none is left behind`,
    async () => {
      const { host, terminal, shell, view } = await shellOn(await options(), grant);
      const ask = async (command) => (await terminal.exec(command)).output.trim();
      const bytes = randomBytes(1_500_000);
      const [path, twin] = await Promise.all([view.upload(new File([bytes], "-a $(b).txt")), view.upload(small)]);
      const folder = folderOf(path);
      const { output } = await shell.run(`sha256sum <${path}; cat ${twin}; echo; stat -c %a ${folder} ${path}`);
      const digest = Buffer.from(await crypto.subtle.digest("SHA-256", bytes)).toString("hex");
      expect(output).toBe(`${digest}  -\nhello\n700\n600`);
      const count = async () => (await shell.run(`find ${folder} -mindepth 1 | wc -l`)).output;

      const [cancelled, cancel] = [slowFile(9_000_000, 1), new AbortController()];
      const sending = view.upload(cancelled, { signal: cancel.signal });
      await cancelled.stopped;
      // The shell answers while the upload is under way.
      expect(await count()).toBe("6");
      cancel.abort();
      cancelled.proceed();
      await expect(sending).rejects.toMatchObject({ name: "AbortError" });
      await expect.poll(count).toBe("4");

      const [other, interrupted] = [guestOf(host, grant), slowFile(9_000_000, 1)];
      void other.viewOf(shell.id).upload(interrupted);
      await interrupted.stopped;
      other.guest.peer.close();
      await expect.poll(count).toBe("4");

      expect(await ask(`ls -d ${folder}`)).toBe(folder);
      await shell.write("exit\r");
      await expect.poll(() => ask(`test -e ${folder} || echo gone`)).toBe("gone");
    },
    60_000,
  );
}

test.for(["the keeper", "a far keeper"])(
  "in %s, a file outlasts its host, and goes with its session",
  async (where) => {
    const options = DEVICES[where].options();
    const { host, shell, view } = await shellOn(options, lasting);
    const path = await view.upload(small);
    await host.dispose();
    const next = localHost(options);
    const again = await guestOf(next, lasting).terminal.reattachSession(shell.id);
    expect((await again.run(`cat ${path}`)).output).toBe("hello");
    await again.write(`until [ ! -e ${path} ]; do sleep 0.05; done; exit\r`);
    await next.dispose();
    rmSync(path);
    await expect.poll(() => existsSync(folderOf(path))).toBe(false);
  },
);

test("the folder goes when its host is disposed, and when its keeper is killed", async () => {
  const { host, view } = await shellOn();
  const path = await view.upload(small);
  expect(host.activity().map(({ label }) => label)).not.toContain("sh");
  await host.dispose();
  expect(existsSync(folderOf(path))).toBe(false);

  const stateDir = stateFolder();
  const kept = await (await shellOn({ stateDir }, lasting)).view.upload(small);
  await killKeeper(stateDir);
  await expect.poll(() => existsSync(folderOf(kept))).toBe(false);
});

test.skipIf(!sshd)("the folder goes when the link to an SSH server is cut", async () => {
  const { knownHostsFile, ...login } = (await started(startSshd)).options;
  const link = await started(() => startLink(login.port));
  const { view } = await shellOn({ provider: testProvider({ ...login, port: link.port, verifyHostKey: () => true }) });
  const path = await view.upload(small);
  expect(statSync(path).size).toBe(5);
  link.cut();
  await expect.poll(() => existsSync(folderOf(path))).toBe(false);
});

test("an adopted shell is refused, and the shell outside it is not", async () => {
  const { shell, view } = await shellOn();
  await shell.submit("bash --norc");
  await shell.adoptShell();
  await expect(view.upload(small)).rejects.toMatchObject({
    code: "unavailable",
    message: "This shell was adopted and may be on another machine, so it cannot take files",
  });
  await shell.write("exit\r");
  await expect.poll(() => view.upload(small).catch(() => "")).toMatch(/a\.txt$/);
});

test("a TMPDIR is used only if its name needs no quoting", async () => {
  const plain = tempFolder();
  const awkward = join(plain, "a b");
  mkdirSync(awkward);
  onTestFinished(() => void vi.unstubAllEnvs());
  for (const [given, used] of [
    [`${plain}/`, plain],
    [awkward, "/tmp"],
  ]) {
    vi.stubEnv("TMPDIR", given);
    const { host, view } = await shellOn();
    expect(dirname(folderOf(await view.upload(small)))).toBe(used);
    await host.dispose();
  }
});

test("a full disk fails one upload with its cause, and the next one works, also after the folder was deleted", async () => {
  const { view } = await shellOn();
  const first = await view.upload(small);
  const folder = folderOf(first);
  const file = slowFile(900_000, 1);
  const sending = view.upload(file);
  await file.stopped;
  const partial = readdirSync(folder)
    .map((key) => join(folder, key, file.name))
    .find(existsSync);
  rmSync(partial);
  symlinkSync("/dev/full", partial);
  file.proceed();
  await expect(sending).rejects.toMatchObject({ code: "failed", message: expect.stringContaining("No space left") });
  await expect.poll(() => existsSync(dirname(partial))).toBe(false);
  expect(readFileSync(first, "utf8")).toBe("hello");
  rmSync(folder, { recursive: true });
  expect(readFileSync(await view.upload(small), "utf8")).toBe("hello");
});
