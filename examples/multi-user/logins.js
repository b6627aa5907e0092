// Stands in for your app's accounts. A login is a signed cookie, so every host that has the secret can check it.
import { createHmac, randomUUID, timingSafeEqual } from "node:crypto";
import { parse } from "cookie";

const secret = process.env.LOGIN_SECRET || randomUUID();
const sign = (...words) => createHmac("sha256", secret).update(JSON.stringify(words)).digest("hex").slice(0, 32);

function isSame(expected, given) {
  const [a, b] = [Buffer.from(expected), Buffer.from(String(given))];
  return a.length === b.length && timingSafeEqual(a, b);
}

const users = (process.env.USERS ?? "red,blue").split(",");
export const passwords = new Map(users.map((user) => [user, sign("password", user)]));

export const isPassword = (user, password) => passwords.has(user) && isSame(passwords.get(user), password);

export const cookieFor = ({ user, stamp }) => `${user}.${stamp}.${sign("login", user, stamp)}`;

/** The `{ user, stamp }` in a request's cookie, if we signed it. The user may have logged out since. */
export function signedLogin(request) {
  const cookie = parse(request.headers.cookie ?? "").login ?? "";
  const [user, stamp] = cookie.split(".");
  return passwords.has(user) && isSame(cookieFor({ user, stamp }), cookie) ? { user, stamp } : undefined;
}

/** A login is good while it has its user's stamp, and logging out renews the stamp. These are for a single host. */
export function stampsInMemory() {
  const stamps = new Map(users.map((user) => [user, randomUUID()]));
  return { read: async (user) => stamps.get(user), renew: async (user) => void stamps.set(user, randomUUID()) };
}
