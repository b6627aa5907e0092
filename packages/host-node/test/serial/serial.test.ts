import { execFileSync, spawn } from "node:child_process";
import { randomBytes } from "node:crypto";
import { once } from "node:events";
import { chmodSync, existsSync, mkdtempSync, rmSync, symlinkSync, writeFileSync } from "node:fs";
import { tmpdir } from "node:os";
import { join } from "node:path";
import { fileURLToPath } from "node:url";
import { createConsoleClient } from "@pstdio/console-client";
import { createHost } from "@pstdio/host";
import { providerChecks } from "@pstdio/host-mock/conformance";
import { serialProvider } from "@pstdio/host-node/serial";
import { describe, expect, onTestFinished, test } from "vitest";
import { systemProgram } from "../../../../test/support/system.ts";

const socat = systemProgram("socat");

function temporaryFolder() {
  const folder = mkdtempSync(join(tmpdir(), "pstdio-serial-"));
  onTestFinished(() => rmSync(folder, { recursive: true }));
  return folder;
}

function start(program, ...args) {
  const child = spawn(program, args, { stdio: ["pipe", "pipe", "ignore"] });
  const exited = once(child, "exit");
  const stop = () => child.kill("SIGKILL") && exited;
  // Unplugging breaks the pipe.
  child.stdin.on("error", () => {});
  onTestFinished(stop);
  return { stdin: child.stdin, stdout: child.stdout, stop };
}

/** Two joined pseudo-terminals: the port at `path`, and the device, which reads nothing until `listen`. */
async function cable() {
  const folder = temporaryFolder();
  const [path, far] = [join(folder, "port"), join(folder, "device")];
  const link = start(socat, `pty,link=${path}`, `pty,rawer,link=${far}`);
  await expect.poll(() => existsSync(path) && existsSync(far)).toBe(true);
  const { stdin } = start("dd", `of=${far}`, "bs=4096", "conv=nocreat");
  let reader;
  return {
    path,
    send: (bytes) => new Promise((resolve) => stdin.write(bytes, resolve)),
    listen(onBytes) {
      reader ??= start("cat", far).stdout;
      reader.removeAllListeners("data").on("data", onBytes);
    },
    unplug: link.stop,
  };
}

async function open(options) {
  const host = createHost({ provider: serialProvider(options) });
  onTestFinished(() => host.dispose());
  const client = createConsoleClient(host.connect({ appId: "a", capabilities: ["system.console"] }).peer);
  return client.console.open({ binding: (await client.environment.get()).binding });
}

/** Opens the port in a process of its own, and gives the message of the failure. */
function openInNode(format, path, prepare = "") {
  const load = {
    module: 'import { serialProvider } from "@pstdio/host-node/serial";',
    commonjs: 'const { serialProvider } = require("@pstdio/host-node/serial");',
  };
  const script = `${load[format]} ${prepare}
    serialProvider({ path: process.argv[1] }).open({}, {}, new AbortController().signal).catch((e) => console.log(e.message));`;
  const cwd = fileURLToPath(new URL("../..", import.meta.url));
  return String(execFileSync(process.execPath, [`--input-type=${format}`, "-e", script, path], { cwd }));
}

async function readBytes(line, length) {
  let bytes = Buffer.alloc(0);
  while (bytes.length < length) bytes = Buffer.concat([bytes, await line.read()]);
  return bytes;
}

const failed = (words) => ({ code: "failed", message: expect.stringContaining(words) });

/** More than both terminals and socat can hold between them. */
const FLOOD_BYTES = 1024 * 1024;

describe.skipIf(!socat)("over a socat pair", () => {
  const checks = providerChecks({
    async setUp() {
      const device = await cable();
      return { provider: serialProvider({ path: device.path }), device };
    },
    farEnd: ({ device }) => device,
    unplug: ({ device }) => device.unplug(),
    lacks: ["resize", "kill", "end", "status", "channels", "pipes"],
  });
  for (const { name, run } of checks) test(name, run);

  test("a console has no size, and carries a flood unchanged both ways at once", async () => {
    const { path, send, listen } = await cable();
    const line = await open({ path });
    expect(line.resizable).toBe(false);
    await expect(line.resize(100, 30)).rejects.toMatchObject({ code: "unavailable" });
    const [sent, written, received] = [randomBytes(FLOOD_BYTES), randomBytes(FLOOD_BYTES), []];
    listen((bytes) => received.push(bytes));
    const [read] = await Promise.all([readBytes(line, sent.length), line.write(written), send(sent)]);
    expect(read.equals(sent)).toBe(true);
    await expect.poll(() => Buffer.concat(received).equals(written)).toBe(true);
  });

  test("applies the line settings", async () => {
    const settingsOf = async (options) => {
      const { path } = await cable();
      await open({ path, ...options });
      return execFileSync("stty", ["-a", "-F", path], { encoding: "utf8" }).split(/[\s;]+/);
    };
    const having = (words) => expect.arrayContaining(words.split(" "));
    // A pseudo-terminal keeps neither the data bits nor `parenb`.
    expect(await settingsOf({})).toEqual(having("115200 -cstopb -crtscts -ixon -ixoff -echo"));
    expect(await settingsOf({ baudRate: 9600, stopBits: 2, parity: "odd", flowControl: "hardware" })).toEqual(
      having("9600 cstopb parodd crtscts -ixon"),
    );
    expect(await settingsOf({ flowControl: "software" })).toEqual(having("ixon ixoff -crtscts"));
  });

  test("keeps reading while the device holds a write back, and then finishes it", async () => {
    const { path, send, listen } = await cable();
    const line = await open({ path, flowControl: "software" });
    await send("\x13stop");
    await readBytes(line, 4);
    let isWritten = false;
    const writing = line.write("held").then(() => {
      isWritten = true;
    });
    await send("more");
    expect([String(await readBytes(line, 4)), isWritten]).toEqual(["more", false]);
    await send("\x11");
    await writing;
    expect(String(await new Promise(listen))).toBe("held");
  });

  test("an unplug fails a write that is waiting, with nothing being read", async () => {
    const { path, unplug } = await cable();
    const line = await open({ path });
    const outcome = line.write(new Uint8Array(FLOOD_BYTES)).catch((error) => error);
    await unplug();
    expect(await outcome).toMatchObject(failed(`${path} was disconnected`));
  });

  test("an unplug reaches a paused reader after the bytes that came first", async () => {
    const { path, send, unplug } = await cable();
    const [heard, paused] = [[], []];
    const output = {
      write: (chunk) => new Promise((resume) => paused.push(() => resume(heard.push(String(Buffer.from(chunk)))))),
      end: () => heard.push("end"),
      fail: (error) => heard.push(error.message),
    };
    const channel = await serialProvider({ path }).open({ cols: 80, rows: 24 }, output, new AbortController().signal);
    await send("a");
    await expect.poll(() => paused.length).toBe(1);
    await unplug();
    await expect(channel.write(Uint8Array.of(1))).rejects.toThrow("was disconnected");
    paused[0]();
    await expect.poll(() => heard).toEqual(["a", expect.stringContaining("was disconnected")]);
    await channel.close();
  });

  const refusedHere = (path) => open({ path }).catch((error) => error.message);
  test.for([
    ["in this process", refusedHere],
    [
      "under another name",
      (path) => {
        symlinkSync(path, `${path}-alias`);
        return refusedHere(`${path}-alias`);
      },
    ],
    ["from another process", (path) => openInNode("module", path)],
  ])("a second open %s is refused, and leaves the holder's line untouched", async ([, openAgain]) => {
    const { path, send } = await cable();
    const line = await open({ path, baudRate: 9600, stopBits: 2, parity: "odd", flowControl: "software" });
    const settings = () => execFileSync("stty", ["-a", "-F", path], { encoding: "utf8" });
    const before = settings();
    expect(await openAgain(path)).toContain("is busy");
    expect(settings()).toBe(before);
    await send("still");
    expect(String(await readBytes(line, 5))).toBe("still");
  });

  test("a port is busy until its console closes, even in the middle of a write", async () => {
    const { path } = await cable();
    const line = await open({ path });
    const outcome = line.write(new Uint8Array(FLOOD_BYTES)).catch((error) => error);
    await expect(open({ path })).rejects.toMatchObject(failed(`${path} is busy`));
    await line.close();
    expect(await outcome).toMatchObject({ code: "closed" });
    await (await open({ path })).close();
  });
});

test("names a port that is missing, or is not a port", async () => {
  const path = join(temporaryFolder(), "port");
  await expect(open({ path })).rejects.toMatchObject(failed(`${path} does not exist`));
  expect(existsSync(path)).toBe(false);
  writeFileSync(path, "");
  // The second attempt would find it busy if the first had kept its lock.
  for (const _ of [1, 2]) {
    await expect(open({ path })).rejects.toMatchObject(failed(`${path} is some other kind of file`));
  }
});

test.each(["module", "commonjs"])("loads under plain node as %s, and names a forbidden port", (format) => {
  const path = join(temporaryFolder(), "port");
  writeFileSync(path, "");
  chmodSync(path, 0);
  // Nothing is forbidden to root.
  expect(openInNode(format, path, 'if (process.getuid() === 0) process.setuid("nobody");')).toContain(
    `${path} is forbidden`,
  );
});

test.each([{ command: ["ls"] }, { cwd: "/" }, { env: { A: "b" } }, { pty: false }])("refuses %j", async (request) => {
  const provider = serialProvider({ path: join(temporaryFolder(), "port") });
  const opening = provider.open({ cols: 80, rows: 24, ...request }, {}, new AbortController().signal);
  await expect(opening).rejects.toMatchObject({ code: "unavailable" });
});

test.each([
  [{ path: "" }, "path must be"],
  [{ baudRate: 0 }, "baudRate must be"],
  [{ baudRate: 2 ** 32 + 9600 }, "baudRate must be"],
  [{ baudRate: "9600" }, 'got "9600"'],
  [{ dataBits: 9 }, "dataBits must be one of 5, 6, 7, 8, got 9"],
  [{ parity: "mark" }, "parity must be"],
  [{ stopBits: 1.5 }, "stopBits must be"],
  [{ flowControl: true }, "flowControl must be"],
  [{ baudrate: 9600 }, 'got "baudrate"'],
])("refuses the setting %j at once", (options, message) => {
  expect(() => serialProvider({ path: "COM3", ...options })).toThrow(message);
});

test("a port's id does not depend on its settings", () => {
  expect([undefined, 300].map((baudRate) => serialProvider({ path: "COM3", baudRate }).id)).toEqual([
    "serial:COM3",
    "serial:COM3",
  ]);
});
