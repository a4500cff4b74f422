/** A game in play: its blocks on the table, and beside them the prompt and the coach. */

/** @import { Page, State, Visit } from "../types.js" */

import { pauseWhileAway, returnTo } from "../absence.js";
import { get } from "../api.js";
import { button, fill, h, isShortcut } from "../dom.js";
import { Driver } from "../driver.js";
import { gameNamed } from "../games.js";
import { recall, remember } from "../memory.js";
import { announce, Status } from "../notices.js";
import { clockWidget } from "../widgets/clock.js";
import { PromptPanel } from "../widgets/prompt.js";
import { Tabletop } from "../widgets/tabletop.js";
import { watcherPanel } from "../widgets/watcher.js";
import { coachTools, notesPanel } from "./play-coach.js";
import { endingPanel, gameHeader, hasBoard, pausePanel, welcomePanel } from "./play-panels.js";

const GLANCE_PAUSE_MS = 120;

/**
 * @param {Visit} visit
 * @param {string} key
 * @returns {Promise<Page>}
 */
export async function playPage(visit, key) {
  const state = await returnTo(key);
  const page = new PlayPage(visit, state);
  return { title: state.kind, content: page.element, shown: () => page.begin() };
}

class PlayPage {
  #status = new Status();
  #glance = h("p", { class: "glance" });
  #warning = h("p", { class: "text", "data-tone": "warning", role: "status" });
  #skip = button("Skip", () => this.#skipAnimation(), {
    class: "skip",
    icon: "next",
    hidden: true,
  });
  #glanceTimer = 0;
  /** @type {State | null} */
  #shown = null;

  /**
   * @param {Visit} visit
   * @param {State} state
   */
  constructor({ site, signal }, state) {
    const game = gameNamed(site, state.game);
    const display = { show: this.#show.bind(this), settled: this.#settled.bind(this) };
    const driver = new Driver(state, display, this.#status, signal);
    this.signal = signal;
    this.driver = driver;
    this.table = new Tabletop(driver);
    this.clock = game.timed ? clockWidget(signal) : null;
    this.prompt = state.watched
      ? watcherPanel(driver, signal)
      : new PromptPanel(this.#enter.bind(this), (keys) => driver.jot(keys));
    this.header = gameHeader(site, game, driver, this.#status);
    this.ending = endingPanel(site, driver, this.#status);
    this.tools = coachTools(driver);
    this.notes = notesPanel(driver);
    this.pause = pausePanel(driver);
    this.welcome = welcomePanel(state);

    const { table } = this;
    if (this.clock) table.scores.prepend(this.clock.element);
    table.scores.append(this.#glance);
    table.spread.before(this.welcome.element, this.pause.element);
    table.element.append(this.#skip);
    const panels = [this.ending, this.prompt, this.tools, this.#status, this.notes];
    this.element = h(
      "div",
      { class: "play fitted" },
      this.header.element,
      this.#warning,
      table.element,
      h("div", { class: "side" }, ...panels.map((panel) => panel.element), table.records),
    );
  }

  begin() {
    const { signal } = this;
    addEventListener("keydown", (event) => this.#takeKey(event), { signal });
    addEventListener("focus", () => this.driver.refresh(), { signal });
    pauseWhileAway(this.driver, signal);
    this.table.element.addEventListener("click", () => this.#skipAnimation());
    this.driver.begin();
    this.#adoptCrossed();
  }

  /** Version 0.1 kept crossed-off digits in the browser. They move into the game's jottings. */
  async #adoptCrossed() {
    const { key, jottings } = this.driver.state;
    const kept = new Map(recall("crossed", /** @type {[string, string][]} */ ([])));
    const keys = kept.get(key);
    if (!keys || !(jottings || (await this.driver.jot(keys)))) return;
    kept.delete(key);
    remember("crossed", [...kept]);
  }

  /**
   * As in line mode, a tool's name may be typed in place of a move.
   * @param {string} move
   */
  async #enter(move) {
    const tool = this.#tool(`[data-word="${CSS.escape(move.toLowerCase())}"]`);
    if (!tool) return this.driver.move(move);
    tool.click();
    return true;
  }

  /** @param {string} selector */
  #tool(selector) {
    const wanted = `:is(.title, .coach) ${selector}:not([hidden])`;
    return /** @type {HTMLElement | null} */ (this.element.querySelector(wanted));
  }

  /** @param {State} state */
  #show(state) {
    const earlier = this.#shown;
    this.#shown = state;
    const focusWasInPrompt = this.prompt.element.contains(document.activeElement);
    const news = this.table.update(state.paused ? [] : state.blocks, state.figures);
    const isNewQuestion = !state.ending && this.prompt.update(state);
    this.prompt.element.hidden = Boolean(state.ending) || state.paused;
    this.element.classList.toggle("over", Boolean(state.ending));
    this.element.classList.toggle("coached", state.assisted);
    const parts = [this.clock, this.header, this.welcome, this.pause, this.ending, this.tools];
    for (const part of [...parts, this.notes]) part?.update(state);
    if (this.#warning.textContent !== state.warning) fill(this.#warning, state.warning);
    this.#skip.hidden = this.#animations().length === 0;
    this.#settled();
    if (state.revision !== earlier?.revision && !hasBoard(state) && !state.paused)
      this.#showGlance(state);

    const focusIsLost = document.activeElement?.matches("body, main, [hidden] *");
    if (state.ending && !earlier?.ending) this.ending.focus();
    else if (focusIsLost || (focusWasInPrompt && isNewQuestion)) this.#focus(focusWasInPrompt);
    if (!earlier) return;
    const notes = state.notes.filter((note) => !earlier.notes.includes(note));
    const ending = earlier.ending ? "" : state.ending?.summary;
    announce(
      [...news, ...notes, ending, isNewQuestion && state.prompt?.text].filter(Boolean).join(" "),
    );
  }

  /** @param {boolean} wasInPrompt */
  #focus(wasInPrompt) {
    const board = /** @type {HTMLElement | null} */ (this.element.querySelector(".board.live"));
    if (board && !wasInPrompt) board.focus({ preventScroll: true });
    else this.prompt.focus();
  }

  /**
   * A count that may be slow is asked for apart from the move, and not after every quick one.
   * @param {State} state
   */
  #showGlance({ revision, glance }) {
    const ask = async () => {
      const { text } = await get(`${this.driver.path}/glance`).catch(() => ({ text: "" }));
      if (revision === this.driver.state.revision) fill(this.#glance, text).ariaBusy = "false";
    };
    this.#glance.ariaBusy = String(glance === null);
    clearTimeout(this.#glanceTimer);
    if (glance === null) this.#glanceTimer = setTimeout(ask, GLANCE_PAUSE_MS);
    else fill(this.#glance, glance);
  }

  /** @param {KeyboardEvent} event */
  #takeKey(event) {
    this.#skipAnimation();
    if (!isShortcut(event) || this.prompt.takeKey(event) || event.repeat) return;
    const tool = this.#tool(`[aria-keyshortcuts~="${CSS.escape(event.key.toLowerCase())}"]`);
    if (!tool) return;
    event.preventDefault();
    tool.click();
  }

  #animations() {
    return document.getAnimations().filter(({ id }) => id === "move");
  }

  async #settled() {
    await Promise.allSettled(this.#animations().map((animation) => animation.finished));
    this.#skip.hidden = this.#animations().length === 0;
  }

  #skipAnimation() {
    for (const animation of this.#animations()) animation.finish();
  }
}
