import { declarations } from "./declarations.js";
import { limitsPage } from "./limits-page.js";
import { methodsPage } from "./methods-page.js";
import { variablesPage } from "./variables-page.js";

/** The text of each page that lists declared values, and not an entry point's exports, by its file name. */
export function listPages(program) {
  const declared = declarations(program);
  return {
    "limits.md": limitsPage(program, declared),
    "methods.md": methodsPage(declared),
    "variables.md": variablesPage(declared),
  };
}
