import { test } from "vitest";
import { checkRandomResizes } from "./resizing-shell.ts";

test("run and read give each word exactly once among random resizes", { timeout: 1_200_000 }, () =>
  checkRandomResizes(process.env.SOAK ? 5000 : 200),
);
