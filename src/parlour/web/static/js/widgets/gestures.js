/** Turns a mouse, a finger or the keys into presses of a button on a board's squares. */

/** @import { MouseButton } from "../types.js" */
/** @import { Board } from "./board.js" */
/** @import { Square } from "./squares.js" */

const LONG_PRESS_MS = 350;
const SLIP_PIXELS = 12;
const [LEFT, RIGHT] = [0, 2];

/**
 * `primary` is a click, a short touch or Enter, and `secondary` a right-click or a long press.
 * `hold` says which square is being held down, if any.
 * @typedef {{press: (button: MouseButton, square: Square) => void,
 *   hold: (square: Square | null) => void}} Gestures
 */

/**
 * @param {Board} board
 * @param {Gestures} on
 */
export function listenForGestures(board, on) {
  listenToMouse(board, on);
  listenToFingers(board, on);
  board.element.addEventListener("keydown", (event) => {
    if (event.ctrlKey || event.metaKey || event.altKey) return;
    if (event.key !== "Enter" && event.key !== " ") return;
    event.preventDefault();
    if (!event.repeat) on.press("primary", board.cursor);
  });
}

/**
 * The secondary button acts as it goes down, and the others as they come up.
 * @param {Board} board
 * @param {Gestures} on
 */
function listenToMouse(board, on) {
  let held = false;
  const letGo = () => {
    held = false;
    on.hold(null);
  };
  board.element.addEventListener("mousedown", (event) => {
    const square = board.squareAt(event.target);
    if (!square) return;
    if (event.button !== LEFT) event.preventDefault(); // The middle button would start scrolling.
    board.point(square);
    if (event.button === RIGHT || event.ctrlKey) {
      on.press("secondary", square);
    } else {
      held = true;
      on.hold(square);
    }
  });
  board.element.addEventListener("mouseover", (event) => {
    if (held) on.hold(board.squareAt(event.target));
  });
  board.element.addEventListener("mouseup", (event) => {
    if (!held || event.button === RIGHT) return;
    letGo();
    const square = board.squareAt(event.target);
    if (square) on.press(event.button === LEFT ? "primary" : "middle", square);
  });
  board.element.addEventListener("mouseleave", letGo);
}

/**
 * Each finger's touch ends in exactly one way: a tap, a long press, or a scroll.
 * @param {Board} board
 * @param {Gestures} on
 */
function listenToFingers(board, on) {
  /** @type {Map<number, {square: Square, down: PointerEvent, timer: number}>} */
  const touches = new Map();
  const end = (/** @type {PointerEvent} */ { pointerId }) => {
    const touch = touches.get(pointerId);
    if (!touch) return null;
    touches.delete(pointerId);
    clearTimeout(touch.timer);
    on.hold(null);
    return touch;
  };
  board.element.addEventListener("pointerdown", (down) => {
    const square = board.squareAt(down.target);
    if (down.pointerType === "mouse" || !square) return;
    down.preventDefault(); // No mouse events will be made up from this touch.
    const timer = setTimeout(() => end(down) && on.press("secondary", square), LONG_PRESS_MS);
    touches.set(down.pointerId, { square, down, timer });
    board.point(square);
    on.hold(square);
  });
  board.element.addEventListener("pointermove", (event) => {
    const down = touches.get(event.pointerId)?.down ?? event;
    if (Math.hypot(event.x - down.x, event.y - down.y) > SLIP_PIXELS) end(event);
  });
  board.element.addEventListener("pointercancel", end);
  board.element.addEventListener("pointerup", (event) => {
    const touch = end(event);
    if (!touch) return;
    // On a busy device the timer can be late, and a long press must still not be a tap.
    const long = event.timeStamp - touch.down.timeStamp >= LONG_PRESS_MS;
    on.press(long ? "secondary" : "primary", touch.square);
  });
}
