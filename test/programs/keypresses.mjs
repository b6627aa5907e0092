// Prints each key as Node's readline understands it.
import { createInterface } from "node:readline";

createInterface({ input: process.stdin, terminal: true });
process.stdin.on("keypress", (_, { name, meta }) =>
  console.log(`key ${meta && name !== "escape" ? "alt+" : ""}${name}`),
);
