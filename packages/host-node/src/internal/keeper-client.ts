// How the command line reaches the keeper without a host. It is an entry point so that it loads no host and no schema.
export { dial } from "../keeper/dial.ts";
export { KeeperFolder } from "../keeper/folder.ts";
