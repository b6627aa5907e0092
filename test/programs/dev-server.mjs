// A server that is ready after a page of output. Each line on its input stands for a request, which it logs.
import { createInterface } from "node:readline";

for (let module = 1; module <= 30; module++)
  console.log(`compiled src/components/module-${module}.tsx in ${module} ms`);
console.log("ready on port 3000");

for await (const path of createInterface({ input: process.stdin })) {
  if (path === "/crash") {
    console.log("ERROR cannot read properties of undefined (reading 'id')");
    for (let frame = 1; frame <= 40; frame++)
      console.log(`    at layer${frame} (node_modules/router/index.js:${frame}:7)`);
  }
  console.log(`GET ${path} 200 12 ms, 1,024 bytes, from cache`);
}
