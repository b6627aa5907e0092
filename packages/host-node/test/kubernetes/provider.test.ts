// What needs no cluster. The rest is in test/real/kubernetes.
import { once } from "node:events";
import { createServer } from "node:http";
import { KubeConfig } from "@kubernetes/client-node";
import { kubernetesProvider } from "@pstdio/host-node/kubernetes";
import { expect, onTestFinished, test, vi } from "vitest";
import { open } from "../support/ssh-channels.ts";

/** Starts an API server, and gives a configuration with two contexts, of which the current one is that server's. */
async function configFor(answer) {
  const server = createServer(answer);
  await once(server.listen(0, "127.0.0.1"), "listening");
  onTestFinished(() => server.close().closeAllConnections());
  const names = ["staging", "production"];
  const kubeConfig = new KubeConfig();
  kubeConfig.loadFromOptions({
    clusters: names.map((name) => ({
      name,
      server: `http://127.0.0.1:${server.address().port}/${name}`,
    })),
    users: names.map((name) => ({ name, token: `${name}-token`, impersonateUser: `${name}-user` })),
    contexts: names.map((name) => ({ name, cluster: name, user: name })),
    currentContext: "staging",
  });
  return kubeConfig;
}

test("keeps to its own cluster and user when the app switches the context, and sends no token over HTTP", async () => {
  const requests = [];
  const kubeConfig = await configFor(({ url, headers }, response) => {
    requests.push([url.split("/")[1], headers["impersonate-user"], headers.authorization]);
    response.writeHead(403).end();
  });
  const provider = kubernetesProvider({ pod: "box", kubeConfig });
  kubeConfig.setCurrentContext("production");
  await expect(open(provider)).rejects.toThrow("refused to run a program");
  // The first request reads the pod, and the second asks to run the program.
  expect(requests).toEqual(Array(2).fill(["staging", "staging-user", undefined]));
});

test("gives up on a silent API server, and leaves no connection open to it", async () => {
  let hear;
  const heard = new Promise((resolve) => (hear = resolve));
  const provider = kubernetesProvider({ pod: "box", kubeConfig: await configFor(hear) });
  vi.useFakeTimers({ toFake: ["setTimeout", "clearTimeout"] });
  onTestFinished(() => void vi.useRealTimers());
  const opening = open(provider);
  const { socket } = await heard;
  vi.advanceTimersByTime(20_000);
  vi.useRealTimers();
  await expect(opening).rejects.toMatchObject({ code: "timeout" });
  await expect.poll(() => socket.destroyed).toBe(true);
});

test.for([
  [{ pod: "A b" }, "pod must be a Kubernetes name"],
  [{ namespace: "../other" }, "namespace must be a Kubernetes name"],
  [{ timeoutMs: "5" }, "timeoutMs must be an integer"],
  [{ kubeConfig: null }, "kubeConfig must be"],
  [{ kubeConfig: { clusters: [] } }, "kubeConfig must be"],
  [{ kubeConfig: "/no/such/file" }, "Cannot read the Kubernetes configuration"],
])("refuses the options %j at once", async ([options, cause]) => {
  const kubeConfig = await configFor();
  expect(() => kubernetesProvider({ pod: "box", kubeConfig, ...options })).toThrow(cause);
});

test("says what it needs when it has no options", () => {
  expect(() => kubernetesProvider()).toThrow("needs options that name a pod");
});
