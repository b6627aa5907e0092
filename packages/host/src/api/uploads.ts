import { MAX_UPLOAD_BYTES, UPLOAD_TIMEOUT_MS, type UploadStep } from "@pstdio/contract";
import { childController, onAbort, unlessAborted } from "@pstdio/plumbing/async";
import { randomId } from "@pstdio/plumbing/bytes";
import { RpcError } from "@pstdio/rpc";
import type { Session } from "../session/session.ts";
import type { Sessions } from "../session/sessions.ts";
import { type FilePlace, UploadFolder } from "../session/upload-folder.ts";
import type { Gate } from "./gate.ts";

/** A file counts as at least this much of its app's share, which bounds the number of small ones. */
const LEAST_CHARGE_BYTES = 64 * 1024;
/** The largest piece, so that one upload holds little memory and leaves room for others. */
const MAX_PIECE_BYTES = 1024 * 1024;
/** With its extension, a name this long fits on every file system. */
const MAX_STEM_CHARS = 100;

interface Upload {
  folder: UploadFolder;
  place: FilePlace;
  size: number;
  received: number;
  /** Aborting it removes the file. */
  life: AbortController;
  /** Whether the file may be given more bytes now. It may not while a step is under way, or once it is whole. */
  wantsData: boolean;
  stopTimer?(): void;
  /** Lets a whole file outlast the guest that sent it. */
  disown(): void;
}

/** One guest's uploads to the devices of its sessions. The caller has checked that the guest may use the session. */
export class Uploads {
  readonly #gate: Gate;
  readonly #sessions: Sessions;
  /** Whole files stay here too, since a cancellation may cross the answer to the last piece. */
  readonly #uploads = new Map<string, Upload>();

  constructor(gate: Gate, sessions: Sessions) {
    this.#gate = gate;
    this.#sessions = sessions;
  }

  /** Takes one step, and gives the path once the file is whole. An unfinished file is removed when `owner` fires. */
  async take(session: Session, step: UploadStep, owner: AbortSignal): Promise<{ path?: string }> {
    const id = `${session.id} ${step.file}`;
    const upload = this.#uploads.get(id);
    if (step.kind === "cancel") {
      upload?.life.abort(new RpcError("aborted", "The upload was cancelled"));
      return {};
    }
    requireOwnShell(session);
    if (step.kind === "begin") {
      if (upload) throw new RpcError("invalid", "file must be an id that is not in use");
      const begun = this.#begin(id, session, step, owner);
      return this.#advance(begun, session, begun.folder.create(begun.place));
    }
    if (!upload) throw new RpcError("closed", "The upload was interrupted");
    if (!upload.wantsData || step.offset !== upload.received) {
      throw new RpcError("invalid", "offset must be the length sent so far, once the step before has been answered");
    }
    const most = Math.min(upload.size - upload.received, MAX_PIECE_BYTES);
    if (step.data.length === 0 || step.data.length > most) {
      throw new RpcError("invalid", `data must be 1 to ${most} bytes, got ${step.data.length}`);
    }
    const added = this.#gate.admitInput(step.data, (bytes) => upload.folder.add(upload.place, bytes));
    upload.received += step.data.length;
    return this.#advance(upload, session, added);
  }

  #begin(id: string, session: Session, { name, size }: { name: string; size: number }, owner: AbortSignal): Upload {
    if (size > MAX_UPLOAD_BYTES) {
      const message = `A file may be at most ${MAX_UPLOAD_BYTES / 2 ** 20} MiB (MAX_UPLOAD_BYTES), got ${size} bytes`;
      throw new RpcError("invalid", message);
    }
    const claim = this.#gate.take("uploads", Math.max(size, LEAST_CHARGE_BYTES));
    let folder: UploadFolder;
    try {
      folder = UploadFolder.of(session, this.#sessions);
    } catch (error) {
      claim.release();
      throw error;
    }
    const place = { key: randomId().slice(0, 6), name: plainName(name) };
    const life = childController(folder.signal);
    const disown = onAbort(owner, () => life.abort(owner.reason));
    const upload: Upload = { folder, place, size, received: 0, life, wantsData: false, disown };
    this.#uploads.set(id, upload);
    onAbort(life.signal, () => {
      disown();
      upload.stopTimer?.();
      this.#uploads.delete(id);
      folder.remove(place).then(claim.release, claim.release);
    });
    return upload;
  }

  /** Waits for the device to do its part of a step. A failure ends the upload. */
  async #advance(upload: Upload, session: Session, stored: Promise<unknown>): Promise<{ path?: string }> {
    const { folder, place, size, life } = upload;
    upload.wantsData = false;
    upload.stopTimer?.();
    upload.stopTimer = this.#sessions.clock.after(UPLOAD_TIMEOUT_MS, () =>
      life.abort(new RpcError("timeout", `The upload made no progress for ${UPLOAD_TIMEOUT_MS / 1000} s`)),
    );
    try {
      await unlessAborted(stored, life.signal);
      upload.wantsData = upload.received < size;
      if (upload.wantsData) return {};
      const path = await unlessAborted(folder.finish(place, size), life.signal);
      requireOwnShell(session);
      upload.stopTimer();
      upload.disown();
      return { path };
    } catch (error) {
      life.abort(error);
      throw error;
    }
  }
}

/** Throws unless a path on the session's device would mean something to the program that gets it. */
function requireOwnShell(session: Session): void {
  if (session.hasEnded) throw new RpcError("closed", "The session has ended", undefined, "exited");
  if (session.marks.isAdopted) {
    throw new RpcError("unavailable", "This shell was adopted and may be on another machine, so it cannot take files");
  }
}

/** Reduces a name to one that no shell interprets, and that is neither hidden nor taken for an option. */
function plainName(given: string): string {
  // No file system has longer names than this, so only a name that a guest made up loses its start here.
  const unaccented = given.slice(-1024).normalize("NFKD").replace(/\p{M}/gu, "");
  const plain = unaccented.replace(/[^\w.-]+/g, "_");
  const extension = /\.[A-Za-z\d]{1,16}$/.exec(plain)?.[0] ?? "";
  const stem = plain.slice(0, plain.length - extension.length).replace(/^[.-]+/, "");
  return (/[A-Za-z\d]/.test(stem) ? stem.slice(0, MAX_STEM_CHARS) : "file") + extension;
}
