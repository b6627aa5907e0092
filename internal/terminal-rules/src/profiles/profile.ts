import type { ProgramProfile } from "@pstdio/contract";

/** A caller's profile or one of ours. Only ours may hold regular expressions, since a guest's must not run in the host. */
export interface Profile extends Omit<ProgramProfile, "decoration"> {
  decoration?: (string | RegExp)[] | undefined;
  /** Matches the screen up to the cursor at a REPL's first prompt. The profile then holds until another prompt shows. */
  greeting?: RegExp;
  /** Matches the screen while a REPL reads lines without showing a prompt, so that none is waited for. */
  promptless?: RegExp;
  /** The busy hint has a clock or a spinner beside it. So on a screen that stays still, a reply is only quoting it. */
  hasAnimatedHint?: boolean;
}

/**
 * A flag and its value. `names` lists spellings and conflicting flags, separated by `|`. The first is passed, unless
 * the caller has given any of them.
 */
export type Flag = [names: string, value?: string];

/** The profile of a coding agent that `spawnCodingAgent` can start. */
export interface AgentProfile extends Profile {
  /**
   * Always passed. They keep the agent off the alternate screen, so that a long reply can be read whole, and make it
   * end with its session.
   */
  flags: Flag[];
  acceptEdits: Flag[];
  bypassPermissions: Flag[];
}
