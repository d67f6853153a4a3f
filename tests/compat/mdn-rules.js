// What eslint-plugin-compat does not look up in MDN's data: members, events, selectors in scripts, and HTML.

import { createRequire } from "node:module";
import browserslist from "browserslist";

const data = createRequire(import.meta.url)("@mdn/browser-compat-data");
const MDN_NAMES = { ios_saf: "safari_ios", samsung: "samsunginternet_android" };
const compare = new Intl.Collator("en", { numeric: true }).compare;

// Browserslist gives the newest first, so the oldest of each browser is what stays.
const oldest = new Map(browserslist().map((target) => target.split(/[ -]/, 2)));

/** The browsers of ours that lack a feature. */
function lacking(feature) {
  const has = ([browser, version]) =>
    [feature.__compat.support[MDN_NAMES[browser] ?? browser]].flat().some(
      ({ version_added: added, version_removed: removed, flags, prefix, alternative_name: alias }) =>
        added && !(flags || prefix || alias) && (!removed || compare(removed, version) > 0) && compare(added.replace("≤", ""), version) <= 0,
    );
  return [...oldest].filter((target) => !has(target)).map((target) => target.join(" "));
}

// A member's owner is not known without types, so it passes if any owner has it. Our own objects reuse
// the names of rare interfaces, so a name is looked up only if something that every page handles has it.
const EVERYDAY = /^(Abort|Animation$|Array$|Crypto$|Document$|Element$|FormData|HTML|Map$|Navigator$|Node$|Object$|Performance(Resource|$)|Promise$|RegExp$|Response$|Set$|String$|URL(Search|$)|Window$)/;
const owners = [...Object.entries(data.api), ...Object.entries(data.javascript.builtins)];
const known = owners.flatMap(([owner, all]) =>
  Object.entries(all).map(([key, feature]) => ({ owner, name: key.replace(/_static$/, ""), feature })),
);
const everyday = new Set(known.filter(({ owner }) => EVERYDAY.test(owner)).map(({ name }) => name));
const membersNamed = (name) => (everyday.has(name) ? known.filter((one) => one.name === name).map((one) => one.feature) : []);

function checker(context) {
  const [allowed = {}] = context.options;
  return (node, name, features) => {
    const gaps = features.map(lacking);
    if (Object.hasOwn(allowed, name) || !gaps.length || gaps.some((browsers) => !browsers.length)) return;
    context.report({ node, message: `${name} is not supported in ${gaps[0].join(", ")}` });
  };
}

const rule = (visitors) => ({ meta: { schema: [{ type: "object" }] }, create: (context) => visitors(checker(context)) });

export default {
  rules: {
    members: rule((check) => ({
      // `thing.method?.()` allows for its being missing.
      "MemberExpression[computed=false][property.type=Identifier][object.property.name!=dataset]"(node) {
        const isOptional = node.parent.optional && [node.parent.callee, node.parent.object].includes(node);
        const { name } = node.property;
        const own = known.filter((one) => one.owner === node.object.name && one.name === name).map((one) => one.feature);
        if (!isOptional) check(node, name, own.length ? own : membersNamed(name));
      },
      // A selector that a browser does not know throws.
      "CallExpression[callee.property.name=/^(closest|matches|querySelector(All)?)$/] > Literal"(node) {
        for (const [, name] of node.raw.matchAll(/:([a-z-]+)/g)) check(node, `:${name}`, [data.css.selectors[name] ?? []].flat());
      },
      "CallExpression:matches([callee.name=addEventListener], [callee.property.name=addEventListener]) > Literal:first-child"(node) {
        check(node, `${node.value}_event`, membersNamed(`${node.value}_event`));
      },
    })),
    html: rule((check) => ({
      "Tag, ScriptTag"(tag) {
        const name = tag.name ?? "script";
        const element = data.html.elements[name];
        if (!element) return;
        check(tag, `<${name}>`, [element]);
        for (const { key, value } of tag.attributes) {
          const attribute = element[key.value] ?? data.html.global_attributes[key.value];
          const variant = element[`${key.value}_${value?.value}`] ?? attribute?.[value?.value];
          if (attribute) check(key, key.value, [attribute]);
          if (variant?.__compat) check(key, `${key.value}=${value.value}`, [variant]);
        }
      },
    })),
  },
};
