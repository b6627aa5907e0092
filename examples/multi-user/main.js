import { mkdtempSync, rmSync } from "node:fs";
import { tmpdir } from "node:os";
import { join } from "node:path";
import { ptyProvider } from "@pstdio/host-node";
import { startApp } from "./app.js";
import { passwords } from "./logins.js";
import { sandboxesFor } from "./sandboxes.js";

const users = [...passwords.keys()];
const folder = mkdtempSync(join(tmpdir(), "pstdio-users-"));

let providers;
try {
  providers = await sandboxesFor(users, folder);
  console.log(`Each user has a sandbox, and their files are in ${folder}`);
} catch (error) {
  rmSync(folder, { recursive: true });
  console.error(`${error.message}\nWithout a sandbox, users can reach each other's files and processes, and yours.`);
  if (process.env.USERS_TRUST_EACH_OTHER !== "1") {
    console.error("To start all the same, set USERS_TRUST_EACH_OTHER=1.");
    process.exit(1);
  }
  providers = new Map(users.map((user) => [user, ptyProvider()]));
}

const app = await startApp({
  port: process.env.PORT,
  publicOrigin: process.env.PUBLIC_ORIGIN,
  providerFor: (user) => providers.get(user),
});
console.log(`Open ${app.url}/`);
for (const [user, password] of passwords) console.log(`Sign in as ${user} with ${password}`);

for (const signal of ["SIGINT", "SIGTERM"]) process.once(signal, () => app.close().then(() => process.exit()));
