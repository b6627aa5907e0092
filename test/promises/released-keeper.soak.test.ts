import { readFileSync } from "node:fs";
import { expect, test } from "vitest";
import {
  addressIn,
  grant,
  historyOf,
  keepersOf,
  stateFolder,
} from "../../packages/host-node/test/support/background.ts";
import { scale } from "../support/system.ts";
import { keyboardOn } from "../support/timeline.ts";
import { currentBuild, releasedBuild, startHost } from "./builds.ts";
import { hasRelease } from "./release.ts";

const spawnBash = (terminal, name) => terminal.spawn("bash", { args: ["--norc"], cwd: "/", name });

test.runIf(scale(false, true) && hasRelease())(
  "an upgraded host drives a program in the released keeper, and starts another there",
  async () => {
    const [released, stateDir] = [await releasedBuild(), stateFolder()];
    const before = await startHost(released, { stateDir });
    const started = await spawnBash(before.connect(released, grant).terminal, "old");
    await started.run("kept=yes");
    started.detach();
    await before.quit();
    const { pid } = addressIn(stateDir);
    expect(readFileSync(`/proc/${pid}/cmdline`, "utf8")).toContain(released.folder);

    const after = await startHost(currentBuild, { stateDir });
    const { terminal } = after.connect(currentBuild, grant);
    expect(await terminal.listSessions()).toMatchObject([{ id: started.id, name: "old", live: true }]);
    const shell = await terminal.reattachSession(started.id);
    expect(await shell.run("echo $kept; (exit 3)")).toMatchObject({ output: "yes", exitCode: 3 });
    expect(await shell.submit("echo $((6 * 7))")).toMatchObject({ text: "42" });
    expect((await shell.read({ since: 0 })).text).toMatch(/kept=yes.*^42$/ms);
    expect((await shell.getScreen()).lines).toContain("42");
    expect(await historyOf(terminal, started.id)).toContain("kept=yes");

    // A view marks its input as a person's, with a field that the released keeper does not know.
    const keyboard = keyboardOn(terminal, started.id);
    await Promise.all([
      keyboard.resize(91, 21),
      ...[..."stty size"].map((key) => keyboard.write(key)),
      keyboard.write("\r"),
    ]);
    await shell.waitFor({ text: /^21 91$/m });
    keyboard.dispose();
    await shell.resize(92, 22);
    await shell.type("stty size");
    await shell.key("enter");
    await shell.waitFor({ text: /^22 92$/m });
    expect(await shell.timeline()).toEqual({ entries: [] });
    expect(await terminal.exportSession(started.id)).toContain("22 92");

    // A command that a person approved carries another such field.
    const { approvals } = after.connect(currentBuild, { appId: "desk", capabilities: ["operator"] });
    await approvals.pending();
    approvals.onPending((pending) => {
      for (const { id } of pending) void approvals.answer(id, "once");
    });
    const another = await spawnBash(after.connect(currentBuild, { ...grant, terminalCommandPrefixes: [] }).terminal);
    expect(await another.run("echo $PPID")).toMatchObject({ output: String(pid) });

    await shell.kill();
    await terminal.killSession(another.id);
    await expect.poll(() => terminal.listSessions()).toMatchObject([{ id: started.id, live: false }]);
    await expect.poll(() => keepersOf(stateDir)).toEqual([]);
  },
);
