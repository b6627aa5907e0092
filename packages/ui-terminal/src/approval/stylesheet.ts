export const APPROVAL_STYLESHEET = `
.pstdio-approval {
  color-scheme: light dark; box-sizing: border-box; width: 36rem; max-width: calc(100vw - 24px); margin: auto; padding: 20px 22px;
  border: 1px solid light-dark(#d8dde3, #3a434e); border-radius: 12px; box-shadow: 0 16px 48px #0005;
  background: light-dark(#fff, #1a1e24); color: light-dark(#1b2129, #e4e8ed);
  font: 14px/1.45 system-ui, sans-serif; direction: ltr; text-align: left; overflow-wrap: anywhere;
  &::backdrop { background: #0008 }
  h2 { margin: 0; font-size: 17px; outline: none }
  p { margin: 4px 0 0 }
  p, dt { color: light-dark(#566170, #9aa5b2) }
  dl { display: grid; grid-template-columns: auto minmax(0, 1fr); gap: 6px 14px; margin: 14px 0 }
  dd { margin: 0; overflow: hidden }
  /* The command has no scroll bar of its own, so the user must pass all of it to reach the buttons. */
  pre { margin: 0; padding: 10px 12px; border-radius: 8px; overflow: hidden; background: light-dark(#f2f4f6, #0b0d10) }
  pre, code { font: 13px/1.5 ui-monospace, monospace; white-space: break-spaces; direction: ltr; unicode-bidi: isolate-override }
  mark { margin: 0 1px; padding: 0 3px; border-radius: 3px; background: #f5d78c; color: #1b2129; font-size: 11px; white-space: nowrap }
  footer { display: flex; flex-wrap: wrap; gap: 8px; justify-content: flex-end; margin-top: 18px }
  button { padding: 6px 14px; border: 1px solid light-dark(#b6bec8, #4a5461); border-radius: 6px; background: none; color: inherit; font: inherit; cursor: pointer }
  button[value="once"] { border-color: #0f766e; background: #0f766e; color: #fff }
  button:disabled { opacity: 0.5; cursor: default }
  button:focus-visible { outline: 2px solid light-dark(#0f766e, #4fd1c0); outline-offset: 2px }
}`;
