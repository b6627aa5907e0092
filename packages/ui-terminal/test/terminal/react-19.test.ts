// @vitest-environment happy-dom
import { flushSync } from "react-dom";
import { createRoot } from "react-dom/client";
import { renderToString } from "react-dom/server";
import { reactSuite } from "../support/react-suite.ts";

reactSuite(19, { createRoot, flushSync, renderToString });
