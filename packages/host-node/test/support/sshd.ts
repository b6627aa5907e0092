import { execFileSync, spawn } from "node:child_process";
import { once } from "node:events";
import { chownSync, mkdtempSync, readdirSync, readFileSync, realpathSync, rmSync, writeFileSync } from "node:fs";
import { connect, createServer } from "node:net";
import { tmpdir, userInfo } from "node:os";
import { join } from "node:path";
import { systemLibrary, systemProgram } from "../../../../test/support/system.ts";

export const host = "127.0.0.1";

const isRoot = process.getuid() === 0;
const programs = ["sshd", "ssh-keygen", "ssh-agent", "ssh-add"].map((name) => systemProgram(name));
const nssWrapper = systemLibrary("libnss_wrapper.so");

/** The path of sshd if everything that the SSH tests need is installed, for `skipIf`. */
export const sshd = programs.every(Boolean) && (!isRoot || nssWrapper) ? programs[0] : undefined;

/** Writes a key pair, and gives the private file and the public key as `known_hosts` has it. */
export function makeKey(path, type = "ed25519", ...options) {
  execFileSync("ssh-keygen", ["-q", "-t", type, "-f", path, "-N", "", "-C", "", ...options]);
  return { path, privateKey: readFileSync(path, "utf8"), publicKey: readFileSync(`${path}.pub`, "utf8").trim() };
}

/**
 * sshd runs unprivileged, with users and groups that only it can see. As root it would record each login in /var/log.
 * And if it saw the group `tty`, it would fail to hand a terminal to it, wherever devpts has not already done so.
 */
function accountFor(folder) {
  if (!nssWrapper) return { username: userInfo().username };
  const [uid, gid] = isRoot ? [65534, 65534] : [process.getuid(), process.getgid()];
  const [passwd, group] = [join(folder, "passwd"), join(folder, "group")];
  writeFileSync(passwd, `tester:x:${uid}:${gid}::${folder}:/bin/bash\n`);
  writeFileSync(group, `tester:x:${gid}:\n`);
  for (const name of [".", ...readdirSync(folder)]) chownSync(join(folder, name), uid, gid);
  const env = { LD_PRELOAD: nssWrapper, NSS_WRAPPER_PASSWD: passwd, NSS_WRAPPER_GROUP: group };
  return { username: "tester", uid, gid, env };
}

/**
 * A real OpenSSH server on loopback with its own keys, configuration and home folder. `options` are for `sshProvider`.
 * Each connection gets an sshd in inetd mode, so the port is ours from the start and no daemon can be left behind.
 */
export async function startSshd({ config = [], hostKeyTypes = ["ed25519"] } = {}) {
  const folder = realpathSync(mkdtempSync(join(tmpdir(), "pstdio-sshd-")));
  const file = (name) => join(folder, name);
  const hostKeys = hostKeyTypes.map((type) => makeKey(file(`host-${type}`), type));
  const userKey = makeKey(file("user"));
  const authorize = ({ publicKey }) => writeFileSync(file("authorized_keys"), `${publicKey}\n`, { flag: "a" });
  authorize(userKey);
  const settings = [
    ...config,
    ...hostKeys.map(({ path }) => `HostKey ${path}`),
    `AuthorizedKeysFile ${file("authorized_keys")}`,
    `SetEnv HOME=${folder}`,
    "AuthenticationMethods publickey",
    "StrictModes no",
    "PermitUserRC no",
    "PrintMotd no",
    "PrintLastLog no",
  ];
  writeFileSync(file("config"), settings.join("\n"));
  const { username, ...account } = accountFor(folder);

  // ssh refuses a key that belongs to another user.
  writeFileSync(file("user-for-ssh"), userKey.privateKey, { mode: 0o600 });

  let connections = 0;
  const children = new Set();
  const listener = createServer({ pauseOnConnect: true, noDelay: true }, (socket) => {
    connections++;
    const child = spawn(sshd, ["-i", "-f", file("config"), "-E", file("log")], {
      ...account,
      stdio: [socket, socket, "ignore"],
    });
    socket.destroy();
    children.add(child);
    child.on("exit", () => children.delete(child));
  });
  await once(listener.listen(0, host), "listening");
  const { port } = listener.address();
  writeFileSync(file("known_hosts"), `[${host}]:${port} ${hostKeys[0].publicKey}\n`);

  return {
    folder,
    hostKeys,
    userKey,
    authorize,
    options: {
      host,
      port,
      username,
      privateKey: userKey.privateKey,
      knownHostsFile: file("known_hosts"),
    },
    /** OpenSSH's command line for this server, perhaps through another port. A remote command can follow it. */
    sshCommand: (via = port) =>
      `ssh -t -F /dev/null -i ${file("user-for-ssh")} -o 'HostKeyAlias=[${host}]:${port}' -o UserKnownHostsFile=${file("known_hosts")} -p ${via} ${username}@${host}`,
    connections: () => connections,
    async stop() {
      listener.close();
      await Promise.all([...children].map((child) => child.kill() && once(child, "exit")));
      rmSync(folder, { recursive: true, force: true, maxRetries: 3 });
    },
  };
}

/** A loopback link to a port, whose present connections a test can silence or cut. */
export async function startLink(port) {
  const sockets = new Set();
  const listener = createServer({ noDelay: true }, (near) => {
    const far = connect({ host, port, noDelay: true });
    for (const socket of [near, far]) sockets.add(socket.on("error", () => {}));
    near.pipe(far).pipe(near);
  });
  await once(listener.listen(0, host), "listening");
  const cut = () => {
    for (const socket of sockets) socket.destroy();
  };
  return {
    port: listener.address().port,
    cut,
    silence() {
      for (const socket of sockets) socket.unpipe();
    },
    stop() {
      cut();
      listener.close();
    },
  };
}
