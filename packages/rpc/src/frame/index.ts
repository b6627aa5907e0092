export { connectToParent } from "./child.ts";
export { frameTransport } from "./parent.ts";
