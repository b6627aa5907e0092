import { readdirSync, readFileSync } from "node:fs";
import { expect, test } from "vitest";
import { apiReports } from "../../scripts/api-report.js";

test("api/ reports the public types as they are now", () => {
  const folder = new URL("../../api/", import.meta.url);
  const committed = readdirSync(folder).map((name) => [name, readFileSync(new URL(name, folder), "utf8")]);
  expect(Object.fromEntries(committed), "Run `npm run api` and review the change").toEqual(apiReports());
}, 180_000);
