import type { ProgramProfile } from "@pstdio/contract";

/** A caller's profile or one of ours. Only ours may hold regular expressions, since a guest's must not run in the host. */
export interface Profile extends Omit<ProgramProfile, "decoration" | "processes"> {
  decoration?: (string | RegExp)[] | undefined;
  /** Matches the screen while a REPL reads lines without showing a prompt, so that none is waited for. */
  promptless?: RegExp;
  processes?: string[] | RegExp | undefined;
  /**
   * Matches the screen up to the cursor. With it, the profile holds only once that has shown, and also where process
   * names are not known. A REPL's profile then lasts until another prompt shows.
   */
  shows?: RegExp;
  /** Letters are commands, except while this matches the screen up to the cursor. */
  takesText?: RegExp;
  /** Matches the alternate screen of this program, which identifies it even under another program's name. */
  looksLike?: RegExp;
  /** The program takes text while this matches its screen, which identifies it too. */
  typesWhile?: RegExp;
  /** The busy hint has a clock or a spinner beside it. So on a screen that stays still, a reply is only quoting it. */
  hasAnimatedHint?: boolean;
  /** Matches the screen of an agent that has finished starting, for versions that report no status. */
  startedWhen?: RegExp;
  /** How an agent draws a question. */
  dialog?: {
    /** Matches all of the screen that is above the dialog. */
    above: RegExp;
    /** Each matches the rest of the screen, or all of it if `above` did not match, when a part may be out of sight. */
    cutWhen: RegExp[];
  };
  /** For an agent whose conversation scrolls by the page keys. It is what stands before each row of a task there. */
  pagedTaskMargin?: string;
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
  /** A version from which on the agent has every flag of this profile. */
  leastVersion: string;
  acceptEdits: Flag[];
  bypassPermissions: Flag[];
}
