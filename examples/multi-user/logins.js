import { randomBytes, timingSafeEqual } from "node:crypto";
import { parse } from "cookie";

const secret = () => randomBytes(16).toString("hex");

/** Stands in for your app's accounts. The passwords are new at each start. */
export const passwords = new Map(["red", "blue"].map((user) => [user, secret()]));

/** The current logins, each `{ id, user, guests }`, by the id in its cookie. */
const logins = new Map();

/** Returns a new login, or `undefined` for a wrong name or password. */
export function logIn(user, password) {
  const [expected, given] = [Buffer.from(passwords.get(user) ?? secret()), Buffer.from(String(password))];
  if (expected.length !== given.length || !timingSafeEqual(expected, given)) return undefined;
  const login = { id: secret(), user, guests: new Set() };
  logins.set(login.id, login);
  return login;
}

export const loginOf = (request) => logins.get(parse(request.headers.cookie ?? "").login);

/** Disposes of the login's guests, which closes their sockets and ends their shells. */
export async function logOut(login) {
  logins.delete(login.id);
  await Promise.all([...login.guests].map((guest) => guest.dispose()));
}
