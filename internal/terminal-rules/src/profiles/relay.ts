import type { Profile } from "./profile.ts";

/** Programs that pass the terminal on to another machine or container. They listen whatever is happening there. */
// biome-ignore format: a list
export const relay: Profile = {
  name: "relay",
  kind: "relay",
  processes: [
    "ssh", "dbclient", "mosh-client", "telnet", "docker", "podman", "kubectl", "oc", "lxc", "incus", "adb", "socat",
    "picocom", "minicom", "tio",
  ],
};
