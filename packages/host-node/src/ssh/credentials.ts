import { RpcError } from "@pstdio/rpc";
import ssh2, { type AnyAuthMethod, type ParsedKey } from "ssh2";
import { contentLines, isUtf16 } from "./key-file.ts";
import type { Settings } from "./options.ts";

/** The ways to log in, in the order that they are tried. It throws if the key cannot be used. */
export function loginMethods({ username, privateKey, passphrase, agent, password }: Settings): AnyAuthMethod[] {
  const methods: AnyAuthMethod[] = [];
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
          answer(prompts.map(({ prompt, echo }) => (!echo && /password/i.test(prompt) ? password : ""))),
      },
    );
  }
  return methods;
}

export function describeCredentials({ privateKey, agent, password }: Settings): string {
  return [privateKey !== undefined && "the key", agent && "the agent's keys", password !== undefined && "the password"]
    .filter(Boolean)
    .join(" or ");
}

function readKey(file: string | Uint8Array, passphrase: string | undefined): ParsedKey {
  const refusal = (cause: string): RpcError => new RpcError("invalid", `Cannot use privateKey: ${cause}`);
  if (isUtf16(file)) throw refusal("it is UTF-16 or binary. Save it as UTF-8 text");
  const lines = contentLines(file).map(({ text }) => text);
  if (lines.length < 2) throw refusal("it must be the contents of a private key file, not a path or a public key");
  const key = ssh2.utils.parseKey(lines.join("\n"), passphrase);
  // A file that holds no key parses to nothing.
  if (!key || key instanceof Error) throw refusal(key?.message ?? "it holds no key");
  if (!key.isPrivateKey()) throw refusal("it is a public key");
  return key;
}
