import { randomUUID } from "node:crypto";
import { CoreV1Api, KubeConfig } from "@kubernetes/client-node";

const config = new KubeConfig();
config.loadFromDefault();
const api = config.makeApiClient(CoreV1Api);
const where = { namespace: "shells", name: "login-stamps" };

/** Tells every host who has logged out. The ConfigMap stands in for your database. */
export const stamps = {
  read: async (user) => (await api.readNamespacedConfigMap(where)).data[user] ?? "first",
  renew: (user) =>
    api.patchNamespacedConfigMap({ ...where, body: [{ op: "add", path: `/data/${user}`, value: randomUUID() }] }),
};
