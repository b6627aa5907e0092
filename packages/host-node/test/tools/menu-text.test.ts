import { expect, test } from "vitest";
import { menuText } from "../../src/tools/text.ts";

test("a model is warned of a menu whose text may have been cut, and of no other", () => {
  const prompt = { question: "Run it?", options: ["Yes", "No"], selected: 0, text: "$ ls\nRun it?" };
  expect(menuText({ ...prompt, truncated: true })).toContain("may be out of sight");
  expect(menuText(prompt)).not.toContain("may be out of sight");
});
