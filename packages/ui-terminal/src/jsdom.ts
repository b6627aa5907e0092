/**
 * Gives jsdom what the views need and it lacks. List this entry in `setupFiles`, under Jest or vitest. It keeps what
 * the environment already has, except that a canvas gives no context. Without a document it does nothing.
 *
 * @module
 */
// biome-ignore-all lint/suspicious/noTsIgnore: this package is checked without Node's types, and only this file runs in Node
// @ts-ignore
import { TextDecoder, TextEncoder } from "node:util";
// @ts-ignore
import { deserialize, serialize } from "node:v8";

const nothing = (): void => {};

function addMissing(target: object, members: Record<string, unknown>): void {
  for (const [name, value] of Object.entries(members)) {
    if (Reflect.get(target, name) === undefined) Reflect.set(target, name, value);
  }
}

if (typeof document !== "undefined") {
  addMissing(globalThis, {
    TextDecoder,
    TextEncoder,
    structuredClone: (value: unknown): unknown => deserialize(serialize(value)),
    matchMedia: (media: string) =>
      Object.assign(new EventTarget(), { media, matches: false, addListener: nothing, removeListener: nothing }),
    ResizeObserver: class {
      observe(): void {}
      unobserve(): void {}
      disconnect(): void {}
    },
  });
  // Every root starts with this one list. It is frozen so that a root can only replace it with its own.
  for (const { prototype } of [Document, ShadowRoot]) addMissing(prototype, { adoptedStyleSheets: Object.freeze([]) });
  addMissing(CSSStyleSheet.prototype, { replaceSync: nothing });
  addMissing(HTMLDialogElement.prototype, {
    showModal(this: HTMLDialogElement): void {
      this.open = true;
    },
    close(this: HTMLDialogElement): void {
      if (!this.open) return;
      this.open = false;
      this.dispatchEvent(new Event("close"));
    },
  });
  // jsdom has this method, but it only logs that it is not implemented.
  HTMLCanvasElement.prototype.getContext = () => null;
}
