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
.pstdio-terminal-keys {
  button { flex: 1; min-width: 0; height: 40px; padding: 0; border: 0; border-radius: 6px; background: color-mix(in srgb, currentColor 12%, transparent); color: inherit; font: 14px system-ui, sans-serif; touch-action: manipulation }
  [aria-pressed="true"] { background: var(--pstdio-foreground); color: var(--pstdio-background) }
}`;
