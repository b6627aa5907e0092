// Plays a recording as the program that made it: each output after its delay, and each input when it has come.
// A second argument multiplies the delays before the first task, as a slow machine would.
import { once } from "node:events";
import { readFileSync } from "node:fs";
import { setTimeout as pause } from "node:timers/promises";
import { gunzipSync } from "node:zlib";

const { events, tasks } = JSON.parse(gunzipSync(readFileSync(process.argv[2])));
let slowness = Number(process.argv[3] ?? 1);
let received = "";
process.stdin
  .setRawMode(true)
  .setEncoding("utf8")
  .on("data", (text) => (received += text));

for (const [delayMs, kind, text] of events) {
  if (kind === "o") {
    if (delayMs > 0) await pause(delayMs * slowness);
    process.stdout.write(text);
    continue;
  }
  if (text.includes(tasks[0])) slowness = 1;
  while (!received.includes(text)) await once(process.stdin, "data");
  received = received.slice(received.indexOf(text) + text.length);
}
