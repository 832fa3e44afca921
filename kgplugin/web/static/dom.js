// Builds elements. Strings always become text nodes, so a document's markup is never parsed.

function filled(element, attributes, children) {
  for (const [name, value] of Object.entries(attributes)) {
    if (typeof value === "function") element.addEventListener(name.slice(2), value);
    else if (value !== false && value !== undefined) element.setAttribute(name, value === true ? "" : value);
  }
  return fill(element, children);
}

/** Replaces an element's content. Lists are flattened, and false, null and undefined are left out. */
export function fill(element, ...children) {
  element.replaceChildren(...children.flat(Infinity).filter((child) => child || child === 0));
  return element;
}

export const h = (tag, attributes = {}, ...children) => filled(document.createElement(tag), attributes, children);

export const svg = (tag, attributes = {}, ...children) =>
  filled(document.createElementNS("http://www.w3.org/2000/svg", tag), attributes, children);

export const button = (label, onclick, attributes = {}) =>
  h("button", { type: "button", onclick, ...attributes }, label);

export const number = (value) => value.toLocaleString("en", { maximumFractionDigits: 3 });

export const counted = (count, noun) => `${number(count)} ${noun}${count === 1 ? "" : "s"}`;

export const address = (page, parameters) => `#${page}?${new URLSearchParams(parameters)}`;

export const termAddress = (node) => address("browse", { iri: node.iri });

export const termLink = (node) =>
  node.iri ? h("a", { href: termAddress(node) }, node.label) : h("span", { class: "value" }, node.label);

export const kindMark = (node) =>
  h("span", { class: `kind ${node.kind}${node.existing ? " existing" : ""}`, title: node.kind });

export const section = (title, total, ...content) =>
  h("section", { "aria-label": title }, h("h2", {}, title, total > 0 && h("small", {}, number(total))), content);

export const empty = (title, ...text) => h("div", { class: "empty" }, h("h1", {}, title), h("p", {}, text));

export const table = (header, rows) =>
  h(
    "table",
    {},
    header &&
      h(
        "thead",
        {},
        h(
          "tr",
          {},
          header.map((name) => h("th", {}, name)),
        ),
      ),
    h(
      "tbody",
      {},
      rows.map((row) =>
        h(
          "tr",
          {},
          row.map((cell) => h("td", {}, cell)),
        ),
      ),
    ),
  );

/** Whether a key press is free to act as a shortcut. */
export const isShortcut = (event) =>
  !(event.ctrlKey || event.metaKey || event.altKey || event.target.closest("input, textarea, select, dialog"));

let noticeTimer;

/** A failure stays until it is dismissed or replaced. */
export function notify(text, { failure = false, action } = {}) {
  const notice = document.getElementById("notice");
  notice.className = failure ? "failure" : "";
  fill(notice, h("span", {}, text), action, failure && button("Dismiss", () => fill(notice)));
  clearTimeout(noticeTimer);
  if (!failure) noticeTimer = setTimeout(() => fill(notice), 8000);
}
