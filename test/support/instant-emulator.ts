import { Emulator } from "../../packages/host/src/screen/emulator.ts";
import { finish } from "../../packages/host/src/screen/steps.ts";

/** An emulator whose methods each do all of their steps at once. */
export function instantEmulator(cols, rows, traits?) {
  return new Proxy(new Emulator(cols, rows, traits), {
    get:
      (emulator, method) =>
      (...args) =>
        finish(emulator.inSteps(method, args)),
  });
}
