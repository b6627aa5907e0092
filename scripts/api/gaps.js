import { makeRecursiveVisitor, ReflectionKind } from "typedoc";

/** The members that a type spells out itself. Those of a union's variants, or of a nested object, are not among them. */
function membersOf({ children, type }) {
  const parts = type?.type === "intersection" ? type.types : [type];
  return children ?? parts.flatMap((part) => part?.declaration?.children ?? []);
}

const isDocumented = (reflection) =>
  [
    reflection,
    reflection.getSignature,
    ...(reflection.signatures ?? reflection.type?.declaration?.signatures ?? []),
  ].some((each) => each?.comment?.hasVisibleComponent());

/** The names of our own types that a declaration uses and that no entry point exports. */
function unexportedTypes(declaration) {
  const names = new Set();
  const visitor = makeRecursiveVisitor({
    reference(type) {
      const isOurs = type.symbolId && !type.symbolId.fileName?.includes("/node_modules/");
      if (isOurs && !type.reflection && !type.refersToTypeParameter) names.add(type.name);
    },
  });
  // What an interface extends is left out, because the reference lists the inherited members in its place.
  function visit(reflection) {
    reflection.type?.visit(visitor);
    reflection.traverse(visit);
  }
  visit(declaration);
  return [...names];
}

/** A line for each export or member that has no TSDoc, and for each type that is used but not exported. */
export function gaps(project) {
  return project.children.flatMap((entry) =>
    (entry.children ?? [])
      .filter((exported) => !exported.isReference())
      .flatMap((exported) => {
        const path = `${entry.name} ${exported.name}`;
        const members = exported.kindOf(ReflectionKind.Variable) ? [] : membersOf(exported);
        const bare = members.filter((member) => !member.kindOf(ReflectionKind.Constructor) && !isDocumented(member));
        return [
          ...(isDocumented(exported) ? [] : [`${path} has no TSDoc`]),
          ...bare.map(({ name }) => `${path}.${name} has no TSDoc`),
          ...unexportedTypes(exported).map((name) => `${path} uses ${name}, which is not exported`),
        ];
      }),
  );
}
