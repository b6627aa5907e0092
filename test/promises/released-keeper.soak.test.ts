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

    const { terminal } = (await startHost(currentBuild, { stateDir })).connect(currentBuild, grant);
    expect(await terminal.listSessions()).toMatchObject([{ id: started.id, name: "old", live: true }]);
    const shell = await terminal.reattachSession(started.id);
    expect(await shell.run("echo $kept; (exit 3)")).toMatchObject({ output: "yes", exitCode: 3 });
    expect(await shell.submit("echo $((6 * 7))")).toMatchObject({ text: "42" });
    expect((await shell.read({ since: 0 })).text).toMatch(/kept=yes.*^42$/ms);
    expect((await shell.getScreen()).lines).toContain("42");
    expect(await historyOf(terminal, started.id)).toContain("kept=yes");

    const another = await spawnBash(terminal);
    expect(await another.run("echo $PPID")).toMatchObject({ output: String(pid) });

    await shell.kill();
    await terminal.killSession(another.id);
    await expect.poll(() => terminal.listSessions()).toMatchObject([{ id: started.id, live: false }]);
    await expect.poll(() => keepersOf(stateDir)).toEqual([]);
  },
);
