import { execFile } from "node:child_process";
import { promisify } from "node:util";

export const IMAGE = "localhost/box:1";

/** What a pod needs where there is no scheduler and no pod network. */
export const PLACEMENT = { nodeName: "localhost", hostNetwork: true, enableServiceLinks: false };

export async function kubectl(args, input) {
  const running = promisify(execFile)("kubectl", args, { maxBuffer: 2 ** 24 });
  running.child.stdin.end(input);
  return (await running).stdout;
}

export const apply = (...items) =>
  kubectl(["apply", "-f", "-"], JSON.stringify({ apiVersion: "v1", kind: "List", items }));

export const untilReady = (...args) => kubectl(["wait", "--for=condition=Ready", "--timeout=120s", ...args]);

export async function createPod(name, { containers = [{ name: "main" }], annotations, isReady = true, ...spec } = {}) {
  const all = containers.map((container) => ({ image: IMAGE, imagePullPolicy: "Never", ...container }));
  await apply({
    apiVersion: "v1",
    kind: "Pod",
    metadata: { name, annotations },
    spec: { ...PLACEMENT, containers: all, ...spec },
  });
  if (isReady) await untilReady(`pod/${name}`);
}
