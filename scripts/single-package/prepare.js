import { pathToFileURL } from "node:url";

// `prepare` is the only script that npm runs before it packs a git dependency. It also runs on every install in a
// checkout, where no build is wanted, so this builds only when npm was started in some other folder.
const { INIT_CWD = "", npm_execpath = "" } = process.env;
const startedHere = new URL("../..", import.meta.url).href === `${pathToFileURL(INIT_CWD).href}/`;
if (npm_execpath.endsWith("npm-cli.js") && !startedHere) await import("./build.js");
