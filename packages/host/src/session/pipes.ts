import type { OpenRequest, Provider } from "@pstdio/contract";
import { RpcError, type StreamSender } from "@pstdio/rpc";

const PURPOSES = { stdin: "give a command input", stderr: "keep a command's stderr separate" };

/** Throws `unavailable` unless the device offers every pipe that the request asks for. */
export function requirePipes(provider: Pick<Provider, "pipes">, { pipes = [] }: Pick<OpenRequest, "pipes">): void {
  const lacking = pipes.find((pipe) => !provider.pipes?.includes(pipe));
  if (lacking) throw new RpcError("unavailable", `The device cannot ${PURPOSES[lacking]}: it has no pipe "${lacking}"`);
}

/** Writes a program's two outputs to one stream, with an event wherever they change over. It begins with stdout. */
export function pipeWriter(stream: StreamSender): (chunk: Uint8Array, pipe?: "stderr") => Promise<void> {
  let current: "stderr" | undefined;
  return (chunk, pipe) => {
    if (pipe !== current) stream.post({ kind: "pipe", pipe: pipe ?? "stdout" });
    current = pipe;
    return stream.write(chunk);
  };
}
