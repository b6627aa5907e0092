import { serveProvider } from "@pstdio/host";
import { createMockProvider } from "@pstdio/host-mock";
import { createPeer } from "@pstdio/rpc";
import { streamTransport } from "@pstdio/rpc/node";

// A synthetic device. It inverts each byte, so that an answer cannot be an echo from somewhere on the way.
const device = createMockProvider();
device.program("shell", (channel) => channel.onInput((_text, bytes) => channel.emit(bytes.map((byte) => ~byte))));
device.program("shout", (channel) => channel.onInput((text) => channel.emit(text.toUpperCase())));
serveProvider(device, createPeer(streamTransport({ input: process.stdin, output: process.stdout })));
