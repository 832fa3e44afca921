// A term's neighbourhood: parents above it, children below, and relations coming in from the left and going right.

import { svg, termAddress } from "./dom.js";

const WIDTH = 840;
const ROW = 32;
const GAP = 62;
const BOX_HEIGHT = 24;
const MOST_ABREAST = 5;
const MOST_BESIDE = 4;
const LONGEST_LABEL = 20;
const LONGEST_VERB = 26;

const shortened = (text, longest = LONGEST_LABEL) => (text.length > longest ? `${text.slice(0, longest - 1)}…` : text);
const widthOf = (node) => shortened(node.label).length * 7 + 20;

function box(node, x, y, role = "") {
  const width = widthOf(node);
  return svg(
    node.iri ? "a" : "g",
    { href: node.iri && termAddress(node), class: `box ${node.kind ?? "value"} ${role}` },
    svg("title", {}, node.label),
    svg("rect", { x: x - width / 2, y: y - BOX_HEIGHT / 2, width, height: BOX_HEIGHT, rx: 6 }),
    svg("text", { x, y }, shortened(node.label)),
  );
}

const arrow = (d) => svg("path", { class: "edge", d, "marker-end": "url(#head)" });

function upward(x1, y1, x2, y2) {
  const [from, to] = [y1 - BOX_HEIGHT / 2, y2 + BOX_HEIGHT / 2];
  return arrow(`M${x1} ${from}V${from - 12}H${x2}V${to}`);
}

export function picture(term) {
  const parents = term.parents.items.slice(0, MOST_ABREAST).map(({ object }) => object);
  const children = term.children.items.slice(0, MOST_ABREAST).map(({ subject }) => subject);
  const leaves = (statement) => statement.subject.iri === term.iri;
  const outgoing = term.relations.items.filter(leaves).slice(0, MOST_BESIDE);
  const incoming = term.relations.items.filter((statement) => !leaves(statement)).slice(0, MOST_BESIDE);
  if (!(parents.length + children.length + outgoing.length + incoming.length)) return null;

  const reach = (Math.max(outgoing.length, incoming.length, 1) - 1) * (ROW / 2);
  const [x, y] = [WIDTH / 2, 24 + reach + (parents.length ? GAP : 0)];
  const [top, bottom] = [y - reach - GAP, y + reach + GAP];
  const abreast = (nodes, i) => x + (i - (nodes.length - 1) / 2) * 166;

  function beside(statement, i, all, side) {
    const node = side > 0 ? statement.object : statement.subject;
    const level = y + (i - (all.length - 1) / 2) * ROW;
    const [inner, outer] = [x + side * (widthOf(term) / 2), x + side * 250];
    const bend = inner + side * 44;
    const middle = (inner + bend) / 2;
    const path =
      side > 0
        ? `M${inner} ${y}C${middle} ${y} ${middle} ${level} ${bend} ${level}H${outer}`
        : `M${outer} ${level}H${bend}C${middle} ${level} ${middle} ${y} ${inner - 8} ${y}H${inner}`;
    const verb = shortened(statement.relation, LONGEST_VERB);
    const label = svg("text", { class: "verb", x: (bend + outer) / 2, y: level - 9 }, verb);
    return [arrow(path), label, box(node, outer + (side * widthOf(node)) / 2, level)];
  }

  const height = (children.length ? bottom : y + reach) + 22;
  const head = { id: "head", viewBox: "0 0 8 8", refX: 8, refY: 4, markerWidth: 7, markerHeight: 7, orient: "auto" };
  return svg(
    "svg",
    { class: "picture", viewBox: `0 0 ${WIDTH} ${height}`, role: "group", "aria-label": "Neighbourhood" },
    svg("marker", head, svg("path", { d: "M0 0 8 4 0 8z" })),
    parents.map((node, i) => {
      const at = abreast(parents, i);
      return [arrow(`M${x} ${y}V${top + 34}H${at}V${top + BOX_HEIGHT / 2}`), box(node, at, top)];
    }),
    children.map((node, i) => [upward(abreast(children, i), bottom, x, y), box(node, abreast(children, i), bottom)]),
    outgoing.map((statement, i, all) => beside(statement, i, all, 1)),
    incoming.map((statement, i, all) => beside(statement, i, all, -1)),
    box(term, x, y, "centre"),
  );
}
