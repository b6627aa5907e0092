// The host's page. It holds the token and relays the frame's messages, so the frame never sees the token.
import { relay } from "@pstdio/rpc";
import { frameTransport } from "@pstdio/rpc/frame";
import { serverTransport } from "@pstdio/sdk";

const token = location.hash.slice(1);
relay(frameTransport(document.querySelector("iframe"), "/app.html"), serverTransport(location.origin, { token }));
