/** The names of a grid's squares: a row letter, then a column number. */

/** @typedef {{row: number, column: number}} Square */

const LETTERS = "ABCDEFGHIJKLMNOPQRSTUVWXYZ";

/**
 * @param {number} row
 * @returns {string}
 */
export function rowName(row) {
  const rest = Math.floor(row / LETTERS.length);
  return (rest ? rowName(rest - 1) : "") + LETTERS[row % LETTERS.length];
}

/** @param {Square} square */
export function squareName({ row, column }) {
  return `${rowName(row)}${column + 1}`;
}
