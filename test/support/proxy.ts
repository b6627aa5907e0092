import { once } from "node:events";
import { connect, createServer } from "node:net";
import { setTimeout as pause } from "node:timers/promises";

/** A proxy on loopback for one of the test's own servers. `bytesPerSecond` slows both directions. */
export async function startProxy({ onTestFinished }, port, { bytesPerSecond = Infinity } = {}) {
  const links = new Set();
  async function carry(from, to, link) {
    for await (const chunk of from) {
      for (let at = 0; at < chunk.length && !link.isSilent; at += 1024) {
        if (bytesPerSecond < Infinity) await pause(1_024_000 / bytesPerSecond);
        to.write(chunk.subarray(at, at + 1024));
      }
    }
  }
  let isCut = false;
  const hangUp = () => {
    for (const { sockets } of links) for (const socket of sockets) socket.destroy();
  };
  const listener = createServer({ noDelay: true }, (near) => {
    if (isCut) return near.destroy();
    const far = connect({ host: "127.0.0.1", port, noDelay: true });
    const link = { isSilent: false, sockets: [near, far] };
    links.add(link);
    for (const [from, to] of [link.sockets, [far, near]]) {
      from.on("error", () => {});
      void carry(from, to, link)
        .catch(() => {})
        .then(() => link.isSilent || to.end());
    }
  });
  await once(listener.listen(0, "127.0.0.1"), "listening");
  onTestFinished(() => {
    listener.close();
    hangUp();
  });
  return {
    origin: `http://127.0.0.1:${listener.address().port}`,
    connections: () => links.size,
    /** Ends every connection and takes no new one, until the result is called. */
    cut() {
      isCut = true;
      hangUp();
      return () => (isCut = false);
    },
    /** The connections so far pass nothing more, not even a close. New ones work. */
    silence() {
      for (const link of links) link.isSilent = true;
    },
  };
}
