import type { Capability } from "@pstdio/contract";
import type { MockChannel } from "../../channel.ts";
import { createMockProvider, type MockProvider } from "../../provider.ts";
import { ensureSame } from "../assertions.ts";
import type { Definition } from "../check.ts";
import type { Trial } from "../trial.ts";
import { TestGuest } from "./guest.ts";
import type { HostAbility, HostRig, RigHost } from "./rig.ts";

export type HostCheck = Definition<Stage, HostAbility>;

/** The host under test, with the mock device behind it. */
export class Stage {
  readonly device: MockProvider;
  readonly #host: RigHost;
  readonly #trial: Trial;
  #guests = 0;

  static async start(rig: HostRig, trial: Trial): Promise<Stage> {
    const device = createMockProvider();
    const host = await trial.within("the rig's setUp", rig.setUp(device));
    trial.defer("the host to be disposed", () => host.dispose());
    return new Stage(host, device, trial);
  }

  private constructor(host: RigHost, device: MockProvider, trial: Trial) {
    this.#host = host;
    this.device = device;
    this.#trial = trial;
  }

  async guest(capabilities: Capability[]): Promise<TestGuest> {
    const grant = { appId: `conformance-${++this.#guests}`, capabilities };
    const connection = await this.#trial.within("the rig's connect", this.#host.connect(grant));
    this.#trial.defer("a peer to close", () => connection.peer.close());
    return new TestGuest(connection, this.device, this.#trial);
  }

  /** Waits for the host to close a channel, which it must do only once. */
  async closed(far: MockChannel): Promise<void> {
    await this.#trial.until("the device's channel to be closed", () => far.closed);
    ensureSame("the number of times that the channel was closed", far.closeCalls, 1);
  }
}
