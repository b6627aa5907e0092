import { kubernetesProvider } from "@pstdio/host-node/kubernetes";
import { startApp } from "../multi-user/app.js";
import { passwords } from "../multi-user/logins.js";
import { stamps } from "./stamps.js";

if (!process.env.LOGIN_SECRET) throw new Error("Set LOGIN_SECRET to the same long random text on every host");

// With `keeper`, the shells live in the pod, so any host can serve them and none takes them with it.
const podOf = (user) => kubernetesProvider({ namespace: "shells", pod: `shell-${user}`, keeper: true });
const pods = new Map([...passwords.keys()].map((user) => [user, podOf(user)]));

const app = await startApp({
  port: process.env.PORT,
  hostname: process.env.LISTEN_ON,
  publicOrigin: process.env.PUBLIC_ORIGIN,
  providerFor: (user) => pods.get(user),
  stamps,
});
for (const [user, password] of passwords) console.log(`Sign in as ${user} with ${password}`);
console.log(`Open ${process.env.PUBLIC_ORIGIN ?? app.url}/`);

// Kubernetes stops a host with SIGTERM. Closing its sockets sends the pages to another host at once.
for (const signal of ["SIGINT", "SIGTERM"]) process.once(signal, () => app.close().then(() => process.exit()));
