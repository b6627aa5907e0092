// Runs examples/kubernetes on the test's cluster: its manifest, two hosts, and a proxy that takes them in turn.
import { spawn } from "node:child_process";
import { once } from "node:events";
import { existsSync, mkdirSync, readFileSync, symlinkSync, writeFileSync } from "node:fs";
import { connect, createServer } from "node:net";
import { dirname, join } from "node:path";
import { loadAllYaml } from "@kubernetes/client-node";
import { vi } from "vitest";
import { root } from "../../../scripts/workspace.js";
import { apply, IMAGE, kubectl, PLACEMENT, untilReady } from "./pods.mjs";

const example = join(root, "examples/kubernetes");
const kubeconfig = `${process.env.KUBECONFIG}-example`;

export const USERS = ["red", "blue", ...Array.from({ length: 18 }, (_, at) => `user${at}`)];
// The cluster has a network of its own, so these ports are free.
export const ORIGIN = "http://127.0.0.1:3000";
export const HOST_PORTS = [3001, 3002];

/** The example's pod for a user. The machine's Node and the built checkout stand in for those of its image. */
function podFor(user, template, bin) {
  const libraries = ["/lib", "/lib64", "/usr/lib"].filter(existsSync).map((path) => [path, path]);
  const mounts = [...libraries, [root, "/pstdio"], [process.execPath, "/usr/bin/node"], [bin, "/usr/local/bin"]];
  mounts.push(["/usr/bin/env", "/usr/bin/env"]);
  const env = { POD: `shell-${user}`, HOME: "/tmp", PATH: "/bin:/usr/bin:/usr/local/bin" };
  const container = {
    ...template.spec.containers[0],
    image: IMAGE,
    env: Object.entries(env).map(([name, value]) => ({ name, value })),
    volumeMounts: mounts.map(([, mountPath], at) => ({ name: `v${at}`, mountPath, readOnly: true })),
  };
  const volumes = mounts.map(([path], at) => ({ name: `v${at}`, hostPath: { path } }));
  const spec = { ...template.spec, ...PLACEMENT, containers: [container], volumes };
  return { ...template, metadata: { ...template.metadata, name: env.POD }, spec };
}

/** Applies the example's manifest, with more users. There is no controller here, so its Deployment starts nothing. */
export async function prepareCluster() {
  const bin = join(dirname(kubeconfig), "bin");
  mkdirSync(bin);
  symlinkSync("/pstdio/packages/cli/dist/bin.js", join(bin, "pstdio-term"));
  const objects = loadAllYaml(readFileSync(join(example, "cluster.yaml"), "utf8"));
  const template = objects.find(({ kind }) => kind === "Pod");
  for (const rule of objects.find(({ kind }) => kind === "Role").rules) {
    if (rule.resourceNames.includes("shell-red")) rule.resourceNames = USERS.map((user) => `shell-${user}`);
  }
  await apply(...objects.filter(({ kind }) => kind !== "Pod"), ...USERS.map((user) => podFor(user, template, bin)));
  await untilReady("--namespace=shells", "pods", "--all");
  const config = JSON.parse(readFileSync(process.env.KUBECONFIG, "utf8"));
  config.users[0].user.token = (await kubectl(["create", "token", "terminal-host", "--namespace=shells"])).trim();
  writeFileSync(kubeconfig, JSON.stringify(config));
}

/** Starts a host under the example's service account. */
export async function startHost(port) {
  const settings = { PORT: port, PUBLIC_ORIGIN: ORIGIN, LOGIN_SECRET: "for this test", USERS: USERS.join() };
  const env = { ...process.env, ...settings, KUBECONFIG: kubeconfig };
  const child = spawn(process.execPath, ["main.js"], { cwd: example, env, stdio: ["ignore", "pipe", "inherit"] });
  const exited = once(child, "exit");
  let printed = "";
  child.stdout.on("data", (text) => (printed += text));
  await vi.waitUntil(() => printed.includes("Open http"), 120_000);
  return {
    pid: child.pid,
    url: `http://127.0.0.1:${port}`,
    passwordOf: (user) => new RegExp(`as ${user} with (\\w+)`).exec(printed)[1],
    stop(signal) {
      child.kill(signal);
      return exited;
    },
  };
}

/** Gives each connection to the next host that answers, as a Service does. */
export async function startRoundRobin() {
  let turn = 0;
  async function forward(near, triesLeft) {
    const far = connect({ host: "127.0.0.1", port: HOST_PORTS[turn++ % HOST_PORTS.length], noDelay: true });
    try {
      await once(far, "connect");
    } catch {
      return triesLeft > 0 ? forward(near, triesLeft - 1) : near.destroy();
    }
    near.pipe(far).pipe(near);
    far.on("error", () => near.destroy());
    near.on("close", () => far.destroy());
  }
  const proxy = createServer({ noDelay: true }, (near) => {
    near.on("error", () => {});
    void forward(near, 10);
  });
  await once(proxy.listen(new URL(ORIGIN).port, "127.0.0.1"), "listening");
  return proxy;
}
