import { type Dispatch, useMemo } from "react";
import type { ShellCommand } from "../view/options.ts";
import type { TabsAction } from "./tabs.ts";

interface TitleReset {
  noteProgram(name: string): void;
  noteCommand(command: ShellCommand): void;
}

/**
 * A tab takes the name of each program that gets the foreground. That name can overtake the view, which then still draws
 * the last title of the program before. So the tab takes the name once more when the view reaches the command's end.
 */
export function useTitleReset(id: number, dispatch: Dispatch<TabsAction>): TitleReset {
  return useMemo(() => {
    let running: { program?: string } | undefined;
    return {
      noteProgram(name) {
        if (running) running.program = name;
      },
      noteCommand({ phase }) {
        if (running?.program !== undefined) dispatch({ type: "report", id, change: { title: running.program } });
        running = phase === "start" ? {} : undefined;
      },
    };
  }, [id, dispatch]);
}
