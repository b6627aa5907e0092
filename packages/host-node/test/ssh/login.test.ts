import { execFileSync, spawn } from "node:child_process";
import { generateKeyPairSync } from "node:crypto";
import { once } from "node:events";
import { existsSync, readFileSync, writeFileSync } from "node:fs";
import { createRequire } from "node:module";
import { join } from "node:path";
import { sshProvider } from "@pstdio/host-node/ssh";
import ssh2 from "ssh2";
import { afterAll, beforeAll, describe, expect, onTestFinished, test, vi } from "vitest";
import { systemProgram } from "../../../../test/support/system.ts";
import { tempFolder } from "../support/local-sessions.ts";
import { open, run, testProvider } from "../support/ssh-channels.ts";
import { host, makeKey, sshd, startSshd } from "../support/sshd.ts";

const pkcs8 = (type, more) =>
  generateKeyPairSync(type, { namedCurve: "P-256" }).privateKey.export({ type: "pkcs8", format: "pem", ...more });

describe.skipIf(!sshd)("an SSH login", () => {
  let server;
  let stranger;
  beforeAll(async () => {
    server = await startSshd({ hostKeyTypes: ["ed25519", "ecdsa", "rsa"] });
    stranger = makeKey(join(server.folder, "stranger"));
  });
  afterAll(() => server.stop());

  const logIn = (options) => run(testProvider({ ...server.options, ...options }));
  const untidy = (text) => `\uFEFF# saved by hand\r\n\r\n${text.replaceAll("\n", " \r\n")}\r\n\r\n`;

  function knownHosts(template) {
    const [ed25519, ecdsa, rsa] = server.hostKeys.map(({ publicKey }) => publicKey);
    const { port } = server.options;
    const words = { NAME: `[${host}]:${port}`, PORT: port, ed25519, ecdsa, rsa, stranger: stranger.publicKey };
    const knownHostsFile = join(tempFolder(), "known_hosts");
    writeFileSync(
      knownHostsFile,
      template.replace(/<(\w+)>/g, (_, word) => words[word]),
    );
    return { knownHostsFile };
  }

  test.each([
    "other,<NAME>\t<ed25519> a comment",
    "[127.0.?.*]:<PORT>,!other <ed25519>",
    "<NAME> <ecdsa>",
    "<NAME> <rsa>",
    "<NAME> <stranger>\nnonsense\n<NAME> <ed25519>",
    "\uFEFF<NAME> <ed25519>\r\n",
    untidy("<NAME> <ed25519>\n"),
  ])("trusts the host in %j", async (file) => {
    expect(await logIn(knownHosts(file))).toBe("in\n");
  });

  test.each([
    ["", /SHA256:.* is unknown/],
    ["127.0.0.1 <ed25519>", /is unknown/],
    ["# <NAME> <ed25519>", /is unknown/],
    ["*,!<NAME> <ed25519>", /is unknown/],
    ["@cert-authority <NAME> <ed25519>", /is unknown/],
    ["\n<NAME> <stranger>", /host key has changed.*line 2 of/],
    ["<NAME> <ed25519>\n@revoked * <ed25519>", /is revoked on line 2/],
    ["#\0 \0", /UTF-16/],
  ])("refuses the host in %j", async (file, cause) => {
    await expect(logIn(knownHosts(file))).rejects.toThrow(cause);
  });

  test("finds a host in a hashed file", async () => {
    const options = knownHosts("<NAME> <ed25519>\n");
    execFileSync("ssh-keygen", ["-H", "-f", options.knownHostsFile], { stdio: "ignore" });
    expect(readFileSync(options.knownHostsFile, "utf8")).toMatch(/^\|1\|/);
    expect(await logIn(options)).toBe("in\n");
  });

  test("asks the verifier about an unknown key, and never about a changed one", async () => {
    const verifyHostKey = vi.fn(async () => true);
    await expect(logIn({ ...knownHosts("<NAME> <stranger>"), verifyHostKey })).rejects.toThrow(/has changed/);
    await logIn({ knownHostsFile: undefined, verifyHostKey });
    const fingerprint = execFileSync("ssh-keygen", ["-lf", server.hostKeys[0].path]).toString().split(" ")[1];
    expect(verifyHostKey.mock.calls).toEqual([[expect.objectContaining({ type: "ssh-ed25519", fingerprint })]]);
    await expect(logIn({ knownHostsFile: undefined, verifyHostKey: () => "no" })).rejects.toThrow(/refused its host/);
  });

  test.each(["RFC4716", "PEM"])("unlocks an untidy %s key, and names a wrong passphrase", async (format) => {
    const key = makeKey(join(tempFolder(), "key"), "ecdsa", "-m", format, "-a", "1", "-N", "open sesame");
    server.authorize(key);
    const privateKey = Buffer.from(untidy(key.privateKey));
    expect(await logIn({ privateKey, passphrase: "open sesame" })).toBe("in\n");
    for (const passphrase of ["wrong", undefined]) {
      expect(() => sshProvider({ ...server.options, privateKey, passphrase })).toThrow(/passphrase/);
    }
  });

  test("names a key that the server does not accept", async () => {
    await expect(logIn({ privateKey: stranger.privateKey })).rejects.toThrow(/did not accept the key/);
  });

  test("uses an agent, and names one that is not there", async () => {
    const agent = join(tempFolder(), "agent");
    await expect(logIn({ privateKey: undefined, agent })).rejects.toThrow(/connect to agent/);
    const child = spawn("ssh-agent", ["-D", "-a", agent], { stdio: ["ignore", "pipe", "ignore"] });
    onTestFinished(() => void child.kill());
    await expect.poll(() => existsSync(agent)).toBe(true);
    const env = { PATH: process.env.PATH, SSH_AUTH_SOCK: agent };
    execFileSync("ssh-add", ["-q", "-"], { input: server.options.privateKey, env });
    expect(await logIn({ privateKey: undefined, agent })).toBe("in\n");
  });

  test.each(["password", "keyboard-interactive"])("gives a password by the %s method", async (method) => {
    const device = new ssh2.Server({ hostKeys: [server.hostKeys[0].privateKey] }, (client) => {
      client.on("error", () => {});
      client.on("authentication", (login) => {
        const judge = (password) => (password === "right" ? login.accept() : login.reject([method]));
        if (login.method !== method) login.reject([method]);
        else if (method === "password") judge(login.password);
        else login.prompt([{ prompt: "Password: ", echo: false }], ([answer]) => judge(answer));
      });
      client.on("session", (accept) =>
        accept()
          .on("pty", (allow) => allow())
          .on("shell", (start) => start().write("router> "))
          .on("exec", (start) => start().end("unknown command")),
      );
    });
    await once(device.listen(0, host), "listening");
    onTestFinished(() => void device.close());
    const options = { host, port: device.address().port, username: "admin", verifyHostKey: () => true };
    await expect(open(testProvider({ ...options, password: "wrong" }))).rejects.toThrow(/did not accept the password/);
    const provider = testProvider({ ...options, password: "right" });
    await (await open(provider)).shows("router> ");
    await expect(run(provider)).rejects.toThrow(/no POSIX shell.*unknown command/);
  });

  /** Each step is the one method that the device offers next, or the words of a prompt for the password. */
  test.for([
    [[], { privateKey: undefined }],
    [[], { password: "right" }],
    [["password", "publickey"], { password: "right" }],
    [["publickey", "password"], { password: "right" }],
    [["Passwort:"], { password: "right" }],
    [["Password for ci@code.example.com:"], { password: "right" }],
    [["Mot de passe :", "publickey"], { password: "right" }],
  ])("signs in to a device that asks for %j", async ([steps, credentials]) => {
    const left = [...steps];
    const offered = () => [left[0].endsWith(":") ? "keyboard-interactive" : left[0]];
    const device = new ssh2.Server({ hostKeys: [server.hostKeys[0].privateKey] }, (client) => {
      client.on("error", () => {});
      client.on("authentication", (login) => {
        const passIf = (isRight) => {
          if (isRight) left.shift();
          return left.length === 0 ? login.accept() : login.reject(offered(), isRight);
        };
        if (left.length === 0) return login.method === "none" ? login.accept() : login.reject([]);
        if (login.method !== offered()[0]) return passIf(false);
        if (login.method === "publickey") return login.signature ? passIf(true) : login.accept();
        if (login.method === "password") return passIf(login.password === "right");
        login.prompt([{ prompt: left[0], echo: false }], ([answer]) => passIf(answer === "right"));
      });
      client.on("session", (accept) =>
        accept()
          .on("pty", (allow) => allow())
          .on("shell", (start) => start().write("in> ")),
      );
    });
    await once(device.listen(0, host), "listening");
    onTestFinished(() => void device.close());
    const address = { port: device.address().port, knownHostsFile: undefined, verifyHostKey: () => true };
    await (await open(testProvider({ ...server.options, ...address, ...credentials }))).shows("in> ");
  });

  test("says so when a server wants credentials and none were given", async () => {
    await expect(logIn({ privateKey: undefined })).rejects.toThrow("no privateKey, agent or password");
  });

  test.for([
    ["rsa", ""],
    ["ecdsa", ""],
    ["ecdsa", "a phrase"],
  ])("reads an %s key in PKCS#8, with the passphrase %j", async ([type, passphrase]) => {
    const key = makeKey(join(tempFolder(), "key"), type, "-m", "PKCS8", "-N", passphrase);
    expect(key.privateKey).toMatch(/^-----BEGIN (ENCRYPTED )?PRIVATE KEY/);
    server.authorize(key);
    expect(await logIn({ privateKey: untidy(key.privateKey), passphrase })).toBe("in\n");
  });

  test.for([
    ["PEM", "-----BEGIN EC PARAMETERS-----\nBggqhkjOPQMBBw==\n-----END EC PARAMETERS-----\n"],
    ["PKCS8", "Bag Attributes\n    localKeyID: 01 00\nKey Attributes: <No Attributes>\n"],
  ])("reads a %s key after the lines that OpenSSL writes before it", async ([format, before]) => {
    const key = makeKey(join(tempFolder(), "key"), "ecdsa", "-m", format);
    server.authorize(key);
    expect(await logIn({ privateKey: before + key.privateKey })).toBe("in\n");
  });

  test.for(["fish", "zsh", "dash"])("with %s as the login shell, arguments arrive unchanged", async (name, context) => {
    const shell = systemProgram(name);
    context.skip(!shell);
    const other = await startSshd({ config: [`ForceCommand exec ${shell} -c "$SSH_ORIGINAL_COMMAND"`] });
    onTestFinished(() => other.stop());
    const words = ["a\\\\b", "end\\", "it's \\'", '"$HOME" (x) {a,b} *', "two\nlines"];
    expect(await run(testProvider(other.options), ["printf", "%s|", ...words])).toBe(`${words.join("|")}|`);
  });

  test("fails clearly with an ssh2 that has no ping", async () => {
    const { prototype } = createRequire(import.meta.url)("ssh2/lib/protocol/Protocol.js");
    const { ping } = prototype;
    prototype.ping = undefined;
    await expect(logIn().finally(() => (prototype.ping = ping))).rejects.toThrow("this version of ssh2");
  });

  test.each([
    [{ host: "" }, /host must be/],
    [{ port: "22" }, /port must be an integer/],
    [{ keepaliveMs: 0 }, /keepaliveMs must be/],
    [{ privateKey: pkcs8("ed25519") }, /ed25519 key in PKCS#8.*ssh-keygen -p/],
    [
      { privateKey: pkcs8("ec", { cipher: "aes-128-cbc", passphrase: "right" }), passphrase: "wrong" },
      /passphrase is missing or wrong/,
    ],
    [{ privateKey: "PuTTY-User-Key-File-3: ssh-ed25519\nEncryption: none\n" }, /Export a PuTTY key with puttygen/],
    [{ privateKey: "keys/id_ed25519" }, /not a path/],
  ])("refuses the options %j at once", (options, cause) => {
    expect(() => sshProvider({ ...server.options, ...options })).toThrow(cause);
  });
});
