/** Buttons for the answers to a question, which close ranks as they grow in number. */

import { button, h } from "../dom.js";

const FEW = 3;
const MANY = 9;

/** @param {unknown[]} choices */
export function choicesClass({ length }) {
  return `choices${length > FEW ? " many" : ""}${length > MANY ? " crowd" : ""}`;
}

/**
 * A button whose label breaks at its commas before it breaks anywhere else.
 * @type {typeof button}
 */
export function choiceButton(label, onclick, props) {
  const parts = label.split(", ").map((part, n, all) => part + (n + 1 < all.length ? "," : ""));
  const element = button("", onclick, props);
  element.append(h("span", {}, ...parts.flatMap((part, n) => [n > 0 && " ", h("span", {}, part)])));
  return element;
}
