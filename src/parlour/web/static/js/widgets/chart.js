/** The course of a game as a line for each player, with a point for each move. */

/** @import { Grade, ReviewLine } from "../types.js" */

import { h, svg } from "../dom.js";

/** @type {Record<Grade | "none", string>} Signs as in chess, so that colour is not needed. */
const SIGNS = { best: "★", good: "✓", inaccuracy: "?!", mistake: "?", blunder: "??", none: "–" };
const MOST_POINTS = 30;
const MOST_CORNERS = 500;

/** @param {ReviewLine} move */
export function isError({ grade }) {
  return grade !== "best" && grade !== "good";
}

/** @param {ReviewLine} move */
export function gradeOf({ grade, graded }) {
  return graded ? grade : "none";
}

/** @param {ReviewLine} move */
export function gradeSign(move) {
  const grade = gradeOf(move);
  return h("b", { class: "sign", "data-grade": grade, "aria-hidden": "true" }, SIGNS[grade]);
}

/** @param {ReviewLine[]} moves */
export function playersOf(moves) {
  return [...new Set(moves.map((move) => move.player))];
}

/**
 * About this many of the items, evenly spaced, and the last.
 * @template T
 * @param {T[]} items
 * @param {number} most
 */
function thinned(items, most) {
  const step = Math.ceil(items.length / most);
  return items.filter((_, index) => index % step === 0 || index === items.length - 1);
}

/**
 * In a long game only errors get a point.
 * @param {string} title
 * @param {ReviewLine[]} moves
 * @param {(index: number) => void} select
 */
export function chartWidget(title, moves, select) {
  const x = (/** @type {number} */ index) => (index + 0.5) / moves.length;
  const placed = moves.map((move, index) => ({ move, across: x(index) }));
  const players = playersOf(moves);
  const lines = svg("svg", { viewBox: "0 0 1 1", preserveAspectRatio: "none" });
  const caption = h("figcaption", {}, title);
  const labels = players.map((player, seat) => {
    const own = placed.filter(({ move }) => move.player === player);
    const [first, last] = [own[0], own[own.length - 1]];
    const corners = thinned(own, MOST_CORNERS)
      .map(({ move, across }) => `${across},${1 - move.course}`)
      .join(" ");
    if (players.length > 1) caption.append(h("span", { "data-line": seat }, player));
    else lines.append(svg("polygon", { points: `${first.across},1 ${corners} ${last.across},1` }));
    lines.append(svg("polyline", { points: corners, "data-line": String(seat) }));
    const [from, to] = [first, last].map(({ move }) => Math.round(100 * move.course));
    return `${player}: ${from}% after the first move, and ${to}% after the last.`;
  });
  const signed = placed.filter(({ move }) => isError(move) || moves.length <= MOST_POINTS);
  const points = thinned(signed, MOST_POINTS).map(({ move, across }) =>
    h("span", { class: "point", "--x": across, "--y": move.course }, gradeSign(move)),
  );
  const cursor = h("i", { class: "cursor" });
  const plot = h(
    "div",
    { class: "plot", role: "img", "aria-label": `${title}. ${labels.join(" ")}` },
    lines,
    cursor,
    ...points,
  );
  plot.onclick = (event) => {
    const { left, width } = plot.getBoundingClientRect();
    select(Math.floor(((event.clientX - left) / width) * moves.length));
  };
  return {
    element: h("figure", { class: "chart" }, caption, plot),
    /** @param {number} index */
    update: (index) => cursor.style.setProperty("--x", String(x(index))),
  };
}
