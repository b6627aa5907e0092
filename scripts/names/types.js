import ts from "typescript";

const { SymbolFlags, TypeFlags } = ts;

/** The only members from the standard library that are listed. Others, such as those of `Error`, are not ours to keep. */
const PROTOCOLS = /^__@(dispose|asyncDispose|asyncIterator)@/;

const isOurs = (node) => !node.getSourceFile().fileName.includes("/node_modules/");
const isPublic = (node) =>
  !(ts.getCombinedModifierFlags(node) & ts.ModifierFlags.NonPublicAccessibilityModifier) &&
  !(node.name && ts.isPrivateIdentifier(node.name));
/** A member with no declaration comes from a mapped type such as `Record`, or is a class's `prototype`. */
const isOurMember = ({ declarations = [], flags }) =>
  declarations.length > 0
    ? declarations.every(isPublic) && declarations.some(isOurs)
    : !(flags & SymbolFlags.Prototype);

/**
 * The names that a program's entry points export, and the members of each exported union.
 *
 * The names come from the compiler's view of a type, not from its source text. So they stay the same when a type moves
 * to another file, or when a zod schema's output is rewritten as an interface.
 */
export function typeNames(program, entryPoints) {
  const checker = program.getTypeChecker();
  const known = new Map();

  const propertyType = (type, name) => {
    const property = type.getProperty(name);
    return property && checker.getTypeOfSymbol(property);
  };

  /** The object and string types that a value can have once awaited. For a zod schema, those of the value that it parses. */
  function alternatives(type) {
    if (type.isUnion()) return type.types.flatMap(alternatives);
    const internals = propertyType(type, "_zod");
    const inner =
      (type.isTypeParameter() && checker.getBaseConstraintOfType(type)) ||
      (internals && propertyType(internals, "output")) ||
      checker.getPromisedTypeOfPromise(type);
    if (inner) return alternatives(inner);
    return type.flags & (TypeFlags.Object | TypeFlags.Intersection | TypeFlags.StringLiteral) ? [type] : [];
  }

  /** Each member, argument, result and element of a type, as a pair of its step in a path and its own type. */
  function* steps(type) {
    if (type.isStringLiteral()) return yield [JSON.stringify(type.value)];
    for (const member of checker.isTupleType(type) ? [] : type.getProperties()) {
      const [, protocol] = PROTOCOLS.exec(member.name) ?? [];
      if (protocol) yield [`Symbol.${protocol}`];
      else if (isOurMember(member)) yield [member.name, checker.getTypeOfSymbol(member)];
    }
    for (const signature of [...type.getCallSignatures(), ...type.getConstructSignatures()]) {
      for (const [index, parameter] of signature.parameters.entries()) {
        yield [`(${index})`, checker.getTypeOfSymbol(parameter)];
      }
      yield ["()", signature.getReturnType()];
    }
    for (const { type: element } of checker.getIndexInfosOfType(type)) yield ["[]", element];
    if (type.symbol?.name === "AsyncIterable") yield ["[]", checker.getTypeArguments(type)[0]];
  }

  /** The names of several types together, such as the members of a union or the overloads of a function. */
  function namesOf(types) {
    const distinct = [...new Set(types.flatMap(alternatives))];
    const key = String(distinct.map(({ id }) => id).sort());
    if (known.has(key)) return known.get(key);
    const names = new Map();
    known.set(key, names);
    const next = new Map();
    for (const [step, ...to] of distinct.flatMap((type) => [...steps(type)])) {
      next.set(step, [...(next.get(step) ?? []), ...to]);
    }
    for (const [step, to] of next) names.set(step, namesOf(to));
    return names;
  }

  /**
   * A label for each member of a union. A string is its own label. An object's is the value of its tag, such as `kind`,
   * or else the required fields that the other objects do not all share.
   */
  function unionMembers(union) {
    const members = alternatives(union);
    const stringsOf = (types) => types.filter((type) => type.isStringLiteral()).map(({ value }) => value);
    const objects = members.filter((type) => !type.isStringLiteral());
    const needed = objects.map((type) =>
      type.getProperties().filter((field) => isOurMember(field) && !(field.flags & SymbolFlags.Optional)),
    );
    const isShared = ({ name }) => needed.every((fields) => fields.some((field) => field.name === name));
    const labels = needed.flatMap((fields) => {
      const tags = stringsOf(fields.filter(isShared).flatMap((field) => alternatives(checker.getTypeOfSymbol(field))));
      return tags.length > 0 ? tags : fields.filter((field) => !isShared(field)).map(({ name }) => name);
    });
    return [...stringsOf(members), ...labels];
  }

  const exports = new Map();
  const unions = new Map();
  for (const { specifier, source } of entryPoints) {
    const names = new Map();
    exports.set(specifier, names);
    for (const exported of checker.getExportsOfModule(checker.getSymbolAtLocation(program.getSourceFile(source)))) {
      const symbol = exported.flags & SymbolFlags.Alias ? checker.getAliasedSymbol(exported) : exported;
      if (symbol.flags & SymbolFlags.Value && !exported.declarations.some(ts.isTypeOnlyExportDeclaration)) {
        names.set(exported.name, namesOf([checker.getTypeOfSymbol(symbol)]));
      }
      if (symbol.flags & SymbolFlags.Type) {
        const type = checker.getDeclaredTypeOfSymbol(symbol);
        names.set(`type:${exported.name}`, namesOf([type]));
        if (type.isUnion()) unions.set(exported.name, [...(unions.get(exported.name) ?? []), ...unionMembers(type)]);
      }
    }
  }
  return { exports, unions };
}
