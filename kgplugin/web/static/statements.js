// The parts of a statement: what it claims, how sure that is, and the sentences behind it.

import { h, termLink } from "./dom.js";

const PAST = {
  accept: "Accepted",
  reject: "Rejected",
  move: "Moved",
  merge: "Merged",
  rename: "Renamed",
};
const JOINS = { move: " under ", merge: " into ", rename: " to " };

export const outcome = (decision) => PAST[decision.action];

export const decidedOn = (decision) => decision.words.join(JOINS[decision.action] ?? " · ");

export const quotation = ({ pieces, source }) =>
  h(
    "blockquote",
    {},
    pieces.map((piece, i) => (i % 2 ? h("mark", {}, piece) : piece)),
    h("cite", {}, source),
  );

export const claim = ({ subject, relation, object }) =>
  h(
    "span",
    { class: "claim" },
    termLink(subject),
    " ",
    h("span", { class: "relation" }, relation),
    " ",
    termLink(object),
  );

export const confidence = (statement) =>
  h(
    "span",
    { class: "confidence", title: `Confidence. Found by: ${statement.method}` },
    h("meter", { value: statement.confidence }),
    statement.confidence.toFixed(2),
  );

export const badge = (text) => h("span", { class: `badge ${text.toLowerCase()}` }, text);
