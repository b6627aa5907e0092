// biome-ignore-all lint/suspicious/noTemplateCurlyInString: these are the shell's expansions
import { uploadedPath } from "@pstdio/contract/schemas";
import { type Deferred, deferred, ignorable, oneAtATime } from "@pstdio/plumbing/async";
import { randomId, textOf } from "@pstdio/plumbing/bytes";
import { RpcError } from "@pstdio/rpc";
import { inputBytes } from "@pstdio/terminal-rules/session";
import type { Session } from "./session.ts";
import type { Sessions } from "./sessions.ts";

/** The name under which the script runs, as `ps` shows it. The mock knows the script by it. */
export const UPLOAD_RECEIVER = "pstdio-uploads";

/**
 * Holds a private folder for as long as its input is open, so the folder also goes if the host dies or its link is cut.
 *
 * A request is a line of `secret verb key name size`, and for `add` then `size` bytes. The answer is whatever the
 * programs complained of, and then a line of `=status path`. `head` may read ahead, so a request is sent only when the
 * last has been answered. The first line gives the secret, which keeps a file's bytes from ever passing for a request.
 */
const SCRIPT = `
export LC_ALL=C
umask 077
case $TMPDIR in *[!A-Za-z0-9._/-]* | [!/]*) TMPDIR=;; esac
[ -d "$TMPDIR" ] && [ -w "$TMPDIR" ] || TMPDIR=/tmp
folder=\${TMPDIR%/}/pstdio-$1
leave() { trap '' HUP INT TERM PIPE; rm -rf "$folder"; exit; }
trap leave HUP INT TERM PIPE
read -r secret
while read -r word verb key name size && [ "$word" = "$secret" ]; do
  file=$folder/$key/$name
  case $verb in
    create) { [ -O "$folder" ] && [ ! -h "$folder" ] || mkdir "$folder"; } && mkdir "$folder/$key" && true >"$file";;
    add) head -c "$size" | { cat >>"$file" || { cat >/dev/null; false; }; };;
    check) [ $(wc -c <"$file") -eq "$size" ];;
    remove) rm -rf "$folder/$key";;
  esac
  printf '\\n=%s %s\\n' "$?" "$file"
done
leave`;

/** Longer than an answer with the longest path. Of a longer complaint only the end is kept. */
const MAX_ANSWER_CHARS = 2048;

/** A file's place. Each has a subfolder of its own, `key`, so it keeps its name and can overwrite nothing. */
export interface FilePlace {
  key: string;
  name: string;
}

/** The temporary folder of one session's uploads, on the session's device. It ends with the session. */
export class UploadFolder {
  static readonly #bySession = new WeakMap<Session, UploadFolder>();
  readonly #life = new AbortController();
  readonly #receiver: Session;
  readonly #secret = randomId();
  readonly #inTurn = oneAtATime();
  #answer: Deferred<string> | undefined;
  #heard = "";

  /** Gives the session's folder, or throws the reason why it cannot have one. */
  static of(session: Session, sessions: Sessions): UploadFolder {
    const { capabilities, pipes, shell } = session.provider;
    if (shell === "cmd" || !capabilities.includes("programs") || !pipes?.includes("stdin")) {
      throw new RpcError("unavailable", "This device cannot take files, because it has no POSIX shell to receive them");
    }
    let folder = UploadFolder.#bySession.get(session);
    if (!folder || folder.signal.aborted) folder = new UploadFolder(session, sessions);
    UploadFolder.#bySession.set(session, folder);
    return folder;
  }

  private constructor(session: Session, sessions: Sessions) {
    const command = ["/bin/sh", "-c", SCRIPT, UPLOAD_RECEIVER, randomId().slice(0, 12)];
    const receiver = sessions.create({
      provider: session.provider,
      request: { cols: 80, rows: 24, cwd: "/", command, pty: false, pipes: ["stdin"] },
      owner: this.signal,
      isHostsOwn: true,
    });
    this.#receiver = receiver;
    const stopWatching = session.subscribe({
      end: () => {
        // The signal may not get through, as on an SSH server that has no channel to spare for `kill`.
        void receiver.endInput();
        this.#life.abort(new RpcError("closed", "The session has ended", undefined, "exited"));
      },
    });
    receiver.subscribe({
      data: (chunk) => void this.#hear(textOf(chunk)),
      end: ({ error }) => {
        stopWatching();
        this.#life.abort(error ?? cannotStore(this.#heard));
        this.#answer?.reject(this.signal.reason);
      },
    });
    void receiver.write(inputBytes(`${this.#secret}\n`));
    void receiver.open();
  }

  /** Fires when the folder goes, with all that is in it. */
  get signal(): AbortSignal {
    return this.#life.signal;
  }

  /** Makes an empty file. */
  create(place: FilePlace): Promise<unknown> {
    return this.#ask("create", place);
  }

  add(place: FilePlace, bytes: Uint8Array): Promise<unknown> {
    return this.#ask("add", place, bytes.length, bytes);
  }

  /** Checks that the file has all of its bytes, and resolves its path. */
  async finish(place: FilePlace, size: number): Promise<string> {
    const path = await this.#ask("check", place, size);
    if (!uploadedPath.safeParse(path).success) throw cannotStore("its path would not be safe to paste");
    return path;
  }

  remove(place: FilePlace): Promise<unknown> {
    return this.#ask("remove", place);
  }

  #ask(verb: string, { key, name }: FilePlace, size = 0, bytes?: Uint8Array): Promise<string> {
    const asked = this.#inTurn(() => {
      this.signal.throwIfAborted();
      this.#answer = deferred<string>();
      const line = this.#receiver.write(inputBytes(`${this.#secret} ${verb} ${key} ${name} ${size}\n`));
      // After a part of a request has been lost, the script could not tell where the next one starts.
      Promise.all([line, bytes && this.#receiver.write(bytes)]).catch((error) => this.#receiver.fail(error));
      return this.#answer.promise;
    });
    return ignorable(asked);
  }

  #hear(text: string): void {
    this.#heard = (this.#heard + text).slice(-MAX_ANSWER_CHARS);
    const answer = /\n=(\d+) (.*)\n$/.exec(this.#heard);
    if (!answer) return;
    if (answer[1] === "0") this.#answer?.resolve(answer[2] as string);
    else this.#answer?.reject(cannotStore(this.#heard.slice(0, answer.index)));
    this.#heard = "";
  }
}

function cannotStore(complaint: string): RpcError {
  const cause = complaint.trim().split("\n", 1)[0];
  return new RpcError("failed", `The device could not store the file${cause ? `: ${cause}` : ""}`);
}
