// @vitest-environment happy-dom
import { flushSync } from "react-dom-18";
import { createRoot } from "react-dom-18/client";
import { renderToString } from "react-dom-18/server";
import { vi } from "vitest";
import { reactSuite } from "./support/react-suite.ts";

vi.mock("react", () => import("react-18"));

reactSuite(18, { createRoot, flushSync, renderToString });
