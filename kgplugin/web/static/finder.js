// A search box that answers as one types, and the dialogs that ask for a term or a name.

import { button, fill, h, kindMark, number } from "./dom.js";
import { read } from "./server.js";

export function finder({ label, choose, kinds = [] }) {
  const list = h("ul", { role: "listbox", hidden: true, onmousedown: (event) => event.preventDefault() });
  const input = h("input", {
    role: "combobox",
    placeholder: label,
    "aria-label": label,
    autocomplete: "off",
    spellcheck: "false",
    oninput: start,
    onfocus: start,
    onblur: () => show(false),
    onkeydown: press,
  });
  let matches = [];
  let active = 0;
  let searching = Promise.resolve();

  function start() {
    searching = search(input.value);
  }

  async function search(text) {
    const found = text.trim() ? await read("search", [["text", text], ...kinds.map((kind) => ["kind", kind])]) : [];
    if (text !== input.value) return;
    matches = found;
    fill(list, matches.length ? matches.map(option) : h("li", { class: "quiet" }, "No term has this in its name."));
    show(Boolean(text.trim()) && document.activeElement === input);
    highlight(0);
  }

  function option(node) {
    const otherName = !node.label.startsWith(node.name) && h("span", { class: "quiet" }, node.name);
    const frequency = node.frequency > 0 && h("small", {}, number(node.frequency));
    return h("li", { role: "option", onclick: () => pick(node) }, kindMark(node), node.label, otherName, frequency);
  }

  function show(open) {
    list.hidden = !open;
    input.ariaExpanded = open;
  }

  function highlight(index) {
    active = (index + matches.length) % matches.length;
    list.querySelectorAll("[role=option]").forEach((item, position) => (item.ariaSelected = position === active));
  }

  function pick(node) {
    input.value = "";
    input.blur();
    choose(node);
  }

  async function press(event) {
    const step = { ArrowDown: 1, ArrowUp: -1 }[event.key];
    if (step || event.key === "Enter") event.preventDefault();
    if (step) highlight(active + step);
    if (event.key === "Escape") input.blur();
    if (event.key === "Enter") {
      await searching; // a quick typist is ahead of the list
      if (matches[active]) pick(matches[active]);
    }
  }

  return h("div", { class: "finder" }, input, list);
}

/** Resolves to what `field` answers, or to null if the dialog is dismissed. */
function ask(title, field) {
  return new Promise((resolve) => {
    function answer(value) {
      dialog.close();
      dialog.remove();
      resolve(value);
    }
    const cancel = () => answer(null);
    const dialog = h("dialog", { "aria-label": title, oncancel: cancel });
    // Taking the focus would close the list above the button, and move it from under the pointer.
    const leave = button("Cancel", cancel, { onmousedown: (event) => event.preventDefault() });
    document.body.append(fill(dialog, h("h2", {}, title), field(answer), leave));
    dialog.showModal();
    dialog.querySelector("input").select();
  });
}

export const askForTerm = (title, kinds) => ask(title, (choose) => finder({ label: "Type a name", choose, kinds }));

export const askForParent = (node) => askForTerm(`Move “${node.label}” under`, ["class", "concept"]);

export function askForName(node) {
  return ask(`Rename “${node.label}”`, (answer) => {
    function onkeydown(event) {
      if (event.key !== "Enter") return;
      event.preventDefault();
      answer(event.target.value);
    }
    return h("input", { value: node.label, "aria-label": "New name", onkeydown });
  });
}
