/** What each public entry point is for, in the order in which a newcomer is likely to need them. */
const PURPOSES = {
  "@pstdio/ui/terminal": "React components and hooks: a terminal, a panel of tabs, and a view of a driven session",
  "@pstdio/ui/dom": "The same views for a page without React",
  "@pstdio/sdk": "Connecting to a pstdio server",
  "@pstdio/sdk/terminal": "Running commands, and driving programs, shells and coding agents",
  "@pstdio/sdk/extensions": "Terminal sessions for an extension's webview",
  "@pstdio/console-client": "A device's raw bytes",
  "@pstdio/host-node": "A host for Node: local terminals and a WebSocket server",
  "@pstdio/host-node/sandbox": "A provider of terminals in a sandbox",
  "@pstdio/host-node/tools": "Terminal tools for a model in your own process",
  "@pstdio/host-node/ssh": "A provider of terminals over SSH",
  "@pstdio/host-node/kubernetes": "A provider of terminals in Kubernetes pods",
  "@pstdio/host-node/serial": "A provider of serial lines",
  "@pstdio/host": "The host for any runtime, and providers in another process",
  "@pstdio/host-node/vitest": "A fixture and assertions for testing real programs",
  "@pstdio/ui/jsdom": "The set-up for testing views under jsdom",
  "@pstdio/host-mock": "A host with synthetic devices and a fake clock, for tests",
  "@pstdio/host-mock/conformance": "Test suites for your own provider or host",
  "@pstdio/rpc": "Peers, transports and errors",
  "@pstdio/rpc/frame": "A transport between a page and its frame",
  "@pstdio/rpc/node": "Transports for Node",
  "@pstdio/contract": "The types that hosts, guests and providers share, and the limits",
  "@pstdio/contract/schemas": "The zod schemas of the wire protocol",
};

export function indexPage(entryPoints) {
  const missing = entryPoints.find(({ specifier }) => !(specifier in PURPOSES));
  if (missing) throw new Error(`Say in scripts/api/index-page.js what ${missing.specifier} is for`);
  const rows = Object.entries(PURPOSES).map(([specifier, purpose]) => {
    const page = `${specifier.replace("@pstdio/", "").replaceAll("/", ".")}.md`;
    return `| [\`${specifier}\`](${page}) | ${purpose} |`;
  });
  return `# API reference

Each entry point has one page. If you installed from git, import \`pstdio/sdk\` where a page says \`@pstdio/sdk\`.

| Entry point | For |
|---|---|
${rows.join("\n")}

Three more pages list [the limits](limits.md), [the methods of the wire protocol](methods.md) and [the variables that a program inherits](variables.md).

An entry point with \`/internal\` in its name is for pstdio's own packages, and may change in any release.

\`npm run api\` writes these pages from the source and its TSDoc, so make your edits there. The descriptions of the wire's methods are in \`scripts/api/method-notes.js\`.
`;
}
