import { createNodeHost, serve } from "@pstdio/host-node";
import { createTerminalClient } from "@pstdio/sdk/terminal";
import { signedLogin } from "./logins.js";

/** How often to look for users who have logged out on another host. */
const CHECK_MS = 2000;

// Give each user their own appId, so that they cannot see one another's sessions.
const grantFor = (user) => ({ appId: `user:${user}`, capabilities: ["terminal", "terminal.session"] });

/** Serves each user's shells on the provider that `providerFor` gives, until they log out. */
export async function serveShells({ origin, providerFor, stamps, loginOf }) {
  const host = createNodeHost();
  const connections = new Set();
  const terminals = await serve(host, {
    noServer: true,
    allowedOrigins: [origin],
    async authorize(request) {
      const login = await loginOf(request);
      return login ? grantFor(login.user) : null;
    },
    onGuest(guest, { request }) {
      const login = signedLogin(request);
      guest.bind(providerFor(login.user));
      connections.add({ ...login, guest, socket: request.socket });
    },
  });

  /** Disposes of a user's guests whose login has ended, and forgets those whose socket closed while it was good. */
  async function check(user) {
    const own = [...connections].filter((each) => each.user === user);
    const closed = own.filter(({ socket }) => socket.destroyed);
    const current = await stamps.read(user);
    const ended = own.filter(({ stamp }) => stamp !== current);
    await Promise.all(ended.map(({ guest }) => guest.dispose()));
    for (const each of [...closed, ...ended]) connections.delete(each);
  }
  const timer = setInterval(() => {
    for (const user of new Set([...connections].map(({ user }) => user))) check(user).catch(console.error);
  }, CHECK_MS);

  /** A shell outlasts its socket, and may be another host's, so this connects as the user to find them all. */
  async function endShells(user) {
    const guest = host.connect(grantFor(user));
    guest.bind(providerFor(user));
    const { terminal } = createTerminalClient(guest.peer);
    try {
      const sessions = await terminal.listSessions();
      await Promise.all(sessions.map(({ id }) => terminal.killSession(id)));
    } finally {
      // If the user's machine is out of reach, this keeps trying to end the shells there.
      await guest.dispose();
    }
  }

  return {
    handleUpgrade: (...upgrade) => terminals.handleUpgrade(...upgrade),
    async logOut(user) {
      await stamps.renew(user);
      await check(user).catch(console.error);
      await endShells(user).catch(console.error);
    },
    async close() {
      clearInterval(timer);
      await terminals.close();
      await host.dispose();
    },
  };
}
