import { APPROVAL_TIMEOUT_MS, MAX_PENDING_APPROVALS, MAX_REQUEST_CHARS } from "@pstdio/contract";
import { createMockHost, createMockProvider } from "@pstdio/host-mock";
import { createTerminalClient } from "@pstdio/sdk/terminal";
import { describe, expect, onTestFinished, test, vi } from "vitest";

const operatorGrant = { appId: "dashboard", capabilities: ["operator"] };

function setUp(options, grant) {
  const mock = createMockHost(options);
  onTestFinished(() => mock.dispose());
  const join = (overrides) => {
    const guest = mock.connect({ appId: "app", capabilities: ["terminal"], ...overrides });
    return { guest, ...createTerminalClient(guest.peer) };
  };
  return { mock, join, ...join(grant) };
}

const outcomeOf = (call) =>
  call.then(
    (result) => (result ? "ran" : "null"),
    (error) => error.code,
  );

describe("asking", () => {
  test("shows the app, the whole command, its folder and the word, and once is not remembered", async () => {
    const { mock, terminal } = setUp({}, { appName: "App" });
    const call = outcomeOf(terminal.spawn("git", { args: ["commit", "it's; b", ""], cwd: "/src" }));
    const prompt = await mock.nextPrompt();
    const command = "git commit 'it'\\''s; b' ''";
    expect(prompt).toMatchObject({ appId: "app", appName: "App", command, what: command, cwd: "/src", word: "git" });
    expect(mock.channels).toEqual([]);
    prompt.answer("once");
    expect(await call).toBe("ran");
    expect(mock.allowed.list()).toEqual([]);
  });

  test.each([
    ["denies", () => "deny"],
    ["throws", () => JSON.parse("")],
    ["rejects", () => Promise.reject(new Error("no window"))],
    ["gives something that is no answer", () => true],
  ])("an approver that %s starts nothing", async (_, approver) => {
    const { mock, terminal } = setUp({ approver });
    expect(await terminal.spawn("rm")).toBeNull();
    expect(mock.channels).toEqual([]);
  });

  test("a declared prefix needs the capability, and covers only itself", async () => {
    const { terminal, guest } = setUp({ approver: () => "deny" }, { terminalCommandPrefixes: ["git"] });
    expect(await outcomeOf(terminal.spawn("git"))).toBe("ran");
    for (const other of ["rm", "gitk", "./git", "bin/git"]) expect(await terminal.spawn(other)).toBeNull();
    guest.revoke("terminal");
    expect(await outcomeOf(terminal.spawn("git"))).toBe("denied");
  });

  test("variables are shown, always ask, and store nothing", async () => {
    const approver = vi.fn(() => "always");
    const { mock, terminal } = setUp({ approver }, { terminalCommandPrefixes: ["git"] });
    await terminal.spawn("git", { env: { PATH: ". x" } });
    expect(approver.mock.calls[0][0]).toMatchObject({ command: "PATH='. x' git", word: null });
    expect(mock.allowed.list()).toEqual([]);
  });

  test.each([
    ["a headless app", {}, { headless: true }],
    ["a host with no approver", { approver: null }, {}],
  ])("%s runs only declared prefixes", async (_, options, grant) => {
    const { terminal } = setUp(options, { ...grant, terminalCommandPrefixes: ["git"] });
    expect(await outcomeOf(terminal.spawn("git"))).toBe("ran");
    const refusal = { code: "denied", message: expect.stringMatching(/"rm".*terminalCommandPrefixes/) };
    await expect(terminal.spawn("rm")).rejects.toMatchObject(refusal);
    await expect(terminal.spawn("rm", { env: { A: "b" } })).rejects.toMatchObject(refusal);
  });

  test("a prompt expires at five minutes, and a late answer does nothing", async () => {
    const { mock, terminal } = setUp({ clock: "manual" });
    const call = terminal.spawn("git");
    const prompt = await mock.nextPrompt();
    await mock.advance(APPROVAL_TIMEOUT_MS - 1);
    expect(prompt.signal.aborted).toBe(false);
    await mock.advance(1);
    expect([await call, prompt.signal.aborted]).toEqual([null, true]);
    prompt.answer("always");
    await mock.advance(0);
    expect([mock.channels, mock.allowed.list()]).toEqual([[], []]);
  });

  test.each([
    ["an abort", ({ controller }) => controller.abort(), "aborted"],
    ["a lost connection", ({ guest }) => guest.peer.close(), "closed"],
    ["a lost capability", ({ guest }) => guest.revoke("terminal"), "closed"],
    ["another device", ({ guest }) => guest.bind(createMockProvider()), "closed"],
  ])("%s takes the prompt down, and a late answer does nothing", async (_, end, code) => {
    const { mock, terminal, guest } = setUp({ clock: "manual" });
    const controller = new AbortController();
    const call = outcomeOf(terminal.spawn("git", controller));
    const prompt = await mock.nextPrompt();
    end({ guest, controller });
    expect(await call).toBe(code);
    await expect.poll(() => prompt.signal.aborted).toBe(true);
    prompt.answer("always");
    await mock.advance(0);
    expect([mock.channels, mock.allowed.list()]).toEqual([[], []]);
  });

  test("an app's prompts are capped across its windows, and other apps still ask", async () => {
    const { mock, terminal, join } = setUp();
    for (let count = 0; count < MAX_PENDING_APPROVALS; count++) outcomeOf(terminal.spawn("git"));
    await expect.poll(() => mock.prompts().length).toBe(MAX_PENDING_APPROVALS);
    expect(await outcomeOf(join().terminal.spawn("git"))).toBe("busy");
    outcomeOf(join({ appId: "other" }).terminal.spawn("git"));
    await expect.poll(() => mock.prompts().at(-1).appId).toBe("other");
  });
});

describe("always", () => {
  test("holds for that app on that device, until it is revoked", async () => {
    const approver = vi.fn(() => "deny").mockReturnValueOnce("always");
    const { mock, terminal, join } = setUp({ approver });
    await terminal.spawn("git");
    expect(mock.allowed.list()).toEqual([{ appId: "app", device: "mock", word: "git" }]);
    expect(await outcomeOf(join().terminal.spawn("git"))).toBe("ran");
    expect(await outcomeOf(join({ headless: true }).terminal.spawn("git"))).toBe("denied");
    expect(await join({ appId: "other" }).terminal.spawn("git")).toBeNull();
    const elsewhere = join();
    elsewhere.guest.bind(createMockProvider({ id: "elsewhere" }));
    expect(await elsewhere.terminal.spawn("git")).toBeNull();
    mock.allowed.revoke("app", "git");
    expect(await terminal.spawn("git")).toBeNull();
  });

  test("stores nothing on a device with no id", async () => {
    const approver = vi.fn(() => "always");
    const { mock, terminal, guest } = setUp({ approver });
    guest.bind({ ...createMockProvider(), id: undefined });
    expect(await outcomeOf(terminal.spawn("git"))).toBe("ran");
    expect([approver.mock.calls[0][0].word, mock.allowed.list()]).toEqual([null, []]);
  });

  test("settles the app's other prompts that it covers, and no more", async () => {
    const { mock, terminal, join } = setUp();
    const covered = [terminal.spawn("git"), terminal.spawn("git", { args: ["log"] })].map(outcomeOf);
    outcomeOf(terminal.spawn("rm"));
    outcomeOf(terminal.spawn("git", { env: { A: "b" } }));
    outcomeOf(join({ appId: "other" }).terminal.spawn("git"));
    await expect.poll(() => mock.prompts().length).toBe(5);
    mock
      .prompts()
      .find(({ appId }) => appId === "app")
      .answer("always");
    expect(await Promise.all(covered)).toEqual(["ran", "ran"]);
    const left = mock.prompts().map(({ appId, command }) => `${appId}: ${command}`);
    expect(left.sort()).toEqual(["app: A=b git", "app: rm", "other: git"]);
  });
});

describe("pending prompts", () => {
  test("an app sees its own come and go, and can neither see nor answer another's", async () => {
    const { mock, terminal, approvals, join } = setUp();
    const [seen, unsubscribed, other] = [vi.fn(), vi.fn(), join({ appId: "other" })];
    approvals.onPending(seen);
    approvals.onPending(unsubscribed)();
    const call = terminal.spawn("git");
    const { id, since, why, answer } = await mock.nextPrompt();
    const listed = [{ id, appId: "app", appName: "app", capability: "terminal", what: "git", why, since }];
    expect(await approvals.pending()).toEqual(listed);
    await expect.poll(() => seen.mock.calls).toEqual([[listed]]);
    expect(await other.approvals.pending()).toEqual([]);
    expect(await other.guest.peer.call("approvals.describe", { id })).toBeNull();
    expect(await outcomeOf(approvals.answer(id, "once"))).toBe("denied");
    answer("deny");
    await call;
    await expect.poll(() => seen.mock.calls).toEqual([[listed], [[]]]);
    expect(unsubscribed).not.toHaveBeenCalled();
  });

  test("an operator answers every app's prompts, and is an approver while connected", async () => {
    const { terminal, join } = setUp({ approver: null });
    const operator = join(operatorGrant);
    const call = outcomeOf(terminal.spawn("git", { cwd: "/src" }));
    const [prompt] = await new Promise((resolve) => operator.approvals.onPending(resolve));
    expect(prompt).toMatchObject({ appId: "app", command: "git", cwd: "/src", word: "git" });
    expect(await operator.approvals.answer(prompt.id, "once")).toBe(true);
    expect(await call).toBe("ran");
    expect(await operator.approvals.answer(prompt.id, "always")).toBe(false);
    await operator.guest.dispose();
    join(operatorGrant).guest.revoke("operator");
    expect(await outcomeOf(terminal.spawn("git"))).toBe("denied");
  });

  test("the longest commands do not keep an operator from the list", async () => {
    const { mock, terminal, join } = setUp();
    const args = ["x".repeat(MAX_REQUEST_CHARS - 100)];
    for (let count = 0; count < 20; count++) outcomeOf(terminal.spawn("git", { args }));
    await expect.poll(() => mock.prompts().length).toBe(20);
    expect((await join(operatorGrant).approvals.pending()).length).toBe(20);
  });

  test("a reconnecting client goes on reporting", async () => {
    const { mock, terminal } = setUp();
    const guests = [];
    using client = createTerminalClient(() => guests[guests.push(mock.connect(operatorGrant)) - 1].peer);
    const next = new Promise((resolve) => client.approvals.onPending(resolve));
    await guests[0].dispose();
    outcomeOf(terminal.spawn("git"));
    expect(await next).toMatchObject([{ command: "git" }]);
  });
});

test("an always stores a line's first word that is not yet allowed, and the whole line runs", async () => {
  const { mock, terminal } = setUp({ approver: () => "always" });
  mock.program("/bin/sh", (channel) => channel.exit(0));
  const words = () => mock.allowed.list().map(({ word }) => word);
  expect(await outcomeOf(terminal.exec("cd src && git log | grep x"))).toBe("ran");
  expect(words()).toEqual(["git"]);
  await terminal.exec("git log | grep x");
  await terminal.exec("rm $(ls)");
  expect(words()).toEqual(["git", "grep"]);
});
