import { execFile } from "node:child_process";
import { readFileSync, writeFileSync } from "node:fs";
import { join } from "node:path";
import { promisify } from "node:util";
import { expect, test } from "vitest";
import { tempFolder } from "../../../packages/host-node/test/support/local-sessions.ts";
import { allowOnly } from "../policy.js";

const read = (path) => readFileSync(new URL(path, import.meta.url), "utf8");

test("the docs' sample is the code that runs", () => {
  expect(read("../../../docs/agents.md")).toContain(`\`\`\`js\n${read("../supervise.js")}\`\`\``);
});

test("an agent that is not installed is named", async () => {
  // With no PATH to speak of, no agent on this machine can be found.
  const options = { cwd: new URL("..", import.meta.url), env: { PATH: "/nonexistent" } };
  const failure = await promisify(execFile)(process.execPath, ["main.js", "codex: Hello"], options).catch(
    (error) => error,
  );
  expect(failure).toMatchObject({ code: 1, stdout: expect.stringMatching(/^codex has failed.*codex/) });
});

test("each agent gets only its own keys", async () => {
  const own = {
    claude: ["ANTHROPIC_API_KEY", "CLAUDE_CODE_OAUTH_TOKEN"],
    codex: ["CODEX_API_KEY", "OPENAI_API_KEY"],
    gemini: ["GEMINI_API_KEY", "GOOGLE_API_KEY"],
    opencode: ["OPENCODE_API_KEY"],
  };
  // The PATH holds only these stand-ins, which note their variables and exit.
  const folder = tempFolder();
  const agents = Object.keys(own);
  for (const name of agents) writeFileSync(join(folder, name), '#!/bin/sh\n/usr/bin/env > "$0.env"\n', { mode: 0o755 });
  const keys = [...Object.values(own).flat(), "AWS_SECRET_ACCESS_KEY"].map((name) => [name, "secret"]);
  const options = { cwd: new URL("..", import.meta.url), env: { PATH: folder, ...Object.fromEntries(keys) } };
  const jobs = agents.map((name) => `${name}: Hello`);
  await expect(promisify(execFile)(process.execPath, ["main.js", ...jobs], options)).rejects.toMatchObject({ code: 1 });
  const keysOf = (name) =>
    readFileSync(join(folder, `${name}.env`), "utf8")
      .match(/^\w+(?==secret$)/gm)
      ?.sort();
  expect(Object.fromEntries(agents.map((name) => [name, keysOf(name)]))).toEqual(own);
});

test.for([
  ["Bash command\nRun the tests\n\nnpm test\n\nDo you want to proceed?", "Yes"],
  ["Bash command\nnpm test\n\nrm -r src\n\nDo you want to proceed?", "No"],
  ["Would you like to run this?\n\n$ npm test", "Yes"],
  ["Would you like to run this?\n\n$ npm test\nrm -r src", "No"],
  ["Would you like to run this?\n\n$ rm -r src\n$ npm test", "No"],
])("the policy answers %j with %s", ([text, answer]) => {
  expect(answer).toMatch(allowOnly(["npm test"])({ text }));
});

test.for(["Would you like to run this?\n\n$ npm test", "npm test\n\nDo you want to proceed?", "Trust this folder?"])(
  "the policy refuses %j if it may have been cut",
  (text) => expect("No").toMatch(allowOnly(["npm test"])({ question: text, text, truncated: true })),
);

test("the policy leaves a sign-in to a person", () => {
  const prompt = { question: "How would you like to sign in?", options: ["Browser", "Key"], text: "Welcome" };
  expect(() => allowOnly([])(prompt)).toThrow("needs a person");
});
