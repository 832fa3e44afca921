// Shows the page that the address names, and follows the store as runs and decisions arrive.

import { empty, fill, h, isShortcut, notify, termAddress } from "./dom.js";
import { finder } from "./finder.js";
import { queryPage } from "./query.js";
import { decisionsPage, reviewPage } from "./review.js";
import { overviewPage, runsPage } from "./runs.js";
import { read } from "./server.js";
import { termPage } from "./term.js";
import { Sidebar } from "./tree.js";

const POLL_MILLISECONDS = 1500;
const main = document.querySelector("main");
const status = document.getElementById("status");
const sidebar = new Sidebar(document.querySelector("aside"));

const PAGES = {
  browse: (context) => (context.parameters.has("iri") ? termPage(context) : overviewPage(context)),
  review: reviewPage,
  decisions: decisionsPage,
  query: queryPage,
  runs: runsPage,
};

let state = null;
let drawings = 0;

function place() {
  const [name, query] = location.hash.slice(1).split("?");
  return { name: Object.hasOwn(PAGES, name) ? name : "browse", parameters: new URLSearchParams(query) };
}

async function draw({ arriving = false } = {}) {
  if (!state) return;
  const { name, parameters } = place();
  const drawing = ++drawings;
  for (const link of document.querySelectorAll("header nav a")) {
    link.ariaCurrent = link.hash === `#${name === "decisions" ? "review" : name}` ? "page" : null;
  }
  const context = { state, parameters, refresh: follow };
  const page = await PAGES[name](context).catch((error) => ({ content: empty("Nothing to show", error.message) }));
  if (drawing !== drawings) return;
  document.title = page.title ? `${page.title} · kgplugin` : "kgplugin";
  const scrolled = arriving ? 0 : main.scrollTop;
  fill(main, page.content);
  main.scrollTop = scrolled;
  page.shown?.();
  await sidebar.show(name === "browse" ? state : null, page.paths);
}

async function follow() {
  const before = state;
  try {
    state = await read("state");
  } catch (error) {
    fill(status, h("span", { class: "offline", title: error.message }, "store not available"));
    if (!before) fill(main, empty("Nothing to show yet", error.message, h("br"), "This page keeps looking."));
    return;
  }
  const run = state.shown.classes ?? state.shown.concepts;
  fill(status, state.corpus, run && ` · ${run.kind} ${run.id}`);
  const { name } = place();
  const runsChanged = String(before?.runs) !== String(state.runs);
  if (before && state.runs.some((id) => !before.runs.includes(id))) notify("A new run was published.");
  // The queue keeps its place through decisions, and a query its answer through runs too.
  const decided = before?.decisions !== state.decisions && ["browse", "decisions"].includes(name);
  if (!before || (runsChanged && name !== "query") || decided) await draw();
}

async function poll() {
  try {
    if (!document.hidden || !state) await follow();
  } finally {
    setTimeout(poll, POLL_MILLISECONDS);
  }
}

const search = finder({
  label: "Search terms",
  choose: (node) => {
    location.hash = termAddress(node);
    main.focus();
  },
});
fill(document.getElementById("search"), search, h("kbd", {}, "/"));

addEventListener("keydown", (event) => {
  if (event.key === "/" && isShortcut(event)) {
    event.preventDefault();
    search.querySelector("input").select();
  }
});
addEventListener("hashchange", () => draw({ arriving: true }));
addEventListener("unhandledrejection", (event) => {
  event.preventDefault();
  notify(event.reason.message, { failure: true });
});
poll();
