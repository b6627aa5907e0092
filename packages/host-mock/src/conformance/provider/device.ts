import { type Channel, MAX_CHUNK_BYTES, type OpenRequest, type Provider } from "@pstdio/contract";
import { pieces } from "@pstdio/plumbing/bytes";
import { inputBytes } from "@pstdio/terminal-rules/session";
import type { Definition } from "../check.ts";
import type { Trial } from "../trial.ts";
import { Reader } from "./reader.ts";
import type { FarEnd, ProviderAbility } from "./rig.ts";
import { asCommand, perform, type Step } from "./script.ts";

type Need = ProviderAbility | "fixed size" | "shell" | "unplug";

export type ProviderCheck = Definition<Device, Need>;

/** Not 80×24, which a provider that ignores the request might have by chance. */
export const SIZE = { cols: 93, rows: 31 };

const READY = "ready";

/** An open channel, used as a host would use it. */
interface Line {
  readonly channel: Channel;
  readonly reader: Reader;
  write(data: Uint8Array | string): Promise<void>;
  close(): Promise<void>;
}

interface Parts {
  provider: Provider;
  farEnd: (() => FarEnd | Promise<FarEnd>) | undefined;
  unplug(): unknown;
}

/** The provider under test. It carries out steps in the same way on a device with a shell and on a rig's far end. */
export class Device {
  readonly parts: Parts;
  readonly #trial: Trial;

  constructor(parts: Parts, trial: Trial) {
    this.parts = parts;
    this.#trial = trial;
  }

  /** Opens a channel and waits until its device is listening. The steps begin at `start`. */
  async prepare(...steps: Step[]): Promise<Line & { start(): Promise<void> }> {
    const script: Step[] = [{ kind: "say", bytes: inputBytes(READY) }, { kind: "echo", length: 1 }, ...steps];
    const line = await this.open(this.request(script));
    if (this.parts.farEnd) {
      const farEnd = await this.#trial.within("the rig's far end", this.parts.farEnd());
      perform(script, farEnd, this.#trial).catch((error) => {
        // It is no fault if the far end cannot send once its channel has gone.
        if (!line.reader.isClosed && !line.reader.ending) this.#trial.report(error);
      });
    }
    await line.reader.expect("the device's greeting", READY);
    return { ...line, start: () => line.write(">") };
  }

  /** Opens a channel whose device is carrying out the steps. */
  async run(...steps: Step[]): Promise<Line> {
    const line = await this.prepare(...steps);
    await line.start();
    await line.reader.expect("the echo of the first write", ">");
    return line;
  }

  request(steps: readonly Step[]): OpenRequest {
    return this.parts.farEnd ? { ...SIZE } : { ...SIZE, command: asCommand(steps) };
  }

  async open(request: OpenRequest): Promise<Line> {
    const trial = this.#trial;
    const reader = new Reader(trial, request.pipes?.includes("stderr"));
    const abandon = new AbortController();
    const opening = this.parts.provider.open(request, reader.output, abandon.signal);
    const channel = await trial.within("open to resolve", opening).catch((error) => {
      abandon.abort();
      opening.then((late) => late.close()).catch(() => {});
      throw error;
    });

    const close = async (): Promise<void> => {
      if (reader.isClosed) return;
      reader.isClosed = true;
      await trial.within("close to resolve", channel.close()).finally(() => reader.resume());
    };
    trial.defer("a channel to close", close);
    const write = async (data: Uint8Array | string): Promise<void> => {
      for (const piece of pieces(inputBytes(data), MAX_CHUNK_BYTES)) {
        await trial.within("write to resolve", channel.write(piece));
      }
    };
    return { channel, reader, write, close };
  }
}
