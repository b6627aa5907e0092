import { join } from "node:path";
import ts from "typescript";
import { root } from "../workspace.js";

/** The units of a limit by the end of its name, largest first. */
const UNITS = {
  BYTES: { GiB: 2 ** 30, MiB: 2 ** 20, KiB: 2 ** 10, bytes: 1 },
  MS: { days: 86_400_000, min: 60_000, s: 1000, ms: 1 },
};

/** A value in the largest unit that gives a whole number. */
function withUnit(name, value) {
  const units = UNITS[name.split("_").find((word) => word in UNITS)] ?? { "": 1 };
  const [unit, size] = Object.entries(units).find(([, each]) => value % each === 0);
  return `${(value / size).toLocaleString("en-US")} ${unit}`.trim();
}

/** Each limit with its value and its TSDoc, in the order of the source, which keeps related limits together. */
export function limitsPage(program, { limits }) {
  const checker = program.getTypeChecker();
  const source = program.getSourceFile(join(root, "packages/contract/src/limits.ts"));
  const rows = checker
    .getExportsOfModule(checker.getSymbolAtLocation(source))
    .filter(({ name }) => name !== "API_VERSION")
    .map((symbol) => {
      const { name } = symbol;
      const declared = symbol.flags & ts.SymbolFlags.Alias ? checker.getAliasedSymbol(symbol) : symbol;
      const text = ts.displayPartsToString(declared.getDocumentationComment(checker)).replace(/\s+/g, " ");
      return `| \`${name}\` | ${withUnit(name, limits[name])} | ${text} |`;
    });
  return `# Limits

\`@pstdio/contract\` exports each of these constants. [Limits and exact rules](../limits.md) says what happens at a limit.

| Constant | Value | Meaning |
|---|---|---|
${rows.join("\n")}
`;
}
