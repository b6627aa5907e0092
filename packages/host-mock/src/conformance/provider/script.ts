import { pause } from "@pstdio/plumbing/async";
import { ByteQueue } from "@pstdio/plumbing/bytes";
import { inputBytes } from "@pstdio/terminal-rules/session";
import { ensure } from "../assertions.ts";
import { counting, NUMBER_BYTES } from "../samples.ts";
import type { Trial } from "../trial.ts";
import type { FarEnd } from "./rig.ts";

/** One thing for the device to do. After its last step it stays open and silent. */
export type Step =
  | { kind: "say"; bytes: Uint8Array }
  | { kind: "count"; length: number }
  | { kind: "echo"; length: number }
  | { kind: "tell-size" }
  | { kind: "chatter" }
  | { kind: "exit"; code: number };

const CHATTER_MS = 5;

/** The steps as a program for a POSIX terminal. */
export function asCommand(steps: readonly Step[]): string[] {
  return ["sh", "-c", ["stty raw -echo -iexten", ...steps.map(asShell), "exec cat >/dev/null"].join("; ")];
}

export function asShell(step: Step): string {
  switch (step.kind) {
    case "say":
      return `printf '${Array.from(step.bytes, (byte) => `\\${byte.toString(8).padStart(3, "0")}`).join("")}'`;
    case "count":
      return `awk 'BEGIN { for (n = 0; n < ${step.length / NUMBER_BYTES}; n++) printf "%0${NUMBER_BYTES - 1}d ", n }'`;
    case "echo":
      return `head -c ${step.length}`;
    case "tell-size":
      return "stty size";
    case "chatter":
      return "while printf .; do :; done";
    case "exit":
      return `exit ${step.code}`;
  }
}

/** Carries out the steps through a rig's far end. */
export async function perform(steps: readonly Step[], farEnd: FarEnd, trial: Trial): Promise<void> {
  const received = new ByteQueue();
  await farEnd.listen((bytes) => received.push(new Uint8Array(bytes)));
  for (const step of steps) {
    if (trial.isOver) return;
    switch (step.kind) {
      case "say":
        await farEnd.send(step.bytes.slice());
        break;
      case "count":
        await farEnd.send(counting(step.length));
        break;
      case "echo":
        await trial.until(`${step.length} bytes to reach the device`, () => {
          return trial.isOver || received.length >= step.length;
        });
        if (!trial.isOver) await farEnd.send(received.take(received.length));
        break;
      case "tell-size": {
        ensure(farEnd.size, 'the rig\'s far end needs size(), unless the rig lacks "resize"');
        const { cols, rows } = await farEnd.size();
        await farEnd.send(inputBytes(`${rows} ${cols}\n`));
        break;
      }
      case "chatter":
        for (; !trial.isOver; await pause(CHATTER_MS)) await farEnd.send(inputBytes("."));
        break;
      case "exit":
        ensure(farEnd.end, 'the rig\'s far end needs end(), unless the rig lacks "end"');
        await farEnd.end(step.code);
    }
  }
}
