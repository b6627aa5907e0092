import { MAX_APP_UPLOAD_BYTES, MAX_UPLOAD_BYTES, UPLOAD_TIMEOUT_MS } from "@pstdio/contract";
import { createMockProvider } from "@pstdio/host-mock";
import { expect, test } from "vitest";
import { opened } from "../../../../test/support/bridges.ts";
import { codeOf, mockTerminal } from "../../../../test/support/driving.ts";
import { guestOf, slowFile, uploader } from "../../../../test/support/uploads.ts";

async function setUp(options, grant = uploader) {
  const { mock } = mockTerminal(options);
  const all = guestOf(mock, grant);
  const handle = await all.terminal.spawn("prog");
  const step = (fields) => all.guest.peer.call("terminal.upload", { id: handle.id, step: fields });
  return { ...all, mock, handle, step, view: all.viewOf(handle.id) };
}

const small = new File(["hello"], "a.txt");

test("a name is reduced to one that stays text in a shell", async () => {
  const { view } = await setUp();
  for (const [given, reduced] of [
    ["Screenshot 2026-01-02 at 10.11.12.png", "Screenshot_2026-01-02_at_10.11.12.png"],
    ["a;b $(c) `d`\n\x1b[201~.txt", "a_b_c_d_201_.txt"],
    ["../../etc/passwd", "_.._etc_passwd"],
    ["-rf", "rf"],
    [".bashrc", "file.bashrc"],
    ["..", "file"],
    ["", "file"],
    ["日本語.png", "file.png"],
    ["résumé.pdf", "resume.pdf"],
    [`${"x".repeat(5000)}.png`, `${"x".repeat(100)}.png`],
  ]) {
    const path = await view.upload(new File(["x"], given));
    expect(path.replace(/^\/tmp\/pstdio-\w+\/\w+\//, "")).toBe(reduced);
  }
});

test("a bridge's session takes files, also empty ones and two of one name, which go with it", async () => {
  const { mock, session, channel } = await opened();
  const paths = await Promise.all([session.upload(small), session.upload(new File([], small.name))]);
  expect(paths.map((path) => new TextDecoder().decode(mock.files.get(path)))).toEqual(["hello", ""]);
  expect([channel.input, mock.activity().length]).toEqual(["", 1]);
  await session.kill();
  await expect.poll(() => mock.files.size).toBe(0);
  expect(await codeOf(session.upload(small))).toBe("closed");
});

test.for([
  ["terminal", "denied"],
  ["terminal.watch", "denied"],
  ["terminal.watch terminal.session", "denied"],
  ["terminal.session", "denied"],
  ["terminal terminal.session", "ok"],
  ["operator", "ok"],
])("an upload by a guest with %s is %s, in the host and in its keeper", async ([held, outcome]) => {
  for (const more of [[], ["background"]]) {
    const { mock, handle } = await setUp({}, { ...uploader, capabilities: ["terminal", ...more] });
    const { viewOf } = guestOf(mock, { appId: "app", capabilities: held.split(" ") });
    expect(await codeOf(viewOf(handle.id).upload(small))).toBe(outcome);
    expect(mock.files.size).toBe(outcome === "ok" ? 1 : 0);
  }
});

test("a temporary shell's files go when its guest is disposed of", async () => {
  const { mock, guest, terminal, viewOf } = await setUp();
  const path = await viewOf((await terminal.spawnShell({ temporary: true })).id).upload(small);
  expect([...mock.files.keys()]).toEqual([path]);
  await guest.dispose();
  await expect.poll(() => mock.files.size).toBe(0);
});

test("another app, a revoked guest and an ended session get no file through", async () => {
  const { mock, handle, guest, view } = await setUp();
  const stranger = guestOf(mock, { ...uploader, appId: "other" });
  await expect(stranger.viewOf(handle.id).upload(small)).rejects.toMatchObject({ reason: "unknown-session" });
  const file = slowFile(200_000, 1);
  const sending = codeOf(view.upload(file));
  await file.stopped;
  guest.revoke("terminal.session");
  file.proceed();
  expect(await sending).toBe("denied");
  await handle.kill();
  await expect(guestOf(mock).viewOf(handle.id).upload(small)).rejects.toMatchObject({ reason: "exited" });
  expect(mock.files.size).toBe(0);
});

test("a file over the limit or over the app's share is refused before any of it is read", async () => {
  const { mock, view, step, handle, terminal, viewOf } = await setUp();
  const [huge, last] = [slowFile(MAX_UPLOAD_BYTES + 1), slowFile(1)];
  await expect(view.upload(huge)).rejects.toMatchObject({
    code: "invalid",
    message: expect.stringContaining("128 MiB"),
  });
  for (let at = 0; at < MAX_APP_UPLOAD_BYTES / MAX_UPLOAD_BYTES; at++)
    await step({ kind: "begin", file: `f${at}`, name: "a", size: MAX_UPLOAD_BYTES });
  const second = viewOf((await terminal.spawn("prog")).id);
  await expect(second.upload(last)).rejects.toMatchObject({ code: "busy", data: { limit: "MAX_APP_UPLOAD_BYTES" } });
  expect([huge.bytesRead, last.bytesRead]).toEqual([0, 0]);

  const other = guestOf(mock, { ...uploader, appId: "other" });
  await other.viewOf((await other.terminal.spawn("prog")).id).upload(small);
  await handle.kill();
  await expect.poll(() => codeOf(second.upload(last))).toBe("ok");
});

test("the host takes only the announced bytes, in order, and gives up on an upload that stalls", async () => {
  const { mock, step } = await setUp({ clock: "manual" });
  const data = (offset, length) => step({ kind: "data", file: "f", offset, data: new Uint8Array(length) });
  const begin = () => step({ kind: "begin", file: "f", name: "a", size: 4 });
  await begin();
  expect(await Promise.all([begin(), data(0, 5), data(1, 1), data(0, 0)].map(codeOf))).toEqual(
    Array(4).fill("invalid"),
  );
  expect(await data(0, 2)).toEqual({});
  await mock.advance(UPLOAD_TIMEOUT_MS);
  expect(await codeOf(data(2, 2))).toBe("closed");
});

test("a cancellation that crosses the last answer still removes the file", async () => {
  const { mock, step } = await setUp();
  const { path } = await step({ kind: "begin", file: "f", name: "a", size: 0 });
  expect(mock.files.has(path)).toBe(true);
  await step({ kind: "cancel", file: "f" });
  await expect.poll(() => mock.files.size).toBe(0);
});

test.for([{ shell: "cmd" }, { pipes: [] }, { capabilities: ["terminal"] }])(
  "a device with %o is unavailable",
  async (differences) => {
    const { guest, bridge } = await opened();
    guest.bind({ ...createMockProvider(), ...differences });
    const session = await bridge.openSession({ cols: 80, rows: 24 });
    expect(await codeOf(session.upload(small))).toBe("unavailable");
  },
);
