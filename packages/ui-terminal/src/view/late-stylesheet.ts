/** The styles of the parts in `late-parts.ts`. */
export const LATE_STYLESHEET = `
.pstdio-terminal-find:not([hidden]) {
  position: absolute; top: 6px; right: 18px; z-index: 12; display: flex; align-items: center; gap: 2px;
  box-sizing: border-box; max-width: calc(100% - 24px); padding: 3px; border: 1px solid gray; border-radius: 6px;
  background: var(--pstdio-background); font: 13px/1.4 system-ui, sans-serif; white-space: nowrap;
  input, button { box-sizing: border-box; height: 24px; margin: 0; border: 0; border-radius: 3px; background: none; color: inherit; font: inherit }
  input { width: 160px; min-width: 0; padding: 0 6px }
  span:not(:empty) { padding: 0 6px }
  small:not(:empty) { position: absolute; top: calc(100% + 4px); right: -1px; padding: 2px 8px; border: 1px solid gray; border-radius: 6px; background: inherit; font-size: 12px }
  button { flex: none; width: 24px; padding: 0; cursor: pointer }
  button:hover { background: color-mix(in srgb, currentColor 14%, transparent) }
  :focus-visible { outline: 1px solid currentColor }
}
.pstdio-terminal-offer, .pstdio-terminal-remark {
  position: absolute; top: 6px; right: 18px; z-index: 12; box-sizing: border-box; max-width: calc(100% - 24px); padding: 6px 10px;
  border: 1px solid gray; border-radius: 6px; background: var(--pstdio-background); font: 13px/1.4 system-ui, sans-serif;
  .pstdio-terminal:has(.pstdio-terminal-find:not([hidden])) > & { top: 44px }
}
.pstdio-terminal-remark { pointer-events: none }
/* A remark must not cover the text that is on offer. */
.pstdio-terminal:has(.pstdio-terminal-offer) > .pstdio-terminal-remark { top: auto !important; bottom: 6px; z-index: 11 }
.pstdio-terminal-offer {
  display: flex; flex-direction: column; gap: 6px; width: 30em; max-height: calc(100% - 12px); padding: 10px; overflow: auto;
}
.pstdio-terminal-question {
  position: absolute; z-index: 12; inset: auto 12px 12px; box-sizing: border-box; max-width: 34em; max-height: calc(100% - 24px); margin: auto; padding: 12px;
  overflow: auto; border: 1px solid gray; border-radius: 8px; background: var(--pstdio-background); font: 13px/1.4 system-ui, sans-serif;
}
.pstdio-terminal-offer, .pstdio-terminal-question {
  p { margin: 0; color: inherit }
  pre {
    min-height: 1.4em; max-height: 8.4em; margin: 0; padding: 6px; overflow: auto; white-space: break-spaces; word-break: break-all; unicode-bidi: bidi-override;
    background: color-mix(in srgb, currentColor 8%, transparent); color: inherit; font: 12px/1.4 monospace;
  }
  button { margin-right: 8px; padding: 3px 10px; border: 1px solid gray; border-radius: 6px; background: none; color: inherit; font: inherit; cursor: pointer }
  button:disabled { opacity: 0.5 }
}
.pstdio-terminal-question pre { margin: 8px 0 }
.pstdio-terminal-question textarea { display: block; box-sizing: border-box; width: 100%; margin-bottom: 8px; padding: 6px; border: 1px solid gray; background: none; color: inherit; font: 16px system-ui, sans-serif; resize: none }
/* A redrawn row leaves the page, and would take the rest of a touch that began on it along. */
@media (pointer: coarse) { .pstdio-terminal .xterm-rows * { pointer-events: none } }
.pstdio-terminal-keys {
  button { flex: 1; min-width: 0; height: 40px; padding: 0; border: 0; border-radius: 6px; background: color-mix(in srgb, currentColor 12%, transparent); color: inherit; font: 14px system-ui, sans-serif; touch-action: manipulation }
  [aria-pressed="true"] { background: var(--pstdio-foreground); color: var(--pstdio-background) }
}
/* The list floats, because a change of the grid's size would make the program redraw. */
.pstdio-terminal-uploads {
  position: absolute; z-index: 12; top: 44px; right: 18px; display: grid; gap: 4px; overflow: auto;
  width: min(26em, 100% - 36px); max-height: calc(100% - 56px); font: 13px/1.4 system-ui, sans-serif;
  & > div {
    display: grid; grid-template-columns: minmax(0, 1fr) auto; align-items: center; gap: 2px 10px; padding: 7px 10px;
    border: 1px solid gray; border-radius: 6px; background: var(--pstdio-background); overflow-wrap: anywhere;
  }
  & > [role="alert"] { border-color: var(--pstdio-red) }
  button { grid-area: 1 / 2 / span 2; padding: 3px 10px; border: 1px solid gray; border-radius: 6px; background: none; color: inherit; font: inherit; cursor: pointer }
  progress { width: 100%; accent-color: var(--pstdio-green) }
}`;
