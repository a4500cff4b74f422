/** Stretches of numbers, row under row, against one scale. */

/** @import { NumberLine, Stretches, Widget } from "../types.js" */

import { fill, grouped, h } from "../dom.js";

/** @returns {Widget<NumberLine>} */
export function numberLineWidget() {
  const element = h("div", { class: "number-line", role: "group", "aria-label": "Number line" });
  return {
    element,
    update(line) {
      const ends = [line.low, line.high].map((end) => h("span", {}, grouped(end)));
      const rows = line.rows.flatMap((row) => [
        h("span", {}, row.label),
        track(line, row),
        h("span", {}, row.note),
      ]);
      fill(element, h("span", { class: "ends" }, ...ends), ...rows);
    },
  };
}

/**
 * @param {NumberLine} line
 * @param {Stretches} row
 */
function track({ low, high }, { runs, tone }) {
  const size = high - low + 1;
  const bars = runs.map(([first, last]) =>
    h("i", { "--from": (first - low) / size, "--share": (last - first + 1) / size }),
  );
  const label = runs.map(([first, last]) => `${grouped(first)} to ${grouped(last)}`).join(", ");
  return h(
    "span",
    { class: "track", "data-tone": tone, role: "img", "aria-label": label },
    ...bars,
  );
}
