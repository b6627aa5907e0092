import { assertMessage } from "../wire/message.ts";
import { weigh } from "../wire/weigh.ts";
import { malformed, sendOrClose, type Transport } from "./transport.ts";

/**
 * Passes messages between two transports, such as a frame's and a server's. When either ends, the other is closed. It
 * returns a function that closes both.
 */
export function relay(a: Transport, b: Transport): () => void {
  let isOpen = true;
  const close = (reason?: Error): void => {
    if (!isOpen) return;
    isOpen = false;
    a.close(reason);
    b.close(reason);
  };
  const forward = (from: Transport, to: Transport): void =>
    from.listen((message) => {
      if (!isOpen) return;
      try {
        // The far end checks too, but the relaying page must not spend its own time encoding an oversized message.
        assertMessage(message);
        weigh(message);
        sendOrClose(to, message, close);
      } catch (error) {
        close(malformed(error));
      }
    }, close);
  forward(a, b);
  forward(b, a);
  return () => close();
}
