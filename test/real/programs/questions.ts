// Prompt libraries for Node and Python, and the dialogs that installers use.
import { join } from "node:path";
import { debian, npm, python313 } from "./sources.ts";

export const PARTS = ["build", "cache", "logs"];

/** A program shows its question again with the answer, in its own way. So only what follows that is compared. */
const talkAbout = (yesNo) => ({
  async text({ waits, say }) {
    await waits("Project name", "text");
    await say("my app", /(?:^|\n)got my app\.$/);
  },
  async secret({ waits, say }) {
    await waits(/Access token|Password/, "secret");
    await say("hunter2", /^(?:(?!hunter2)[\s\S])*got hunter2\.$/);
  },
  async confirm({ waits, refused, choose }) {
    await waits("Wipe");
    if (!yesNo.readsLine) await refused("not yet", "menu");
    await choose(yesNo.options, "No", "got false.");
  },
  async select({ waits, refused, choose }) {
    await waits("logs");
    await refused("just cache", "menu");
    await choose(PARTS, "cache", "got cache.");
  },
  async several({ waits, refused, choose }) {
    await waits("logs");
    await refused("cache", "menu");
    await choose(PARTS, ["build", "logs"], "got build,logs.");
  },
});

/** `commandFor` gives the command that asks one kind of question. */
export function asker(from, commandFor, { options = ["Yes", "No"], readsLine = false, kinds } = {}) {
  const all = Object.entries(talkAbout({ options, readsLine })).filter(([kind]) => kinds?.includes(kind) ?? true);
  return { from, talks: Object.fromEntries(all.map(([kind, talk]) => [kind, { command: commandFor(kind), talk }])) };
}

const forNode = npm("prompts", ["@inquirer/prompts@7.8.6", "@clack/prompts@0.11.0", "enquirer@2.4.1", "prompts@2.4.2"]);
export const inNode = (name) => (kind) => ["node", join(import.meta.dirname, "ask.mjs"), name, kind];
export const inPython = (name) => (kind) => ["python3", join(import.meta.dirname, "ask.py"), name, kind];
const BY_LINE = { readsLine: true, kinds: ["text", "secret", "confirm"] };

/** whiptail and dialog take the same arguments, and print the answer on their error output. */
const inBox = (program) => (kind) => {
  const box = {
    text: "--inputbox 'Project name' 9 40",
    secret: "--passwordbox Password 9 40",
    confirm: "--yesno 'Wipe the folder?' 9 40 && echo true >&2 || echo false >&2",
    select: "--menu 'Pick a part' 14 40 3 build '' cache '' logs ''",
    several: "--separate-output --checklist 'Pick a part' 14 40 3 build '' off cache '' on logs '' off",
  }[kind];
  return `{ ${program} ${box}; } 2> answer; clear; echo "got $(paste -sd, answer)."`;
};

export const questions = {
  Inquirer: asker(forNode, inNode("inquirer"), { readsLine: true }),
  Clack: asker(forNode, inNode("clack")),
  Enquirer: asker(forNode, inNode("enquirer"), { options: ["No", "Yes"] }),
  prompts: asker(forNode, inNode("prompts"), { options: ["No", "Yes"] }),
  Click: asker(python313, inPython("click"), BY_LINE),
  Rich: asker(python313, inPython("rich"), BY_LINE),
  questionary: asker(python313, inPython("questionary")),
  whiptail: asker(debian("whiptail"), inBox("whiptail")),
  dialog: asker(debian("dialog"), inBox("dialog")),
};
