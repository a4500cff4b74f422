/** The panels round a game in play: its header, the coach, and the ending. */

/** @import { Game, Result, Site, State } from "../types.js" */
/** @import { Driver } from "../driver.js" */
/** @import { Status } from "../notices.js" */

import { post, request } from "../api.js";
import { button, capitalised, fill, h, icon, linkButton } from "../dom.js";
import { manual, picture, startGame } from "../games.js";
import { announce, confirmFirst, openDialog } from "../notices.js";
import { drawn } from "../widgets/blocks.js";

const NOTES_IN_VIEW = 2;

/** @type {Record<Result, string>} */
const HEADLINES = { win: "You won!", loss: "Not this time", draw: "A draw" };

/**
 * @param {Site} site
 * @param {Game} game
 * @param {Driver} driver
 * @param {Status} status
 */
export function gameHeader(site, game, driver, status) {
  const tags = h("p", { class: "tags" });
  const tool = (/** @type {string} */ name) => ({ icon: name, class: "quiet" });
  const resign = button(
    "Give up",
    () => confirmFirst("Give up this game?", "Give up", () => driver.move("resign")),
    tool("resign"),
  );
  const again = () => status.attempt(game.id, () => startGame(`${driver.path}/again`));
  const element = h(
    "header",
    { class: "title" },
    h("h1", {}, game.title),
    tags,
    h(
      "div",
      { class: "tools" },
      button("Rules", () => openDialog(`How to play ${game.title}`, manual(game)), tool("book")),
      button("Share", () => share(site, driver, status), tool("share")),
      resign,
      button("New game", again, tool("again")),
    ),
  );
  return {
    element,
    /** @param {State} state */
    update({ kind, assisted, ending, watched }) {
      const words = [...kind.slice(game.title.length).split(", "), assisted && "assisted"];
      fill(tags, ...words.map((word) => word && h("span", {}, word)));
      resign.hidden = Boolean(ending) || watched;
    },
  };
}

/** @param {State} state */
export function hasBoard({ blocks }) {
  return blocks.some(({ kind }) => kind === "grid" || kind === "ring");
}

/**
 * The rules in brief, on a table that has no board and is still bare.
 * @param {State} first
 */
export function welcomePanel({ game, intro }) {
  const lines = intro.map((line) => h("p", {}, line));
  const element = h("div", { class: "welcome" }, picture(game), ...lines);
  return {
    element,
    /** @param {State} state */
    update(state) {
      element.hidden = state.moves > 0 || hasBoard(state);
    },
  };
}

/**
 * The coach's tools and what it has said. Beside a new board it gives the rules in brief.
 * @param {Driver} driver
 * @param {Status} status
 */
export function coachPanel(driver, status) {
  const tool = (/** @type {string} */ name) => ({ icon: name, "aria-keyshortcuts": name[0] });
  const hint = button("Hint", () => driver.ask("hint"), tool("hint"));
  const odds = button("Odds", () => driver.ask("odds"), tool("odds"));
  const undo = button("Undo", () => driver.undo(), tool("undo"));
  const notes = h("div", { class: "notes" });
  const tools = h("div", { class: "row" }, hint, odds, undo);
  return {
    element: h("section", { class: "coach", "aria-label": "Coach" }, tools, status.element, notes),
    /** @param {State} state */
    update(state) {
      const grid = state.blocks.find((block) => block.kind === "grid");
      hint.hidden = Boolean(state.ending) || state.watched;
      odds.hidden = Boolean(state.ending) || !grid;
      odds.ariaPressed = String(Boolean(grid?.odds));
      undo.disabled = state.moves === 0;
      const isNew = state.moves === 0 && state.notes.length === 0;
      const intro = isNew && hasBoard(state) ? state.intro : [];
      const { suggestion } = state;
      const said = state.notes.map((note) => h("p", { class: "note" }, note));
      const earlier = said.slice(0, -NOTES_IN_VIEW);
      fill(
        notes,
        ...intro.map((line) => h("p", {}, line)),
        earlier.length > 0 && h("details", {}, h("summary", {}, "Earlier hints"), ...earlier),
        ...said.slice(-NOTES_IN_VIEW),
        state.figures.length > 0 && drawn(state.figures),
        suggestion && !state.watched && button("Play that move", () => driver.move(suggestion)),
      );
    },
  };
}

/**
 * @param {Site} site
 * @param {Driver} driver
 * @param {Status} status
 */
export function endingPanel(site, driver, status) {
  const { game, key } = driver.state;
  const [headline, summary] = [h("h2", { tabindex: -1 }), h("p")];
  const again = () => status.attempt(game, () => startGame(`${driver.path}/again`));
  const element = h(
    "section",
    { class: "ending" },
    icon("trophy"),
    headline,
    summary,
    h(
      "div",
      { class: "choices" },
      button("Play again", again, { class: "primary" }),
      linkButton("Review", `#/review/${key}`),
      button("Challenge a friend", () => share(site, driver, status)),
      linkButton("Options", `#/new/${game}`),
    ),
  );
  return {
    element,
    focus: () => headline.focus(),
    /** @param {State} state */
    update({ ending }) {
      element.hidden = !ending;
      element.dataset.result = ending?.result ?? "";
      fill(headline, ending?.result ? HEADLINES[ending.result] : "Game over");
      fill(summary, ending?.summary);
    },
  };
}

/**
 * Offer the link and the code of this puzzle, and the game's files.
 * @param {Site} site
 * @param {Driver} driver
 * @param {Status} status
 */
function share(site, driver, status) {
  const files = driver.state.exports.map((name) =>
    button(`.${name}`, () => status.attempt("", () => download(driver, name)), { icon: "save" }),
  );
  const puzzle = h("div", { class: "stack" });
  openDialog(
    "Share this game",
    puzzle,
    files.length > 0 && h("div", { class: "row" }, h("strong", {}, "Save as a file"), ...files),
  );
  post(`${driver.path}/share`).then(
    ({ text: code }) =>
      fill(
        puzzle,
        h(
          "p",
          {},
          "The link opens this very puzzle on this server. The code works in any Parlour.",
        ),
        copyable("link", `${site.address || `${location.origin}/`}#/code/${code}`),
        copyable("code", code),
      ),
    (error) => fill(puzzle, h("p", { role: "alert" }, error.message)),
  );
}

/**
 * @param {string} name
 * @param {string} value
 */
function copyable(name, value) {
  const box = h("input", { type: "text", readonly: true, value, "aria-label": capitalised(name) });
  const copy = button(`Copy ${name}`, async () => {
    box.select();
    // Over plain HTTP on a classroom's network there is no clipboard, only the old command.
    if (navigator.clipboard) await navigator.clipboard.writeText(value).catch(() => {});
    else document.execCommand("copy");
    fill(copy, "Copied");
    announce(`The ${name} is copied.`);
  });
  return h("div", { class: "row" }, box, copy);
}

/**
 * @param {Driver} driver
 * @param {string} format
 */
async function download({ path, state }, format) {
  const response = await request("GET", `${path}/exports/${format}`);
  const href = URL.createObjectURL(await response.blob());
  h("a", { href, download: `${state.game}-${state.key}.${format}` }).click();
  URL.revokeObjectURL(href);
}
