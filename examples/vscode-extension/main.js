import { build } from "esbuild";
import { closePanel, executeCommand, load } from "./stand-in.js";

const forNode = { platform: "node", packages: "external", outExtension: { ".js": ".cjs" } };
await build({ entryPoints: ["src/extension.ts", "src/bridge.ts"], bundle: true, outdir: "dist", ...forNode });
await build({ entryPoints: ["src/webview.ts"], bundle: true, outdir: "dist" });

const extension = load("dist/extension.cjs");
extension.activate({ subscriptions: [], extensionUri: "." });
try {
  executeCommand("pstdio.openShell");

  // Node has no page to draw in, so this takes the view's place on the webview's bridge.
  const session = await load("dist/bridge.cjs").bridge.openSession({ cols: 100, rows: 30 });
  session.onData((chunk) => process.stdout.write(chunk));
  session.write('echo "A shell over postMessage, sized $(stty size)"; exit\r');
  await new Promise((resolve) => session.onExit(resolve));
  closePanel();
} finally {
  await extension.deactivate();
}
