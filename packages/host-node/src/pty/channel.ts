import type { Channel, Foreground, Output } from "@pstdio/contract";
import type { Pty } from "../platform/platform.ts";
import { ProgramChannel } from "./program-channel.ts";

export class PtyChannel extends ProgramChannel {
  readonly pty: Pty;
  readonly markSecret: string | undefined;
  readonly inspect: Channel["inspect"];
  readonly hasUnreadInput: Channel["hasUnreadInput"];
  readonly discardInput: Channel["discardInput"];

  constructor(pty: Pty, program: string, output: Output, markSecret?: string) {
    super(pty, program, output);
    this.pty = pty;
    this.markSecret = markSecret;
    this.inspect = pty.inspect;
    this.hasUnreadInput = pty.hasUnreadInput;
    this.discardInput = pty.discardInput;
  }

  override write(bytes: Uint8Array): Promise<void> {
    return this.pty.write(bytes);
  }

  async resize(cols: number, rows: number): Promise<void> {
    this.pty.resize(cols, rows);
  }

  foreground(): Foreground | undefined {
    return this.pty.foreground();
  }
}
