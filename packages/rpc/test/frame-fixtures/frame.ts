import { connectToParent } from "@pstdio/rpc/frame";

// A hostile frame does not say goodbye.
if (location.search.includes("silent")) addEventListener("pagehide", (event) => event.stopImmediatePropagation());

window.connect = () => {
  const peer = connectToParent();
  peer.handle("echo", (params) => params);
  peer.handle("wait", () => new Promise(() => {}));
  window.outcome = peer.call("hello", { from: location.pathname }).then(
    () => "connected",
    (error) => error.code,
  );
};
if (!location.search.includes("late")) window.connect();
