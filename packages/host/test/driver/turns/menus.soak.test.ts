import { describe, test } from "vitest";
import { answerRounds, everyPair, lengthy, plain, wordy } from "../../../../../test/support/menus.ts";
import { scale } from "../../../../../test/support/system.ts";

const libraries = ["inquirer", "rawlist", "clack", "ink", "bash", "enquirer", "prompts"];

describe.each(libraries.slice(0, scale(1, libraries.length)))("%s", (library) => {
  test.each(Object.entries({ plain, wordy, lengthy }).slice(0, scale(1, 3)))(
    "picks every one of the %s options from every starting highlight",
    (_, options) => answerRounds(library, options, everyPair(options)),
  );
});
