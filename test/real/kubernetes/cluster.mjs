// Starts a cluster of one node in the working folder, runs the tests beside it, and exits with their status. It must be
// the first process of namespaces of its own. There is no scheduler and no pod network.
import { execFileSync, spawn, spawnSync } from "node:child_process";
import { createHash, generateKeyPairSync } from "node:crypto";
import { copyFileSync, existsSync, mkdirSync, openSync, readFileSync, symlinkSync, writeFileSync } from "node:fs";
import { join, resolve } from "node:path";
import { setTimeout as pause } from "node:timers/promises";
import { fileURLToPath } from "node:url";
import { IMAGE } from "./pods.mjs";

if (process.pid !== 1) throw new Error("Run this through npm run test:real kubernetes");

const call = (program, ...args) => execFileSync(program, args, { encoding: "utf8", stdio: "pipe" });
const writeJson = (file, value) => writeFileSync(file, JSON.stringify(value));

function daemon(program, flags) {
  const log = openSync(`${program}.log`, "w");
  spawn(
    program,
    Object.entries(flags).map(([name, value]) => `--${name}=${value}`),
    { stdio: ["ignore", log, log] },
  );
}

async function eventually(...command) {
  for (const deadline = Date.now() + 120_000; ; await pause(500)) {
    try {
      return call(...command);
    } catch (error) {
      if (Date.now() > deadline) throw error;
    }
  }
}

/** The kubelet sets kernel settings and makes cgroups. It gets files of its own for the first, and may only read the second. */
function shieldTheMachine() {
  call("ip", "link", "set", "lo", "up");
  call("hostname", "localhost");
  call("mount", "--make-rshared", "/");
  for (const folder of ["/run", "/var/lib", "/var/log", "/opt", "/usr/libexec"])
    call("mount", "-t", "tmpfs", "none", folder);
  const wanted = {
    "vm/overcommit_memory": 1,
    "vm/panic_on_oom": 0,
    "kernel/panic": 10,
    "kernel/panic_on_oops": 1,
    "kernel/keys/root_maxkeys": 1_000_000,
    "kernel/keys/root_maxbytes": 25_000_000,
  };
  for (const [setting, value] of Object.entries(wanted)) {
    const copy = setting.replaceAll("/", ".");
    writeFileSync(copy, `${value}\n`);
    call("mount", "--bind", copy, `/proc/sys/${setting}`);
  }
  const cgroups = call("findmnt", "--raw", "--noheadings", "--output=TARGET", "--types=cgroup,cgroup2");
  for (const target of cgroups.trim().split("\n")) call("mount", "-o", "remount,bind,ro", target);
}

async function startControlPlane() {
  const { privateKey } = generateKeyPairSync("rsa", { modulusLength: 2048 });
  writeFileSync("accounts.pem", privateKey.export({ type: "pkcs1", format: "pem" }));
  writeFileSync("tokens.csv", "admin-token,admin,1,system:masters\nstranger-token,stranger,2\n");
  writeJson(process.env.KUBECONFIG, {
    clusters: [{ name: "here", cluster: { server: "https://127.0.0.1:6443", "insecure-skip-tls-verify": true } }],
    users: [{ name: "admin", user: { token: "admin-token" } }],
    contexts: [{ name: "here", context: { cluster: "here", user: "admin" } }],
    "current-context": "here",
  });
  daemon("etcd", { "data-dir": "etcd", "unsafe-no-fsync": true });
  daemon("kube-apiserver", {
    "etcd-servers": "http://127.0.0.1:2379",
    "bind-address": "127.0.0.1",
    "advertise-address": "127.0.0.1",
    "endpoint-reconciler-type": "none",
    "cert-dir": "certs",
    "token-auth-file": "tokens.csv",
    "authorization-mode": "RBAC",
    "service-account-issuer": "https://localhost",
    "service-account-key-file": "accounts.pem",
    "service-account-signing-key-file": "accounts.pem",
    "service-cluster-ip-range": "10.96.0.0/24",
    "disable-admission-plugins": "ServiceAccount",
    "kubelet-preferred-address-types": "Hostname",
  });
  await eventually("kubectl", "get", "namespace", "default");
}

/** BusyBox and a static Bash, as an archive that containerd can import. */
function buildImage() {
  const find = (name) =>
    process.env.TEST_PROGRAMS.split(":")
      .map((folder) => join(folder, name))
      .find(existsSync);
  mkdirSync("image/root/bin", { recursive: true });
  call("mkdir", "-m", "1777", "image/root/tmp");
  copyFileSync(find("bash-static"), "image/root/bin/bash");
  copyFileSync(find("busybox"), "image/root/bin/busybox");
  for (const name of call(find("busybox"), "--list").trim().split("\n")) {
    if (name !== "busybox") symlinkSync("busybox", `image/root/bin/${name}`);
  }
  call("tar", "-cf", "image/layer.tar", "-C", "image/root", ".");
  const digest = createHash("sha256").update(readFileSync("image/layer.tar")).digest("hex");
  writeJson("image/config.json", {
    os: "linux",
    architecture: process.arch === "x64" ? "amd64" : process.arch,
    config: { Env: ["PATH=/bin"], Cmd: ["sh", "-c", "trap exit TERM; while :; do sleep 3600 & wait; done"] },
    rootfs: { type: "layers", diff_ids: [`sha256:${digest}`] },
  });
  writeJson("image/manifest.json", [{ Config: "config.json", Layers: ["layer.tar"], RepoTags: [IMAGE] }]);
  call("tar", "-cf", "image.tar", "-C", "image", "manifest.json", "config.json", "layer.tar");
}

async function startNode() {
  const cri = 'plugins."io.containerd.grpc.v1.cri"';
  const withoutPrivileges = [
    "disable_cgroup",
    "disable_apparmor",
    "disable_hugetlb_controller",
    "restrict_oom_score_adj",
  ];
  const settings = [
    ...withoutPrivileges.map((name) => `${name} = true`),
    `sandbox_image = "${IMAGE}"`,
    'containerd.snapshotter = "native"',
  ];
  writeFileSync("containerd.toml", ["version = 2", `[${cri}]`, ...settings].join("\n"));
  daemon("containerd", { config: "containerd.toml" });
  buildImage();
  await eventually("ctr", "--namespace=k8s.io", "images", "import", "--snapshotter=native", "image.tar");

  writeJson("kubelet.json", {
    apiVersion: "kubelet.config.k8s.io/v1beta1",
    kind: "KubeletConfiguration",
    address: "127.0.0.1",
    containerRuntimeEndpoint: "unix:///run/containerd/containerd.sock",
    featureGates: { KubeletInUserNamespace: true },
    authentication: { anonymous: { enabled: true }, webhook: { enabled: false } },
    authorization: { mode: "AlwaysAllow" },
    ...{ cgroupsPerQOS: false, enforceNodeAllocatable: [], evictionHard: {}, failSwapOn: false },
    ...{ localStorageCapacityIsolation: false, makeIPTablesUtilChains: false, resolvConf: "" },
  });
  daemon("kubelet", { config: "kubelet.json", kubeconfig: process.env.KUBECONFIG, "hostname-override": "localhost" });
  // With no route out, the kubelet cannot find an address of its own.
  const status = JSON.stringify({ status: { addresses: [{ type: "Hostname", address: "localhost" }] } });
  await eventually("kubectl", "patch", "node", "localhost", "--subresource=status", "--patch", status);
}

Object.assign(process.env, { KUBECONFIG: resolve("kubeconfig"), KUBECACHEDIR: resolve("cache") });
shieldTheMachine();
await startControlPlane();
await startNode();

const here = fileURLToPath(new URL(".", import.meta.url));
const vitest = join(here, "../../../node_modules/vitest/vitest.mjs");
process.exit(spawnSync(process.execPath, [vitest, "run"], { cwd: here, stdio: "inherit" }).status ?? 1);
