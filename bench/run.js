// Runs the named benchmarks, or all of them, each in a fresh process, and prints a Markdown table.
import { execFileSync } from "node:child_process";
import { calls } from "./calls.js";
import { costly } from "./costly.js";
import { dashboard } from "./dashboard.js";
import { distance } from "./distance.js";
import * as driving from "./driving.js";
import { growth } from "./growth.js";
import { ink } from "./ink.js";
import { givenEnv } from "./measure.js";
import { places } from "./places.js";
import * as screens from "./screens.js";
import * as sockets from "./sockets.js";
import * as starting from "./starting.js";
import { suite } from "./suite.js";

const benchmarks = {
  ...driving,
  places,
  ...starting,
  ...sockets,
  ...screens,
  costly,
  ink,
  calls,
  distance,
  growth,
  dashboard,
  suite,
};
const names = process.argv.slice(2);
const round = (value) => Number(value.toPrecision(3));

const unknown = names.find((name) => !Object.hasOwn(benchmarks, name));
if (unknown) {
  console.error(`There is no benchmark ${JSON.stringify(unknown)}. They are ${Object.keys(benchmarks).join(", ")}.`);
  process.exit(2);
}

if (names.length === 1) {
  for await (const [work, unit, { pstdio, ...peers }] of benchmarks[names[0]]()) {
    const beside = Object.entries(peers).map(([name, value]) =>
      value === undefined ? `${name} is not installed` : `${name} ${round(value)} (${(pstdio / value).toFixed(2)}×)`,
    );
    console.log(`| ${work} | ${round(pstdio)} ${unit} | ${beside.join(", ")} |`);
  }
} else {
  console.log("| Work | pstdio | Peers (pstdio ÷ peer) |\n|---|---|---|");
  for (const name of names.length > 0 ? names : Object.keys(benchmarks)) {
    execFileSync(process.execPath, [process.argv[1], name], { env: givenEnv, stdio: "inherit" });
  }
}
