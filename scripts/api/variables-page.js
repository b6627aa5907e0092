const list = (names) => names.map((name) => `\`${name}\``).join(" ");

/** The names of the variables that a local program inherits. */
export function variablesPage({ INHERITED_VARIABLES, TOOLCHAIN_VARIABLES, PERSONAL_VARIABLES }) {
  return `# Inherited variables

A local program inherits only these variables from the host, unless you [pass on more](../security.md#environment).

## Every program

${list(INHERITED_VARIABLES)}

A proxy's address is left out if it has an \`@\` or a \`?\`, which may mark a password or a token.

## Added by \`localTerminal\` and the MCP server

${list(TOOLCHAIN_VARIABLES)}

## Added by \`localTerminal\` alone

${list(PERSONAL_VARIABLES)}

\`localTerminal\` also passes on every proxy's address, even one with a password.
`;
}
