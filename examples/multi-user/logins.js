import { randomBytes, timingSafeEqual } from "node:crypto";
import { parse } from "cookie";

const secret = () => randomBytes(16).toString("hex");

/** Stands in for your app's accounts. The passwords are new at each start. */
export const passwords = new Map(["red", "blue"].map((user) => [user, secret()]));

/** Each is `{ id, user, guests }`, by the id that its cookie holds. */
const logins = new Map();

/** The new login, or `undefined` for a wrong name or password. */
export function logIn(user, password) {
  const [expected, given] = [Buffer.from(passwords.get(user) ?? secret()), Buffer.from(String(password))];
  if (expected.length !== given.length || !timingSafeEqual(expected, given)) return undefined;
  const login = { id: secret(), user, guests: new Set() };
  logins.set(login.id, login);
  return login;
}

export const loginOf = (request) => logins.get(parse(request.headers.cookie ?? "").login);

/** Disposing a guest closes its socket and ends its shells. */
export async function logOut(login) {
  logins.delete(login.id);
  await Promise.all([...login.guests].map((guest) => guest.dispose()));
}
