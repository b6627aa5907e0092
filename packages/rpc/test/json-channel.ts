import { EventEmitter } from "node:events";

/** The two ends of a channel that passes only JSON, like a VS Code webview's. */
export function jsonChannel() {
  const bus = new EventEmitter();
  const end = (mine, theirs) => ({
    post: (message) => setImmediate((text) => bus.emit(theirs, JSON.parse(text)), JSON.stringify(message)),
    listen(listener) {
      bus.on(mine, listener);
      return () => bus.off(mine, listener);
    },
    unload: () => bus.removeAllListeners(mine),
  });
  return [end("a", "b"), end("b", "a")];
}
