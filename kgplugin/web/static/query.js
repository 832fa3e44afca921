// The query page: SPARQL over the endpoint, with the named queries as examples.

import { button, counted, fill, h, number, table, termAddress } from "./dom.js";
import { read, request } from "./server.js";

const MOST_ROWS = 500;
const MOST_CHARACTERS = 200_000;
const SLOT = /VALUES\s+\?(\w+)\s*\{\s*UNDEF\s*\}/g;
const FIRST_QUERY = `SELECT ?class ?label ?sentences WHERE {
  ?class a owl:Class ; rdfs:label ?label ; kg:frequency ?sentences .
}
ORDER BY DESC(?sentences)
LIMIT 20`;

// Built once, so that the query and its answer are still there after a look at a term.
let content = null;

export async function queryPage() {
  content ??= build(await read("examples"));
  return { title: "Query", content };
}

function build({ queries, prefixes }) {
  const editor = h("textarea", { "aria-label": "SPARQL query", spellcheck: "false", oninput: showSlots }, FIRST_QUERY);
  const slots = h("span", { class: "slots" });
  const answer = h("div", { class: "answer", "aria-live": "polite" });
  const fields = new Map();
  let running = null;

  function showSlots() {
    const names = [...new Set([...editor.value.matchAll(SLOT)].map((found) => found[1]))];
    for (const name of names.filter((name) => !fields.has(name))) {
      fields.set(name, h("label", {}, `?${name}`, h("input", { name: `$${name}`, required: true })));
    }
    fill(
      slots,
      names.map((name) => fields.get(name)),
    );
  }

  async function run(event) {
    event.preventDefault();
    running?.abort();
    const controller = (running = new AbortController());
    const started = performance.now();
    fill(
      answer,
      h(
        "p",
        { class: "quiet" },
        "Running… ",
        button("Stop", () => controller.abort()),
      ),
    );
    try {
      const response = await request("sparql", {
        method: "POST",
        headers: { Accept: "application/sparql-results+json, text/turtle" },
        body: new URLSearchParams([["query", editor.value], ...new FormData(form)]),
        signal: controller.signal,
      });
      const text = await response.text();
      const isGraph = response.headers.get("Content-Type").startsWith("text/turtle");
      const time = `${number(Math.round(performance.now() - started))} ms`;
      fill(answer, isGraph ? graphAnswer(text, time) : tableAnswer(JSON.parse(text), time, prefixes));
    } catch (error) {
      const message = error.name === "AbortError" ? "The query was stopped." : error.message;
      if (running === controller) fill(answer, h("pre", { class: "failure", role: "alert" }, message));
    }
  }

  function load(text) {
    editor.value = text;
    showSlots();
    fill(answer);
    if (form.checkValidity()) form.requestSubmit();
    else slots.querySelector("input:invalid").focus();
  }

  const onkeydown = (event) => event.key === "Enter" && (event.ctrlKey || event.metaKey) && form.requestSubmit();
  const hint = h(
    "small",
    { title: Object.keys(prefixes).join(", ") },
    "Ctrl+Enter runs it. Usual prefixes are declared.",
  );
  const controls = h("div", { class: "controls" }, slots, h("button", { class: "primary" }, "Run"), hint);
  const form = h("form", { onsubmit: run, onkeydown }, editor, controls);
  const examples = Object.entries(queries).map(([name, text]) =>
    button(name, () => load(text), { title: text.split("\n")[0].slice(2) }),
  );
  return h(
    "article",
    { class: "wide" },
    h("h1", {}, "Query"),
    h("p", { class: "examples", role: "group", "aria-label": "Examples" }, examples),
    form,
    answer,
  );
}

function download(name, content) {
  return button(`Save ${name}`, () => {
    const href = URL.createObjectURL(new Blob([content()]));
    h("a", { href, download: name }).click();
    URL.revokeObjectURL(href);
  });
}

const caption = (text, save) => h("div", { class: "line" }, h("span", { class: "count" }, text), save);

function graphAnswer(text, time) {
  const cut = text.length > MOST_CHARACTERS ? "; the beginning is shown" : "";
  return [
    caption(
      `A graph in ${time}${cut}`,
      download("answer.ttl", () => text),
    ),
    h("pre", {}, text.slice(0, MOST_CHARACTERS)),
  ];
}

function tableAnswer({ head, results, boolean }, time, prefixes) {
  if (!results) return [caption(`Answered in ${time}`), h("pre", {}, String(boolean))];
  const rows = results.bindings.map((binding) => head.vars.map((name) => binding[name]));
  const cut = rows.length > MOST_ROWS ? `; the first ${MOST_ROWS} are shown` : "";
  const csv = () => [head.vars, ...rows.map((row) => row.map(csvCell))].join("\r\n") + "\r\n";
  return [
    caption(`${counted(rows.length, "row")} in ${time}${cut}`, download("answer.csv", csv)),
    table(
      head.vars,
      rows.slice(0, MOST_ROWS).map((row) => row.map((term) => cell(term, prefixes))),
    ),
  ];
}

const plain = (term) =>
  term?.type === "triple" ? Object.values(term.value).map(plain).join(" ") : (term?.value ?? "");

function cell(term, prefixes) {
  if (term?.type !== "uri") return plain(term);
  const [prefix, namespace] = Object.entries(prefixes).find(([, iri]) => term.value.startsWith(iri)) ?? [];
  const name = h("code", {}, prefix ? `${prefix}:${term.value.slice(namespace.length)}` : term.value);
  return ["term", "topic"].includes(prefix) ? h("a", { href: termAddress({ iri: term.value }) }, name) : name;
}

/** A spreadsheet would run text that looks like a formula. */
function csvCell(term) {
  const text = plain(term);
  const guard = /^[=+\-@\t\r]/.test(text) && Number.isNaN(Number(text)) ? "'" : "";
  return `"${guard}${text.replaceAll('"', '""')}"`;
}
