// The trees at the side. A branch is fetched when it is opened, and stays open when the store changes.

import { button, fill, h, kindMark, number, termAddress } from "./dom.js";
import { read } from "./server.js";

const TITLES = { classes: "Classes", topics: "Topics", concepts: "Concepts" };

class Branch {
  /** `opened` holds the IRIs of the open branches of the whole tree. */
  constructor(tree, node, opened, above = []) {
    Object.assign(this, { tree, node, opened, trail: [...above, node.iri], children: new Map(), fetched: 0 });
    this.list = h("ul", { role: above.length ? "group" : "tree" });
    this.more = h("li", { role: "none" });
    const toggle = () => this.setOpen(this.list.hidden);
    const attributes = { class: "name", title: node.label, onkeydown: (event) => this.press(event) };
    this.name =
      node.kind === "folder"
        ? button(node.label, toggle, { ...attributes, title: `${node.label}: a folder, not a class` })
        : h("a", { href: termAddress(node), ...attributes }, node.label);
    const twisty = button("", toggle, { class: "twisty", tabindex: -1, "aria-label": `Open or close ${node.label}` });
    const size = node.size > 0 && h("small", {}, number(node.size));
    this.row = h("div", { class: "row" }, twisty, kindMark(node), this.name, size);
    this.element = h("li", { role: "treeitem", "aria-label": node.label }, this.row, this.list);
    this.list.hidden = true;
    if (node.size) this.element.ariaExpanded = false;
  }

  async setOpen(open) {
    if (!this.node.size) return;
    this.opened[open ? "add" : "delete"](this.node.iri);
    this.list.hidden = !open;
    this.element.ariaExpanded = open;
    if (open) await (this.loading ??= this.fetchMore());
  }

  async fetchMore() {
    fill(this.more);
    const page = await read("tree", { name: this.tree, parent: this.node.iri, offset: this.fetched });
    this.fetched += page.items.length;
    const added = page.items.map((node) => this.child(node));
    const more = () => this.fetchMore();
    if (this.fetched < page.total) {
      this.list.append(fill(this.more, button(`${number(page.total - this.fetched)} more`, more, { class: "plain" })));
    }
    const reopened = added.filter(({ node }) => this.opened.has(node.iri) && !this.trail.includes(node.iri));
    await Promise.all(reopened.map((branch) => branch.setOpen(true)));
  }

  /** A term that is revealed before its page of the list is fetched joins the list early. */
  child(node) {
    if (!this.children.has(node.iri)) {
      const branch = new Branch(this.tree, node, this.opened, this.trail);
      this.children.set(node.iri, branch);
      this.list.insertBefore(branch.element, this.more.parentNode ? this.more : null);
    }
    return this.children.get(node.iri);
  }

  async reveal([next, ...rest]) {
    if (!next) return this;
    await this.setOpen(true);
    return this.child(next).reveal(rest);
  }

  press(event) {
    const names = [...this.element.closest("[role=tree]").querySelectorAll(".name")].filter((a) => a.offsetParent);
    const step = (by) => names[names.indexOf(this.name) + by]?.focus();
    const parent = this.element.parentElement.closest("[role=treeitem]");
    const action = {
      ArrowDown: () => step(1),
      ArrowUp: () => step(-1),
      ArrowRight: () => (this.list.hidden ? this.setOpen(true) : step(1)),
      ArrowLeft: () => (this.list.hidden ? parent?.querySelector(".name").focus() : this.setOpen(false)),
    }[event.key];
    if (action && !event.altKey) {
      event.preventDefault();
      action();
    }
  }
}

export class Sidebar {
  constructor(element) {
    Object.assign(this, { element, opened: {}, roots: {}, revision: "", tree: "classes", showings: 0 });
    this.tabs = h("div", { class: "tabs", role: "tablist" });
    this.pane = h("div", { class: "pane" });
    fill(element, this.tabs, this.pane);
  }

  /** `paths` lead to the current term in each tree. Without a state, the sidebar is hidden. */
  async show(state, paths = {}) {
    const trees = Object.keys(state?.shown ?? {});
    this.element.hidden = !trees.length;
    if (!trees.length) return;
    const revision = `${state.runs} ${state.decisions}`;
    if (revision !== this.revision) Object.assign(this, { revision, roots: {} });
    const holding = [this.tree, ...trees].find((tree) => paths[tree]?.length);
    await this.select(trees, holding ?? (trees.includes(this.tree) ? this.tree : trees[0]), paths);
  }

  async select(trees, tree, paths) {
    const showing = ++this.showings;
    const tab = (name) =>
      button(TITLES[name], () => this.select(trees, name, paths), { role: "tab", "aria-selected": `${name === tree}` });
    this.tree = tree;
    fill(this.tabs, trees.map(tab));
    const root = (this.roots[tree] ??= new Branch(tree, { iri: "", size: 1 }, (this.opened[tree] ??= new Set())));
    await root.setOpen(true);
    const current = await root.reveal(paths[tree] ?? []);
    if (showing !== this.showings) return;
    if (this.pane.firstChild !== root.list) fill(this.pane, root.list);
    root.list.querySelector(".current")?.classList.remove("current");
    current.row.classList.add("current");
    // A term with two parents stays in view where it was clicked.
    if (!root.list.contains(document.activeElement)) current.row.scrollIntoView({ block: "nearest" });
  }
}
