import { Option } from "@commander-js/extra-typings";
import { MAX_WAIT_MS } from "@pstdio/contract";
import { signalName, wholeNumber } from "../arguments.ts";
import { subcommand } from "../command.ts";
import { endEach, withTerminal } from "../sessions.ts";

export const killCommand = subcommand("kill", "End sessions' programs and keep their history")
  .argument("<id...>", "Each session's id, the start of its id, or its name")
  .option("--signal <name>", "The first signal (default: SIGHUP)", signalName)
  .option("--grace-ms <number>", "The time before SIGKILL (default: 5000)", wholeNumber(0, MAX_WAIT_MS))
  // The history is always kept now, but scripts written for earlier releases still pass this.
  .addOption(new Option("--keep").hideHelp())
  .action((words, { stateDir, signal, graceMs }) =>
    withTerminal({ stateDir }, (terminal) =>
      endEach(terminal, words, async (id) => {
        await (await terminal.reattachSession(id))?.kill({ signal, graceMs });
      }),
    ),
  );
