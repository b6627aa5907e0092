import { startApp } from "./app.js";
import { passwords } from "./logins.js";

const app = await startApp({ port: process.env.PORT, publicOrigin: process.env.PUBLIC_ORIGIN });
console.log(`Open ${app.url}/`);
for (const [user, password] of passwords) console.log(`Sign in as ${user} with ${password}`);

process.once("SIGINT", () => app.close().then(() => process.exit()));
