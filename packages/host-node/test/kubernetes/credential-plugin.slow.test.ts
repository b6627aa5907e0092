import { execFile } from "node:child_process";
import { existsSync, readFileSync } from "node:fs";
import { join } from "node:path";
import { promisify } from "node:util";
import { KubeConfig } from "@kubernetes/client-node";
import { kubernetesProvider } from "@pstdio/host-node/kubernetes";
import { describe, expect, onTestFinished, test, vi } from "vitest";
import { systemProgram } from "../../../../test/support/system.ts";
import { startApiServer } from "../support/api-server.ts";
import { open, run } from "../support/ssh-channels.ts";
import { openssl, reachCluster, tlsCluster } from "../support/tls-cluster.ts";

const kubectl = systemProgram("kubectl");
const apiVersion = "client.authentication.k8s.io/v1";
const eight = (task) => Promise.all(Array.from({ length: 8 }, (_, index) => task(index)));

/** A cluster whose user has a plugin. Until `script` replaces it, the plugin gives `token-1`, then `token-2`. */
async function pluggedCluster({ exec, server } = {}) {
  const cluster = await tlsCluster();
  const { folder, origin, write } = cluster;
  const log = join(folder, "runs");
  const script = (body) =>
    write("plugin", `#!/bin/sh\ncd "$FOLDER"; echo "$KUBERNETES_EXEC_INFO" >> runs; n=$(($(wc -l < runs)))\n${body}\n`);
  const answers = (status) =>
    script(`cat <<END\n${JSON.stringify({ kind: "ExecCredential", apiVersion, status })}\nEND`);
  answers({ token: "token-$n" });
  const extensions = [{ name: "client.authentication.k8s.io/exec", extension: { audience: "ours" } }];
  const env = [{ name: "FOLDER", value: folder }];
  const kubeConfig = write("config", {
    "current-context": "it",
    contexts: [{ name: "it", context: { cluster: "it", user: "it" } }],
    clusters: [{ name: "it", cluster: { server: server ?? origin, "certificate-authority": "cert", extensions } }],
    users: [
      { name: "it", user: { exec: { command: "./plugin", apiVersion, interactiveMode: "Never", env, ...exec } } },
    ],
  });
  return {
    ...cluster,
    kubeConfig,
    script,
    answers,
    provider: (options) => kubernetesProvider({ pod: "box", kubeConfig, ...options }),
    runs: () => (existsSync(log) ? readFileSync(log, "utf8").trim().split("\n") : []).map((line) => JSON.parse(line)),
    /** Who has asked since the last call. */
    callers: () => [...new Set(cluster.requests.splice(0).map(({ who }) => who))],
  };
}

function fakeClock(...toFake) {
  vi.useFakeTimers({ toFake });
  onTestFinished(() => void vi.useRealTimers());
}

describe.skipIf(!openssl)("a credential plugin", () => {
  test("runs once for eight opens at once, on eight pods, and for those that follow", async () => {
    const { provider, runs, callers } = await pluggedCluster();
    const providers = await eight((index) => provider({ pod: `box-${index}` }));
    await Promise.all(providers.map(reachCluster));
    await reachCluster(providers[0]);
    expect(runs()).toEqual([{ kind: "ExecCredential", apiVersion, spec: { interactive: false } }]);
    expect(callers()).toEqual(["token-1"]);
  });

  test("runs once for a KubeConfig of the app's own", async () => {
    const { provider, runs, kubeConfig: path, folder } = await pluggedCluster();
    const kubeConfig = new KubeConfig();
    kubeConfig.loadFromFile(path);
    kubeConfig.users[0].exec.command = join(folder, "plugin");
    const one = provider({ kubeConfig });
    await eight(() => reachCluster(one));
    expect(runs()).toHaveLength(1);
  });

  test("is not shared with a provider that was made with other variables", async () => {
    const { provider, answers, callers } = await pluggedCluster();
    answers({ token: "$PROFILE" });
    const providers = ["ann", "bob"].map((name) => vi.stubEnv("PROFILE", name) && provider());
    for (const each of providers) await reachCluster(each);
    expect(callers()).toEqual(["ann", "bob"]);
  });

  test.skipIf(!kubectl)("is told of the cluster what kubectl tells it", async () => {
    const { provider, runs, kubeConfig } = await pluggedCluster({ exec: { provideClusterInfo: true } });
    await reachCluster(provider());
    const asking = promisify(execFile)(kubectl, ["--kubeconfig", kubeConfig, "get", "--raw", "/version"]);
    await expect(asking).rejects.toThrow("Forbidden");
    const [ours, theirs] = runs();
    expect(ours.spec.cluster.config).toEqual({ audience: "ours" });
    expect(ours).toEqual(theirs);
  });

  test("runs once more when its token expires", async () => {
    const { provider, answers, callers } = await pluggedCluster();
    fakeClock("Date");
    const inAnHour = () => new Date(Date.now() + 3_600_000).toISOString();
    const one = provider();
    for (const token of ["token-1", "token-2"]) {
      const expirationTimestamp = inAnHour();
      answers({ token: "token-$n", expirationTimestamp });
      await eight(() => reachCluster(one));
      vi.setSystemTime(Date.parse(expirationTimestamp) - 1);
      await reachCluster(one);
      expect(callers()).toEqual([token]);
      vi.setSystemTime(expirationTimestamp);
    }
  });

  test("runs once more when its token is revoked, and no open fails for it", async () => {
    const { provider, revoked, runs } = await pluggedCluster();
    const one = provider();
    await reachCluster(one);
    revoked.add("token-1");
    await eight(() => reachCluster(one));
    expect(runs()).toHaveLength(2);
    revoked.add("token-2").add("token-3");
    await expect(open(one)).rejects.toMatchObject({
      code: "unavailable",
      message: expect.stringContaining("Unauthorized"),
    });
    expect(runs()).toHaveLength(3);
  });

  test("may give a certificate", async () => {
    const { provider, answers, cert, key, callers } = await pluggedCluster();
    answers({ clientCertificateData: cert, clientKeyData: key });
    await reachCluster(provider());
    expect(callers()).toEqual(["holder"]);
  });

  test.for([
    ["echo 'Log in first' >&2; exit 1", "Log in first"],
    ["exit 3", "exit code 3"],
    ["echo hunter2", "not a JSON object"],
    [`echo '{"token":"hunter2"}'`, "neither a token nor a certificate"],
    [`printf %s '{"status":{"token":"hunter2\\n"}}'`, "HTTP does not allow"],
  ])("that does %j fails all who wait, and is tried again", async ([body, cause]) => {
    const { provider, script, answers, runs, callers } = await pluggedCluster();
    script(body);
    const one = provider();
    for (const { code, message } of await eight(() => open(one).catch((error) => error))) {
      expect([code, message]).toEqual(["unavailable", expect.stringContaining(cause)]);
      expect(message).not.toContain("hunter2");
    }
    expect(runs()).toHaveLength(1);
    answers({ token: "mended" });
    await reachCluster(one);
    expect(callers()).toEqual(["mended"]);
  });

  test.for([
    [{ command: "./absent", installHint: "Install it first" }, /ENOENT.*Install it first/],
    [{ interactiveMode: "Always" }, /cannot give it input/],
  ])("with %j says why it cannot run", async ([exec, cause]) => {
    await expect(open((await pluggedCluster({ exec })).provider())).rejects.toThrow(cause);
  });

  test("that hangs is killed, and is tried again", async () => {
    const { provider, script, answers, folder } = await pluggedCluster();
    script("trap '' TERM; echo $$ > pid.new; mv pid.new pid; exec sleep 600");
    const one = provider();
    fakeClock("setTimeout", "clearTimeout");
    const opening = eight(() => open(one).catch((error) => error.code));
    await vi.waitUntil(() => existsSync(join(folder, "pid")), { timeout: 15_000 });
    vi.advanceTimersByTime(20_000);
    vi.useRealTimers();
    expect(await opening).toEqual(Array(8).fill("timeout"));
    const pid = Number(readFileSync(join(folder, "pid"), "utf8"));
    await vi.waitFor(() => expect(() => process.kill(pid, 0)).toThrow("ESRCH"), { timeout: 15_000 });
    answers({ token: "mended" });
    await reachCluster(one);
  });

  test("does not run for a plain HTTP server, on which programs do run", async () => {
    const server = await startApiServer();
    onTestFinished(server.stop);
    const { provider, runs } = await pluggedCluster({ server: `http://127.0.0.1:${server.port}` });
    expect(await run(provider())).toBe("in\n");
    expect(runs()).toEqual([]);
  });
});
