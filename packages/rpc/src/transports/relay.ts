import { assertMessage } from "../wire/message.ts";
import { weigh } from "../wire/weigh.ts";
import { malformed, sendOrClose, type Transport } from "./transport.ts";

/** Passes messages between two transports, and closes each when the other ends. It returns a way to close both. */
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
        // Checked here too, since encoding an untrusted message is work done in the relaying page.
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
