import { pathToFileURL } from "node:url";

// Of a git dependency's scripts, npm runs only `prepare` before it packs. That also runs on every install in a
// checkout, which needs no build, so this builds only when npm was started somewhere else.
const { INIT_CWD = "", npm_execpath = "" } = process.env;
const startedHere = new URL("..", import.meta.url).href === `${pathToFileURL(INIT_CWD).href}/`;
if (npm_execpath.endsWith("npm-cli.js") && !startedHere) await import("./build-single-package.js");
