/** The player's past games, and their statistics. */

/** @import { HistoryLine, Page, Visit } from "../types.js" */

import { get, request } from "../api.js";
import { button, capitalised, fill, grouped, h, linkButton } from "../dom.js";
import { picture } from "../games.js";
import { announce, confirmFirst, Status } from "../notices.js";
import { drawn } from "../widgets/blocks.js";

const PAGE_LENGTH = 25;

/**
 * @param {Visit} visit
 * @param {string} game
 * @returns {Promise<Page>}
 */
export async function historyPage(visit, game) {
  const status = new Status();
  const list = h("ol", { class: "history panel", tabindex: -1 });
  const body = h("div", { class: "stack" });
  const showOlder = async () => {
    const query = `game=${game}&offset=${list.children.length}&limit=${PAGE_LENGTH}`;
    const lines = /** @type {HistoryLine[]} */ (await get(`/matches?${query}`));
    list.append(...lines.map((line) => historyItem(line, status)));
    older.hidden = lines.length < PAGE_LENGTH;
  };
  const older = button("Show older games", () => status.attempt("", showOlder));
  await showOlder();
  fill(body, status.element, list, older);
  const nothing = empty("No games yet", "Every game that you play is saved here, move by move.");
  return recordPage(visit, "History", "history", game, list.children.length > 0 ? body : nothing);
}

/**
 * @param {Visit} visit
 * @param {string} game
 * @returns {Promise<Page>}
 */
export async function statsPage(visit, game) {
  const { blocks } = await get(`/stats?game=${game}`);
  const body =
    blocks.length > 0
      ? h("div", { class: "stats" }, drawn(blocks))
      : empty("Nothing to count yet", "Finish a game, and see how you compare with the coach.");
  return recordPage(visit, "Statistics", "stats", game, body);
}

/**
 * @param {Visit} visit
 * @param {string} title
 * @param {string} route
 * @param {string} chosen
 * @param {HTMLElement} body
 */
function recordPage({ site }, title, route, chosen, body) {
  const links = [{ id: "", title: "All" }, ...site.games].map(({ id, title }) =>
    h("a", { href: `#/${route}/${id}`, "aria-current": id === chosen && "page" }, title),
  );
  const filter = h("nav", { class: "tabs", "aria-label": "Games" }, ...links);
  return { title, content: h("div", { class: "narrow stack" }, h("h1", {}, title), filter, body) };
}

/**
 * @param {string} title
 * @param {string} text
 */
function empty(title, text) {
  const play = linkButton("Choose a game", "#/", { class: "primary" });
  return h("section", { class: "empty panel" }, h("h2", {}, title), h("p", {}, text), play);
}

/**
 * @param {HistoryLine} line
 * @param {Status} status
 */
function historyItem({ entry, kind, time, words }, status) {
  const { id, result, moves } = entry;
  const started = new Date(1000 * entry.started);
  const details = [
    `Game ${id}`,
    started.toLocaleString("en-GB", { dateStyle: "medium", timeStyle: "short" }),
    `${grouped(moves)} ${moves === 1 ? "move" : "moves"}`,
    time,
  ];
  const remove = async () => {
    await request("DELETE", `/matches/${id}`);
    item.parentElement?.focus();
    item.remove();
    announce(`Game ${id} is deleted.`);
  };
  const askToRemove = () =>
    confirmFirst(`Delete game ${id} for good?`, "Delete", () => status.attempt("", remove));
  const item = h(
    "li",
    {},
    picture(entry.game),
    h("div", {}, h("a", { href: `#/game/${id}` }, kind), h("small", {}, details.join(" · "))),
    h("span", { class: "result", "data-result": entry.counted }, capitalised(words)),
    result ? linkButton("Review", `#/review/${id}`) : linkButton("Continue", `#/game/${id}`),
    button("", askToRemove, { icon: "delete", class: "quiet", "aria-label": `Delete game ${id}` }),
  );
  return item;
}
