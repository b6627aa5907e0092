import { describe, expect, test } from "vitest";
import { chromium } from "../../../../test/support/browser.ts";
import { scale, systemProgram } from "../../../../test/support/system.ts";
import { exited, storeOn } from "../../../host-node/test/support/stores.ts";
import { startMcp } from "../mcp/client.ts";
import { endKeeper, startServe } from "../run-cli.ts";
import { button, expectAccessible, useDashboard } from "./page.ts";

const MARKUP = "<img src=x onerror=alert(1)>";
const WIZARD = `read -p "Project name: " name
echo "Which language?"; select language in Go Rust; do break; done
read -s -p "Password: " password; echo; echo "Made $name in $language"`;
const [MODEL, YOU] = ["mcp-editor", "You in pstdio-dashboard"];

/** A new page opens a shell and goes to it, which would undo an earlier click. */
const firstShell = (page) => page.getByRole("heading", { name: "Shell 1" }).waitFor();

function timelineIn(page) {
  const entries = page.getByRole("listbox", { name: "Entries" }).getByRole("option");
  const textOf = (name) => async () =>
    (await page.locator(`figure[aria-label=${name}][aria-busy=false] text`).allTextContents()).join("\n");
  return {
    entries,
    before: textOf("Before"),
    after: textOf("After"),
    chosen: () => page.locator(".moment > header").textContent(),
    /** Chooses the last entry with this text, and gives who it says made it. */
    async choose(hasText) {
      const entry = entries.filter({ hasText }).last();
      await entry.click();
      return entry.locator(".who").textContent();
    },
  };
}

describe.skipIf(!chromium)("the dashboard's timeline", () => {
  const open = useDashboard();

  test.skipIf(!systemProgram("vim"))("after a restart it says who entered what, beside that screen", async () => {
    const { server, page, screen, row } = await open();
    await firstShell(page);
    const { call, fail, client } = await startMcp(server.stateDir, "--name", "editor", "--allow", "bash,vim,echo");
    const spawn = async (name, program, ...args) => {
      await call("spawn", { name, program, args });
      await row(new RegExp(`^${name}`)).click();
    };
    const shows = (text) => expect.poll(async () => (await screen.lines()).join("\n")).toContain(text);

    await spawn("wizard", "bash", "-c", WIZARD);
    await call("submit", { id: "wizard", text: MARKUP });
    await call("answer", { id: "wizard", choice: "Rust" });
    await shows("Password:");
    await screen.enter("hunter2");
    await shows("in Rust");

    await spawn("shell", "bash");
    await call("run", { id: "shell", command: "echo model-$((1 + 1))" });
    await shows("model-2");
    await screen.enter("echo person-$((2 + 1)); (exit 7)");
    await shows("person-3");

    await spawn("notes", "vim", "-u", "NONE", "-i", "NONE", "-n");
    await call("type", { id: "notes", text: "iwritten by the model" });
    await call("key", { id: "notes", keys: ["enter"] });
    await shows("written by the model");
    await screen.enter("and by a person");
    await call("wait", { id: "notes", text: "and by a person" });
    await call("key", { id: "notes", keys: ["escape"] });
    await call("type", { id: "notes", text: ":q!" });
    await call("key", { id: "notes", keys: ["enter"] });
    await call("wait", { id: "notes", state: "exit" });

    await call("exec", { command: `echo '${MARKUP}'` });
    await fail("exec", { command: "uname -a" });

    await client.close();
    server.child.kill();
    await server.exited;
    await endKeeper(server.stateDir);
    await page.goto((await startServe(undefined, {}, server.stateDir)).link);
    await firstShell(page);
    const { entries, before, after, choose, chosen } = timelineIn(page);
    const openTimeline = async (name) => {
      await row(new RegExp(`^${name}`)).click();
      await button(page, "Timeline").click();
    };

    await openTimeline("wizard");
    expect(await choose(MARKUP)).toBe(MODEL);
    await expect.poll(before).toBe("Project name:");
    await expect.poll(after).toContain(`Project name: ${MARKUP}\nWhich language?`);
    await page.keyboard.press("ArrowDown");
    await expect.poll(chosen).toMatch(/Rust.*mcp-editor/);
    await expect.poll(after).toMatch(/Password:$/);
    expect(await choose(/No text recorded\s*input/)).toBe(YOU);
    await expect.poll(after).toContain("in Rust");
    expect(await page.content()).not.toContain("hunter2");
    expect(await page.locator("main img").count()).toBe(0);
    await expectAccessible(page);

    await openTimeline("shell");
    expect(await choose("echo model-")).toBe(MODEL);
    await expect.poll(after).toContain("model-2");
    expect([await before(), await after()].join()).not.toContain("person");
    expect(await choose(/echo person-.*\)exit 7/)).toBe(YOU);
    await expect.poll(after).toContain("person-3");
    await expect.poll(before).toContain("model-2");

    await openTimeline("notes");
    expect(await choose("written by the model")).toBe(MODEL);
    await expect.poll(after).toContain("written by the model");
    expect(await after()).not.toContain("and by a person");
    expect(await choose("and by a person")).toBe(YOU);
    await expect.poll(after).toMatch(/^written by the model\nand by a person\n+~/);
    await expect.poll(before).toMatch(/^written by the model\n+~/);
    await page.keyboard.press("Home");
    await expect.poll(() => entries.first().getAttribute("aria-selected")).toBe("true");

    await page.getByRole("link", { name: "Exec calls" }).click();
    await page.getByRole("combobox", { name: "App" }).selectOption(MODEL);
    await expect
      .poll(() => page.locator("tbody tr").allTextContents())
      .toEqual([expect.stringMatching(/^uname -a.*deniedmcp-editor/), expect.stringMatching(/^echo '<img .*exit 0/)]);
    await expectAccessible(page);
  });

  test("a long timeline renders only the rows in sight, and says You only for an operator", async () => {
    const { server, page, row } = await open();
    await firstShell(page);
    const count = scale(2000, 100_000);
    const history = storeOn(server.stateDir).start(1, { name: "long" });
    let seq = 0;
    for (let number = 0; number < count; number++) {
      const entry = { kind: "input", by: { appId: "app", person: true }, at: number, seq, text: `entry ${number}` };
      const output = Buffer.from(`output ${number} ${"=".repeat(60)}\r\n`);
      history.record({ number, entry });
      await history.append(output, number);
      seq += output.length;
    }
    await history.close(exited, count);
    await row(/^long/).click();
    await button(page, "Timeline").click();
    const { entries, before, after, choose } = timelineIn(page);
    expect(await choose(`entry ${count - 1}`)).toBe("Person in app");
    expect(await entries.count()).toBeLessThan(50);
    for (let back = 2; back < 6; back++) {
      await page.keyboard.press("ArrowLeft");
      await expect.poll(after).toMatch(new RegExp(`output ${count - back} =+$`));
      await expect.poll(before).toMatch(new RegExp(`output ${count - back - 1} =+$`));
    }
    await page.keyboard.press("Home");
    await expect.poll(after).toMatch(/^output 0 =+$/);
    expect(await entries.first().textContent()).toContain("entry 0");
  });

  test("it follows a running session until an entry is chosen", async () => {
    const { server, page, row } = await open();
    await firstShell(page);
    const { call } = await startMcp(server.stateDir, "--allow", "bash");
    await call("spawn", { name: "work", program: "bash" });
    await row(/^work/).click();
    await button(page, "Timeline").click();
    const { entries, after, chosen } = timelineIn(page);
    const run = (command) => call("run", { id: "work", command });

    await run("echo first-$((0 + 1))");
    await expect.poll(after).toContain("first-1");
    await run("false");
    await expect.poll(chosen).toMatch(/^false/);
    await expect.poll(() => entries.last().textContent()).toContain("exit 1");
    await page.keyboard.press("ArrowUp");
    await run("echo third");
    await entries.filter({ hasText: "echo third" }).waitFor();
    expect(await chosen()).toMatch(/^echo first/);
    await page.keyboard.press("End");
    await expect.poll(chosen).toMatch(/^echo third/);
  });
});
