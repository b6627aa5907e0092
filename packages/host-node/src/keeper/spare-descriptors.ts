import { closeSync, openSync } from "node:fs";
import { devNull } from "node:os";
import type { Output, Provider } from "@pstdio/contract";
import { oneAtATime } from "@pstdio/plumbing/async";
import { RpcError } from "@pstdio/rpc";

/** This is enough for one more session, and for the connections and reads that it takes to list and kill the others. */
const SPARE_DESCRIPTORS = 40;

/**
 * Wraps a provider so that it refuses new programs before descriptors run out, while the running ones can still be
 * served.
 */
export function sparingDescriptors(provider: Provider): Provider {
  /** The sessions that have printed nothing yet. Each will still need a descriptor for its history. */
  const silent = new Set<Output>();
  const inOrder = oneAtATime();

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
    // Open one at a time. Otherwise a burst of opens would all pass the check before any had used a descriptor.
    open: (...args) => inOrder(() => open(...args)),
  };
}

/** Throws unless `count` more files can be opened. Node cannot read the limit, so this opens that many. */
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
