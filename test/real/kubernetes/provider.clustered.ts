import { spawn } from "node:child_process";
import { createHash } from "node:crypto";
import { once } from "node:events";
import { setTimeout as pause } from "node:timers/promises";
import { KubeConfig } from "@kubernetes/client-node";
import { createConsoleClient } from "@pstdio/console-client";
import { providerChecks } from "@pstdio/host-mock/conformance";
import { createNodeHost, localTerminal } from "@pstdio/host-node";
import { kubernetesProvider } from "@pstdio/host-node/kubernetes";
import { createGuestHost, createTerminalSessionBridge } from "@pstdio/sdk/extensions";
import { beforeAll, describe, expect, onTestFinished, test } from "vitest";
import { retainedBytes } from "../../support/memory.ts";
import { startProxy } from "../../support/proxy.ts";
import { createPod, kubectl } from "./pods.mjs";

const SIZE = { cols: 80, rows: 24 };
const API_PORT = 6443;
const AWKWARD = ['it\'s "$HOME" `id` $(id)', "two\nlines", "a\\\\b *", "", "é + %20 &x=y"];

beforeAll(() => createPod("box"), 300_000);

function configFor({ port = API_PORT, token = "admin-token" }) {
  const kubeConfig = new KubeConfig();
  kubeConfig.loadFromClusterAndUser(
    { name: "here", server: `https://127.0.0.1:${port}`, skipTLSVerify: true },
    { name: "user", token },
  );
  return kubeConfig;
}

function terminalOn(options) {
  const terminal = localTerminal({ provider: kubernetesProvider({ pod: "box", ...options }) });
  onTestFinished(() => terminal.dispose());
  return terminal;
}

/** Opens a channel as a host would, and passes its output to `write`. */
async function open(request, write, options) {
  let output;
  const ended = new Promise(
    (resolve) => (output = { write: async (chunk) => write(chunk), end: resolve, fail: resolve }),
  );
  const channel = await kubernetesProvider({ pod: "box", ...options }).open(
    { ...SIZE, ...request },
    output,
    new AbortController().signal,
  );
  onTestFinished(() => channel.close());
  return { channel, ended };
}

const inPod = (script) => kubectl(["exec", "box", "--", "sh", "-c", script]);

describe("conformance", () => {
  const checks = providerChecks({
    async setUp() {
      const cleanUps = [];
      const proxy = await startProxy({ onTestFinished: (cleanUp) => cleanUps.push(cleanUp) }, API_PORT);
      const kubeConfig = configFor({ port: new URL(proxy.origin).port });
      return { provider: kubernetesProvider({ pod: "box", kubeConfig }), proxy, cleanUps };
    },
    unplug: ({ proxy }) => proxy.cut()(),
    tearDown: ({ cleanUps }) => cleanUps[0](),
  });
  for (const { name, run } of checks) test(name, run);
});

describe("the APIs", () => {
  test("exec gives true exit codes, and does not wait for a background child", async () => {
    const terminal = terminalOn();
    expect(await terminal.exec("pwd; echo err >&2; exit 3", { cwd: "/tmp" })).toMatchObject({
      output: "/tmp\nerr\n",
      exitCode: 3,
    });
    expect(await terminal.exec("sleep 20 & echo left")).toMatchObject({
      output: "left\n",
      exitCode: 0,
      timedOut: false,
    });
    expect(await terminal.exec("exit 137")).toMatchObject({ exitCode: 137 });
  });

  test("an uploaded file arrives whole in the pod, and goes with its session", async () => {
    await using host = createNodeHost({ provider: kubernetesProvider({ pod: "box" }) });
    const { peer } = host.connect({ appId: "app", capabilities: ["terminal.session"] });
    const session = await createTerminalSessionBridge(createGuestHost(peer)).openSession(SIZE);
    const bytes = Uint8Array.from({ length: 1_000_000 }, (_, at) => at % 251);
    const path = await session.upload(new File([bytes], "a b.bin"));
    expect(await inPod(`sha256sum ${path}`)).toContain(createHash("sha256").update(bytes).digest("hex"));
    await session.kill();
    await expect.poll(() => inPod("ls /tmp")).not.toContain(path.split("/")[2]);
  });

  test("exec adds nothing to the output of a program that a signal ends", async () => {
    expect(await terminalOn().exec("echo last; kill -KILL $$")).toMatchObject({ output: "last\n", exitCode: 137 });
  });

  test.for(["SIGHUP", "SIGSEGV", "SIGXCPU"])("a program that the host ends with %s reports it", async (signal) => {
    const { channel, ended } = await open({ command: ["sleep", "600"] }, () => {});
    await channel.kill(signal);
    expect(await ended).toEqual({ code: null, signal });
  });

  test("the user's shell keeps the image's PATH, which a profile would replace", async () => {
    await createPod("profiled", { containers: [{ name: "main", env: [{ name: "PATH", value: "/go/bin:/bin" }] }] });
    await kubectl(["exec", "profiled", "--", "sh", "-c", "echo PATH=/bin >/etc/profile"]);
    let text = "";
    const { channel, ended } = await open({}, (chunk) => (text += Buffer.from(chunk)), { pod: "profiled" });
    await channel.write(Buffer.from('echo "[$PATH]"; exit\n'));
    await ended;
    expect(text).toContain("[/go/bin:/bin]");
  });

  test("arguments and variables stay text", async () => {
    const chunks = [];
    const env = Object.fromEntries(AWKWARD.map((text, at) => [`V${at}`, text]));
    const command = ["sh", "-c", 'printf "%s|" "$@" "$V0" "$V1" "$V2" "$V3" "$V4"', "sh", ...AWKWARD];
    await (await open({ command, env, pty: false }, (chunk) => chunks.push(chunk))).ended;
    expect(String(Buffer.concat(chunks))).toBe(`${[...AWKWARD, ...AWKWARD].join("|")}|`);
  });

  test("a command as long as the limit allows runs", async () => {
    expect((await terminalOn().exec(`echo ${"é".repeat(30_000)} | wc -c`)).output).toBe("60001\n");
  });

  test("spawnShell finds Bash, which takes run, cwd, env and a new size", async () => {
    const shell = await terminalOn().spawnShell({ cwd: "/tmp", env: { WHO: "it's me" } });
    expect(await shell.run('echo "$WHO $TERM"; false')).toEqual({
      output: "it's me xterm-256color",
      exitCode: 1,
      cwd: "/tmp",
    });
    await shell.resize(100, 30);
    expect((await shell.run("stty size")).output).toBe("30 100");
  });

  test("BusyBox's shell takes run, and its foreground job takes a signal", async () => {
    const shell = await terminalOn().spawn("sh");
    expect(await shell.run("echo hi; (exit 5)")).toMatchObject({ output: "hi", exitCode: 5 });
    const { channel, ended } = await open({ command: ["sleep", "600"] }, () => {});
    expect([await channel.isGroupAlive(), await channel.signalForeground("SIGTERM", true)]).toEqual([true, false]);
    expect(await channel.signalForeground("SIGTERM", false)).toBe(true);
    expect([await ended, await channel.isGroupAlive()]).toEqual([{ code: null, signal: "SIGTERM" }, false]);
  });

  test("exec takes input, variables and a separate stderr", async () => {
    const options = { input: new Uint8Array(20_000_000), env: { A: "b" }, stderr: "separate" };
    const result = await terminalOn().exec("wc -c; echo $A >&2", options);
    expect(result).toMatchObject({ output: "20000000\n", stderr: "b\n", exitCode: 0 });
  });

  test("a console and a bridge session get a shell", async () => {
    await using host = createNodeHost({ provider: kubernetesProvider({ pod: "box" }) });
    const { peer } = host.connect({ appId: "app", capabilities: ["system.console", "terminal.session"] });
    const client = createConsoleClient(peer);
    let text = "";
    const take = (chunk) => void (text += Buffer.from(chunk));
    await using opened = await client.console.open(await client.environment.get());
    await opened.write("echo console-$((6 * 7)); exit\n");
    await opened.pipeTo(take);
    const session = await createTerminalSessionBridge(createGuestHost(peer)).openSession(SIZE);
    session.onData(take);
    session.write("echo bridge-$((6 * 7)); exit 4\n");
    expect(await new Promise(session.onExit)).toEqual({ code: 4, signal: null });
    expect(text).toMatch(/console-42.*bridge-42/s);
  });

  test("the container is the pod's default one, or the one named", async () => {
    const containers = ["first", "second"].map((name) => ({ name, env: [{ name: "NAME", value: name }] }));
    await createPod("pair", { containers, annotations: { "kubectl.kubernetes.io/default-container": "second" } });
    expect((await terminalOn({ pod: "pair" }).exec("echo $NAME")).output).toBe("second\n");
    expect((await terminalOn({ pod: "pair", container: "first" }).exec("echo $NAME")).output).toBe("first\n");
  });
});

describe("volume", () => {
  let digest;
  beforeAll(async () => {
    [digest] = (await inPod("head -c 100000000 /dev/urandom >/tmp/big; sha256sum /tmp/big")).split(" ");
  }, 300_000);

  test("100 MB cross unchanged, and their speed is shown beside that of kubectl", async () => {
    const ways = {
      pstdio: async (take) => (await open({ command: ["cat", "/tmp/big"], pty: false }, take)).ended,
      kubectl: (take) =>
        once(spawn("kubectl", ["exec", "box", "--", "cat", "/tmp/big"]).stdout.on("data", take), "end"),
    };
    const speeds = { pstdio: [], kubectl: [] };
    for (let round = 0; round < 3; round++) {
      for (const [name, cross] of Object.entries(ways)) {
        const [hash, began] = [createHash("sha256"), performance.now()];
        let bytes = 0;
        await cross((chunk) => {
          hash.update(chunk);
          bytes += chunk.length;
        });
        speeds[name].push(Math.round(bytes / 1000 / (performance.now() - began)));
        // On a busy machine, kubectl's own copy can differ from the file.
        if (name === "pstdio") expect(hash.digest("hex")).toBe(digest);
      }
    }
    console.info("MB/s", speeds);
  });

  test.for([false, true])("a stalled reader keeps memory flat and loses nothing, with pty %s", async (pty) => {
    const hash = createHash("sha256");
    let resume;
    const stalled = new Promise((resolve) => (resume = resolve));
    const command = ["sh", "-c", "stty raw 2>/dev/null; cat /tmp/big"];
    const before = retainedBytes();
    const { ended } = await open({ command, pty }, (chunk) => hash.update(chunk) && stalled, { keepaliveMs: 500 });
    // Long enough for the whole file to cross, and for many keepalives to go unheard.
    await pause(5000);
    const grown = retainedBytes() - before;
    console.info({ grownKiB: grown >> 10 });
    expect(grown).toBeLessThan(4 * 2 ** 20);
    resume();
    expect([await ended, hash.digest("hex")]).toEqual([{ code: 0, signal: null }, digest]);
  });

  test.for([false, true])("a program that ends while its reader is stalled loses nothing, with pty %s", async (pty) => {
    let [bytes, resume] = [0];
    const stalled = new Promise((resolve) => (resume = resolve));
    // This much fits in the API server's socket, which it closes before we have read it.
    const command = ["sh", "-c", "head -c 1500000 /dev/zero"];
    const { ended } = await open({ command, pty }, (chunk) => (bytes += chunk.length) && stalled, { keepaliveMs: 300 });
    await pause(3000);
    resume();
    expect([await ended, bytes]).toEqual([{ code: 0, signal: null }, 1_500_000]);
  });

  test("100 sessions at once leave no process after kill", async () => {
    const terminal = terminalOn({ timeoutMs: 120_000 });
    const scripts = ["trap '' HUP; sleep 7777 & echo up; wait", "set -m; sleep 7777 & echo up; sleep 7777"];
    async function start(_, at) {
      const session = await terminal.spawn("sh", { args: ["-c", scripts[at % 2]] });
      await session.waitFor({ text: "up" }, { timeoutMs: 120_000 });
      return session;
    }
    const sessions = await Promise.all(Array.from({ length: 100 }, start));
    const left = async () => (await inPod("ps")).split("\n").filter((line) => line.includes("7777")).length;
    expect(await left()).toBeGreaterThanOrEqual(200);
    await Promise.all(sessions.map((session) => session.kill()));
    expect(await left()).toBe(0);
  });
});

describe("failures", () => {
  beforeAll(async () => {
    await createPod("unplaced", { nodeName: undefined, isReady: false });
    await createPod("finished", {
      containers: [{ name: "main", command: ["true"] }],
      restartPolicy: "Never",
      isReady: false,
    });
    await kubectl(["wait", "--for=jsonpath={.status.phase}=Succeeded", "--timeout=120s", "pod/finished"]);
  }, 300_000);

  test.for([
    [{ pod: "absent" }, /Cannot find the pod default\/absent/],
    [{ namespace: "absent" }, /Cannot find the pod absent\/box/],
    [{ container: "absent" }, /no container absent in the pod default\/box, which has main/],
    [{ pod: "unplaced" }, /not running: the pod is Pending/],
    [{ pod: "finished" }, /not running: the pod is Succeeded \(Completed\)/],
    [{ token: "stranger-token" }, /refused.*"stranger" cannot \w+ resource "pods\/exec"/],
    [{ token: "unknown-token" }, /refused.*Unauthorized/],
    [{ port: 1 }, /Cannot reach the API server.*ECONNREFUSED/],
  ])("%j names the cause", async ([options, message]) => {
    await expect(terminalOn({ ...options, kubeConfig: configFor(options) }).spawn("sh")).rejects.toThrow(message);
  });

  test("a missing program or folder names the cause", async () => {
    await expect(terminalOn().spawn("absent")).rejects.toThrow("program not found");
    await expect(terminalOn().spawn("sh", { cwd: "/absent" })).rejects.toThrow("does not exist");
  });

  test.for([[[]], [["--force"]]])("a pod that is deleted with %j fails its program with the cause", async ([flags]) => {
    const pod = `doomed-${flags.length}`;
    await createPod(pod);
    const { ended } = await open({ command: ["sleep", "600"] }, () => {}, { pod });
    await kubectl(["delete", "pod", pod, "--wait=false", ...flags]);
    expect((await ended).message).toContain(`the pod default/${pod} was deleted`);
  });

  test("a pod that was replaced by one of the same name fails its program too", async () => {
    await createPod("replaced");
    // The reader stalls, so the program's end is looked into only when the new pod is there.
    let resume;
    const stalled = new Promise((resolve) => (resume = resolve));
    let hasOutput = false;
    const take = () => {
      hasOutput = true;
      return stalled;
    };
    const { ended } = await open({ command: ["sh", "-c", "printf up; exec sleep 600"] }, take, { pod: "replaced" });
    await expect.poll(() => hasOutput).toBe(true);
    await kubectl(["delete", "pod", "replaced"]);
    await createPod("replaced");
    resume();
    expect((await ended).message).toContain("the pod default/replaced was deleted");
  });

  test("a link that goes silent fails its program, which close then ends over a new one", async (context) => {
    const proxy = await startProxy(context, API_PORT);
    const options = { kubeConfig: configFor({ port: new URL(proxy.origin).port }), keepaliveMs: 300, timeoutMs: 5000 };
    const { channel, ended } = await open({ command: ["sleep", "8888"] }, () => {}, options);
    proxy.silence();
    expect((await ended).message).toContain("did not answer 3 keepalives");
    await channel.close();
    expect(await inPod("ps")).not.toContain("8888");
  });

  test("a program that reads none of its input is not taken for a dead link", async () => {
    let text = "";
    const command = ["sh", "-c", "stty raw -echo; printf ready; sleep 4; head -c 1048576 | wc -c"];
    const { channel, ended } = await open({ command }, (chunk) => (text += Buffer.from(chunk)), { keepaliveMs: 300 });
    await expect.poll(() => text).toBe("ready");
    for (let count = 0; count < 16; count++) await channel.write(new Uint8Array(65_536).fill(65));
    expect([await ended, text]).toEqual([{ code: 0, signal: null }, "ready1048576\n"]);
  });
});
