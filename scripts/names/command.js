import { execFile } from "node:child_process";
import { mkdtempSync, rmSync } from "node:fs";
import { tmpdir } from "node:os";
import { join } from "node:path";
import { promisify } from "node:util";
import { Client } from "@modelcontextprotocol/sdk/client/index.js";
import { StdioClientTransport } from "@modelcontextprotocol/sdk/client/stdio.js";
import { leaves } from "./list.js";

/** The commands and flags of the built `pstdio-term`, from the first column of its help. */
export async function commandNames(bin) {
  async function terms(...command) {
    const { stdout } = await promisify(execFile)(process.execPath, [bin, ...command, "--help"]);
    return [...stdout.matchAll(/^ +([\w-]+(, [\w-]+)*)/gm)].flatMap(([, spellings]) => spellings.split(", "));
  }
  const names = leaves(await terms());
  for (const name of names.keys()) if (!name.startsWith("-")) names.set(name, leaves(await terms(name)));
  return names;
}

/** The tools that the built `pstdio-term mcp` lists, with their arguments. */
export async function mcpNames(bin) {
  const stateDir = mkdtempSync(join(tmpdir(), "pstdio-names-"));
  const args = [bin, "mcp", "--allow", "true", "--state-dir", stateDir];
  const client = new Client({ name: "names", version: "1" });
  try {
    await client.connect(new StdioClientTransport({ command: process.execPath, args }));
    const { tools } = await client.listTools();
    return new Map(tools.map(({ name, inputSchema }) => [name, schemaNames(inputSchema)]));
  } finally {
    await client.close();
    rmSync(stateDir, { recursive: true });
  }
}

/** The fields and the string values that a JSON Schema allows. */
function schemaNames({ properties = {}, enum: values = [], const: value, items, anyOf = [] }) {
  return new Map([
    ...Object.entries(properties).map(([name, schema]) => [name, schemaNames(schema)]),
    ...leaves([...values, value].filter((each) => typeof each === "string").map((each) => JSON.stringify(each))),
    ...(items ? [["[]", schemaNames(items)]] : []),
    ...anyOf.flatMap((schema) => [...schemaNames(schema)]),
  ]);
}
