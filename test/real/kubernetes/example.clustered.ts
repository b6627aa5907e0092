import { readFileSync } from "node:fs";
import { setTimeout as pause } from "node:timers/promises";
import { connectToServer } from "@pstdio/sdk";
import { createTerminalClient } from "@pstdio/sdk/terminal";
import { chromium } from "playwright-core";
import { afterAll, beforeAll, expect, onTestFinished, test } from "vitest";
import { WebSocket } from "ws";
import { HOST_PORTS, ORIGIN, prepareCluster, startHost, startRoundRobin, USERS } from "./example-app.mjs";
import { kubectl } from "./pods.mjs";

const LONG = { timeoutMs: 120_000 };
const PATIENTLY = { timeout: 180_000 };
const FLOOD_WIDTH = 500;
/** Prints numbered lines, 20 kB a second, and beside them each line that is typed. */
const WORK = [
  "stty -echo; echo began:$$",
  `(for ((n = 0; ; n++)); do printf 'flood:%0${FLOOD_WIDTH}d\\n' $n; ((n % 20)) || sleep 0.5; done) & :`,
  'while read line; do echo "typed:$line:$$"; done\r',
].join("; ");

let [hosts, proxy] = [[]];
beforeAll(async () => {
  await prepareCluster();
  [proxy, ...hosts] = await Promise.all([startRoundRobin(), ...HOST_PORTS.map(startHost)]);
}, 600_000);
afterAll(async () => {
  proxy?.close();
  await Promise.all(hosts.map((host) => host.stop("SIGKILL")));
  await kubectl(["delete", "pods", "--all", "--namespace=shells", "--wait=false"]);
});

const inPodOf = (user, script) => kubectl(["exec", "--namespace=shells", `shell-${user}`, "--", "sh", "-c", script]);

async function restart(at, signal, meanwhile) {
  await hosts[at].stop(signal);
  await meanwhile?.();
  hosts[at] = await startHost(HOST_PORTS[at]);
}

async function signIn(user) {
  const post = (url, request) => fetch(url, { method: "POST", redirect: "manual", ...request });
  const body = new URLSearchParams({ user, password: hosts[0].passwordOf(user) });
  const [cookie] = (await post(`${ORIGIN}/login`, { body })).headers.get("set-cookie").split("; ");
  class WithCookie extends WebSocket {
    constructor(address, protocols) {
      super(address, protocols, { origin: ORIGIN, headers: { cookie } });
    }
  }
  return {
    connect: (url = ORIGIN) => connectToServer(url, { WebSocket: WithCookie }),
    logOut: (url = ORIGIN) => post(`${url}/logout`, { headers: { cookie } }),
  };
}

async function openPage(user) {
  const browser = await chromium.launch({ executablePath: process.env.TEST_CHROMIUM });
  onTestFinished(() => browser.close());
  const page = await browser.newPage();
  page.setDefaultTimeout(PATIENTLY.timeout);
  await page.goto(ORIGIN);
  await page.getByLabel("Name").fill(user);
  await page.getByLabel("Password").fill(hosts[0].passwordOf(user));
  await page.keyboard.press("Enter");
  await page.locator("[data-status=open]").waitFor();
  return { page, text: () => expect.poll(() => page.locator("main").innerText(), PATIENTLY) };
}

/** A user whose shell floods while they type numbered lines. */
async function startWorker(user) {
  const login = await signIn(user);
  const seen = { text: "", troubles: [], accepted: [], sent: 0, connections: 0 };
  const client = createTerminalClient(() => {
    seen.connections++;
    return login.connect();
  });
  onTestFinished(client.close);
  const shell = await client.terminal.spawnShell({ temporary: true });
  shell.onData((chunk) => void (seen.text += chunk));
  for (const on of ["onExit", "onError", "onGap"]) shell[on]((...what) => seen.troubles.push([on, ...what]));
  await shell.write(WORK);
  await expect.poll(() => /began:\d/.test(seen.text), PATIENTLY).toBe(true);

  let isTyping = true;
  onTestFinished(() => void (isTyping = false));
  void (async () => {
    for (; isTyping; await pause(500)) {
      const line = seen.sent++;
      // A write that was in flight at a restart is rejected, and may or may not have arrived.
      await shell.write(`${line}\r`).then(
        () => seen.accepted.push(line),
        () => {},
      );
    }
  })();
  return { user, login, shell, seen };
}

const numbersAfter = (label, text) =>
  [...text.matchAll(new RegExp(`${label}:(\\d+)[:\\r]`, "g"))].map(([, number]) => Number(number));

/** Waits until every worker has seen the answer to a line that they typed after this call. */
async function untilAllAnswered(workers) {
  const from = workers.map(({ seen }) => seen.sent);
  const isAnswered = ({ seen }, at) => numbersAfter("typed", seen.text.slice(-100_000)).at(-1) > from[at];
  const waiting = () =>
    workers.filter((...each) => !isAnswered(...each)).map(({ user, seen }) => [user, seen.troubles]);
  await expect.poll(waiting, { ...PATIENTLY, interval: 500 }).toEqual([]);
}

/** The resident memory in MiB of the processes whose `status` is given, and how much of it is not shared files. */
function memoryIn(status) {
  const total = (field) =>
    [...status.matchAll(new RegExp(`${field}:\\s+(\\d+)`, "g"))].reduce((sum, [, kiB]) => sum + kiB / 1024, 0);
  return `${total("VmRSS").toFixed(1)} MiB, ${total("RssAnon").toFixed(1)} private`;
}
const hostMemory = () => hosts.map(({ pid }) => memoryIn(readFileSync(`/proc/${pid}/status`, "utf8")));
const podMemory = async (user) => memoryIn(await inPodOf(user, "cat /proc/[0-9]*/status; :"));

test("20 users and a page carry on while each host is restarted", { timeout: 900_000 }, async () => {
  console.info("Hosts with no users", hostMemory());
  const workers = [];
  for (let at = 0; at < USERS.length; at += 4)
    workers.push(...(await Promise.all(USERS.slice(at, at + 4).map(startWorker))));
  await untilAllAnswered(workers);
  console.info("Hosts with 10 users each", hostMemory(), "A pod with one shell", await podMemory("blue"));

  const { page, text } = await openPage("red");
  await page.keyboard.type('mark=kept; echo "in $POD"; while sleep 1; do echo "tick $(cat /tmp/round)"; done 2>&- &\n');
  await text().toContain("in shell-red");

  for (const [at, signal] of ["SIGTERM", "SIGKILL"].entries()) {
    // Everyone must be served while the host is away, so the second restart takes the host that has them all.
    await restart(at, signal, async () => {
      await untilAllAnswered(workers);
      await inPodOf("red", `echo ${signal} >/tmp/round`);
      await text().toContain(`tick ${signal}`);
    });
    await page.keyboard.type(`echo "$mark after ${signal}" >/tmp/answer\n`);
    await expect.poll(() => inPodOf("red", "cat /tmp/answer; :")).toBe(`kept after ${signal}\n`);
  }
  await untilAllAnswered(workers);

  for (const { shell, seen } of workers) {
    const { text, accepted } = structuredClone(seen);
    const [flood, typed] = [numbersAfter("flood", text), numbersAfter("typed", text)];
    expect([seen.troubles, seen.connections > 1, flood.length > 20]).toEqual([[], true, true]);
    expect(flood).toEqual(flood.map((_, at) => at));
    expect(typed).toEqual([...new Set(typed)].sort((a, b) => a - b));
    expect(accepted.filter((line) => line < typed.at(-1) && !typed.includes(line))).toEqual([]);
    expect((await shell.getOutput({ since: 0 })).startsWith(text)).toBe(true);
  }
  console.info(
    "Characters checked",
    workers.reduce((sum, { seen }) => sum + seen.text.length, 0),
  );

  await page.reload();
  await text().toContain("tick SIGKILL");
  await page.getByRole("button", { name: "Log out" }).click();
  await page.getByLabel("Password").waitFor();
  expect(await inPodOf("red", "ps")).not.toContain("bash");
  expect(await inPodOf("blue", "ps")).toContain("bash");
  await Promise.all(workers.map(({ login }) => login.logOut()));
});

test("logging out on one host ends the shells of every host, and the sockets on the other", async () => {
  const login = await signIn("blue");
  async function startBusyShell({ url }) {
    const peer = login.connect(url);
    const shell = await createTerminalClient(peer).terminal.spawnShell({ temporary: true });
    shell.onData(() => {});
    await shell.write("echo busy-$((6 * 7)); sleep 9999\r");
    await shell.waitFor({ text: "busy-42" }, LONG);
    return peer;
  }
  await startBusyShell(hosts[0]);
  await restart(0, "SIGKILL");
  const peers = await Promise.all(hosts.map(startBusyShell));
  await expect.poll(async () => (await inPodOf("blue", "ps")).match(/sleep 9999/g)).toHaveLength(3);

  await login.logOut(hosts[1].url);
  expect(await inPodOf("blue", "ps")).not.toMatch(/bash|sleep 9999/);
  // The other host may not have heard yet. A shell that it starts meanwhile must not last either.
  await peers[0].call("terminal.spawnShell", { temporary: true }).catch(() => {});
  await Promise.all(peers.map((peer) => peer.closed));
  await expect.poll(() => inPodOf("blue", "ps")).not.toContain("bash");
  for (const { url } of hosts) await expect(login.connect(url).call("terminal.list", {})).rejects.toThrow("401");
});

test("a pod holds more shells in the same keeper, and their memory is shown", async () => {
  const login = await signIn("user0");
  const { terminal } = createTerminalClient(login.connect());
  for (let count = 1; count <= 21; count++) {
    const shell = await terminal.spawnShell({ temporary: true });
    expect(await shell.run("seq 2000", LONG)).toMatchObject({ exitCode: 0 });
    if (count % 20 === 1) console.info(`A pod with ${count} idle shells`, await podMemory("user0"));
  }
  expect(await terminal.listSessions()).toHaveLength(21);
  await login.logOut();
  expect(await inPodOf("user0", "ps")).not.toContain("bash");
});
