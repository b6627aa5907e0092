import { isBytes } from "@pstdio/plumbing/bytes";
import { copyData } from "../wire/copy.ts";
import { isJsonRpc } from "../wire/message.ts";
import { buildTransport, type Transport } from "./transport.ts";

/** A `MessagePort` or a Worker, from the DOM, Node or Electron, or a Worker's own global scope. */
export type Port = {
  /** Sends one message by structured clone. */
  postMessage(message: unknown): void;
  /** Starts the delivery of messages. Ports have it, and Workers do not. */
  start?(): void;
  /** Closes a port. The transport never calls it on a Worker's global scope. */
  close?(): void;
} & (
  | {
      /** Adds a listener, as in Node and Electron. */
      on(event: never, listener: never): unknown;
      /** Removes a listener that `on` added. */
      off(event: never, listener: never): unknown;
    }
  | {
      /** Adds a listener, as in the DOM. */
      addEventListener(event: never, listener: never): void;
      /** Removes a listener that `addEventListener` added. */
      removeEventListener(event: never, listener: never): void;
    }
);

/**
 * A transport over a port or a Worker. Closing it closes a port, but leaves a Worker running.
 *
 * Browsers report nothing when a Worker is terminated or a bare port is closed, so close the peer first.
 */
export function portTransport(port: Port): Transport {
  return buildTransport((inbox) => {
    const listeners = Object.entries({
      // Node emits the message itself; the DOM and Electron wrap it in an event.
      message: (event: unknown) => inbox.receive(isJsonRpc(event) ? event : Object(event).data),
      messageerror: () => inbox.close(new Error("A message could not be read")),
      close: () => inbox.close(),
      exit: () => inbox.close(new Error("The worker has exited")),
    }) as [never, never][];

    for (const [event, listener] of listeners) {
      if ("on" in port) port.on(event, listener);
      else port.addEventListener(event, listener);
    }
    port.start?.();

    return {
      send: (message) => port.postMessage(copyData(message, ownBytes)),
      release() {
        for (const [event, listener] of listeners) {
          if ("on" in port) port.off(event, listener);
          else port.removeEventListener(event, listener);
        }
        // Only ports have `start`. On a Worker's global scope, `close` would end the Worker.
        if (port.start) port.close?.();
      },
    };
  });
}

/** Copies a view into an array of its own. A port would clone the whole buffer behind it, or share a shared one. */
function ownBytes(value: object): Uint8Array | undefined {
  if (!isBytes(value)) return undefined;
  const isWhole = value.buffer instanceof ArrayBuffer && value.length === value.buffer.byteLength;
  return isWhole ? value : new Uint8Array(value);
}
