// The overview, and the page of a run: its figures, settings, perplexity curve and concept sizes.

import { address, empty, h, number, section, svg, table } from "./dom.js";
import { read } from "./server.js";

const EXPORTS = { ontology: "Ontology (OWL)", topics: "Topic tree (SKOS)", "topic-classes": "Topics as classes" };
const VIEWS = { learn: Object.keys(EXPORTS), extend: ["ontology"] };
const CHARTED = ["curve", "concept sizes"];

const noRun = () =>
  empty(
    "No run yet",
    "Run ",
    h("code", {}, "kgplugin learn DOCS"),
    ". This page shows the result when it is published.",
  );

const ended = (run) => new Date(run.ended).toLocaleString([], { dateStyle: "medium", timeStyle: "short" });

export async function overviewPage({ state }) {
  const shown = state.shown.classes ?? state.shown.concepts;
  const run = shown && (await read("runs")).find(({ id }) => id === shown.id);
  if (!run) return { content: noRun() };
  const review = h("a", { href: "#review" }, "review the statements");
  const content = h(
    "article",
    {},
    h("h1", {}, run.kind === "extend" ? `Additions to ${run.settings.base}` : `Corpus “${state.corpus}”`),
    h(
      "p",
      { class: "summary" },
      h("a", { href: address("runs", { id: run.id }) }, `${run.kind} ${run.id}`),
      ` · ${ended(run)}`,
    ),
    tiles(run),
    h(
      "p",
      {},
      "Open a term in the tree, or search with ",
      h("kbd", {}, "/"),
      state.shown.classes && [", or ", review],
      ".",
    ),
    exportsOf(run, ""),
  );
  return { content };
}

export async function runsPage({ parameters }) {
  const runs = await read("runs");
  const run = runs.find(({ id }) => id === parameters.get("id")) ?? runs[0];
  if (!run) return { content: noRun() };
  const { curve = [], "concept sizes": sizes } = run.figures;
  const link = (other) =>
    h(
      "a",
      { href: address("runs", { id: other.id }), "aria-current": `${other === run}` },
      `${other.kind} ${other.id}`,
      h("small", {}, ended(other)),
    );
  const others = Object.entries(run.figures).filter(([name, value]) => !CHARTED.includes(name) && !isNumber(value));
  const content = h(
    "div",
    { class: "split" },
    h("nav", { "aria-label": "Runs" }, runs.map(link)),
    h(
      "article",
      {},
      h("h1", {}, `${run.kind} ${run.id}`),
      h("p", { class: "summary" }, `${ended(run)} · `, h("code", {}, run.graph)),
      tiles(run),
      others.length > 0 && section("Figures", 0, valueTable(others)),
      curve.length > 1 && section("Perplexity", 0, curveChart(curve)),
      sizes && section("Concept sizes", 0, bars(Object.entries(sizes))),
      section("Settings", 0, valueTable(Object.entries(run.settings))),
      exportsOf(run, `?run=${run.id}`),
    ),
  );
  return { title: `Run ${run.id}`, content };
}

const isNumber = (value) => typeof value === "number";

function tiles(run) {
  const figures = Object.entries(run.figures).filter(([, value]) => isNumber(value));
  const tile = ([name, value]) =>
    h("div", {}, h("strong", {}, number(value >= 100 ? Math.round(value) : Number(value.toPrecision(3)))), name);
  return h("div", { class: "tiles" }, figures.map(tile));
}

function written(value) {
  if (value === null) return h("span", { class: "quiet" }, "default");
  if (Array.isArray(value)) return value.join(", ");
  if (typeof value !== "object") return String(value);
  return Object.entries(value).map(([name, part]) => h("div", {}, `${name}: `, written(part)));
}

const valueTable = (entries) =>
  table(
    null,
    entries.map(([name, value]) => [name.replaceAll("_", " "), written(value)]),
  );

function exportsOf(run, query) {
  const file = (view, ending) => h("a", { href: `export/${view}.${ending}${query}`, download: true }, `.${ending}`);
  const row = (view) => [EXPORTS[view], ["owl", "ttl", "jsonld", "nt"].map((ending) => [file(view, ending), " "])];
  const stable = h("code", {}, new URL(`export/ontology.owl${query}`, location).href);
  const hint = h("p", { class: "quiet" }, "In Protégé, choose File › Open from URL and give ", stable);
  return VIEWS[run.kind] && section("Exports", 0, table(null, VIEWS[run.kind].map(row)), hint);
}

function bars(sizes) {
  const max = Math.max(1, ...sizes.map(([, size]) => size));
  return table(
    null,
    sizes.map(([name, size]) => [name, [h("meter", { class: "bar", max, value: size }), number(size)]]),
  );
}

function curveChart(curve) {
  const [left, right, top, bottom] = [64, 820, 12, 180];
  const sweeps = curve.at(-1)[0] || 1;
  const values = curve.map(([, perplexity]) => perplexity);
  const [low, high] = [Math.min(...values), Math.max(...values)];
  const x = (sweep) => left + (sweep / sweeps) * (right - left);
  const y = (value) => bottom - ((value - low) / (high - low || 1)) * (bottom - top);
  const level = (value) => [
    svg("path", { class: "grid", d: `M${left} ${y(value)}H${right}` }),
    svg("text", { x: left - 10, y: y(value) + 4, "text-anchor": "end" }, number(Number(value.toPrecision(3)))),
  ];
  const point = ([sweep, value]) =>
    svg("circle", { cx: x(sweep), cy: y(value), r: 3 }, svg("title", {}, `${number(value)} after ${sweep} sweeps`));
  return svg(
    "svg",
    { class: "chart", viewBox: "0 0 840 210", role: "img", "aria-label": "Perplexity by sweep" },
    [low, (low + high) / 2, high].map(level),
    svg("polyline", { points: curve.map(([sweep, value]) => `${x(sweep)},${y(value)}`).join(" ") }),
    curve.map(point),
    svg("text", { x: left, y: bottom + 22 }, "0"),
    svg("text", { x: right, y: bottom + 22, "text-anchor": "end" }, `${number(sweeps)} sweeps`),
  );
}
