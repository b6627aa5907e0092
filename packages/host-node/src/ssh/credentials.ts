import { createPrivateKey, type KeyObject } from "node:crypto";
import { RpcError } from "@pstdio/rpc";
import ssh2, { type AnyAuthMethod, type AuthHandlerMiddleware, type ParsedKey } from "ssh2";
import { contentLines, isUtf16 } from "./key-file.ts";
import type { Settings } from "./options.ts";

const PKCS8 = /^-----BEGIN (?:ENCRYPTED )?PRIVATE KEY-----/;
const PEM_START = /^-----BEGIN [A-Z ]*PRIVATE KEY-----$/;
const SECOND_FACTOR = /\b(?:code|token|otp|passcode|pin)\b/i;
const HOW_TO_CONVERT =
  "it is not an OpenSSH, PEM or PKCS#8 private key. Export a PuTTY key with puttygen FILE -O private-openssh -o NEW_FILE";

/** Lists the ways to log in, in the order that they are tried. It throws if the key cannot be used. */
export function loginMethods({ username, privateKey, passphrase, agent, password }: Settings): AnyAuthMethod[] {
  // Some devices accept "none". Every other server answers it with the list of methods that it accepts.
  const methods: AnyAuthMethod[] = [{ type: "none", username }];
  if (privateKey !== undefined) methods.push({ type: "publickey", username, key: readKey(privateKey, passphrase) });
  if (agent) methods.push({ type: "agent", username, agent });
  if (password !== undefined) {
    methods.push(
      { type: "password", username, password },
      // Servers that use PAM often ask for the password this way only.
      {
        type: "keyboard-interactive",
        username,
        prompt: (_name, _instructions, _language, prompts, answer) =>
          answer(prompts.map(({ prompt, echo }) => (!echo && asksForPassword(prompt) ? password : ""))),
      },
    );
  }
  return methods;
}

/**
 * A prompt may be in any language, so it counts as asking for the password unless it names a second factor. The word
 * "password" settles it, because a prompt may also hold a name, as in "Password for ci@code.example.com:".
 */
function asksForPassword(prompt: string): boolean {
  return /password/i.test(prompt) || !SECOND_FACTOR.test(prompt);
}

/**
 * Tries each method once, as soon as the server offers it. A server that wants a password and then a key offers the key
 * only after the password.
 */
export function inTurn(methods: AnyAuthMethod[]): AuthHandlerMiddleware {
  const untried = [...methods];
  return (offered, _isPartlyIn, next) => {
    const at = untried.findIndex(({ type }) => !offered || offered.includes(type === "agent" ? "publickey" : type));
    // ssh2 gives up when it gets `false`, although its types do not say so.
    next(at === -1 ? (false as never) : (untried.splice(at, 1)[0] as AnyAuthMethod));
  };
}

export function describeCredentials({ privateKey, agent, password }: Settings): string {
  const given = [
    privateKey !== undefined && "the key",
    agent && "the agent's keys",
    password !== undefined && "the password",
  ];
  return given.filter(Boolean).join(" or ") || "a login with no privateKey, agent or password";
}

function readKey(file: string | Uint8Array, passphrase: string | undefined): ParsedKey {
  const refusal = (cause: string): RpcError => new RpcError("invalid", `Cannot use privateKey: ${cause}`);
  if (isUtf16(file)) throw refusal("it is UTF-16 or binary. Save it as UTF-8 text");
  const lines = contentLines(file).map(({ text }) => text);
  if (lines.length < 2) throw refusal("it must be the contents of a private key file, not a path or a public key");
  // OpenSSL can write a curve's parameters or a key's attributes before the key itself.
  const start = lines.findIndex((line) => PEM_START.test(line));
  const text = lines.slice(Math.max(start, 0)).join("\n");
  const key = PKCS8.test(text)
    ? ssh2.utils.parseKey(fromPkcs8(text, passphrase, refusal))
    : ssh2.utils.parseKey(text, passphrase);
  if (key instanceof Error && start === -1 && key.message === "Unsupported key format") throw refusal(HOW_TO_CONVERT);
  // Despite its types, ssh2 returns `undefined` for a file that holds no key.
  if (!key || key instanceof Error) throw refusal(key?.message ?? "it holds no key");
  if (!key.isPrivateKey()) throw refusal("it is a public key");
  return key;
}

/** ssh2 does not read PKCS#8, but it reads the older forms that Node can write. */
function fromPkcs8(pem: string, passphrase: string | undefined, refusal: (cause: string) => RpcError): string {
  let key: KeyObject;
  try {
    key = createPrivateKey({ key: pem, passphrase });
  } catch {
    throw refusal("it is a PKCS#8 key that is damaged, or whose passphrase is missing or wrong");
  }
  const type = key.asymmetricKeyType;
  if (type === "rsa" || type === "ec")
    return String(key.export({ format: "pem", type: type === "rsa" ? "pkcs1" : "sec1" }));
  throw refusal(`it is an ${type} key in PKCS#8. Convert a copy with ssh-keygen -p -f FILE, from OpenSSH 9.6 or later`);
}
