import type { ApprovalRequest } from "@pstdio/contract";
import type { Gate } from "../gate.ts";
import type { HostParts } from "../host.ts";
import { nextChange } from "../next-change.ts";

/** Shows a guest its app's prompts, and lets an operator see and answer every app's. */
export function serveApprovals(gate: Gate, { approvals }: HostParts): void {
  const { prompts } = approvals;
  if (gate.has("operator")) approvals.addOperator(gate);

  const visible = (): ApprovalRequest[] =>
    prompts.list().filter(({ appId }) => gate.has("operator") || (gate.has("terminal") && appId === gate.grant.appId));

  gate.serve("approvals.pending", {}, async (known, { signal }) => {
    while (true) {
      const ids = visible().map(({ id }) => id);
      // Prompts join only at the end, so the newest and the count identify the list, and say nothing of other apps.
      const version = ids.length === 0 ? "0" : `${ids.length}-${ids.at(-1)}`;
      if (version !== known.version) return { version, ids };
      await nextChange(prompts.changes, signal);
    }
  });

  gate.serve("approvals.describe", {}, ({ id }) => {
    const request = visible().find((each) => each.id === id);
    if (!request) return null;
    const { command, cwd, word, ...pending } = request;
    return gate.has("operator") ? request : pending;
  });

  gate.serve("approvals.answer", { needs: "operator" }, ({ id, answer }) => prompts.answer(id, answer));
}
