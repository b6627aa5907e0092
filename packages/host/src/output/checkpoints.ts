import { APP_CHECKPOINT_BYTES, type Screen } from "@pstdio/contract";
import type { Snapshot } from "../screen/emulator.ts";

/** A session's screen at the offset `at`, from which later output can be drawn without the output before it. */
export interface Checkpoint extends Snapshot {
  sessionId: string;
  at: number;
  gap: Screen["gap"];
}

/** A string takes up to two bytes for each character. The fixed part bounds the number of small checkpoints. */
const bytesOf = ({ snapshot }: Checkpoint): number => 2 * snapshot.length + 8192;

/** The checkpoints of a host's sessions. An app that is over its share loses those that it has not used for longest. */
export class Checkpoints {
  /** Each app's checkpoints, with the one that was used last at the end. */
  readonly #apps = new Map<string, Checkpoint[]>();

  /** A session's last checkpoint at or before an offset. */
  before(appId: string, sessionId: string, at: number): Checkpoint | undefined {
    const all = this.#apps.get(appId) ?? [];
    const usable = all.filter((each) => each.sessionId === sessionId && each.at <= at);
    const [nearest] = usable.sort((one, other) => other.at - one.at);
    if (nearest) this.#apps.set(appId, [...all.filter((each) => each !== nearest), nearest]);
    return nearest;
  }

  add(appId: string, checkpoint: Checkpoint): void {
    if (bytesOf(checkpoint) > APP_CHECKPOINT_BYTES) return;
    const all = [...(this.#apps.get(appId) ?? []), checkpoint];
    let bytes = all.reduce((sum, each) => sum + bytesOf(each), 0);
    while (bytes > APP_CHECKPOINT_BYTES) bytes -= bytesOf(all.shift() as Checkpoint);
    this.#apps.set(appId, all);
  }

  forget(appId: string, sessionId: string): void {
    const rest = this.#apps.get(appId)?.filter((each) => each.sessionId !== sessionId);
    if (rest?.length) this.#apps.set(appId, rest);
    else this.#apps.delete(appId);
  }
}
