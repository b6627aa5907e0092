/** Every colour is mixed from the terminal's own, so any theme gives a panel that matches. */
export const PANEL_STYLESHEET = `
:where(.pstdio-panel) { height: 100%; min-width: 0 }
.pstdio-panel {
  --pstdio-line: color-mix(in srgb, currentColor 16%, transparent);
  display: flex; flex-direction: column; overflow: hidden; font: 13px/1.4 system-ui, sans-serif;
  background: var(--pstdio-panel-background); color: var(--pstdio-panel-foreground);
}
.pstdio-panel-bar, .pstdio-panel-question {
  display: flex; flex: none; align-items: center; border-bottom: 1px solid var(--pstdio-line);
  background: color-mix(in srgb, currentColor 5%, transparent);
  button { flex: none; margin: 0; padding: 7px 12px; border: 0; border-radius: 0; background: none; color: inherit; font: inherit; cursor: pointer }
  button:hover { background: var(--pstdio-line) }
  button:focus-visible { outline: 2px solid var(--pstdio-panel-accent); outline-offset: -2px }
}
.pstdio-panel-bar {
  [role="tablist"] { display: flex; min-width: 0; overflow-x: auto; scrollbar-width: thin }
  [role="tab"] { display: flex; gap: 7px; align-items: center; max-width: 14em; padding-right: 6px; border-right: 1px solid var(--pstdio-line) }
  [role="tab"][aria-selected="true"] { background: var(--pstdio-panel-background); box-shadow: inset 0 2px var(--pstdio-panel-accent) }
}
.pstdio-panel-title { min-width: 2.5em; overflow: hidden; text-align: start; text-overflow: ellipsis; white-space: nowrap }
.pstdio-panel-mark { flex: none; border: 4px solid var(--pstdio-panel-accent); border-radius: 50% }
.pstdio-panel-close { flex: none; width: 18px; border-radius: 4px; text-align: center }
.pstdio-panel-close::before { content: "\\d7" }
.pstdio-panel-close:hover { background: var(--pstdio-line) }
.pstdio-panel-question {
  flex-wrap: wrap; gap: 8px; padding: 8px 12px; background: color-mix(in srgb, var(--pstdio-panel-accent) 14%, transparent);
  > span { flex: 1 1 20em; overflow-wrap: anywhere }
  button { padding: 3px 10px; border: 1px solid; border-radius: 6px }
}
.pstdio-panel-screen { flex: 1; min-height: 0 }
.pstdio-panel-empty { margin: auto; padding: 24px }`;
