import { join } from "node:path";
import { beforeAll, describe, expect, test } from "vitest";
import { resultPromises } from "../support/results.ts";
import { plainRunPromises, runPromises, startShell } from "../support/shells.ts";
import { condaPackage } from "./install.ts";
import { debian } from "./programs/sources.ts";

const bin = {};
beforeAll(async () => {
  for (const spec of ["powershell", "fish=4", "fish=3.3", "bash=5.0", "bash=4.4", "ipython"])
    bin[spec] = await condaPackage(spec);
});

function startPowerShell(context, options) {
  const env = {
    DOTNET_ROOT: join(bin.powershell, "../lib/dotnet"),
    POWERSHELL_TELEMETRY_OPTOUT: "1",
    POWERSHELL_UPDATECHECK: "Off",
  };
  return startShell(context, join(bin.powershell, "pwsh"), { env, ...options });
}

describe("PowerShell 7", () => {
  runPromises(startPowerShell);
  resultPromises(startPowerShell);

  test("a failed cmdlet is 1, and a prompt that is replaced or wrapped keeps the marks", async (context) => {
    const shell = await startPowerShell(context);
    await shell.run("sh -c 'exit 7'");
    expect((await shell.run("Get-Item missing")).exitCode).toBe(1);
    const stopped = shell.run("echo go; Start-Sleep 600");
    await shell.waitFor({ text: /^go$/m });
    await shell.key("ctrl+c");
    expect((await stopped).exitCode).toBe(130);
    await shell.run("Copy-Item function:prompt function:old; function prompt { 'venv ' + (old) }");
    expect(await shell.run("echo a; sh -c 'exit 3'")).toMatchObject({ output: "a", exitCode: 3 });
    await shell.run("function prompt { 'new> ' }; Set-PSReadLineOption -EditMode Vi");
    await shell.write("rm -f \x1b");
    expect(await shell.output("cat keep.txt")).toBe("kept");
  });
});

describe.for(["4", "3.3"])("fish %s", (version) => {
  const start = (context, options) => startShell(context, join(bin[`fish=${version}`], "fish"), options);
  runPromises(start);
  resultPromises(start);
});

describe.for(["5.0", "4.4"])("Bash %s", (version) => {
  plainRunPromises((context) => startShell(context, join(bin[`bash=${version}`], "bash")));
});

describe.for([
  ["ksh93u+m", "ksh93"],
  ["mksh", "mksh"],
])("%s", ([name, program]) => {
  plainRunPromises(async (context) => startShell(context, program, { env: await debian(name)() }), {
    keepsArguments: name !== "mksh",
  });
});

test("IPython's numbered prompts are left out of a turn", async (context) => {
  const ipython = await startShell(context, join(bin.ipython, "ipython"));
  for (let turn = 0; turn < 2; turn++) expect((await ipython.submit("print('fig')")).text).toBe("fig");
});
