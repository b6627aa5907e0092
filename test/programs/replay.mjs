// Plays a recording as the program that made it: each output after its delay, and each input when it has come.
import { once } from "node:events";
import { readFileSync } from "node:fs";
import { setTimeout as pause } from "node:timers/promises";
import { gunzipSync } from "node:zlib";

const { events } = JSON.parse(gunzipSync(readFileSync(process.argv[2])));
let received = "";
process.stdin
  .setRawMode(true)
  .setEncoding("utf8")
  .on("data", (text) => (received += text));

for (const [delayMs, kind, text] of events) {
  if (kind === "o") {
    if (delayMs > 0) await pause(delayMs);
    process.stdout.write(text);
    continue;
  }
  while (!received.includes(text)) await once(process.stdin, "data");
  received = received.slice(received.indexOf(text) + text.length);
}
