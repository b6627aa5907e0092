import { execFile } from "node:child_process";
import { readFileSync } from "node:fs";
import { join } from "node:path";
import { expect, test } from "vitest";
import { systemProgram } from "../../../../test/support/system.ts";
import { bin, sessionCli } from "../session-cli.ts";

const hasUtilLinux = systemProgram("setpriv");
const isRoot = process.getuid() === 0;
const FIRST_PROCESSOR = /Cpus_allowed_list:\s*(\d+)/.exec(readFileSync("/proc/self/status", "utf8"))[1];

const SHOW_SETTINGS = `nice; ionice; umask; chrt -p $$ | cut -d: -f2; grep -E 'Cpus_allowed|NoNewPrivs' /proc/self/status
  cat /proc/self/limits; env | grep -c PSTDIO_CALLER; echo end`;

/** Runs Bash in a state folder of its own, where `$NEW` is `pstdio-term new`. */
function callers() {
  const { stateDir } = sessionCli();
  const NEW = `${process.execPath} ${bin} new --state-dir ${stateDir}`;
  const options = { cwd: stateDir, env: { ...process.env, NEW, SHOW_SETTINGS } };
  const bash = (line) =>
    new Promise((resolve) => {
      execFile("bash", ["-c", line], options, (error, stdout, stderr) =>
        resolve({ code: error?.code ?? 0, stdout, stderr }),
      );
    });
  return { bash, read: (file) => readFileSync(join(stateDir, file), "utf8") };
}

const RESTRICTED = `umask 077; ulimit -S -s 4096 -t 5000; taskset -c ${FIRST_PROCESSOR} ionice -c3 chrt --batch 0`;

test.skipIf(!hasUtilLinux).for([
  ["a restricted first caller", `${RESTRICTED} ${isRoot ? "nice" : ""}`, ""],
  ["a restricted later caller", "", `ulimit -n 500; ${RESTRICTED} nice setpriv --no-new-privs`],
  ["two different callers", "umask 002; nice -n 2 ionice -c2 -n7", "umask 027; nice -n 5 ionice -c2 -n5"],
])("with %s, a program has the settings of its own caller", async ([, first, later]) => {
  const { bash, read } = callers();
  expect(await bash(`${first} $NEW cat`)).toMatchObject({ code: 0 });
  expect(await bash(`${later} $NEW sh -c "exec >settings; $SHOW_SETTINGS"`)).toMatchObject({ code: 0, stderr: "" });
  // Node raises its own limit of open files, so compare with a child of Node.
  const child = `'child_process.execSync(process.env.SHOW_SETTINGS, { stdio: "inherit" })'`;
  const { stdout } = await bash(`${later} ${process.execPath} -e ${child}`);
  expect(stdout).toMatch(/end\n$/);
  await expect.poll(() => read("settings")).toBe(stdout);
});

const ORDINARY = isRoot ? "setpriv --bounding-set -sys_nice,-sys_resource" : "";

test.skipIf(!hasUtilLinux).for([
  ["no_new_privs", "setpriv --no-new-privs", /no_new_privs/],
  ["a lower priority", `ulimit -e 0; ${ORDINARY} nice`, /niceness/],
  ["a lower hard limit", `ulimit -n 500; ${ORDINARY}`, /NOFILE/],
])("a keeper with %s that it cannot undo refuses other callers, and serves its like", async ([, first, message]) => {
  const { bash } = callers();
  expect(await bash(`${first} $NEW cat`)).toMatchObject({ code: 0 });
  expect(await bash("$NEW cat")).toEqual({ code: 1, stdout: "", stderr: expect.stringMatching(message) });
  expect(await bash(`${first} $NEW cat`)).toMatchObject({ code: 0 });
});

test.for([
  ["an argument", "$NEW touch $'caf\\xe9'", /argument \d+ is not UTF-8/],
  ["an option", "$NEW --env $'A=\\xff' cat", /argument \d+ is not UTF-8/],
  ["a variable", "WORD=$'caf\\xe9' $NEW cat", /variable WORD is not UTF-8/],
  ["a folder", "mkdir $'caf\\xe9' $'caf\\xef\\xbf\\xbd'; cd $'caf\\xe9'; $NEW cat", /current folder is not UTF-8/],
])("%s that is not UTF-8 is refused", async ([, line, message]) => {
  expect(await callers().bash(line)).toEqual({ code: 2, stdout: "", stderr: expect.stringMatching(message) });
});

test("a real U+FFFD is passed on, and a variable that is replaced does no harm", async () => {
  const { bash, read } = callers();
  const line = `A=\ufffd B=$'\\xff' $NEW --env B=b sh -c 'echo $A $B $0 >words' \ufffd`;
  expect(await bash(line)).toMatchObject({ code: 0 });
  await expect.poll(() => read("words")).toBe("\ufffd b \ufffd\n");
});
