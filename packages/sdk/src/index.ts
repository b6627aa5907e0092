export { connectToServer, type ServerOptions, serverTransport } from "./server.ts";
