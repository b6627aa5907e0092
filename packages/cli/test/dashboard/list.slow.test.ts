import { readFileSync } from "node:fs";
import { describe, expect, test } from "vitest";
import { chromium } from "../../../../test/support/browser.ts";
import { exitOf } from "../../../../test/support/driving.ts";
import { startMcp } from "../mcp/client.ts";
import { operatorOn } from "../mcp/operator.ts";
import { endKeeper, run } from "../run-cli.ts";
import { button, useDashboard } from "./page.ts";

describe.skipIf(!chromium)("the dashboard's list in Chromium", () => {
  const open = useDashboard();

  test("finds one of 150 sessions, shows it after a reload, and keeps a badge in sight beside a long owner", async () => {
    const { server, page, row } = await open();
    const terminal = operatorOn(server.stateDir);
    const ids = [];
    for (let number = 1; number <= 150; number++) {
      const job = await terminal.spawn("true", { name: `job ${number}` });
      await exitOf(job);
      ids.push(job.id);
    }
    await row("job 150").waitFor();
    const search = page.getByLabel("Search sessions");
    for (const [words, name] of [
      ["job 42", "job 42"],
      ["JOB  1", "job 1"],
      [ids[76].slice(0, 8), "job 77"],
      ["4 job", "job 4"],
    ]) {
      await search.fill(words);
      await search.press("Enter");
      await page.getByRole("heading", { name, exact: true }).waitFor();
    }
    await page.reload();
    const isInSight = (element) => {
      const { right, top, height } = element.getBoundingClientRect();
      return (
        element.contains(document.elementFromPoint(right - 4, top + height / 2)) &&
        element.scrollWidth <= element.clientWidth
      );
    };
    await expect.poll(() => page.locator("[aria-selected=true] .state").evaluate(isInSight)).toBe(true);

    const agent = await startMcp(server.stateDir, "--allow", "bash");
    await agent.spawn("bash", "-c", "read -sp 'Password: '");
    await page.getByRole("button", { name: /^Needs you ?1$/ }).click();
    await expect.poll(() => row("mcp-").locator(".needs-you").evaluate(isInSight)).toBe(true);
  }, 90_000);

  test("a killed session reads Killed however it took the signal, also once the keeper has gone", async () => {
    const { server, page, row, start, screen } = await open();
    const traps = { plain: "", polite: "trap 'exit 0' HUP;", failing: "trap 'exit 7' HUP;", deaf: "trap '' HUP;" };
    for (const [name, trap] of Object.entries(traps)) {
      const id = await start("--name", name, "sh", "-c", `${trap} echo ready; while :; do sleep 1; done`);
      await row(name).click();
      await expect.poll(screen.lines).toContain("ready");
      await screen.root.getByText("Watching changes nothing").waitFor();
      await screen.enter("");
      await screen.root.getByText("You have taken over").waitFor();
      if (name === "deaf") await run("kill", "--state-dir", server.stateDir, "--grace-ms", "50", id);
      else await button(page, "Kill").click();
      await row(new RegExp(`${name}.*Killed`)).waitFor();
      expect(await screen.root.locator("footer").textContent()).not.toMatch(/Watching|taken over/);
    }
    await start("--name", "own", "sh", "-c", "kill -KILL $$");
    await row(/own.*SIGKILL/).waitFor();
    await endKeeper(server.stateDir);
    const { stdout } = await run("ls", "--json", "--state-dir", server.stateDir);
    const killed = JSON.parse(stdout).filter((each) => each.killed && !each.name.startsWith("Shell"));
    expect(killed.map(({ name }) => name).reverse()).toEqual(Object.keys(traps));
  });

  test("the history follows a running session, for its search and its download too", async () => {
    const { server, page, row, start } = await open();
    const script = "printf '10%%'; read a; printf '\\r100%%\\n'; seq 20000; echo plum; read b; echo plum again; read c";
    const id = await start("--name", "build: web/app", "sh", "-c", `stty -echo; ${script}`);
    const enter = () => run("key", "--state-dir", server.stateDir, id, "Enter");
    await row("build").click();
    await button(page, "History").click();
    await page.locator(".history pre").getByText("10%").waitFor();
    await page.getByLabel("Search the history").fill("plum");
    await page.getByText("No matches").waitFor();
    await enter();
    await page.getByText("1 of 1", { exact: true }).waitFor();
    await enter();
    await page.getByText("1 of 2", { exact: true }).waitFor();
    const [download] = await Promise.all([page.waitForEvent("download"), button(page, "Download").click()]);
    expect(download.suggestedFilename()).toBe("build-web-app.txt");
    const numbers = Array.from({ length: 20_000 }, (_, at) => `${at + 1}`);
    expect(
      readFileSync(await download.path(), "utf8")
        .trimEnd()
        .split("\n"),
    ).toEqual(["100%", ...numbers, "plum", "plum again"]);

    await button(page, "Timeline").click();
    for (const [colorScheme, fill] of [
      ["dark", "#14171c"],
      ["light", "#fcfcfd"],
    ]) {
      await page.emulateMedia({ colorScheme });
      await expect.poll(() => page.locator(".picture rect").first().getAttribute("fill")).toBe(fill);
    }
  });

  test("notifies of a question and of OSC 9 in sessions that are not open, once a click has asked for that", async () => {
    const { server, page, row, start } = await open();
    await page.addInitScript(() => {
      window.raised = [];
      window.Notification = class {
        static permission = "default";
        static requestPermission = async () => (Notification.permission = "granted");
        constructor(title, { body }) {
          raised.push(Object.assign(this, { text: `${title}: ${body}` }));
        }
        close() {}
      };
    });
    await row("Shell 1").waitFor();
    await page.reload();
    await start("--name", "early", "bash", "-c", "read -p 'Press Enter to continue'");
    await row(/early.*Needs you/).waitFor();
    expect(await page.evaluate(() => Notification.permission)).toBe("default");
    await button(page, "Notifications").click();

    const raised = () => expect.poll(() => page.evaluate(() => window.raised.map(({ text }) => text)));
    const id = await start(
      "--name",
      "login",
      "bash",
      "-c",
      String.raw`read -p 'Enter OTP: '; printf '\e]9;Signed in\a'; sleep 600`,
    );
    await raised().toEqual(["login: Needs you"]);
    await run("key", "--state-dir", server.stateDir, id, "Enter");
    await raised().toEqual(["login: Needs you", "login: Signed in"]);
    await page.evaluate(() => window.raised[1].onclick());
    await page.getByRole("heading", { name: "login" }).waitFor();

    // Chrome on Android throws here, although it has granted the permission.
    await page.evaluate(() => {
      window.Notification = class extends Notification {
        constructor() {
          super("refused", {});
          throw new TypeError("Illegal constructor");
        }
      };
    });
    await start("--name", "later", "bash", "-c", "read -p 'Enter OTP: '");
    await raised().toHaveLength(3);
    await row(/later.*Needs you/).waitFor();
  });
});
