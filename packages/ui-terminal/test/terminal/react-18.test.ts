// @vitest-environment happy-dom
import { createRequire } from "node:module";
import { vi } from "vitest";
import { reactSuite } from "../support/react-suite.ts";

vi.mock("react", () => import("react-18"));

// pnpm links the aliased renderer to this package's own `react`, which is 19, so put 18 where it will look.
const require = createRequire(import.meta.url);
require("react-18");
require.cache[require.resolve("react")] = require.cache[require.resolve("react-18")];

reactSuite(18, { ...require("react-dom-18"), ...require("react-dom-18/client"), ...require("react-dom-18/server") });
