import { once } from "node:events";
import { createServer } from "node:http";
import { text } from "node:stream/consumers";
import { setTimeout as pause } from "node:timers/promises";
import { dialectOf } from "./dialects.mjs";

/**
 * A model that says what it is told to, on loopback, in the API of each agent. `task(...rounds)` gives the text that
 * calls a script up. A round answers one request, and is an iterable of `{ say }`, `{ pauseMs }` and `{ run }`.
 */
export async function scriptedModel() {
  const scripts = [];

  const server = createServer(async (request, response) => {
    const body = await text(request);
    const dialect = dialectOf(request.url);
    if (!dialect || request.method !== "POST") return response.writeHead(404).end();
    const asked = JSON.parse(body);
    // Agents also ask for titles and summaries. Those requests offer no tools, or want JSON.
    const isAside =
      !asked.tools?.length || /json_schema|responseJsonSchema/.test(JSON.stringify({ ...asked, tools: 0 }));
    const newest = Math.max(...Array.from(body.matchAll(/errand-(\d+)/g), ([, number]) => Number(number)));
    const script = isAside ? undefined : scripts[newest];
    const round = script?.rounds.shift() ?? [{ say: isAside ? '{"title":"Errands"}' : "Nothing more." }];

    if (script) script.open++;
    response.writeHead(200, { "content-type": "text/event-stream" });
    const send = (data) =>
      response.write(`${data.type ? `event: ${data.type}\n` : ""}data: ${JSON.stringify(data)}\n\n`);
    const reply = dialect(send, body);
    for (const { say, pauseMs, run } of round) {
      if (response.destroyed) break;
      if (say) reply.say(say);
      if (run) reply.run(run);
      if (pauseMs) await pause(pauseMs);
    }
    response.end(reply.end());
    if (script) Object.assign(script, { open: script.open - 1, endedAt: performance.now() });
  });
  await once(server.listen(0, "127.0.0.1"), "listening");

  return {
    url: `http://127.0.0.1:${server.address().port}`,
    /** The script's `open` counts the requests that are being answered, and `endedAt` is when the last one ended. */
    task(...rounds) {
      const script = { text: `Please do errand-${scripts.length} now`, rounds, open: 0, endedAt: undefined };
      scripts.push(script);
      return script;
    },
    close() {
      server.close();
      server.closeAllConnections();
    },
  };
}
