import { test } from "vitest";
import { expectWholePages } from "../support/timelines.ts";

test("100,000 entries are read in small pages", () => expectWholePages(100_000));
