import { once } from "node:events";
import { existsSync, writeFileSync } from "node:fs";
import { createServer } from "node:http";
import { join } from "node:path";
import { serve } from "@pstdio/host-node";
import { createTerminalClient } from "@pstdio/sdk/terminal";
import { afterAll, beforeAll, describe, expect, onTestFinished, test, vi } from "vitest";
import { bundle, chromium, launchBrowser } from "../../../../test/support/browser.ts";
import { grant, historyOf, nodeProcess } from "../support/background.ts";
import { farMachine, installForAnyUser } from "../support/far.ts";
import { localHost } from "../support/local-sessions.ts";
import { sshd } from "../support/sshd.ts";

const clientOf = (provider) => createTerminalClient(localHost({ provider }).connect(grant).peer).terminal;
const numbers = (count) => Array.from({ length: count }, (_, at) => at + 1).join("\n");

/** Prints half of its output, and the rest once the file `go` is there. */
const JOB = "seq 1 2000; until [ -e go ]; do sleep 0.02; done; seq 2001 4000; touch printed; (exit 7)";

async function finishJob({ folder }) {
  writeFileSync(join(folder, "go"), "");
  await expect.poll(() => existsSync(join(folder, "printed"))).toBe(true);
}

describe.skipIf(!sshd)("a keeper on an SSH server", () => {
  let installed;
  beforeAll(() => {
    installed = installForAnyUser();
  });
  afterAll(() => installed?.remove());

  test("a job survives kill -9 of its host, and the next host gets its output, its exit code and its shell", async () => {
    const machine = await farMachine(installed);
    const first = nodeProcess(
      [
        "--input-type=module",
        "-e",
        `import { createNodeHost } from "@pstdio/host-node";
      import { sshProvider } from "@pstdio/host-node/ssh";
      import { createTerminalClient } from "@pstdio/sdk/terminal";
      const provider = sshProvider({ ...JSON.parse(process.env.OPTIONS), verifyHostKey: () => true });
      const { terminal } = createTerminalClient(createNodeHost({ provider }).connect(${JSON.stringify(grant)}).peer);
      const shell = await terminal.spawn("bash");
      await shell.run("kept=42");
      const running = shell.run(${JSON.stringify(JOB)});
      await shell.waitFor({ text: /^2000$/m });
      console.log(shell.id);
      await running;`,
      ],
      { env: { ...process.env, OPTIONS: JSON.stringify(machine.options) } },
    );
    const id = await first.line();
    await first.crash();
    await finishJob(machine);

    const terminal = clientOf(machine.provider());
    expect(await terminal.listSessions()).toMatchObject([{ id, live: true, appId: grant.appId }]);
    const shell = await terminal.reattachSession(id);
    expect(await shell.continueTurn()).toMatchObject({ text: numbers(4000), exitCode: 7 });
    expect(await shell.run("echo $kept")).toMatchObject({ output: "42", exitCode: 0 });
  });

  test.each(["cut", "silence"])("after a link's %s, a run, a handler and a view resume exactly", async (fault) => {
    const machine = await farMachine(installed);
    const provider = machine.provider({ keepaliveMs: fault === "silence" ? 1500 : undefined });
    const { peer } = localHost({ provider }).connect(grant);
    const calls = vi.spyOn(peer, "call");
    const { terminal } = createTerminalClient(peer);
    const shell = await terminal.spawn("bash");
    const seen = { data: "", drawn: "", losses: 0, failures: [], listed: [] };
    const fail = (what) => seen.failures.push(what);
    shell.onData((text) => (seen.data += text), { since: 0 });
    for (const on of ["onError", "onExit", "onGap"]) shell[on](fail);
    terminal.onSessions((sessions) => (seen.listed = sessions), fail);
    shell.view({
      reset: () => (seen.drawn = ""),
      write: (text) => (seen.drawn += text),
      lost: () => seen.losses++,
      resize() {},
      exit: fail,
      error: fail,
    });
    const running = shell.run(JOB);
    // Until the keeper has confirmed the command, it is input in flight, which a lost link rejects.
    await expect.poll(() => calls.mock.calls.map(([method]) => method)).toContain("terminal.wait");
    await expect.poll(() => seen.data).toContain("\n2000\r");
    await expect.poll(() => seen.listed).toMatchObject([{ live: true }]);

    machine.isDown = true;
    machine.link[fault]();
    await finishJob(machine);
    const elsewhere = [{ id: shell.id, live: false, elsewhere: true }];
    await expect.poll(() => seen.listed).toMatchObject(elsewhere);
    expect(await terminal.listSessions()).toMatchObject(elsewhere);
    expect(seen.losses).toBeGreaterThan(0);
    expect(seen.data).not.toContain("\n4000\r");

    machine.isDown = false;
    expect(await running).toMatchObject({ output: numbers(4000), exitCode: 7 });
    await expect.poll(() => seen.listed).toMatchObject([{ live: true }]);
    await shell.run("echo after$((1 + 1))");
    await expect.poll(async () => (await historyOf(terminal, shell.id)) === seen.data).toBe(true);
    await expect.poll(() => seen.drawn).toContain("after2");
    expect(seen.drawn.match(/\b3999\b/g)).toHaveLength(1);
    expect(seen.failures).toEqual([]);
  });

  test("a silent link is replaced before the SSH connection under it is given up", async () => {
    const machine = await farMachine(installed);
    const provider = machine.provider();
    const shell = await clientOf(provider).spawn("bash");
    const { peer } = localHost({ provider }).connect({ ...grant, capabilities: ["terminal"] });
    const onOldConnection = await createTerminalClient(peer).terminal.spawn("bash");
    const ended = vi.fn();
    for (const on of ["onError", "onExit"]) onOldConnection[on](ended);
    await shell.write(`${JOB}\r`);
    await shell.waitFor({ text: /^2000$/m });

    machine.link.silence();
    await finishJob(machine);
    await shell.waitFor({ text: /^4000$/m, timeoutMs: 60_000 });
    expect(ended).not.toHaveBeenCalled();
    await provider.dispose();
    await expect.poll(() => ended).toHaveBeenCalled();
  }, 90_000);

  test("a server without pstdio-term says what to install", async () => {
    const machine = await farMachine(installed);
    const terminal = clientOf(machine.provider({ keeper: { command: ["no-pstdio-term", "stdio"] } }));
    await expect(terminal.spawn("bash")).rejects.toMatchObject({
      code: "unavailable",
      message: expect.stringMatching(/no-pstdio-term.*Install Node and @pstdio\/cli/s),
    });
  });

  test.skipIf(!chromium)("a page's shell survives a cut link, and a restart of its server", async () => {
    const machine = await farMachine(installed);
    const script = await bundle(new URL("../../../ui-terminal/test/support/server-page.ts", import.meta.url));
    const html = '<!doctype html><div style="height: 300px"></div><script src="/page.js"></script>';
    const server = createServer(({ url }, response) => {
      if (url === "/page.js") response.end(script);
      else response.writeHead(200, { "content-type": "text/html; charset=utf-8" }).end(html);
    });
    await once(server.listen(0, "127.0.0.1"), "listening");
    onTestFinished(() => server.close().closeAllConnections());
    const origin = `http://127.0.0.1:${server.address().port}`;
    async function startHost(options) {
      const host = localHost({ provider: machine.provider(options) });
      const authorize = () => ({ appId: "page", capabilities: ["terminal", "terminal.session"] });
      const route = await serve(host, { server, authorize, allowedOrigins: [origin] });
      const stop = () => route.close().then(host.dispose);
      onTestFinished(stop);
      return stop;
    }
    const stopFirst = await startHost();
    const browser = await launchBrowser();
    onTestFinished(() => browser.close());
    const page = await browser.newPage();
    const text = () => page.locator(".pstdio-terminal").innerText();
    const lost = () => page.locator("[data-reconnecting]").waitFor();
    async function enter(line, answer) {
      await page.locator("[data-status=open]:not([data-reconnecting])").click();
      await page.keyboard.type(`${line}\n`);
      await expect.poll(text).toContain(answer);
    }
    await page.goto(`${origin}/?options={}`);
    await enter("kept=6; echo first$kept", "first6");

    // These keys go into a link that is already dead, and the next are typed while the page says so.
    machine.isDown = true;
    machine.link.silence();
    await page.keyboard.type("kept=1\n");
    machine.link.cut();
    await lost();
    await page.keyboard.type("kept=2\n");
    machine.isDown = false;
    await enter("echo second$kept", "second6");

    await stopFirst();
    await lost();
    const stopSecond = await startHost();
    await enter("echo third$kept", "third6");
    await page.reload();
    await enter("echo fourth$kept", "fourth6");
    expect((await text()).match(/first6/g)).toHaveLength(1);

    // Without the keeper, a page must name the cause, and not settle for a shell that ends with its connection.
    await stopSecond();
    await startHost({ keeper: { command: ["no-pstdio-term"] } });
    const other = await browser.newPage();
    await other.goto(`${origin}/?options={}`);
    await expect.poll(() => other.locator("[data-status=error]").innerText()).toContain("no-pstdio-term");
  });
});
