import { closeSync, openSync } from "node:fs";
import { devNull } from "node:os";
import type { Output, Provider } from "@pstdio/contract";
import { RpcError } from "@pstdio/rpc";

/** Room for one more session, and then for the connections and reads by which the others are listed and killed. */
const SPARE_DESCRIPTORS = 40;

/** A provider that refuses a program while there is still room to serve those that it runs. */
export function sparingDescriptors(provider: Provider): Provider {
  /** The sessions that have printed nothing, and so have yet to open a file for their history. */
  const silent = new Set<Output>();
  let lastOpen: Promise<unknown> = Promise.resolve();

  const open: Provider["open"] = async (request, output, signal) => {
    requireFree(SPARE_DESCRIPTORS + silent.size);
    const write: Output["write"] = (chunk) => {
      silent.delete(output);
      return output.write(chunk);
    };
    const channel = await provider.open(request, { ...output, write }, signal);
    const close = channel.close.bind(channel);
    channel.close = () => close().finally(() => silent.delete(output));
    silent.add(output);
    return channel;
  };
  return {
    ...provider,
    // One at a time, or a burst would all pass the same check.
    open(...args) {
      const opening = lastOpen.then(() => open(...args));
      lastOpen = opening.catch(() => {});
      return opening;
    },
  };
}

/** Node cannot ask for the limit, so this tries it. */
function requireFree(count: number): void {
  const opened: number[] = [];
  try {
    while (opened.length < count) opened.push(openSync(devNull, "r"));
  } catch {
    const problem =
      "The keeper is near its limit of open files (EMFILE): kill a session, or raise ulimit -n and restart it";
    throw new RpcError("unavailable", problem, undefined, "out-of-descriptors");
  } finally {
    for (const fd of opened) closeSync(fd);
  }
}
