import { writeFileSync } from "node:fs";
import { join } from "node:path";
import { expect, test } from "vitest";
import { sessionCli } from "../session-cli.ts";

test("wait --exit-code passes on the code, of signal's and kill's victims too", async () => {
  const { start, output } = sessionCli();
  const script = "trap 'exit 7' USR1; trap '' HUP; echo up; while :; do sleep 0.05; done";
  for (const name of ["polite", "stubborn"]) {
    await output("new", "--name", name, "sh", "-c", script);
    await output("wait", name, "--text", "up");
  }
  expect(await start("signal", "polite", "nope")).toMatchObject({ code: 2 });
  await output("signal", "polite", "usr1");
  expect(await start("wait", "polite", "--exit", "--exit-code")).toEqual({ code: 7, stdout: "7\n", stderr: "" });
  expect(await output("wait", "polite", "--exit")).toBe("7\n");
  await output("kill", "stubborn", "--signal", "HUP", "--grace-ms", "20");
  expect(await start("wait", "stubborn", "--exit-code")).toEqual({ code: 137, stdout: "killed\n", stderr: "" });
});

test("read --follow prints output as it comes, and ends with the program or with its reader", async () => {
  const { start, output, stateDir } = sessionCli();
  const after = (file) => `until [ -e ${file} ]; do sleep 0.02; done`;
  const script = `printf 'one\\ntwo '; ${after("a")}; printf 'halves\\n10%%'; ${after("b")}; printf '\\r99%%\\n'; seq 3`;
  await output("new", "--name", "job", "--cwd", stateDir, "sh", "-c", script);
  const following = start("read", "job", "--follow");
  let seen = "";
  following.child.stdout.on("data", (text) => (seen += text));
  await expect.poll(() => seen).toContain("two");
  writeFileSync(join(stateDir, "a"), "");
  await expect.poll(() => seen).toContain("10%");
  writeFileSync(join(stateDir, "b"), "");
  expect(await following).toEqual({ code: 0, stdout: "one\ntwo halves\n10%\n99%\n1\n2\n3\n", stderr: "" });
  expect(await output("read", "job", "--follow")).toBe(await output("read", "job"));
  expect(await start("read", "job", "--follow", "--json")).toMatchObject({ code: 2 });

  await output("new", "--name", "endless", "sh", "-c", "while :; do echo more; sleep 0.05; done");
  const abandoned = start("read", "endless", "--follow");
  abandoned.child.stdout.once("data", () => abandoned.child.stdout.destroy());
  expect(await abandoned).toMatchObject({ code: 0, stderr: "" });
});
