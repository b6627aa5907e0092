import type { ApprovalRequest } from "@pstdio/contract";
import { nextEvent } from "@pstdio/plumbing/async";
import type { Approvals } from "../../approvals/approvals.ts";
import type { Gate } from "../gate.ts";

/** Shows a guest its app's pending approvals, and lets an operator see and answer every app's. */
export function serveApprovals(gate: Gate, approvals: Approvals): void {
  const { pending } = approvals;
  if (gate.has("operator")) approvals.addOperator(() => gate.has("operator"), gate.peer.closed);

  const visible = (): ApprovalRequest[] =>
    pending.list().filter(({ appId }) => gate.has("operator") || (gate.has("terminal") && appId === gate.grant.appId));

  gate.serve("approvals.pending", async (known, { signal }) => {
    while (true) {
      const ids = visible().map(({ id }) => id);
      // New approvals go at the end, so the count and the last id identify the list. A shared counter would reveal what
      // other apps are doing.
      const version = ids.length === 0 ? "0" : `${ids.length}-${ids.at(-1)}`;
      if (version !== known.version) return { version, ids };
      await nextEvent(pending.changes, signal);
    }
  });

  gate.serve("approvals.describe", ({ id }) => {
    const request = visible().find((each) => each.id === id);
    if (!request) return null;
    const { command, cwd, word, ...summary } = request;
    return gate.has("operator") ? request : summary;
  });

  gate.serve("approvals.answer", ({ id, answer }) => pending.answer(id, answer));
  gate.serve("approvals.allowed", () => approvals.allowed.list());
  gate.serve("approvals.revoke", ({ appId, word }) => {
    approvals.allowed.revoke(appId, word);
    return null;
  });
}
