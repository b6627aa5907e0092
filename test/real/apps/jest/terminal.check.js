const { createScriptedTerminalBridge, Terminal } = require("@pstdio/ui/terminal");
const { render, screen } = require("@testing-library/react");
const { createElement } = require("react");

test("shows what the scripted bridge prints, and its end", async () => {
  const bridge = createScriptedTerminalBridge({ initial: [{ data: "héllo" }, { exit: { code: 3 } }] });
  render(createElement(Terminal, { bridge }));
  expect(await screen.findByText("héllo", {}, { timeout: 20_000 })).toBeTruthy();
  expect(await screen.findByText(/code 3/, {}, { timeout: 20_000 })).toBeTruthy();
}, 60_000);
