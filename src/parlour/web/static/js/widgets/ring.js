/** A ring of squares with its tokens, the die in the middle, and each player's balance. */

/** @import { Ring, RingSquare, Token, Widget } from "../types.js" */

import { fill, grouped, h, icon } from "../dom.js";
import { isAnimated } from "../preferences.js";

const ROLL_MS = 240;
const HOP_MS = 85;
const REST_MS = 320;

/** Where the pips of each face are, on a grid of three by three. */
const PIPS = [[], [4], [2, 6], [2, 4, 6], [0, 2, 6, 8], [0, 2, 4, 6, 8], [0, 2, 3, 5, 6, 8]];

/** @returns {Widget<Ring>} */
export function ringWidget() {
  const squares = h("ol", { "aria-label": "Squares" });
  const die = h("div", { class: "die", role: "img" });
  const pieces = h("div", { class: "pieces", "aria-hidden": "true" });
  const track = h("div", { class: "track" }, squares, h("div", { class: "middle" }, die), pieces);
  const players = h("ul", { class: "players", "aria-label": "Players" });
  /** @type {Ring | undefined} */
  let shown;
  return {
    element: h("div", { class: "ring" }, players, track),
    update(ring) {
      if (JSON.stringify(ring) === JSON.stringify(shown)) return;
      const layout = new Layout(ring.squares.length);
      const earlier = shown ?? ring;
      track.style.setProperty("--columns", String(layout.columns));
      track.style.setProperty("--rows", String(layout.rows));
      fill(squares, ...ring.squares.map((square, n) => drawSquare(square, n, ring, layout)));
      fill(players, ...ring.tokens.map((token, seat) => drawPlayer(token, seat, earlier)));
      fill(pieces, ...ring.tokens.map((token, seat) => drawPiece(token, seat, layout)));
      drawDie(die, ring.die);
      if (isAnimated() && ring.rolls > earlier.rolls) {
        die.animate({ rotate: ["-200deg", "0deg"], scale: [0.6, 1] }, { duration: ROLL_MS });
        ring.tokens.forEach((token, seat) => {
          const path = route(earlier.tokens[seat], token, ring);
          if (path.length > 1) travel(pieces.children[seat], path, layout);
        });
      }
      shown = ring;
    },
  };
}

/** Places squares clockwise round a rectangle, from its top left corner. */
class Layout {
  /** @param {number} count */
  constructor(count) {
    this.columns = Math.max(3, Math.ceil(count / 4) + 1);
    this.rows = Math.max(3, Math.ceil(count / 2) + 2 - this.columns);
  }

  /** @param {number} number */
  place(number) {
    const [across, down] = [this.columns - 1, this.rows - 1];
    const along = (/** @type {number} */ start, /** @type {number} */ length) =>
      Math.max(0, Math.min(number - start, length));
    return {
      column: along(0, across) - along(across + down, across),
      row: along(across, down) - along(2 * across + down, down),
    };
  }

  /** @param {number} number */
  offset(number) {
    const { column, row } = this.place(number);
    return { translate: `${100 * column}% ${100 * row}%` };
  }
}

/**
 * A seat's badge, told from the others by shape and number as well as by colour.
 * @param {number} seat
 */
function badge(seat) {
  return h("b", { class: "badge", "data-seat": seat, "aria-hidden": "true" }, String(seat + 1));
}

/**
 * @param {RingSquare} square
 * @param {number} number
 * @param {Ring} ring
 * @param {Layout} layout
 */
function drawSquare({ name, detail, owner, improved }, number, ring, layout) {
  const { row, column } = layout.place(number);
  const here = ring.tokens.filter((token) => token.square === number);
  const improvement = improved ? `, ${ring.improvement}` : "";
  const unseen = [
    owner === null ? "" : `Owned by ${ring.tokens[owner].name}${improvement}.`,
    ...here.map((token) => `${token.name} is here.`),
  ];
  return h(
    "li",
    { "--row": row + 1, "--column": column + 1, "data-seat": owner },
    owner !== null && h("span", { class: "deed" }, badge(owner), improved && icon("star")),
    icon(`square-${name.toLowerCase().replace(/[^a-z]/g, "")}`),
    h("strong", {}, name),
    h("small", {}, detail),
    h("span", { class: "unseen" }, unseen.join(" ")),
  );
}

/**
 * @param {Token} token
 * @param {number} seat
 * @param {Ring} earlier
 */
function drawPlayer({ name, balance, status, active }, seat, earlier) {
  const change = balance - earlier.tokens[seat].balance;
  return h(
    "li",
    { "data-seat": seat, "aria-current": active && "true" },
    badge(seat),
    h("span", { class: "name" }, h("bdi", {}, name), status && h("em", {}, status)),
    change !== 0 && h("small", {}, `${change > 0 ? "+" : "−"}${grouped(Math.abs(change))}`),
    h("strong", {}, grouped(balance)),
  );
}

/**
 * @param {Token} token
 * @param {number} seat
 * @param {Layout} layout
 */
function drawPiece(token, seat, layout) {
  const piece = h("div", { "--seat": seat }, badge(seat));
  Object.assign(piece.style, layout.offset(token.square));
  return piece;
}

/**
 * @param {HTMLElement} die
 * @param {number | null} roll
 */
function drawDie(die, roll) {
  const pips = PIPS[roll ?? 0]?.map((place) =>
    h("i", { "--row": Math.floor(place / 3) + 1, "--column": (place % 3) + 1 }),
  );
  fill(die, ...(pips?.length ? pips : [h("b", {}, String(roll ?? "?"))]));
  die.ariaLabel = roll === null ? "The die, not yet rolled" : `The die shows ${roll}`;
}

/**
 * The squares that a token passes.
 * @param {Token} from
 * @param {Token} to
 * @param {Ring} ring
 */
function route(from, to, ring) {
  const count = ring.squares.length;
  const distance = (to.square - from.square + count) % count;
  if (distance && to.jumped) return [from.square, to.square];
  return Array.from({ length: distance + 1 }, (_, hop) => (from.square + hop) % count);
}

/**
 * @param {Element} piece
 * @param {number[]} path
 * @param {Layout} layout
 */
function travel(piece, path, layout) {
  const hops = path.map((number) => ({ ...layout.offset(number), easing: "ease-in-out" }));
  const timing = { delay: ROLL_MS, duration: HOP_MS * path.length, endDelay: REST_MS };
  piece.animate(hops, { ...timing, fill: "backwards", id: "move" });
}
