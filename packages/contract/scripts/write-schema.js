// Writes dist/schema.json from the built zod schemas, so that a new method appears there by itself.
import { writeFileSync } from "node:fs";
import * as z from "zod/mini";
import { API_VERSION } from "../dist/index.js";
import { adapterExit, adapterMethods, hostMethods, hostNotifications } from "../dist/schemas.js";

function convert(schema, description) {
  const { $schema, ...json } = z.toJSONSchema(schema, {
    // The input form allows unknown fields wherever a side ignores them.
    io: "input",
    cycles: "throw",
    unrepresentable: "any",
    override({ zodSchema, jsonSchema }) {
      if (zodSchema._zod.def.type !== "custom") return;
      if (!z.safeParse(zodSchema, new Uint8Array(1)).success) throw new Error(`No JSON form: ${description}`);
      jsonSchema.$ref = "#/$defs/bytes";
    },
  });
  return { description, ...json };
}

const $defs = {
  bytes: {
    description: "Bytes in the JSON codec, as padded base64",
    type: "object",
    properties: { $bytes: { type: "string", contentEncoding: "base64", pattern: "^[A-Za-z0-9+/]*={0,2}$" } },
    required: ["$bytes"],
  },
  exit: convert(adapterExit, "The last value of an output stream"),
};

for (const [kind, methods] of [
  ["a host serves", hostMethods],
  ["a host sends as a notification", hostNotifications],
  ["an adapter serves", adapterMethods],
]) {
  for (const [method, parts] of Object.entries(methods)) {
    for (const part of ["params", "result"]) {
      if (parts[part]) $defs[`${method}.${part}`] = convert(parts[part], `The ${part} of ${method}, which ${kind}`);
    }
  }
}

const contract = {
  $schema: "https://json-schema.org/draft/2020-12/schema",
  title: `The pstdio contract, API version ${API_VERSION}`,
  $defs,
};
writeFileSync(new URL("../dist/schema.json", import.meta.url), `${JSON.stringify(contract, null, 2)}\n`);
