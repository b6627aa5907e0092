import { mkdtempSync, readdirSync, readFileSync, rmSync } from "node:fs";
import { tmpdir } from "node:os";
import { join } from "node:path";
import { Application, Comment, Converter, ReferenceType, ReflectionKind } from "typedoc";
import { load as markdownPlugin } from "typedoc-plugin-markdown";
import ts from "typescript";
import { root } from "../workspace.js";
import { gaps } from "./gaps.js";

export const referenceFolder = join(root, "docs/api");

const OPTIONS = {
  plugin: [markdownPlugin],
  logLevel: "Warn",
  readme: "none",
  alwaysCreateEntryPointModule: true,
  disableSources: true,
  excludeExternals: true,
  sort: ["alphabetical"],
  groupOrder: ["Constructors", "Properties", "Functions", "Classes", "Interfaces", "Type Aliases", "*", "References"],
  router: "module",
  flattenOutputFiles: true,
  hidePageHeader: true,
  hideBreadcrumbs: true,
  // A heading's own anchor is ambiguous where names differ only in case, as `sshProvider` and `SshProvider` do.
  useHTMLAnchors: true,
  useCodeBlocks: true,
  expandObjects: true,
  expandParameters: true,
  parametersFormat: "table",
  interfacePropertiesFormat: "table",
  classPropertiesFormat: "table",
  typeAliasPropertiesFormat: "table",
  typeDeclarationFormat: "table",
  propertyMembersFormat: "table",
  tableColumnSettings: { hideDefaults: true, hideInherited: true, hideOverrides: true, hideSources: true },
};

/** Shows a zod schema, and a type that is derived from one, by its fields and not by zod's own types. */
function spellOutSchema(context, reflection) {
  const { checker, converter, project } = context;
  const symbol = context.getSymbolFromReflection(reflection);
  const member = (type, name) => type?.getProperty(name) && checker.getTypeOfSymbol(type.getProperty(name));

  if (reflection.kindOf(ReflectionKind.TypeAlias)) {
    const written = symbol.declarations.find(ts.isTypeAliasDeclaration).type.getText();
    if (!/^(z\.(input|output)<|keyof )typeof /.test(written)) return;
    reflection.comment ??= new Comment();
    reflection.comment.modifierTags.add("@useDeclaredType");
  } else if (symbol && reflection.kindOf(ReflectionKind.VariableOrProperty)) {
    const output = member(member(checker.getTypeOfSymbol(symbol), "_zod"), "output");
    if (!output) return;
    reflection.type = ReferenceType.createBrokenReference("ZodMiniType", project, "zod");
    reflection.type.typeArguments = [converter.convertType(context.withScope(reflection), output)];
  }
}

/** Shows a generic signature as it is written. The compiler would expand an alias such as `ParamsOf<Method>`. */
function keepWrittenTypes(context, signature, declaration) {
  if (!declaration?.typeParameters) return;
  const written = (node) => node && context.converter.convertType(context.withScope(signature), node);
  signature.typeParameters?.forEach((parameter, index) => {
    parameter.type = written(declaration.typeParameters[index].constraint);
  });
  signature.parameters?.forEach((parameter, index) => {
    parameter.type = written(declaration.parameters[index]?.type) ?? parameter.type;
  });
  signature.type = written(declaration.type) ?? signature.type;
}

/** Whether a section adds no link and no description to the signature or the list of members beside it. */
const isRepeat = (section) =>
  /^#+ (Inherited from|Overrides|Implementation of|Extends|Extended by)\n/.test(section) ||
  /^#+ Returns\n\n(?!.*\]\().*\s*$/.test(section) ||
  /^#+ (Parameters|Type Parameters|Type Declaration)\n\n\|(?![\s\S]*(\]\(| Description \|))/.test(section);

/** A page is named for its entry point without the scope: `@pstdio/sdk/terminal` is `sdk.terminal.md`. */
const withoutScope = (text) => text.replaceAll("@pstdio.", "");

/** `linked` has the anchors that some page links to. */
function tidy(page, linked) {
  const sections = withoutScope(page)
    .replace(/<a id="(.*?)"><\/a>\s+/g, (anchor, id) => (linked.has(id) ? anchor : ""))
    .replace(/(<a id=".*?"><\/a>)\n\n(#+ )/g, "$2$1")
    .replaceAll("\n***\n", "")
    .replaceAll("__namedParameters", "options")
    .replace(/ +$/gm, "")
    .split(/^(?=#+ )/m);
  const kept = sections.filter((section) => !isRepeat(section));
  return `${kept.join("").trim()}\n`;
}

/** The text of each entry point's page by its file name, and a line for each gap in the reference. */
export async function apiReference(program, entryPoints) {
  const out = mkdtempSync(join(tmpdir(), "pstdio-api-"));
  try {
    const app = await Application.bootstrapWithPlugins({ ...OPTIONS, out }, []);
    app.converter.on(Converter.EVENT_CREATE_DECLARATION, spellOutSchema);
    app.converter.on(Converter.EVENT_CREATE_SIGNATURE, keepWrittenTypes);
    const project = app.converter.convert(
      entryPoints.map(({ specifier, source }) => ({
        displayName: specifier,
        program,
        sourceFile: program.getSourceFile(source),
      })),
    );
    await app.generateOutputs(project);
    const names = readdirSync(out).filter((name) => name !== "README.md");
    const texts = names.map((name) => readFileSync(join(out, name), "utf8"));
    const linked = new Set(texts.join("").match(/(?<=#)[\w-]+(?=\))/g));
    const pages = names.map((name, index) => [withoutScope(name), tidy(texts[index], linked)]);
    return { pages: Object.fromEntries(pages), gaps: gaps(project) };
  } finally {
    rmSync(out, { recursive: true });
  }
}
