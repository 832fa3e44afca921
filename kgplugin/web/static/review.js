// The review queue, worked from the keyboard, and the list of decisions in force.

import { address, button, counted, empty, fill, h, isShortcut, number, table, termAddress } from "./dom.js";
import { askForParent } from "./finder.js";
import { decide, read } from "./server.js";
import { badge, claim, confidence, decidedOn, outcome, quotation } from "./statements.js";

const FETCH_AHEAD = 10;
const FILTERS = {
  kind: { all: "All statements", links: "Is-a links", relations: "Relations" },
  order: { frequent: "Frequent terms first", surest: "Surest first", doubtful: "Least sure first" },
};
const KEYS = { "j k": "next, previous", a: "accept", r: "reject", m: "move", u: "undo", o: "open the term" };

class Queue {
  constructor(filters) {
    Object.assign(this, { filters, rows: [], position: 0, open: 0, history: [] });
    this.list = h("ol", { class: "statements queue" });
    this.count = h("span", { class: "count" });
    this.footer = h("p");
  }

  /** Decided statements have left the server's queue, so only the others count towards the offset. */
  async fetchMore() {
    await Promise.allSettled(this.history.map(({ saved }) => saved));
    const offset = this.rows.filter((row) => !row.verdict).length;
    const known = new Set(this.rows.map((row) => row.statement.id));
    const decidedBefore = this.history.length;
    const { items, total } = await read("queue", { ...this.filters, offset });
    this.open = total - (this.history.length - decidedBefore);
    this.complete = offset + items.length >= total;
    for (const statement of items.filter(({ id }) => !known.has(id))) {
      const index = this.rows.length;
      this.rows.push({ statement, element: h("li", { onclick: () => index !== this.position && this.go(index) }) });
      this.list.append(this.paint(this.rows[index]));
    }
    fill(this.footer, !this.complete && button("Show more", () => this.extend(), { class: "plain" }));
    this.showCount();
  }

  extend() {
    return (this.fetching ??= this.fetchMore().finally(() => (this.fetching = null)));
  }

  showCount() {
    fill(this.count, counted(this.open, "open statement"));
  }

  paint(row) {
    const { statement, element, verdict } = row;
    const current = row === this.rows[this.position];
    const key = (label, action, act) => button([label, h("kbd", {}, action[0])], act, { class: action });
    const buttons = () => [
      key("Accept", "accept", (event) => this.clicked(event, "accept")),
      key("Reject", "reject", (event) => this.clicked(event, "reject")),
      key("Move", "move", () => this.move()),
    ];
    element.ariaCurrent = current;
    element.className = verdict?.toLowerCase() ?? "";
    return fill(
      element,
      h("div", { class: "line" }, claim(statement), verdict ? badge(verdict) : confidence(statement)),
      statement.evidence.slice(0, current ? undefined : 1).map(quotation),
      current && h("div", { class: "line" }, h("small", {}, `Found by: ${statement.method}`), !verdict && buttons()),
    );
  }

  clicked(event, action) {
    event.stopPropagation();
    return this.judge(action);
  }

  go(index) {
    const before = this.rows[this.position];
    this.position = Math.max(0, Math.min(index, this.rows.length - 1));
    this.paint(before);
    this.paint(this.rows[this.position]).scrollIntoView({ block: "nearest" });
    if (!this.complete && this.position + FETCH_AHEAD >= this.rows.length) this.extend();
  }

  mark(rows, verdict) {
    for (const row of rows) {
      this.open += Boolean(row.verdict) - Boolean(verdict);
      row.verdict = verdict;
      this.paint(row);
    }
    this.showCount();
  }

  /** Moves on at once. If the server refuses the decision, its rows are open again and the reason is shown. */
  async record(rows, verdict, saved) {
    const entry = { rows, verdict, saved };
    this.history.push(entry);
    this.mark(rows, verdict);
    const next = this.rows.findIndex((row, index) => index >= this.position && !row.verdict);
    this.go(next < 0 ? this.position : next);
    try {
      await saved;
    } catch (error) {
      this.history = this.history.filter((other) => other !== entry);
      this.mark(rows, null);
      throw error;
    }
  }

  async judge(action) {
    const row = this.rows[this.position];
    if (!row.verdict) await this.record([row], outcome({ action }), decide(action, row.statement.id));
  }

  /** A move settles every is-a link of its term. */
  async move() {
    const { subject } = this.rows[this.position].statement;
    const parent = subject.iri && (await askForParent(subject));
    if (!parent) return;
    const settled = ({ statement, verdict }) => !verdict && statement.link && statement.subject.iri === subject.iri;
    await this.record(this.rows.filter(settled), "Moved", decide("move", subject.iri, parent.iri));
  }

  async undo() {
    const entry = this.history.pop();
    if (!entry) return;
    this.mark(entry.rows, null); // at once, since the next key is meant for this row
    if (entry.rows.length) this.go(this.rows.indexOf(entry.rows[0]));
    const { id } = await entry.saved;
    try {
      await decide("undo", id);
    } catch (error) {
      this.history.push(entry);
      this.mark(entry.rows, entry.verdict);
      throw error;
    }
  }

  press(event) {
    const action = {
      j: () => this.go(this.position + 1),
      k: () => this.go(this.position - 1),
      a: () => this.judge("accept"),
      r: () => this.judge("reject"),
      m: () => this.move(),
      u: () => this.undo(),
      o: () => (location.hash = termAddress(this.rows[this.position].statement.subject)),
    }[{ ArrowDown: "j", ArrowUp: "k" }[event.key] ?? event.key];
    if (!action) return;
    event.preventDefault();
    if (!event.repeat || !"aru".includes(event.key)) action(); // a key held down must not decide a whole list
  }
}

let queue = null;

addEventListener("keydown", (event) => {
  if (queue?.list.isConnected && isShortcut(event)) queue.press(event);
});

export async function reviewPage({ parameters }) {
  const filters = Object.fromEntries(parameters);
  const fresh = new Queue(filters);
  await fresh.extend();
  const filter = (name, value) => (location.hash = address("review", { ...filters, [name]: value }));
  const selects = Object.entries(FILTERS).map(([name, choices]) =>
    h(
      "select",
      { "aria-label": name, onchange: (event) => filter(name, event.target.value) },
      Object.entries(choices).map(([value, text]) => h("option", { value, selected: value === filters[name] }, text)),
    ),
  );
  const keys = Object.entries(KEYS).map(([letters, what]) =>
    h(
      "span",
      {},
      letters.split(" ").map((letter) => h("kbd", {}, letter)),
      what,
    ),
  );
  const content = h(
    "article",
    {},
    h(
      "div",
      { class: "toolbar" },
      h("div", { class: "heading" }, h("h1", {}, "Review"), fresh.count, h("div", { class: "actions" }, selects)),
      h("p", { class: "keys" }, keys, h("a", { href: "#decisions" }, "Decisions made")),
    ),
    fresh.rows.length ? [fresh.list, fresh.footer] : empty("Nothing to review", "No such statement is open."),
  );
  function shown() {
    const left = queue?.rows[queue.position]?.statement.id; // where the reviewer was before a look at a term
    queue = fresh;
    if (fresh.rows.length) fresh.go(fresh.rows.findIndex(({ statement }) => statement.id === left));
  }
  return { title: "Review", content, shown };
}

export async function decisionsPage({ parameters, refresh }) {
  const offset = Number(parameters.get("offset"));
  const { items, total } = await read("decisions", { offset });
  const rows = items.map((decision) => [
    badge(outcome(decision)),
    decidedOn(decision),
    h("small", {}, new Date(decision.time).toLocaleString()),
    button("Undo", () => decide("undo", decision.id).then(refresh)),
  ]);
  const shown = offset + items.length;
  const content = h(
    "article",
    {},
    h(
      "div",
      { class: "heading" },
      h("h1", {}, "Decisions"),
      h("span", { class: "count" }, `${number(total)} in force`),
    ),
    h("p", { class: "quiet" }, "They hold for this page, the exports and every later run."),
    table(null, rows),
    shown < total && h("p", {}, h("a", { href: address("decisions", { offset: shown }) }, "Older decisions")),
  );
  return { title: "Decisions", content };
}
