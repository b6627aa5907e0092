/** The view's layout and the rules that xterm needs. They are scoped, so as to affect no other xterm in the page. */
export const STYLESHEET = `
:where(.pstdio-terminal-box) { height: 100%; min-width: 0 }
.pstdio-terminal { position: relative; display: flex; flex-direction: column; height: 100%; overflow: hidden; direction: ltr; text-align: left }
.pstdio-terminal-grid { flex: 1 1 auto; min-height: 0; contain: strict; contain-intrinsic-size: 640px 384px }
/* Measured by its border box, so that scroll bars that come and go are not taken for a new container. */
.pstdio-terminal-scrolls { box-sizing: border-box; overflow: auto }
.pstdio-terminal .pstdio-terminal-scrolls > .xterm { height: auto; min-height: 100%; min-width: max-content }
.pstdio-terminal-notice { flex: none; max-height: 50%; overflow: auto; overflow-wrap: anywhere; font: 13px/1.4 system-ui, sans-serif }
.pstdio-terminal-notice:not(:empty) {
  padding: 7px 10px;
  border-left: 3px solid var(--pstdio-accent);
  background: color-mix(in srgb, var(--pstdio-accent) 14%, transparent);
}
.pstdio-terminal:focus::after { content: ""; position: absolute; inset: 0; z-index: 13; border: 2px solid; pointer-events: none }
.pstdio-terminal-keys {
  display: none; flex: none; gap: 4px; box-sizing: content-box; height: 40px; padding: 4px;
  @media (pointer: coarse) { display: flex }
}
.pstdio-terminal-command {
  width: 8px !important; margin-left: -8px; cursor: pointer;
  &::before { content: ""; position: absolute; inset: 0 3px 0 1px; height: 4px; margin: auto; border-radius: 2px; background: gray }
  &[data-state="succeeded"]::before { background: var(--pstdio-green) }
  &[data-state="failed"]::before { height: auto; background: var(--pstdio-red) }
}
.pstdio-terminal {
  .xterm { position: relative; box-sizing: border-box; height: 100%; padding: 6px 0 6px 8px; outline: none; cursor: text; user-select: none; -webkit-user-select: none }
  .xterm.enable-mouse-events, .scrollbar { cursor: default }
  .xterm.xterm-cursor-pointer, .xterm-cursor-pointer { cursor: pointer }
  .xterm.column-select.focus { cursor: crosshair }
  .xterm-viewport, .xterm-accessibility { position: absolute; inset: 0 }
  .xterm-screen { position: relative }
  .xterm-screen canvas { position: absolute; top: 0; left: 0 }
  .xterm-helpers { position: absolute; top: 0; z-index: 5 }
  .xterm-helper-textarea, .xterm-char-measure-element, .live-region { position: absolute; top: 0; left: -9999em }
  .xterm-helper-textarea { z-index: -5; width: 0; height: 0; margin: 0; padding: 0; border: 0; opacity: 0; overflow: hidden; resize: none; white-space: nowrap }
  .xterm-char-measure-element { display: inline-block; visibility: hidden; line-height: normal }
  .live-region { width: 1px; height: 1px; overflow: hidden }
  .composition-view { position: absolute; z-index: 1; white-space: nowrap; color: var(--pstdio-background); background: var(--pstdio-foreground) }
  .composition-view:not(.active), .xterm-scrollable-element > .shadow { display: none }
  .xterm-accessibility { z-index: 10; padding: inherit; color: transparent; pointer-events: none }
  .xterm-accessibility-tree { font-family: monospace; white-space: pre; user-select: text }
  .xterm-accessibility-tree ::selection { color: transparent }
  .xterm-accessibility-tree > div { width: fit-content; transform-origin: left }
  .xterm-decoration { position: absolute; z-index: 6 }
  .xterm-decoration-top-layer { z-index: 7 }
  .xterm-decoration-top { position: relative; z-index: 2 }
  .xterm-decoration-overview-ruler { position: absolute; top: 0; right: 0; z-index: 8; pointer-events: none }
  .scrollbar { z-index: 11; transition: opacity 200ms }
  .scrollbar.invisible { opacity: 0; pointer-events: none }
  [class*="xterm-underline-"] { --under: underline }
  .xterm-overline { --over: overline }
  .xterm-strikethrough { --through: line-through }
  /* The browser rounds the width of each piece of text, so a full row can end a few pixels late. */
  .xterm-rows > div { box-sizing: content-box; padding-right: 8px }
  .xterm-rows span { text-decoration-line: var(--under,) var(--over,) var(--through,) }
  .xterm-underline-2 { text-decoration-style: double }
  .xterm-underline-3 { text-decoration-style: wavy }
  .xterm-underline-4 { text-decoration-style: dotted }
  .xterm-underline-5 { text-decoration-style: dashed }
}`;
