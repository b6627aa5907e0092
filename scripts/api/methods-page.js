import { METHOD_NOTES } from "./method-notes.js";

/** An object that is longer than this has one field on each line. */
const INLINE_CHARS = 90;

const isBound = (number) => Math.abs(number) < Number.MAX_SAFE_INTEGER;

function objectShape({ properties, required = [], additionalProperties }) {
  if (!properties) return `{ [name]: ${shape(additionalProperties)} }`;
  const fields = Object.entries(properties).map(
    ([name, field]) => `${name}${required.includes(name) ? "" : "?"}: ${shape(field)}`,
  );
  if (fields.length === 0) return "{}";
  const inline = `{ ${fields.join(", ")} }`;
  return inline.length <= INLINE_CHARS ? inline : `{\n  ${fields.join(",\n").replaceAll("\n", "\n  ")}\n}`;
}

/** A JSON Schema, written much as TypeScript would write its type. */
function shape(schema) {
  const { type, minimum, maximum } = schema;
  const variants = schema.anyOf ?? schema.oneOf;
  if (variants) {
    const shapes = variants.map(shape);
    if (shapes.filter((each) => each.startsWith("{")).length < 2) return shapes.join(" | ");
    return shapes.map((each) => `\n  | ${each.replaceAll("\n", "\n    ")}`).join("");
  }
  if ("const" in schema) return JSON.stringify(schema.const);
  if (schema.enum) return schema.enum.map((each) => JSON.stringify(each)).join(" | ");
  if (type === "object") return objectShape(schema);
  if (type === "array") return `Array<${shape(schema.items)}>`;
  if (isBound(minimum)) return `${type} ${minimum} ${isBound(maximum) ? `to ${maximum}` : "or more"}`;
  // Bytes are the only value on the wire that JSON Schema has no type for.
  return type ? [type].flat().join(" | ") : "bytes";
}

function entry(name, declared, note, toJSONSchema) {
  const shapes = ["params", "result"]
    .filter((part) => declared[part])
    .map((part) => `${part}: ${shape(toJSONSchema(declared[part], { io: "input", unrepresentable: "any" }))}`);
  const facts = [
    declared.kind && `Kind: \`${declared.kind}\`.`,
    declared.needs?.length > 0 && `Needs ${declared.needs.map((each) => `\`${each}\``).join(" or ")}.`,
    declared.offeredBy && `Called only if the answer to \`adapter.open\` had \`${declared.offeredBy}\`.`,
  ].filter(Boolean);
  return [`### \`${name}\``, note, facts.join(" "), `\`\`\`text\n${shapes.join("\n").replace(/ $/gm, "")}\n\`\`\``]
    .filter(Boolean)
    .join("\n\n");
}

/** Every method of the wire protocol. Its fields, kind and capabilities come from its declaration. */
export function methodsPage({ hostMethods, hostNotifications, adapterMethods, farMethods, toJSONSchema }) {
  const methods = { ...hostMethods, ...hostNotifications, ...adapterMethods, ...farMethods };
  const notes = Object.assign({}, ...Object.values(METHOD_NOTES));
  const missing = Object.keys(methods).find((name) => !notes[name]);
  if (missing) throw new Error(`Say in scripts/api/method-notes.js what ${missing} does`);
  const stale = Object.keys(notes).find((name) => !methods[name]);
  if (stale) throw new Error(`Remove ${stale} from scripts/api/method-notes.js, because it is not declared`);

  const sections = Object.entries(METHOD_NOTES).flatMap(([heading, group]) => [
    `## ${heading}`,
    ...Object.entries(group).map(([name, note]) => entry(name, methods[name], note, toJSONSchema)),
  ]);
  return `# Methods of the wire protocol

[The wire protocol](../protocol.md) explains the messages, errors and streams that carry these methods. A field with \`?\` is optional, and a name in capitals is one of [the limits](limits.md).

| Kind | Means |
|---|---|
| \`reads\` | The method changes nothing, so a client may repeat it after a lost connection. |
| \`input\` | It sends input to a program, so it must never be repeated. |
| \`manages\` | It starts, changes or ends something. A client calls it once. |

${sections.join("\n\n")}
`;
}
