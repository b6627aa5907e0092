import { kubernetesProvider } from "@pstdio/host-node/kubernetes";
import { startApp } from "../multi-user/app.js";
import { passwords } from "../multi-user/logins.js";

// One provider for each user, so that a shell is found on the same device after a reload.
const pods = new Map(
  [...passwords.keys()].map((user) => [user, kubernetesProvider({ namespace: "shells", pod: `shell-${user}` })]),
);

const app = await startApp({
  port: process.env.PORT,
  publicOrigin: process.env.PUBLIC_ORIGIN,
  providerFor: (user) => pods.get(user),
});
console.log(`Open ${app.url}/`);
for (const [user, password] of passwords) console.log(`Sign in as ${user} with ${password}`);

// Kubernetes stops a host with SIGTERM. Without this, the users' shells would be left running in their pods.
for (const signal of ["SIGINT", "SIGTERM"]) process.once(signal, () => app.close().then(() => process.exit()));
