import { createNodeHost } from "@pstdio/host-node";
import { createTerminalClient } from "@pstdio/sdk/terminal";
import { expect, onTestFinished, test, vi } from "vitest";
import { stateFolder } from "../support/background.ts";

function clientOf(host, appId, ...more) {
  const guest = host.connect({ appId, capabilities: ["terminal", ...more], terminalCommandPrefixes: ["sh", "bash"] });
  return { guest, ...createTerminalClient(guest.peer) };
}

function watch({ terminal }) {
  const [lists, errors] = [[], []];
  onTestFinished(
    terminal.onSessions(
      (list) => lists.push(list),
      ({ code }) => errors.push(code),
    ),
  );
  return { lists, errors, latest: () => expect.poll(() => lists.at(-1)) };
}

test.for([
  ["this host", false, [], { live: true }],
  ["the keeper", true, ["background"], { live: true }],
  ["another host", true, [], { live: false, elsewhere: true }],
])("the list follows a session in %s from its start to its removal", async ([, isOther, more, running]) => {
  const stateDir = stateFolder();
  await using host = createNodeHost({ stateDir });
  await using other = createNodeHost({ stateDir });
  const [own, stranger] = [watch(clientOf(host, "app")), watch(clientOf(host, "stranger"))];
  await own.latest().toEqual([]);
  const { terminal } = clientOf(isOther ? other : host, "app", ...more);
  const session = await terminal.spawn("sh", { args: ["-c", "read line; exit 3"] });
  await own.latest().toMatchObject([{ id: session.id, ...running }]);
  await session.write("\r");
  await own.latest().toMatchObject([{ live: false, exit: { code: 3 } }]);
  await terminal.killSession(session.id);
  await own.latest().toEqual([]);
  expect(stranger.lists).toEqual([[]]);
});

test("the list has a shell's present folder, comes whole over several pages, and ends with the capability", async () => {
  await using host = createNodeHost();
  const client = clientOf(host, "app");
  for (let count = 0; count < 8; count++) await client.terminal.spawn("sh", { args: ["-c", ":", "x".repeat(100_000)] });
  const shell = await client.terminal.spawn("bash", { cwd: "/" });
  const { lists, errors } = watch(client);
  await shell.run("cd /usr");
  await expect.poll(() => lists.at(-1)?.[0].cwd).toBe("/usr");
  expect(lists[0]).toHaveLength(9);
  client.guest.revoke("terminal");
  await expect.poll(() => errors).toHaveLength(1);
});

test('an "always" is stored only for a program that exists, and only an operator lists and takes it back', async () => {
  await using host = createNodeHost({ approver: vi.fn(async () => "always") });
  const [app, operator] = [clientOf(host, "app"), clientOf(host, "page", "operator")];
  await expect(app.terminal.spawn("no-such-program")).rejects.toThrow("not found");
  await expect(app.terminal.spawn("/no/such/program")).rejects.toThrow("not found");
  expect(await app.terminal.exec("no-such-command --flag")).toMatchObject({ exitCode: 127 });
  await app.terminal.exec("true");
  expect(await operator.approvals.allowed()).toEqual([{ appId: "app", device: "local", word: "true" }]);
  await expect(app.approvals.allowed()).rejects.toThrow("operator");
  await expect(app.approvals.revoke("app", "true")).rejects.toThrow("operator");
  await operator.approvals.revoke("app", "true");
  expect(host.allowed.list()).toEqual([]);
});
