// The page of one term or topic.

import { button, counted, fill, h, kindMark, notify, number, section, termLink } from "./dom.js";
import { askForName, askForParent, askForTerm } from "./finder.js";
import { picture } from "./picture.js";
import { decide, read } from "./server.js";
import { badge, claim, confidence, decidedOn, outcome, quotation } from "./statements.js";

const SECTIONS = { parents: "Parents", children: "Children", relations: "Relations" };
const PLACES = { topics: "Topic", concepts: "Concept" };

export async function termPage({ parameters, refresh }) {
  const term = await read("term", { iri: parameters.get("iri") });

  async function record(action, target, value) {
    const decision = await decide(action, target, value);
    async function undo() {
      await decide("undo", decision.id);
      notify(`Undone: ${decidedOn(decision)}`);
      await refresh();
    }
    notify(`${outcome(decision)}: ${decidedOn(decision)}`, { action: button("Undo", undo) });
    await refresh();
  }

  const inOntology = Boolean(term.parents);
  const ancestors = term.paths.classes.slice(0, -1).filter((node) => node.kind !== "folder");
  const content = h(
    "article",
    {},
    ancestors.length > 0 && h("p", { class: "trail" }, trail(ancestors)),
    h("div", { class: "heading" }, h("h1", {}, term.label), inOntology && !term.existing && actions(term, record)),
    summary(term),
    term.definition && h("p", { class: "definition" }, term.definition),
    facts(term),
    inOntology && picture(term),
    Object.keys(SECTIONS).map((name) => term[name]?.total > 0 && statementSection(term, name, record)),
    term.mentions.length > 0 && section("In the documents", 0, term.mentions.map(quotation)),
  );
  return { title: term.label, content, paths: term.paths };
}

const joined = (parts, separator) => parts.map((part, i) => [i > 0 && separator, part]);

const trail = (path) =>
  joined(
    path.map((node) => (node.kind === "folder" ? node.label : termLink(node))),
    " › ",
  );

function summary(term) {
  const parts = [
    [kindMark(term), term.kind, term.existing && " of your ontology"],
    term.frequency > 0 && `in ${counted(term.frequency, "sentence")}`,
    h("code", {}, term.iri),
  ];
  return h("p", { class: "summary" }, joined(parts.filter(Boolean), " · "), term.accepted && badge("Accepted"));
}

function facts(term) {
  const places = Object.entries(PLACES).map(([tree, title]) => [title, trail(term.paths[tree].slice(0, -1))]);
  const rows = [
    ["Also called", term.variants.filter((name) => name.toLowerCase() !== term.label.toLowerCase()).join(" · ")],
    ...places,
    ["Subtopics", joined(term.subtopics.map(termLink), " · ")],
  ];
  return h(
    "dl",
    {},
    rows.map(([name, value]) => value.length > 0 && [h("dt", {}, name), h("dd", {}, value)]),
  );
}

function actions(term, record) {
  const asking = (action, ask) => async () => {
    const answer = await ask();
    if (answer) await record(action, term.iri, answer.iri ?? answer);
  };
  return h(
    "div",
    { class: "actions", role: "group", "aria-label": "This term" },
    !term.accepted && button("Accept", () => record("accept", term.iri), { class: "accept" }),
    button("Reject", () => record("reject", term.iri), { class: "reject" }),
    button(
      "Move",
      asking("move", () => askForParent(term)),
    ),
    button(
      "Rename",
      asking("rename", () => askForName(term)),
    ),
    button(
      "Merge",
      asking("merge", () => askForTerm(`Merge “${term.label}” into`, [term.kind])),
    ),
  );
}

function statementSection(term, name, record) {
  const list = h("ul", { class: "statements" });
  const footer = h("p");

  function add({ items, total }) {
    list.append(...items.map((statement) => statementRow(statement, record)));
    const offset = list.children.length;
    async function more() {
      fill(footer);
      add(await read("statements", { iri: term.iri, section: name, offset }));
    }
    fill(footer, offset < total && button(`${number(total - offset)} more`, more, { class: "plain" }));
  }

  add(term[name]);
  return section(SECTIONS[name], term[name].total, list, footer);
}

function statementRow(statement, record) {
  const judge = (label, action) => button(label, () => record(action, statement.id), { class: action });
  const [best, ...further] = statement.evidence.map(quotation);
  return h(
    "li",
    {},
    h(
      "div",
      { class: "line" },
      claim(statement),
      statement.accepted ? badge("Accepted") : [confidence(statement), judge("Accept", "accept")],
      judge("Reject", "reject"),
    ),
    best,
    further.length > 0 && h("details", {}, h("summary", {}, counted(further.length, "more sentence")), further),
  );
}
