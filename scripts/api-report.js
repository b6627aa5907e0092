import { resolve, sep } from "node:path";
import ts from "typescript";
import { declarationProgram, entryPoints } from "./declarations.js";

const byName = (a, b) => (a.name < b.name ? -1 : Number(a.name > b.name));
const isOurs = (node) => !node.getSourceFile().fileName.includes("/node_modules/");
const statementOf = (node) => (ts.isVariableDeclaration(node) ? node.parent.parent : node);

/** The top-level statements of our own that declare a symbol. */
const statementsOf = (symbol) =>
  (symbol.declarations ?? [])
    .map(statementOf)
    .filter((node) => node.parent && ts.isSourceFile(node.parent) && isOurs(node));

const textOf = (statement) =>
  statement
    .getText()
    .replace(/^(export )?(declare )?/, "")
    .replace(/import\("(\.|@pstdio\/)[^"]*"\)\./g, "")
    .replace(/^ *(#private|private [^\n]*);\n/gm, "");

/** The text of each public entry point's report, by file name. */
export function apiReports() {
  const program = declarationProgram();
  const checker = program.getTypeChecker();
  const original = (symbol) => (symbol.flags & ts.SymbolFlags.Alias ? checker.getAliasedSymbol(symbol) : symbol);
  const entries = entryPoints
    .filter(({ specifier }) => !specifier.includes("/internal"))
    .map((entry) => ({
      ...entry,
      exported: checker
        .getExportsOfModule(checker.getSymbolAtLocation(program.getSourceFile(entry.source)))
        .map((symbol) => ({ name: symbol.name, symbol: original(symbol), typeOnly: isTypeOnly(symbol) }))
        .sort(byName),
    }));

  function isTypeOnly(symbol) {
    return (
      Boolean(original(symbol).flags & ts.SymbolFlags.Value) && symbol.declarations.some(ts.isTypeOnlyExportDeclaration)
    );
  }

  // A symbol is written out once: at the first entry point of its own package that exports it.
  const homes = new Map();
  for (const { folder, specifier, exported } of entries) {
    for (const { symbol } of exported) {
      const isOwn = statementsOf(symbol).some((node) =>
        resolve(node.getSourceFile().fileName).startsWith(folder + sep),
      );
      if (isOwn && !homes.has(symbol)) homes.set(symbol, specifier);
    }
  }

  function report({ specifier, exported }) {
    const listed = new Set(exported.map(({ symbol }) => symbol));
    const reached = new Set();
    function follow(node) {
      const found = ts.isIdentifier(node) && checker.getSymbolAtLocation(node);
      const symbol = found && original(found);
      if (symbol && !homes.has(symbol) && !listed.has(symbol) && !reached.has(symbol)) {
        reached.add(symbol);
        statementsOf(symbol).forEach(follow);
      }
      ts.forEachChild(node, follow);
    }
    const exports = exported.flatMap(({ name, symbol, typeOnly }) => {
      const home = homes.get(symbol) ?? specifier;
      const statements = statementsOf(symbol);
      const clause = `export ${typeOnly ? "type " : ""}{ ${name === symbol.name ? name : `${symbol.name} as ${name}`} }`;
      if (home !== specifier) return `${clause} from "${home}";`;
      statements.forEach(follow);
      const isPlain = name === symbol.name && !typeOnly && statements.length > 0;
      return isPlain ? statements.map((node) => `export ${textOf(node)}`) : [...statements.map(textOf), `${clause};`];
    });
    const hidden = [...reached].sort(byName).flatMap(statementsOf).map(textOf);
    const block = (lines) => `\`\`\`ts\n${lines.join("\n\n")}\n\`\`\``;
    const parts = [`# ${specifier}`, "Written by `npm run api`.", block(exports)];
    if (hidden.length > 0) parts.push("## Used above, but not exported", block(hidden));
    return `${parts.join("\n\n")}\n`;
  }

  const fileName = ({ specifier }) => `${specifier.replace("@pstdio/", "").replaceAll("/", ".")}.md`;
  return Object.fromEntries(entries.map((entry) => [fileName(entry), report(entry)]));
}
