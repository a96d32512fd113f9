// Lists the features that a style sheet relies on, by their keys in browser-compat-data.

import postcss from "postcss";
import parseValue from "postcss-value-parser";

/** @import { Use } from "./compat.js" */

/** Units that the data files under a family's name. */
const UNITS = [
  [/^cq/, "container_query_length_units"],
  [/^dv/, "viewport_percentage_units_dynamic"],
  [/^lv/, "viewport_percentage_units_large"],
  [/^sv/, "viewport_percentage_units_small"],
];
const FUNCTION_FAMILIES = ["", "color.", "gradient.", "image.", "basic-shape.", "easing-function."];

/** @type {(node: postcss.Node) => postcss.Node[]} */
const ancestors = (node) => (node.parent ? [node.parent, ...ancestors(node.parent)] : []);
/** @type {(name: string) => (node: postcss.Node) => boolean} */
const isAtRule = (name) => (node) => node.type === "atrule" && node.name === name;

/** @type {(margin: string) => boolean} */
const isFixedInFirefox = (margin) => /^0$|\d(mm|cm|in|pt|px)\b/.test(margin);

/** @type {(declaration: postcss.Declaration) => Omit<Use, "place">[]} */
function inDeclaration({ prop, value, parent }) {
  const prefixes = parent.nodes.flatMap((other) => other.prop?.match(new RegExp(`^-\\w+-(?=${prop}$)`)) ?? []);
  const family = parent.type === "atrule" ? `css.at-rules.${parent.name}` : "css.properties";
  const uses = [{ key: `${family}.${prop}`, text: prop, prefixes }];
  parseValue(value).walk((node) => {
    if (node.type === "function") {
      const text = `${node.value}()`;
      uses.push(...FUNCTION_FAMILIES.map((kind) => ({ key: `css.types.${kind}${node.value}`, text })));
      if (node.nodes[0]?.value === "from")
        uses.push({ key: `css.types.color.${node.value}.relative_syntax`, text: `${node.value}(from …)` });
    } else if (node.type === "word") {
      const { unit } = parseValue.unit(node.value) || {};
      const text = `${prop}: ${node.value}`;
      if (unit) uses.push({ key: `css.types.length.${UNITS.find(([start]) => start.test(unit))?.[1] ?? unit}`, text });
      // The data dates a keyword from when its property lost the prefix.
      else if (!prefixes.length) uses.push({ key: `${family}.${prop}.${node.value}`, text });
    }
  });
  if (
    prop === "text-decoration" &&
    postcss.list.space(value).some((part) => !/^(none|inherit|\w*-?line|line-through)$/.test(part))
  )
    uses.push({ key: "css.properties.text-decoration.includes_color-and-style", text: `${prop}: ${value}` });
  if (isAtRule("page")(parent) && prop.startsWith("margin") && !postcss.list.space(value).every(isFixedInFirefox)) {
    const help = "give a length to fall back on, as in `max(9%, 15mm)` or `var(--top, 15mm)`";
    uses.push({ key: "css.relative-page-margins", text: `${prop}: ${value}`, help });
  }
  return uses;
}

/** @type {(node: postcss.ChildNode) => Omit<Use, "place">[]} */
function inNode(node) {
  if (node.type === "decl") return inDeclaration(node);
  if (node.type === "rule") {
    const pseudos = [...node.selector.matchAll(/::?([\w-]+)/g)];
    const uses = pseudos.map(([text, name]) => ({ key: `css.selectors.${name}`, text }));
    return node.parent.type === "rule" ? [...uses, { key: "css.selectors.nesting", text: "a nested rule" }] : uses;
  }
  if (node.type !== "atrule") return [];
  const { name, params, parent } = node;
  if (isAtRule("page")(parent)) return [{ key: "css.at-rules.page.at_top-left", text: `@${name}` }];
  const features = [...params.matchAll(/\(\s*(?:min-|max-)?([\w-]+)/g)].map(([, feature]) => feature);
  return [
    { key: `css.at-rules.${name}`, text: `@${name}` },
    ...features.map((feature) => ({ key: `css.at-rules.${name}.${feature}`, text: `@${name} (${feature})` })),
  ];
}

/**
 * What stands inside `@supports` is left out. A key may be one that the data does not have.
 * @type {(css: string, file: string) => Use[]}
 */
export function usesInStyles(css, file) {
  const uses = [];
  postcss.parse(css).walk((node) => {
    if (ancestors(node).some(isAtRule("supports"))) return;
    const owner = node.type === "decl" ? node.parent : node;
    const place = `${file}, at \`${owner.selector ?? `@${owner.name} ${owner.params}`.trim()}\``;
    uses.push(...inNode(node).map((use) => ({ ...use, place })));
  });
  return uses;
}
