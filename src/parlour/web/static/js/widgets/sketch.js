/** A board to draw a position on, with the mouse, a finger or the keys. */

import { button, h } from "../dom.js";
import { Board } from "./board.js";
import { listenForGestures } from "./gestures.js";

const BRUSHES = [..."012345678.F"];
/** @type {Record<string, string>} */
const BRUSH_NAMES = { ".": "Closed", F: "Flag" };
const FIRST_SIDE = 9;
const LONGEST_SIDE = 255;

/** @param {(rows: string[]) => void} changed */
export function sketchWidget(changed) {
  const board = new Board();
  let brush = "1";

  const load = (/** @type {string[]} */ rows) => {
    board.draw({ rows, marks: [], odds: null });
    width.value = String(rows[0].length);
    height.value = String(rows.length);
  };

  const redraw = (/** @type {string[]} */ rows) => {
    load(rows);
    changed(rows);
  };

  /** @type {(square: import("./squares.js").Square, face: string) => void} */
  const paint = ({ row, column }, face) => {
    const line = board.rows[row];
    redraw(board.rows.with(row, line.slice(0, column) + face + line.slice(column + 1)));
  };

  const resize = () => {
    const [columns, rows] = [width, height].map(({ valueAsNumber }) =>
      Math.max(1, Math.min(Math.floor(valueAsNumber) || 1, LONGEST_SIDE)),
    );
    const line = (/** @type {number} */ row) => (board.rows[row] ?? "").slice(0, columns);
    redraw(Array.from({ length: rows }, (_, row) => line(row).padEnd(columns, ".")));
  };

  const side = () => h("input", { type: "number", min: 1, max: LONGEST_SIDE, onchange: resize });
  const [width, height] = [side(), side()];
  const clear = () => redraw(board.rows.map((line) => ".".repeat(line.length)));
  const brushes = BRUSHES.map((face) => {
    const props = { type: "radio", name: "brush", checked: face === brush };
    const radio = h("input", { ...props, "aria-label": BRUSH_NAMES[face] ?? face });
    radio.onchange = () => {
      brush = face;
    };
    const look = { "data-face": face, class: !(face in BRUSH_NAMES) && "open" };
    return h("label", {}, radio, h("span", look, face in BRUSH_NAMES ? "" : face));
  });

  /** @type {(square: import("./squares.js").Square, face: string) => void} */
  const toggle = (square, face) => paint(square, board.face(square) === face ? "." : face);

  listenForGestures(board, {
    press(pressed, square) {
      if (pressed !== "middle") toggle(square, pressed === "primary" ? brush : "F");
    },
    hold: () => {},
  });
  board.element.addEventListener("contextmenu", (event) => event.preventDefault());
  board.element.addEventListener("keydown", ({ key, ctrlKey, metaKey }) => {
    const face = key === "Backspace" || key === "Delete" ? "." : key;
    if (ctrlKey || metaKey) return;
    if (face.toUpperCase() === "F") return toggle(board.cursor, "F");
    if (!BRUSHES.includes(face)) return;
    paint(board.cursor, face);
    if (face === key) board.step(0, 1);
  });
  board.element.classList.add("live");
  load(Array(FIRST_SIDE).fill(".".repeat(FIRST_SIDE)));

  const element = h(
    "div",
    { class: "sketch" },
    h(
      "div",
      { class: "row" },
      h("label", {}, "Width", width),
      h("label", {}, "Height", height),
      button("Clear", clear),
    ),
    h(
      "fieldset",
      { class: "brushes" },
      h("legend", {}, "Pick a square, then tap the board"),
      ...brushes,
    ),
    h("div", { class: "grid" }, board.element),
    h("small", { class: "for-mouse" }, "Or move with the arrow keys and type digits, dots and F."),
  );
  return { element, load };
}
