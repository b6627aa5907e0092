export { type StreamTransportOptions, streamTransport } from "./stream-transport.ts";
