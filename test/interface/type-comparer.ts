import ts from 'typescript';

const { ObjectFlags, ModifierFlags, SignatureKind, SymbolFlags, TypeFlags } = ts;

/** Who makes the values of a type: the `user`, the `package`, or `either` where the type is only named. */
const OPPOSITE = { user: 'package', package: 'user', either: 'either' };

const is = (type, flags) => Boolean(type.flags & flags);
const isObject = (type) => is(type, TypeFlags.Object | TypeFlags.Intersection);
const isOptional = (symbol) => Boolean(symbol.flags & SymbolFlags.Optional);
const casesOf = (type) => (type.isUnion() ? type.types : [type]);
const hasModifier = ({ valueDeclaration }, flags) =>
  Boolean(valueDeclaration && ts.getCombinedModifierFlags(valueDeclaration) & flags);
const under = (path, changes) => changes.map((change) => path + change);

/**
 * Finds the changes to a type that would break code written against it. Assignability alone does not: it lets an
 * optional field vanish, checks methods' parameters loosely, and rejects any class with a private member. So this walks
 * the members of both types, and asks the checker about the leaves, in the direction in which values flow.
 */
export class TypeComparer {
  #results = { user: new Map(), package: new Map(), either: new Map() };

  constructor(checker) {
    this.checker = checker;
  }

  /** Each change begins with its path inside the type. */
  compare(old, now, maker) {
    if (old === now) return [];
    const results = this.#results[maker].get(old) ?? new Map();
    this.#results[maker].set(old, results);
    if (!results.has(now)) {
      // A type that contains itself meets this empty result.
      results.set(now, []);
      results.set(now, this.#compare(old, now, maker));
    }
    return results.get(now);
  }

  #compare(old, now, maker) {
    const { checker } = this;
    const changed = () => [` was ${checker.typeToString(old)}, and is ${checker.typeToString(now)}`];
    // An import that does not resolve gives `any`, which is assignable both ways.
    if (is(now, TypeFlags.Any)) return changed();
    if (old.isTypeParameter() && now.isTypeParameter()) return [];
    if (old.isUnion() || now.isUnion()) return this.#compareUnions(old, now, maker, changed);
    if (!isObject(old) || !isObject(now)) {
      const accepts = maker !== 'package' && checker.isTypeAssignableTo(old, now);
      const gives = maker !== 'user' && checker.isTypeAssignableTo(now, old);
      return accepts || gives ? [] : changed();
    }

    const areArrays = checker.isArrayType(old) && checker.isArrayType(now);
    if (areArrays && maker !== 'either') {
      const [from, to] = maker === 'user' ? [old, now] : [now, old];
      if (from.symbol.name === 'ReadonlyArray' && to.symbol.name === 'Array') return changed();
    }
    if (areArrays || (old.objectFlags & ObjectFlags.Reference && old.target === now.target)) {
      const nowArguments = checker.getTypeArguments(now);
      return checker.getTypeArguments(old).flatMap((type, at) => this.compare(type, nowArguments[at], maker));
    }
    // Users get instances of our classes, and do not write their own.
    const objectMaker = (old.target ?? old).isClass() ? 'package' : maker;
    return [
      ...this.#compareProperties(old, now, objectMaker),
      ...this.#compareIndexes(old, now, objectMaker),
      ...this.#compareSignatures(old, now, objectMaker, SignatureKind.Call),
      ...this.#compareSignatures(old, now, objectMaker, SignatureKind.Construct),
    ];
  }

  /** Every case stays. What the package gives may gain only a case of a kind that it had: one more status, say. */
  #compareUnions(old, now, maker, changed) {
    const [oldCases, nowCases] = [casesOf(old), casesOf(now)];
    const fits = (oldCase, nowCase) => this.compare(oldCase, nowCase, maker).length === 0;
    const lost = oldCases.find(
      (oldCase) =>
        !nowCases.some((nowCase) => fits(oldCase, nowCase)) &&
        !(maker !== 'user' && is(oldCase, TypeFlags.Undefined | TypeFlags.Null)),
    );
    if (lost) {
      const nearest = (isObject(lost) ? nowCases.filter(isObject) : [])
        .map((nowCase) => this.compare(lost, nowCase, maker))
        .sort((a, b) => a.length - b.length);
      return nearest[0] ?? changed();
    }

    const isExpected = (nowCase) =>
      oldCases.some((oldCase) => fits(oldCase, nowCase)) ||
      oldCases.filter((oldCase) => oldCase.flags === nowCase.flags).length > 1;
    return maker !== 'package' || nowCases.every(isExpected) ? [] : changed();
  }

  #compareProperties(old, now, maker) {
    const [oldProperties, nowProperties] = [old, now].map((type) => this.#publicPropertiesOf(type));
    const changes = [...oldProperties].flatMap(([name, before]) => {
      const after = nowProperties.get(name);
      if (!after) return [`.${name} is gone`];
      const types = [before, after].map((property) => this.checker.getTypeOfSymbol(property));
      return under(`.${name}`, this.compare(...types, maker));
    });
    const isRequired = (property) =>
      property &&
      (hasModifier(property, ModifierFlags.Abstract) || (maker === 'user' && !isOptional(property)));
    const newlyRequired = [...nowProperties]
      .filter(([name, after]) => isRequired(after) && !isRequired(oldProperties.get(name)))
      .map(([name]) => `.${name} is now required`);
    return [...newlyRequired, ...changes];
  }

  #publicPropertiesOf(type) {
    const isPublic = (property) =>
      !hasModifier(property, ModifierFlags.Private) && !property.name.startsWith('#');
    return new Map(
      type
        .getProperties()
        .filter(isPublic)
        .map((property) => [property.name, property]),
    );
  }

  #compareIndexes(old, now, maker) {
    return this.checker.getIndexInfosOfType(old).flatMap(({ keyType, type }) => {
      const after = this.checker.getIndexInfosOfType(now).find((index) => index.keyType === keyType);
      return under('[key]', after ? this.compare(type, after.type, maker) : [' is gone']);
    });
  }

  #compareSignatures(old, now, maker, kind) {
    return this.checker.getSignaturesOfType(old, kind).flatMap((before) => {
      const nearest = this.checker
        .getSignaturesOfType(now, kind)
        .map((after) => this.#compareSignature(before, after, maker))
        .sort((a, b) => a.length - b.length);
      return nearest[0] ?? [' can no longer be called'];
    });
  }

  #compareSignature(before, after, maker) {
    const changes = [];
    // A user's callback may ignore a new argument, but a user's call cannot supply one.
    if (maker === 'package' && after.minArgumentCount > before.minArgumentCount) {
      changes.push(' requires more arguments');
    }
    const parameters = this.#parametersOf(before);
    const nowParameters = this.#parametersOf(after);
    for (const [at, type] of parameters.entries()) {
      const now = nowParameters[at];
      changes.push(
        ...under(`(argument ${at + 1})`, now ? this.compare(type, now, OPPOSITE[maker]) : [' is gone']),
      );
    }
    // `defineCommand` and its like hand back the user's own value.
    const [result, nowResult] = [before.getReturnType(), after.getReturnType()];
    if (result === parameters[0] && nowResult === nowParameters[0]) return changes;
    return [...changes, ...under('()', this.compare(result, nowResult, maker))];
  }

  /** With `...args: [A, B]` spread into `A, B`. */
  #parametersOf({ parameters }) {
    return parameters.flatMap((parameter) => {
      const type = this.checker.getTypeOfSymbol(parameter);
      const isSpread = parameter.valueDeclaration?.dotDotDotToken && this.checker.isTupleType(type);
      return isSpread ? this.checker.getTypeArguments(type) : [type];
    });
  }
}
