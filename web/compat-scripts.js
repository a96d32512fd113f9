// Lists the browser's own objects and members that scripts use, by their keys in browser-compat-data.
// It reads the sources, because only their types tell whose member a name is. Newer syntax is esbuild's to lower.

import path from "node:path";
import ts from "typescript";

/** @import { Use } from "./compat.js" */

/**
 * A type's name and those of all that it extends.
 * @type {(type: ts.Type) => string[]}
 */
function lineage(type) {
  if (type.isUnionOrIntersection()) return type.types.flatMap(lineage);
  return [type.symbol?.name ?? [], ...((type.target ?? type).getBaseTypes() ?? []).map(lineage)].flat();
}

/** @type {(name: ts.Identifier, program: ts.Program) => string[]} */
function keysOf(name, program) {
  const checker = program.getTypeChecker();
  const { parent, text } = name;
  const isDestructured = ts.isObjectBindingPattern(parent.parent) && (parent.propertyName ?? parent.name) === name;
  const owner = isDestructured
    ? parent.parent
    : ts.isPropertyAccessExpression(parent) && parent.name === name && parent.expression;
  const type = owner && checker.getApparentType(checker.getTypeAtLocation(owner).getNonNullableType());
  const symbol = type ? type.getProperty(text) : checker.getSymbolAtLocation(name);
  if (!symbol?.declarations?.some((each) => program.isSourceFileDefaultLibrary(each.getSourceFile()))) return [];
  const asGlobal = [`api.${text}`, `api.Window.${text}`, `javascript.builtins.${text}`];
  if (!type) return asGlobal;
  const event = text.replace(/^on(.+)/, "$1_event");
  return [...lineage(type), owner.getText()].flatMap((kind) => [
    ...(kind === "Window" ? asGlobal : []),
    `api.${kind}.${kind === owner.getText() ? `${text}_static` : event}`,
    `javascript.builtins.${kind.replace(/^Readonly|Constructor$/, "")}.${text}`,
  ]);
}

/**
 * A key may be one that the data does not have.
 * @type {(files: string[], folder: string) => Use[]} `folder` is what places are given from.
 */
export function usesInScripts(files, folder) {
  const program = ts.createProgram(files, {
    allowJs: true,
    strict: true,
    module: ts.ModuleKind.NodeNext,
    lib: ["lib.esnext.full.d.ts"],
    types: [],
  });
  const uses = [];
  for (const file of files) {
    const source = program.getSourceFile(file);
    /** @param {ts.Node} node */
    const visit = (node) => {
      for (const key of ts.isIdentifier(node) ? keysOf(node, program) : []) {
        const { line } = source.getLineAndCharacterOfPosition(node.getStart());
        uses.push({ key, text: node.text, place: `${path.relative(folder, file)}:${line + 1}` });
      }
      ts.forEachChild(node, visit);
    };
    // Binding gives each node its parent.
    program.getTypeChecker();
    visit(source);
  }
  return uses;
}
