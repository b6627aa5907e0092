import { RpcError } from "@pstdio/rpc";
import { quote } from "shlex";
import type { Connection } from "./connection.ts";
import { shellLine } from "./launch.ts";
import { openSession } from "./remote-session.ts";

/**
 * Signals a remote process group by running `kill` in a session of its own. OpenSSH ignores the protocol's signal
 * request once the group's leader has exited, and some versions ignore it for root.
 */
export async function signalGroup(connection: Connection, pid: number, signal: string): Promise<void> {
  // To `kill`, 0 means its own group and 1 means every process.
  if (pid <= 1) throw new RpcError("unavailable", `Cannot signal the process group ${pid}`);
  const line = shellLine(`kill -s ${quote(signal.replace(/^SIG/, ""))} -- -${pid}`);
  const finished = openSession(connection, { line }).then((session) => {
    session.output.resume();
    return session.closed;
  });
  await connection.within("deliver a signal", finished);
}
