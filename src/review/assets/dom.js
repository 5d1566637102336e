export const $ = (id) => document.getElementById(id);

const signatures = new WeakMap();

// Strings among the children become text, never markup.
export function el(tag, properties, ...children) {
  const node = document.createElement(tag);
  for (const [name, value] of Object.entries(properties ?? {})) {
    if (name.includes("-")) node.setAttribute(name, value);
    else node[name] = value;
  }
  node.append(...children.flat().filter((child) => child || child === 0));
  return node;
}

export const key = (name) => el("kbd", null, name);
export const signed = (change) => `${change > 0 ? "+" : "−"}${Math.abs(Math.round(change * 100) / 100)}`;
export const counted = (number, noun) => `${number} ${noun}${number === 1 ? "" : "s"}`;
export const changeTag = (change) => (change ? el("span", { className: change < 0 ? "tag lost" : "tag" }, signed(change)) : null);

// Keeps the choice if it is still on offer. An open list is left alone, as replacing its options would close it.
export function offer(select, options) {
  if (!differs(select, options)) return;
  const chosen = select.value;
  select.replaceChildren(...options.map(([value, label]) => el("option", { value }, label)));
  if (options.some(([value]) => value === chosen)) select.value = chosen;
}

// With the next frame, since scrolling at once would have the page laid out twice.
export const reveal = (find) => requestAnimationFrame(() => find()?.scrollIntoView({ block: "nearest" }));

// Whether a part of the page is to show something else than it was last asked to.
export function differs(node, content) {
  const [last, signature] = [signatures.get(node), JSON.stringify(content)];
  signatures.set(node, signature);
  return last !== signature;
}

// What this tab remembers across a reload. Decisions are never among it.
export const remembered = {
  get: (name, usual) => JSON.parse(sessionStorage.getItem(location.pathname + name)) ?? usual,
  set: (name, value) => sessionStorage.setItem(location.pathname + name, JSON.stringify(value)),
};
