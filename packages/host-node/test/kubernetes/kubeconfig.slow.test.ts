// Each case says which cluster, namespace and credential a list of files leads to. Where kubectl is installed, it has
// to agree.
import { execFile } from "node:child_process";
import { delimiter, join } from "node:path";
import { promisify } from "node:util";
import { kubernetesProvider } from "@pstdio/host-node/kubernetes";
import { describe, expect, test, vi } from "vitest";
import { systemProgram } from "../../../../test/support/system.ts";
import { openssl, reachCluster, tlsCluster } from "../support/tls-cluster.ts";

const kubectl = systemProgram("kubectl");
const runKubectl = (...args) => promisify(execFile)(kubectl, args);

/** Writes the files that the cases choose from, and puts those of `list` in KUBECONFIG. */
async function clusterWith(list) {
  const cluster = await tlsCluster();
  const { origin, cert, key, folder, write } = cluster;
  const whole = (name, user = `{ token: ${name}-token }`) => `apiVersion: v1
kind: Config
current-context: ${name}
contexts:
- { name: ${name}, context: { cluster: ${name}, user: me, namespace: ${name}-space } }
clusters:
- name: ${name}
  cluster:
    server: ${origin}/${name}
    certificate-authority: ${name}.crt
users:
- { name: me, user: ${user} }
`;
  const exec = "{ command: ./plugin, apiVersion: client.authentication.k8s.io/v1, interactiveMode: Never }";
  const answer = {
    kind: "ExecCredential",
    apiVersion: "client.authentication.k8s.io/v1",
    status: { token: "plugged" },
  };
  const userOnly = (user) => `users:\n- { name: me, user: ${user} }\n`;
  const files = {
    "a/dev": whole("dev"),
    "a/dev.crt": cert,
    "b/prod": whole("prod"),
    "b/prod.crt": cert,
    "a/windows": `\ufeff${whole("dev").replaceAll("\n", "\r\n")}`,
    "a/utf16": Buffer.from(`\ufeff${whole("dev")}`, "utf16le"),
    "a/documents": `# Two of them\n---\n${whole("dev")}---\n${whole("prod")}`,
    empty: "",
    comment: "# Nothing yet\n",
    cleared: 'current-context: ""\nclusters: null\ncontexts: null\nusers: null\n',
    "use-prod": { "current-context": "prod" },
    "no-namespace": { contexts: [{ name: "dev", context: { cluster: "prod", user: "me" } }] },
    unfinished: {
      contexts: [{ name: "x", context: { cluster: "" } }],
      clusters: [{ name: "x", cluster: { server: "" } }],
    },
    "c/token-file": userOnly("{ tokenFile: token }"),
    "c/token": "from-file\n",
    "c/certificate": userOnly("{ client-certificate: my.crt, client-key: ../c/my.key }"),
    "c/my.crt": cert,
    "c/my.key": key,
    "c/exec": userOnly(`{ exec: ${exec} }`),
    "c/exec-and-token": userOnly(`{ token: fixed, exec: ${exec} }`),
    "c/plugin": `#!/bin/sh\necho '${JSON.stringify(answer)}'\n`,
    broken: "users:\n- token: hunter2\n  : [\n",
    twice: `${userOnly("{}")}- { name: me, user: {} }\n`,
    ".kube/config": whole("home"),
    ".kube/home.crt": cert,
  };
  for (const [name, content] of Object.entries(files)) write(name, content);
  const paths = list.split(":").map((name) => name && join(folder, name));
  vi.stubEnv("KUBECONFIG", paths.join(delimiter));
  return cluster;
}

describe.skipIf(!openssl)("KUBECONFIG", () => {
  test.for([
    ["a/dev:b/prod", "dev", "dev-space", "dev-token"],
    ["b/prod:a/dev", "prod", "prod-space", "prod-token"],
    ["missing:a/dev::missing:a/dev:", "dev", "dev-space", "dev-token"],
    ["empty:comment:cleared:unfinished:b/prod", "prod", "prod-space", "prod-token"],
    ["use-prod:a/dev:b/prod", "prod", "prod-space", "dev-token"],
    ["no-namespace:a/dev:b/prod", "prod", "default", "dev-token"],
    ["a/windows:b/prod", "dev", "dev-space", "dev-token"],
    ["a/utf16:b/prod", "dev", "dev-space", "dev-token"],
    ["a/documents", "dev", "dev-space", "dev-token"],
    ["c/token-file:a/dev", "dev", "dev-space", "from-file"],
    ["c/certificate:a/dev", "dev", "dev-space", "holder"],
    ["c/exec:a/dev", "dev", "dev-space", "plugged"],
    ["c/exec-and-token:a/dev", "dev", "dev-space", "fixed"],
    ["", "home", "home-space", "home-token"],
  ])("%j leads to %s, in %s, as %s", async ([list, name, namespace, who]) => {
    const { requests } = await clusterWith(list);
    await reachCluster(kubernetesProvider({ pod: "box" }));
    const pod = `/${name}/api/v1/namespaces/${namespace}/pods/box`;
    expect(requests.splice(0)).toEqual([
      { url: pod, who },
      { url: expect.stringContaining(`${pod}/exec?`), who },
    ]);
    if (!kubectl) return;
    const { stdout } = await runKubectl("config", "view", "--minify", "--output", "json");
    const { clusters, contexts } = JSON.parse(stdout);
    expect(clusters[0].cluster.server).toMatch(new RegExp(`/${name}$`));
    expect(contexts[0].context.namespace ?? "default").toBe(namespace);
    await expect(runKubectl("get", "--raw", "/version")).rejects.toThrow("Forbidden");
    expect(requests.at(-1).who).toBe(who);
  });

  test.for([
    ["missing", "no current cluster"],
    ["empty:cleared", "no current cluster"],
    ["use-prod:a/dev", 'no context "prod"'],
    ["no-namespace:a/dev", 'cluster of the context "dev"'],
    ["a/dev:broken", /broken: (?!.*hunter2)/s],
    ["a/dev:twice", 'the name "me" twice'],
    ["a/dev:c", "EISDIR"],
  ])("%j is refused", async ([list, cause]) => {
    await clusterWith(list);
    expect(() => kubernetesProvider({ pod: "box" })).toThrow(cause);
    if (kubectl) await expect(runKubectl("config", "view", "--minify")).rejects.toThrow();
  });

  test("a token's file is read again for each open", async () => {
    const { requests, write } = await clusterWith("c/token-file:a/dev");
    const provider = kubernetesProvider({ pod: "box" });
    await reachCluster(provider);
    write("c/token", "rotated");
    await reachCluster(provider);
    expect(requests.map(({ who }) => who)).toEqual(["from-file", "from-file", "rotated", "rotated"]);
  });
});
