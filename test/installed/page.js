import { relay } from "@pstdio/rpc";
import { frameTransport } from "@pstdio/rpc/frame";
import { serverTransport } from "@pstdio/sdk";

const { url, token } = Object.fromEntries(new URLSearchParams(location.hash.slice(1)));
relay(frameTransport(document.querySelector("iframe"), "/frame.html"), serverTransport(url, { token }));
