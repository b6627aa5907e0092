import { type ChildProcess, spawn } from "node:child_process";
import { closeSync, existsSync, openSync, readlinkSync, statSync } from "node:fs";
import type { Socket } from "node:net";
import { text } from "node:stream/consumers";
import { messageOf, unlessThrown } from "@pstdio/plumbing/errors";
import { RpcError } from "@pstdio/rpc";
import { withDescriptorsHidden } from "../platform/descriptors.ts";
import { keyringFilter } from "./keyrings.ts";
import type { Mount } from "./mounts.ts";
import type { Settings } from "./options.ts";
import { hostIsRoot, kernelSecrets, withDevicesReadOnly } from "./root-host.ts";
import { sandboxEnvironment } from "./system.ts";

// biome-ignore format: one line for each reason
const CONFINEMENT = [
  // `--unshare-all` would go on without a user namespace, and a host that is root would keep its powers.
  "--unshare-all", "--unshare-user", "--cap-drop", "ALL",
  // From a namespace of its own, a program could rename the folders that our mounts hold in place.
  "--disable-userns",
  // The terminals are made inside, so nothing there needs the host's.
  "--new-session",
  // When process 1 dies, the kernel kills every other process inside.
  "--as-pid-1", "--die-with-parent",
  "--proc", "/proc", "--dev", "/dev", "--tmpfs", "/dev/shm",
];

const INFO_FD = 3;
const FILTER_FD = 4;
const FIRST_MOUNT_FD = 5;
/** Opens a place in the file system without reading it. Node has no name for this flag. */
const O_PATH = 0o10_000_000;
const MAX_STDERR_CHARS = 4000;
const MAX_CAUSE_CHARS = 500;

/** One run of bubblewrap, with a Node script as its process 1. */
export class Bubblewrap {
  readonly stdin: Socket;
  readonly stdout: Socket;
  /** Resolves with the cause, once bubblewrap has exited. */
  readonly ended: Promise<string>;
  readonly #child: ChildProcess;
  readonly #firstPid: Promise<number | undefined>;

  constructor(bwrap: string, { root, network }: Settings, planned: Mount[], script: string) {
    const isRoot = hostIsRoot();
    const secrets = [...["/proc/keys"].filter(existsSync), ...(isRoot ? kernelSecrets() : [])];
    const mounts = [...planned, ...secrets.map((path): Mount => ({ kind: "hidden", path }))];
    const sealed = [
      "/",
      "/dev",
      ...(isRoot ? ["/proc"] : []),
      ...mounts.filter(isHiddenFolder).map(({ path }) => path),
    ];
    const sources: number[] = [];
    try {
      const command = [
        bwrap,
        ...CONFINEMENT,
        ...(network ? ["--share-net"] : []),
        ...mounts.flatMap((mount) => mountArguments(mount, sources)),
        // These come last, because bubblewrap makes mount points in them.
        ...sealed.flatMap((path) => ["--remount-ro", path]),
        ...["--seccomp", `${FILTER_FD}`],
        ...["--info-fd", `${INFO_FD}`, "--chdir", root.real, "--", process.execPath, script],
      ];
      const [file, ...args] = isRoot ? withDevicesReadOnly(command) : command;
      this.#child = withDescriptorsHidden(() =>
        spawn(file as string, args, {
          cwd: "/",
          // Node ignores the last variable, and it makes Electron's binary a Node.
          env: { ...sandboxEnvironment(), ELECTRON_RUN_AS_NODE: "1" },
          stdio: ["pipe", "pipe", "pipe", "pipe", "pipe", ...sources],
          // A Ctrl-C at the host's terminal is for the host to handle.
          detached: true,
        }),
      );
    } finally {
      for (const fd of sources) closeSync(fd);
    }
    const child = this.#child;
    let said = "";
    this.ended = new Promise((resolve) => {
      child.on("error", (error) => resolve(messageOf(error)));
      child.on("close", (code, signal) => {
        const cause = (/^\w*Error\b.*/m.exec(said)?.[0] ?? said.trim()).slice(0, MAX_CAUSE_CHARS);
        resolve(cause || `it ended with ${signal ?? `code ${code}`}`);
      });
    });
    if (!child.stdio) throw new RpcError("busy", "The host can open no more files", undefined, "out-of-descriptors");
    const [stdin, stdout, stderr, info, filter] = child.stdio as unknown as [Socket, Socket, Socket, Socket, Socket];
    // If bubblewrap has already failed, `ended` gives the cause.
    filter.on("error", () => {}).end(keyringFilter(), () => filter.destroy());
    [this.stdin, this.stdout] = [stdin, stdout];
    stderr.on("data", (chunk) => {
      said += chunk;
      if (said.length > MAX_STDERR_CHARS) stderr.destroy();
    });
    // Bubblewrap writes this from outside, and closes the pipe before anything runs inside.
    this.#firstPid = text(info).then(
      (json) => unlessThrown(() => JSON.parse(json)["child-pid"]),
      () => undefined,
    );
  }

  /** Sets whether the sandbox keeps the host's process running. */
  keepHostAlive(isWanted: boolean): void {
    for (const handle of [this.#child, this.stdin, this.stdout, this.#child.stderr as Socket]) {
      if (isWanted) handle.ref();
      else handle.unref();
    }
  }

  /** Kills process 1 and not bubblewrap, which then exits only when every process inside has gone. */
  async kill(): Promise<void> {
    this.keepHostAlive(true);
    const pid = await this.#firstPid;
    const isRunning = this.#child.exitCode === null && this.#child.signalCode === null;
    if (isRunning && pid) unlessThrown(() => process.kill(pid, "SIGKILL"));
    else this.#child.kill("SIGKILL");
    this.stdout.destroy();
    await this.ended;
  }
}

function isHiddenFolder({ kind, path }: Mount): boolean {
  return kind === "hidden" && statSync(path).isDirectory();
}

/** The host's files are passed as descriptors, which are added to `sources`, so that none can be swapped for a link. */
function mountArguments(mount: Mount, sources: number[]): string[] {
  const { path } = mount;
  if (mount.kind === "link") return ["--symlink", mount.target, path];
  if (mount.kind === "private" || isHiddenFolder(mount)) return ["--tmpfs", path];
  if (mount.kind === "hidden") return ["--ro-bind", "/dev/null", path];
  const fd = unlessThrown(() => openSync(path, O_PATH));
  if (fd !== undefined) sources.push(fd);
  if (fd === undefined || readlinkSync(`/proc/self/fd/${fd}`) !== path) {
    throw new RpcError("invalid", `The sandbox needs ${path}, which is gone or has been replaced by a link`);
  }
  return [mount.kind === "write" ? "--bind-fd" : "--ro-bind-fd", `${FIRST_MOUNT_FD + sources.length - 1}`, path];
}
