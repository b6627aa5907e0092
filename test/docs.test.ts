import { existsSync, mkdirSync, readdirSync, symlinkSync, writeFileSync } from "node:fs";
import { dirname, join } from "node:path";
import { Client } from "@modelcontextprotocol/sdk/client/index.js";
import { StdioClientTransport } from "@modelcontextprotocol/sdk/client/stdio.js";
import * as contract from "@pstdio/contract";
import { transformSync } from "esbuild";
import { describe, expect, onTestFinished, test } from "vitest";
import { stateFolder } from "../packages/host-node/test/support/background.ts";
import { tempFolder } from "../packages/host-node/test/support/local-sessions.ts";
import { root } from "../scripts/workspace.js";
import { alias } from "../vitest.config.ts";
import { compileErrors, samplesOfDocs } from "./support/doc-samples.ts";
import { run } from "./support/installs.ts";
import { apiPages, pages, read } from "./support/pages.ts";
import { systemProgram } from "./support/system.ts";

const python = systemProgram("python3");
const cli = join(root, "packages/cli/dist/bin.js");

const samples = samplesOfDocs(root);
const samplesOf = (...languages) => samples.filter(({ language }) => languages.includes(language));
const firstSample = (page, language) => samplesOf(language).find((sample) => sample.page === page).code;
const withoutTypes = (code) => transformSync(code, { loader: "ts", target: "node20" }).code;

describe("the samples", () => {
  test("are all in a language that is checked here, or are plain text", () => {
    const known = ["ts", "tsx", "js", "json", "html", "sh", "text", ""];
    expect(samples.filter(({ language }) => !known.includes(language))).toEqual([]);
  });

  test("in TypeScript and JavaScript compile against the built packages", () => {
    expect(compileErrors(samples)).toBe("");
  }, 180_000);

  test.each(samplesOf("json"))("in JSON parse: $page, number $number", ({ code }) => {
    // A sample of the wire has one message on each line.
    const messages = code.startsWith('{"') ? code.trim().split("\n") : [code];
    for (const message of messages) expect(JSON.parse(message)).toBeTypeOf("object");
  });

  test.each(samplesOf("html"))("in HTML come from the example that is run: $page, number $number", ({ code }) => {
    const example = read("examples/plain-html/app.html").split("\n");
    expect(example).toEqual(expect.arrayContaining(code.split("\n")));
  });

  // Most of these install or build the project, which the packaging tests do.
  test.each(samplesOf("sh"))("in shell parse, and name scripts that exist: $page, number $number", async (sample) => {
    await run(root, "sh", "-n", "-c", sample.code);
    const folder = sample.page.startsWith("examples/") ? dirname(sample.page) : ".";
    const { scripts } = JSON.parse(read(`${folder}/package.json`));
    const named = sample.code.matchAll(/^(?:npx --yes )?p?npm(?:@\S+)? (?:run ([\w:-]+)|(start|test))/gm);
    for (const [, script, builtIn] of named) expect(scripts).toHaveProperty([script ?? builtIn]);
  });
});

describe("when it is run, the sample", () => {
  test.skipIf(!python).each(["README.md", "docs/driving.md"])("in %s prints 42", async (page) => {
    const script = withoutTypes(firstSample(page, "ts"));
    expect((await run(root, process.execPath, "--input-type=module", "-e", script)).stdout).toBe("42\n");
  });

  test.skipIf(!python).each(["docs/cli.md", "packages/cli/README.md"])("in %s drives Python", async (page) => {
    const command = `node=$1 cli=$2 state=$3
      function pstdio-term { "$node" "$cli" "$1" --state-dir "$state" "\${@:2}"; }`;
    const script = `${command}\n${firstSample(page, "sh")}`;
    const { stdout } = await run(root, "bash", "-ec", script, "bash", process.execPath, cli, stateFolder());
    expect(stdout).toMatch(/^42\n.*>>> 6 \* 7\n42\n/s);
  });

  test("of an MCP configuration starts a server with the tools that the page lists", async () => {
    const { args } = JSON.parse(firstSample("docs/cli.md", "json")).mcpServers.terminal;
    const server = { command: process.execPath, args: [cli, ...args, "--state-dir", stateFolder()] };
    const client = new Client({ name: "docs", version: "1" });
    onTestFinished(() => client.close());
    await client.connect(new StdioClientTransport(server));
    const [sentence] = /The tools are .*?\./.exec(read("docs/cli.md"));
    const { tools } = await client.listTools();
    expect(tools.map(({ name }) => `\`${name}\``).sort()).toEqual(sentence.match(/`\w+`/g).sort());
  });

  test("that bundles a host builds the scripts that the next sample names", async () => {
    const folder = tempFolder();
    symlinkSync(join(root, "node_modules"), join(folder, "node_modules"));
    mkdirSync(join(folder, "src"));
    writeFileSync(join(folder, "src/main.ts"), `${firstSample("docs/install.md", "ts")}await host.dispose();`);
    writeFileSync(join(folder, "build.mjs"), firstSample("docs/install.md", "js"));
    await run(folder, process.execPath, "build.mjs");
    expect(readdirSync(join(folder, "out")).sort()).toEqual(["keeper.mjs", "main.mjs", "screen-worker.mjs"]);
    expect((await run(folder, process.execPath, "out/main.mjs")).stderr).toBe("");
  });
});

const withoutSamples = (text) => text.replace(/^```.*?^```/gms, "");

/** The anchors that GitHub gives a page: one for each heading, numbered if it repeats, and those written in HTML. */
function anchorsIn(text) {
  const anchors = new Set([...text.matchAll(/<a (?:id|name)="([^"]+)"/g)].map(([, id]) => id));
  for (const [, heading] of withoutSamples(text).matchAll(/^#+ (.*)/gm)) {
    const slug = heading
      .toLowerCase()
      .replace(/[^\p{L}\p{N}_ -]/gu, "")
      .replaceAll(" ", "-");
    let anchor = slug;
    for (let count = 1; anchors.has(anchor); count++) anchor = `${slug}-${count}`;
    anchors.add(anchor);
  }
  return anchors;
}

test("a heading's anchor loses its punctuation, and a comment in a sample has none", () => {
  const text = "# An app's `run()`\n```sh\n# a comment\n```\n## Measured\n### Measured\n";
  expect([...anchorsIn(text)]).toEqual(["an-apps-run", "measured", "measured-1"]);
});

const listPages = ["README", "limits", "methods", "variables"].map((name) => `docs/api/${name}.md`);

test.each([...pages, ...listPages, "packages/host/test/screen/runaway/corpus/README.md"])(
  "the links in %s lead somewhere",
  (page) => {
    const links = [...withoutSamples(read(page)).matchAll(/\]\((?!https?:)([^)\s]+)\)/g)].map(([, link]) => link);
    const broken = links.filter((link) => {
      const [path, anchor] = link.split("#");
      const target = path ? join(dirname(page), path) : page;
      return !existsSync(join(root, target)) || (anchor && !anchorsIn(read(target)).has(anchor));
    });
    // A package's README is also read outside the repository, so it names pages instead of linking to them.
    const named = [...read(page).matchAll(/`(docs\/[\w/]+\.md)`/g)].map(([, path]) => path);
    expect([...broken, ...named.filter((path) => !existsSync(join(root, path)))]).toEqual([]);
  },
);

test("docs/api/limits.md gives every limit with its present value", () => {
  const units = { KiB: 2 ** 10, MiB: 2 ** 20, GiB: 2 ** 30, s: 1000, min: 60_000, days: 86_400_000 };
  const documented = [...read("docs/api/limits.md").matchAll(/^\| `([A-Z_]+)` \| ([\d,]+) ?(\w*)/gm)].map(
    ([, name, number, unit]) => [name, Number(number.replaceAll(",", "")) * (units[unit] ?? 1)],
  );
  const limits = Object.entries(contract).filter(
    ([name, value]) => typeof value === "number" && name !== "API_VERSION",
  );
  expect(Object.fromEntries(documented)).toEqual(Object.fromEntries(limits));
});

test("every limit that a page names is a limit", () => {
  const text = [...pages, ...listPages].map(read).join("\n");
  const named = text.match(/(?<=`)(MAX_[A-Z_]+|[A-Z_]+_(MS|BYTES|CHARS))(?=`)/g);
  expect(named.filter((name) => !(name in contract))).toEqual([]);
});

/** Whether a name is a heading of the API reference, is imported by a sample, or starts a piece of inline code. */
function isDocumented(name, text) {
  const heading = `^### (<a .*</a>)?${name}(\\(\\))?$`;
  const imported = `^import \\{[^}]*\\b${name}\\b[^}]*\\} from "@pstdio/`;
  return new RegExp(`${heading}|${imported}|\`<?${name}[\`(<]`, "m").test(text);
}

test("a word in a sentence or in a command line does not document the export of that name", () => {
  expect(isDocumented("serve", "We serve pages with `pstdio-term serve`, not `server`.")).toBe(false);
});

test("every public export is in the API reference or in a guide", async () => {
  const text = [...pages, ...apiPages].map(read).join("\n");
  const entries = alias.filter(
    ({ replacement }) => !/\/(internal\b.*|keeper|screen-worker)(\/index)?\.ts$/.test(replacement),
  );
  const modules = await Promise.all(entries.map(({ replacement }) => import(replacement)));
  const names = modules.flatMap((module) => Object.keys(module));
  expect(names).toContain("createPeer");
  expect(names.filter((name) => !isDocumented(name, text))).toEqual([]);
});
