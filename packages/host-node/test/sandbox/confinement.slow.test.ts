import { spawn } from "node:child_process";
import {
  chmodSync,
  existsSync,
  mkdirSync,
  readdirSync,
  readFileSync,
  renameSync,
  symlinkSync,
  writeFileSync,
} from "node:fs";
import { dirname, join } from "node:path";
import { createNodeHost, localTerminal } from "@pstdio/host-node";
import { sandboxProvider } from "@pstdio/host-node/sandbox";
import { createTerminalClient } from "@pstdio/sdk/terminal";
import { afterEach, describe, expect, onTestFinished, test, vi } from "vitest";
import { localHost, tempFolder } from "../support/local-sessions.ts";
import { bwrap, descendantsOf, isRunning, killSandboxOn, outsideServer, sandboxOn } from "../support/sandboxes.ts";

afterEach(() => void vi.unstubAllEnvs());

const failure = (code, text) => ({ code, message: expect.stringContaining(text) });

function put(path, text = "private") {
  mkdirSync(dirname(path), { recursive: true });
  writeFileSync(path, text);
  return path;
}

function sandbox({ root = tempFolder(), stateDir = undefined, ...options } = {}) {
  const provider = sandboxProvider({ root, ...options });
  const terminal = localTerminal({ provider, stateDir });
  onTestFinished(() => terminal.dispose().then(provider.dispose));
  const sh = async (line) => (await terminal.exec(line)).output;
  /** Those of the lines that succeed. */
  const working = async (...lines) => {
    const results = await Promise.all(lines.map((line) => terminal.exec(line)));
    return lines.filter((_, at) => results[at].exitCode === 0);
  };
  return { root, provider, terminal, sh, working };
}

describe.skipIf(!bwrap)("a sandbox", () => {
  test("has job control, Ctrl-C, resizing and the kernel's evidence", async () => {
    const { terminal, root } = sandbox();
    const bash = await terminal.spawnShell();
    expect(await bash.run("pwd")).toMatchObject({ output: root, exitCode: 0 });
    await bash.resize(101, 31);
    expect((await bash.run("stty size")).output).toBe("31 101");
    await bash.submit("cat");
    expect(await bash.isWaitingForInput()).toBe(true);
    await bash.key("ctrl+z");
    await bash.waitFor({ text: "Stopped" });
    await bash.submit("fg");
    await bash.key("ctrl+c");
    await bash.waitFor({ text: /\^C\n.*[$#] *$/m });
    expect((await bash.run("echo $?; jobs")).output).toBe("130");
  });

  test("has no way to the kernel's keyrings", async () => {
    // This asks about the key 0, which never exists. A kernel that lets the call through says EINVAL.
    const keyctl = process.arch === "x64" ? 250 : 219;
    const line = `perl -e 'syscall(${keyctl}, 6, 0, 0, 0); print $!{ENOSYS} ? "closed" : "open"'; wc -c </proc/keys`;
    expect(await sandbox().sh(line)).toMatch(/^closed(0\n$|.*(denied|such file))/s);
  });

  test("writes to root and to a private home and /tmp, and nowhere else", async () => {
    const [outside, shared] = [tempFolder(), tempFolder()];
    put(join(shared, "tool"), "readable");
    const { root, sh, working } = sandbox({ readOnly: [shared] });
    symlinkSync(outside, join(root, "out"));
    expect(
      await sh(`echo a > made; echo b > ~/b; echo c > /var/tmp/c; mv /var/tmp/c /tmp; cat ~/b /tmp/c ${shared}/tool`),
    ).toBe("b\nc\nreadable");
    expect(readFileSync(join(root, "made"), "utf8")).toBe("a\n");
    expect(await working(`touch ${outside}/x`, "touch out/x", `touch ${shared}/x`, `ln ${shared}/tool t`)).toEqual([]);
    expect(await working(`mount -o remount,rw,bind ${shared}`, "unshare -Urm true", "test -e /run")).toEqual([]);
    expect(await working(...["/", "/usr", "/etc", "/dev", "/home"].map((path) => `test -w ${path}`))).toEqual([]);
    expect([readdirSync(outside), readdirSync(shared)]).toEqual([[], ["tool"]]);
    expect(await sh("grep CapEff /proc/self/status")).toMatch(/\s0+\s*$/);
    expect(await sh("find /etc -type f ! -perm -o=r")).toBe("");
  });

  test.each([false, true])(
    "has no power over the kernel's settings or the devices, with network %s",
    async (network) => {
      const { sh, working } = sandbox({ network });
      const settings = ["/proc/sys/kernel/core_pattern", "/proc/sys/vm/drop_caches", "/proc/sys/fs/file-max"];
      expect(
        await working(
          ...settings.map((path) => `test -w ${path}`),
          "test -r /proc/vmallocinfo -a -f /proc/vmallocinfo",
        ),
      ).toEqual([]);
      // An owner can change a file's mode, unless its mount is read-only.
      const mounts = (await sh("cut -d ' ' -f 5,6 /proc/self/mountinfo")).split("\n");
      const shared = ["/proc", ...["null", "zero", "full", "random", "urandom", "tty"].map((name) => `/dev/${name}`)];
      const changeable = shared.filter(
        (path) => !mounts.findLast((line) => line.startsWith(`${path} `)).includes(" ro"),
      );
      expect(await working(...changeable.map((path) => `test -O ${path}`))).toEqual([]);
      expect(await sh("echo a > /dev/null; head -c 3 /dev/urandom | wc -c; (echo b > /dev/stdout) | cat")).toBe(
        "3\nb\n",
      );
    },
  );

  test("cannot read the home, also from a root inside it or through a link", async () => {
    const home = tempFolder();
    vi.stubEnv("HOME", home);
    const key = put(join(home, ".ssh/key"));
    const { root, working } = sandbox({ root: dirname(put(join(home, "project/file"))) });
    symlinkSync(key, join(root, "link"));
    const lines = ["cat file", `cat ${key}`, "cat ../.ssh/key", "cat link", `cat /proc/1/root${key}`];
    expect(await working(...lines)).toEqual(["cat file"]);
  });

  test.each([
    ["state", "state"],
    ["deep/er/state", "deep"],
  ])("hides the state folder %s in root, and holds it in place", async (path, top) => {
    const root = tempFolder();
    const { terminal, sh, working } = sandbox({ root, stateDir: join(root, path) });
    const { id } = await terminal.spawn("cat");
    await expect.poll(() => existsSync(join(root, path, "sessions", id))).toBe(true);
    expect(await sh(`ls -A ${path}`)).toBe("");
    expect(await working(`mkdir ${path}/allowed`, `mv ${top} moved`, `rmdir ${path}`, `umount ${path}`)).toEqual([]);
  });

  test("hides the state of a host that binds a wrapper of it, under any name, and pstdio-term's own", async () => {
    const [root, links, shared] = [tempFolder(), tempFolder(), tempFolder()];
    symlinkSync(root, join(links, "alias"));
    vi.stubEnv("XDG_STATE_HOME", join(root, "xdg"));
    const files = ["state/sessions/x", "xdg/pstdio/keeper/x"].map((path) => put(join(root, path)));
    files.push(put(join(shared, "state/sessions/x")));
    const provider = sandboxProvider({ root, readOnly: [shared] });
    onTestFinished(provider.dispose);
    localHost({ stateDir: join(shared, "state") });
    const host = localHost({ stateDir: join(links, "alias/state"), approver: async () => "once" });
    const guest = host.connect({ appId: "a", capabilities: ["terminal"] });
    guest.bind({ ...provider });
    const { output } = await createTerminalClient(guest.peer).terminal.exec(`cat ${files.join(" ")}`);
    expect(output.match(/No such file/g)).toHaveLength(3);
  });

  test("refuses a later host whose state it could reach, until it has ended", async () => {
    const { root, sh, provider } = sandbox();
    await sh(`ln -s ${tempFolder()} link`);
    for (const name of ["state", "link/state"]) {
      expect(() => createNodeHost({ stateDir: join(root, name) })).toThrow("A running sandbox can reach");
    }
    await provider.dispose();
    localHost({ stateDir: join(root, "state") });
  });

  test("may have its root in the state folder, but not be that folder or reach it by a link in root", async () => {
    const stateDir = tempFolder();
    const { working } = sandbox({ root: dirname(put(join(stateDir, "users/ann/file"))), stateDir });
    put(join(stateDir, "sessions/x"));
    expect(await working("cat file", "cat ../../sessions/x")).toEqual(["cat file"]);
    for (const root of [stateDir, join(stateDir, "sessions")]) {
      await expect(sandbox({ root }).sh("true")).rejects.toMatchObject(failure("invalid", "a host keeps state"));
    }
    const root = tempFolder();
    symlinkSync(tempFolder(), join(root, "link"));
    const linked = sandbox({ root, stateDir: join(root, "link") });
    await expect(linked.sh("true")).rejects.toMatchObject(failure("invalid", "through the link"));
  });

  test("sees none of the host's processes, variables or descriptors", async () => {
    vi.stubEnv("API_TOKEN", "hunter2");
    vi.stubEnv("LC_TOKEN", "hunter2");
    vi.stubEnv("LC_TIME", "C");
    const other = spawn("cat", [], { argv0: "hunter2" });
    onTestFinished(() => void other.kill());
    const { sh, working } = sandbox();
    expect(await sh("env; cat /proc/[0-9]*/environ /proc/[0-9]*/cmdline")).not.toContain("hunter2");
    expect(await sh("echo $LC_TIME $HOME")).toBe("C /home/sandbox\n");
    expect(await working(`kill -0 ${other.pid}`, "cat /proc/1/environ", ": < /proc/1/mem")).toEqual([]);
    expect(await sh("ls /proc/self/fd")).toBe("0\n1\n2\n3\n");
  });

  test("reaches a TCP server outside only with network, and a unix one never", async () => {
    const path = join(tempFolder(), "socket");
    const abstract = `\0pstdio-test-${process.pid}`;
    const servers = await Promise.all([outsideServer(), outsideServer({ path }), outsideServer({ path: abstract })]);
    const [tcp, unix, unnamed] = [{ host: "127.0.0.1", port: servers[0].port }, { path }, { path: abstract }].map(
      (where) => `node -e 'net.connect(${JSON.stringify(where)}, () => process.exit())'`,
    );
    expect(await sandbox().working(tcp, unix, unnamed)).toEqual([]);
    expect(servers.map(({ connections }) => connections)).toEqual([0, 0, 0]);
    expect(await sandbox({ network: true }).working(tcp, unix)).toEqual([tcp]);
  });

  test("cannot reach the sockets in its folders, but for its own and those that readOnly names", async () => {
    const [root, shared] = [tempFolder(), tempFolder()];
    mkdirSync(join(root, "a folder"));
    const paths = [join(root, "a folder", "socket"), join(shared, "socket"), join(shared, "named")];
    await Promise.all(paths.map((path) => outsideServer({ path })));
    const [inRoot, inShared, named] = paths.map((path) => `node -e 'net.connect("${path}", () => process.exit())'`);
    const own = `node -e 'net.createServer().listen("own", () => net.connect("own", () => process.exit()))'`;
    const { working } = sandbox({ root, readOnly: [shared, paths[2]] });
    expect(await working(inRoot, inShared, named, own)).toEqual([named, own]);
  });

  test("fails its sessions with the cause when it dies, and starts again at the next open", async () => {
    const { root, terminal, sh } = sandbox();
    const running = terminal.exec("touch ~/old started; sleep 1000");
    await expect.poll(() => existsSync(join(root, "started"))).toBe(true);
    const inside = descendantsOf(sandboxOn(root));
    killSandboxOn(root);
    await expect(running).rejects.toMatchObject(failure("failed", "The sandbox died: it ended with SIGKILL"));
    expect(await sh("ls -A ~; ls")).toBe("started\n");
    await expect.poll(() => inside.filter(isRunning)).toEqual([]);
  });

  test("replaces an adapter that has stopped answering", async () => {
    const { root, sh } = sandbox();
    await sh("true");
    const [adapter] = descendantsOf(sandboxOn(root));
    process.kill(adapter, "SIGSTOP");
    await expect(sh("true")).rejects.toMatchObject(failure("failed", "has sent nothing"));
    expect([await sh("echo again"), isRunning(adapter)]).toEqual(["again\n", false]);
  });

  test("leaves no process when it is disposed of, not even a daemon", async () => {
    const { root, provider, sh } = sandbox();
    await sh(
      `setsid sh -c 'trap "" HUP TERM; touch up; exec sleep 1000' >/dev/null 2>&1 & until [ -e up ]; do sleep 0.01; done`,
    );
    const inside = descendantsOf(sandboxOn(root));
    expect(inside.length).toBeGreaterThan(1);
    await provider.dispose();
    expect(inside.filter(isRunning)).toEqual([]);
    await expect(sh("true")).rejects.toMatchObject(failure("closed", "disposed"));
  });

  test("follows no link that was planted for its next start", async () => {
    const [root, outside] = [tempFolder(), tempFolder()];
    put(join(root, "a/vendor/file"));
    const readOnly = [join(root, "a/vendor")];
    const { working, provider } = sandbox({ root, readOnly });
    expect(await working("touch a/vendor/x", "mv a b", "mv a/vendor a/old", "touch a/x")).toEqual(["touch a/x"]);
    await provider.dispose();

    // As a sandbox with a wider root could, after this provider was made.
    const next = sandbox({ root, readOnly });
    renameSync(join(root, "a/vendor"), join(root, "a/old"));
    symlinkSync(outside, join(root, "a/vendor"));
    await expect(next.sh("true")).rejects.toMatchObject(failure("invalid", "replaced by a link"));
    expect(() => sandboxProvider({ root, readOnly })).toThrow("through the link");
  });

  test("runs no bwrap from a folder on PATH that is not the system's, and nothing without one", async () => {
    const { root, sh } = sandbox();
    const planted = put(join(tempFolder(), "bwrap"), `#!/bin/sh\n: > ${root}/ran\n`);
    chmodSync(planted, 0o755);
    const { PATH } = process.env;
    vi.stubEnv("PATH", dirname(planted));
    await expect(sh(": > ran")).rejects.toMatchObject(failure("unavailable", "apt install bubblewrap"));
    vi.stubEnv("PATH", `${dirname(planted)}:${PATH}`);
    expect(await sh("ls")).toBe("");
  });
});

test.each([
  ["the home", (home) => ({ root: home }), "home"],
  ["a folder above the home", (home) => ({ root: dirname(home) }), "home"],
  ["a link to the home", (home) => ({ root: join(home, "self") }), "home"],
  ["a readOnly link to the home", (home) => ({ root: tempFolder(), readOnly: [join(home, "self")] }), "home"],
  ["/usr", () => ({ root: "/usr" }), "contain /usr"],
  ["/run", () => ({ root: tempFolder(), readOnly: ["/run"] }), "not be in /run"],
  ["a missing folder", (home) => ({ root: join(home, "missing") }), "must exist"],
  ["no root", () => ({}), "root must be a path"],
  ["a string for network", () => ({ root: tempFolder(), network: "false" }), "true or false"],
])("%s is refused", (_, options, problem) => {
  const home = dirname(put(join(tempFolder(), "home/file")));
  symlinkSync(home, join(home, "self"));
  vi.stubEnv("HOME", home);
  expect(() => sandboxProvider(options(home))).toThrow(expect.objectContaining(failure("invalid", problem)));
});

test("each root, with and without the network, is a device of its own", () => {
  const root = tempFolder();
  const ids = [{ root }, { root, network: true }].map((options) => sandboxProvider(options).id);
  expect(ids).toEqual([`sandbox://${root}`, `sandbox+network://${root}`]);
});
