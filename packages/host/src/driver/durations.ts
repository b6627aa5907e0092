/** Every duration that the driver goes by, in milliseconds. Those that users can rely on are in the contract's limits. */
export const MS = {
  /** A screen counts as still after this long, which is longer than any spinner's frame. */
  still: 300,
  /** The wait when the screen's shape is the only evidence. A program may leave its prompt on show while it works. */
  longStill: 2000,
  /** A screen this still ends a turn where there is no evidence at all. */
  quiet: 1000,
  /** After this much silence we stop expecting a text box that was there before, or that an agent has yet to draw. */
  longSilence: 10_000,
  /** A program that limits its frame rate, or was held up for a moment, draws within this. */
  frame: 50,
  /** How long a program has to answer a key that it has read. It may draw on a timer, or be behind a slow link. */
  answer: 1000,
  /** The same for an answer that must come, such as a menu's redraw, a device's first output or an agent's hint. */
  slowAnswer: 3000,
  /** A report, a hint or an open frame that nothing has followed for this long is left over, and counts no longer. */
  leftOver: 5000,
  /** How long an agent that is starting must show its box or a dialog. Some draw the box before they take input. */
  agentSteady: 1500,
  /** An agent may report that it is asking a few frames before it draws the question. */
  dialogDue: 2000,
  /** An agent ignores an Enter for up to 250 ms after it opens a dialog, in case that was meant for its input box. */
  newDialog: 400,
  /** When a job ends, the shell has the foreground back before its mark arrives. This is how long the mark may take. */
  mark: 200,
  /** Where the kernel cannot tell, this much silence shows that a program has finished drawing. */
  blindCalm: 100,
  /** An event loop may put off its echo with a timer, and some never echo. */
  echo: 500,
  /** An event loop can rest for a moment between a read and the redraw after it, so it must be calm for this long. */
  loopCalm: 16,
  /** Line editors wait 500 ms for the rest of a sequence that an ESC may have begun. */
  escape: 600,
  /** Full-screen editors wait a second. That matters only before a character that could continue the sequence. */
  escapeBeforeSequence: 1100,
  /** Curses merges a press and a release that it reads together, and takes them for no click if 167 ms apart. */
  button: 20,
  /** The longest that input waits once it is meant to interrupt, or a person's Ctrl-C is queued behind it. */
  hurry: 250,
  /** One tick of the kernel's clock, to which a process's age is known. It is also the shortest useful wait. */
  tick: 10,
  /** After this much quiet, more of it changes no decision. Later samples can find only a change that prints nothing. */
  idle: 2500,
  /** The gap between samples of an idle program. Output after this much quiet is sampled at once, unlike a spinner's. */
  lull: 250,
  /** A summary takes time in proportion to the screen. This rest for each cell leaves its thread mostly to the others. */
  restPerCell: 0.001,
  /** Each idle session adds this to that gap, so that a host takes at most 8 samples a second for watchers. */
  idleShare: { wait: 10, watch: 125 },
};
