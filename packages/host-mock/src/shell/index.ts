import type { MockProgram } from "../provider.ts";
import { Shell } from "./shell.ts";

/** A small shell for demos and stories, with line editing, history and a few commands that `help` lists. */
export const mockShell: MockProgram = (channel) => new Shell(channel).start();
