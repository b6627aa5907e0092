import { writeFileSync } from "node:fs";
import { join } from "node:path";
import { localTerminal } from "@pstdio/host-node";
import { expect, test } from "vitest";
import { tempFolder } from "../support/local-sessions.ts";

const invalid = (message) => ({ code: "invalid", message: expect.stringMatching(message) });

function script(text) {
  const file = join(tempFolder(), "script");
  writeFileSync(file, text, { mode: 0o755 });
  return file;
}

test.for([
  ["CRLF", "#!/bin/sh\r\necho hi\r\n", /CRLF/],
  ["CRLF after env", "#!/usr/bin/env bash\r\necho hi\r\n", /CRLF/],
  ["CRLF after an option", "#!/bin/sh -e\r\necho hi\r\n", /CRLF/],
  ["a byte order mark", "\ufeff#!/usr/bin/env python3\nprint(1)\n", /byte order mark/],
  ["a missing interpreter", "#!/no/such/shell\n", /interpreter .* does not exist/],
  ["an interpreter that is no program", "#!/etc/passwd\n", /may not be run/],
  ["another system's code", "\x7fELF\0\0\0\0", /not a program for this system/],
])("a file with %s is invalid", async ([, text, message]) => {
  await using terminal = localTerminal();
  await expect(terminal.spawn(script(text))).rejects.toMatchObject(invalid(message));
});

test.for(["#!/usr/bin/env -S sh\r\necho hi", "#!/bin/sh\necho hi #\r\n"])("%j still runs", async (text) => {
  await using terminal = localTerminal();
  expect((await terminal.exec(script(text))).output).toBe("hi\n");
  await expect(terminal.spawn(script(text))).resolves.toBeTruthy();
});

test("an argument or a variable that is too long for the system is invalid", async () => {
  await using terminal = localTerminal();
  const huge = "x".repeat(200_000);
  for (const options of [{ args: [huge] }, { args: ["語".repeat(60_000)] }, { env: { HUGE: huge } }])
    await expect(terminal.spawn("true", options)).rejects.toMatchObject(invalid(/too long for this system/));
});
