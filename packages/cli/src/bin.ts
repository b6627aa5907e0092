#!/usr/bin/env node
import module from "node:module";

// From Node 22.8 on, this saves compiling the command again at each start. It covers only what is imported after it.
(module as { enableCompileCache?(): unknown }).enableCompileCache?.();
const { main } = await import("./main.ts");
await main(process.argv.slice(2));
