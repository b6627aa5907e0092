// Asks one question with a prompt library from npm, and prints the answer. Arguments: the library and the kind of question.
import { createRequire } from "node:module";
import { pathToFileURL } from "node:url";

const [library, kind] = process.argv.slice(2);
async function load(name) {
  const loaded = await import(pathToFileURL(createRequire(`${process.env.LIBRARIES}/`).resolve(name)));
  return loaded.default ?? loaded;
}
const message = { text: "Project name", secret: "Access token", confirm: "Wipe the folder?" }[kind] ?? "Pick a part";
const parts = ["build", "cache", "logs"];

const libraries = {
  async inquirer() {
    const name = { text: "input", secret: "password", several: "checkbox" }[kind] ?? kind;
    return (await load("@inquirer/prompts"))[name]({ message, choices: parts });
  },
  async clack() {
    const name = { secret: "password", several: "multiselect" }[kind] ?? kind;
    return (await load("@clack/prompts"))[name]({ message, options: parts.map((value) => ({ value })) });
  },
  async enquirer() {
    const type = { text: "input", secret: "password", several: "multiselect", confirm: "toggle" }[kind] ?? kind;
    const labels = kind === "confirm" ? { enabled: "Yes", disabled: "No" } : { choices: parts };
    return (await (await load("enquirer")).prompt({ type, name: "value", message, ...labels })).value;
  },
  async topcli() {
    const name = { text: "question", secret: "question", several: "multiselect" }[kind] ?? kind;
    return (await load("@topcli/prompts"))[name](message, { choices: parts, secure: kind === "secret" });
  },
  async prompts() {
    const type = { secret: "password", several: "multiselect", confirm: "toggle" }[kind] ?? kind;
    const choices = parts.map((value) => ({ title: value, value }));
    const ask = await load("prompts");
    return (await ask({ type, name: "value", message, choices, active: "Yes", inactive: "No" })).value;
  },
};

console.log(`got ${await libraries[library]()}.`);
