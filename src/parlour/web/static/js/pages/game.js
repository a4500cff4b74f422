/** A game in play: its blocks on the table, and beside them the prompt, the coach and any friend. */

/** @import { Action, Friend, GamePage, Section, Visit } from "../types.js" */
/** @import { Link } from "../feed.js" */
/** @import { Sending } from "../view.js" */

import { byPlace, controls } from "../actions.js";
import { get, post } from "../api.js";
import { button, fill, h, html, picture, render, when } from "../dom.js";
import { Feed } from "../feed.js";
import { recall, remember } from "../memory.js";
import { clockWidget } from "../widgets/clock.js";
import { friendNews } from "../widgets/friend-news.js";
import { watcherPanel } from "../widgets/watcher.js";
import { invitationDialog } from "./invitation.js";
import { TableView } from "./table.js";

const GLANCE_PAUSE_MS = 120;
const ABSENCES_KEPT = 50;
const LONGEST_SHORT_CODE = 6;

/** @type {Partial<Record<Link, string>>} What only the page knows: how its own connection is. */
const CONNECTION = {
  lost: "The connection is lost. Trying again…",
  crowded: "The server is crowded, so moves come a little late.",
  idle: "Too many of your tabs are open. Click here to follow this one.",
};

/** @type {Promise<unknown>} The pause of the game that was left last, which may be on its way. */
let parting = Promise.resolve();

/**
 * `game/KEY`, or `game/KEY/invite` to open on its invitation.
 * @extends {TableView<GamePage>}
 */
export class GameView extends TableView {
  /** What lies on the table in place of the position: the rules in brief, or the pause. */
  #cover = h("div", { class: "cover" });
  #glance = h("p", { class: "glance" });
  #glanceTimer = 0;
  #skip = button("Skip", () => this.#skipAnimation(), {
    class: "skip",
    icon: "next",
    hidden: true,
  });
  /** @type {ReturnType<typeof clockWidget> | null} */
  #clock = null;
  /** @type {Link} */
  #link = "opening";
  /** @type {boolean | null} Settled as the page opens, so that a hint never moves the keys. */
  #needsRoom = null;
  /** What became of the latest request to undo. */
  #undone = "";
  #feed = new Feed(this.driver, this.signal, (link) => {
    if (this.#link === "lost" && link !== "lost") this.status.clear();
    this.#link = link;
    this.draw();
  });

  /** @param {Visit} visit */
  constructor(visit) {
    super(visit, "matches");
    this.table.scores.append(this.#glance);
    this.table.spread.before(this.#cover);
    this.table.element.append(this.#skip);
    this.table.element.addEventListener("click", () => this.#skipAnimation());
  }

  get title() {
    return this.driver.state.kind;
  }

  get crossed() {
    return this.driver.state.jottings;
  }

  /** @param {string} keys */
  crossOff(keys) {
    return this.driver.jot(keys);
  }

  /** Get the game, with its clock running again if it was only out of sight. */
  async open() {
    await parting;
    let page = /** @type {GamePage} */ (await get(this.driver.path));
    if (!document.hidden && noteAway(page.key, false) && page.paused) {
      page = await post(`${this.driver.path}/resume`);
    }
    if (page.watched) this.prompt = watcherPanel(this.driver, this.signal);
    if (page.timed) {
      this.#clock = clockWidget(this.signal);
      this.table.scores.prepend(this.#clock.element);
    }
    this.show(page);
  }

  shown() {
    super.shown();
    addEventListener("focus", () => this.driver.refresh(), { signal: this.signal });
    this.#pauseWhileAway();
    if (this.path.endsWith("/invite")) this.showInvitation();
  }

  /** The address asks for the invitation until it has been shown, so a reload does not lose it. */
  showInvitation() {
    const { driver } = this;
    this.status.attempt("", async () => {
      await this.queue.finished();
      const invite = driver.state.friend?.joined ? null : await post(`${driver.path}/invite`);
      await driver.refresh();
      if (this.signal.aborted) return;
      this.path = `game/${driver.state.key}`;
      history.replaceState(null, "", `#/${this.path}`);
      if (invite && !driver.state.friend?.joined) invitationDialog(invite);
    });
  }

  /**
   * A friend may move at any time, so an answer to them is about the position on screen now.
   * @param {Action} action
   * @param {Sending} [sending]
   */
  act(action, sending = {}) {
    const { revision, friend, actions } = this.driver.state;
    if (!friend || actions.some(({ word }) => word === action.word)) {
      return super.act(action, sending);
    }
    return super.act(action, { ...sending, answers: { revision, ...sending.answers } });
  }

  /** @param {KeyboardEvent} event */
  takeKey(event) {
    this.#skipAnimation();
    super.takeKey(event);
  }

  /** @param {GamePage} page */
  template(page) {
    const { ending, paused, moves, notes, intro, guide, friend, sections } = page;
    const opening = moves === 0 && notes.length === 0 && hasBoard(page) ? intro : [];
    const actions =
      ending || paused
        ? byPlace(page.actions, "main", "tool", "coach", "note")
        : byPlace(page.actions, "tool", "coach", "note");
    render(this.#coverTemplate(page, actions.main), this.#cover);
    this.#needsRoom ??= page.assisted || hasLongCodes(page);
    return this.layout(page, actions, {
      style: this.#needsRoom ? "crowded" : "",
      intro: guide ? [guide] : opening,
      above: when(friend, (other) => sections.map((section) => this.#friend(other, section))),
    });
  }

  /**
   * @param {GamePage | null} earlier
   * @param {GamePage} page
   */
  changed(earlier, page) {
    const hasMoved = page.revision !== earlier?.revision;
    this.#clock?.update(page);
    this.#skip.hidden = this.#animations().length === 0;
    this.settled();
    if (hasMoved && !hasBoard(page) && !page.paused) this.#showGlance(page);
    if (earlier?.friend) this.#followFriend(earlier, page);
    this.#feed.keep();
  }

  async settled() {
    await Promise.allSettled(this.#animations().map((animation) => animation.finished));
    this.#skip.hidden = this.#animations().length === 0;
  }

  // The table

  /**
   * @param {GamePage} page
   * @param {Action[]} ways
   */
  #coverTemplate(page, ways) {
    if (page.paused) return html`<div class="paused"><h2>Paused</h2>${controls(this, ways)}</div>`;
    const hasGuesses = page.blocks.some((block) => block.kind === "guesses" && block.rows[0]);
    return when(
      page.moves === 0 && !hasBoard(page) && !hasGuesses,
      () => html`<div class="welcome" tabindex="0">
        ${picture(page.game)}${page.intro.map((line) => html`<p>${line}</p>`)}
      </div>`,
    );
  }

  /**
   * A count that may be slow is asked for apart from the move, and not after every quick one.
   * @param {GamePage} page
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

  #animations() {
    return document.getAnimations().filter(({ id }) => id === "move");
  }

  #skipAnimation() {
    for (const animation of this.#animations()) animation.finish();
  }

  /** Pause when the tab is hidden or the page is left, and go on when it is back in sight. */
  #pauseWhileAway() {
    const { driver, signal } = this;
    const { key, watched } = driver.state;
    const leave = () => {
      if (!driver.state.ticking || watched || driver.state.friend) return;
      noteAway(key, true);
      parting = driver.pause(true);
    };
    const comeBack = () => noteAway(key, false) && driver.pause(false);
    const turn = () => (document.hidden ? leave() : comeBack());
    addEventListener("visibilitychange", turn, { signal });
    // Another window on this game pauses it when it is hidden or closed. This one plays on.
    for (const type of ["focus", "pointerdown", "keydown"]) {
      addEventListener(type, () => document.hidden || comeBack(), { signal, capture: true });
    }
    signal.addEventListener("abort", leave);
  }

  // The other player of a game on two devices

  /**
   * Whose turn it is, whether the friend is there, and what has been asked.
   * @param {Friend} friend
   * @param {Section} section
   */
  #friend(friend, { title, about, items }) {
    const isAsking = friend.asks || friend.is_asked || friend.has_refused;
    const undone = !isAsking && this.#undone ? [{ title: this.#undone, actions: [] }] : [];
    return html`<section class="friend" aria-label="Your friend" data-link=${this.#link}>
      <p>
        <strong>${title}</strong>
        <span role="status"><span class="presence">${presence(friend, this.#link)}</span> ${about}</span>
      </p>
      ${friendNews(this, [...items, ...undone])}
    </section>`;
  }

  /**
   * Act on what the friend has done between two states.
   * @param {GamePage} earlier
   * @param {GamePage} page
   */
  #followFriend(earlier, page) {
    const { friend } = page;
    if (friend?.rematch && !earlier.friend?.rematch) this.go(`game/${friend.rematch}`);
    if (!friend || friend.joined) document.querySelector("dialog.invitation")?.remove();
    if (page.revision === earlier.revision) return;
    this.#undone = undoNews(earlier, page);
    this.draw();
  }
}

/** @param {GamePage} page */
function hasBoard({ blocks }) {
  return blocks.some(({ kind }) => kind === "grid" || kind === "ring");
}

/**
 * Note whether a game is paused only because it is out of sight, and give what was noted before.
 * A pause that the player asked for is not noted, and so is kept.
 * @param {string} key
 * @param {boolean} isAway
 */
function noteAway(key, isAway) {
  const away = recall("away", /** @type {string[]} */ ([]));
  const wasAway = away.includes(key);
  const others = away.filter((other) => other !== key);
  if (isAway || wasAway) {
    remember("away", (isAway ? [...others, key] : others).slice(-ABSENCES_KEPT));
  }
  return wasAway;
}

/**
 * @param {Friend} friend
 * @param {Link} link
 */
function presence({ joined, if_connected, if_not_connected }, link) {
  if (link === "opening" && joined) return "Connecting…";
  return CONNECTION[link] ?? (link === "here" ? if_connected : if_not_connected);
}

/**
 * What became of a request to undo, where a state has ended one without a refusal.
 * @param {GamePage} before
 * @param {GamePage} after
 */
function undoNews(before, after) {
  const [was, is] = [before, after].map(({ friend }) => [friend?.asks, friend?.is_asked]);
  if (!was.includes("undo") || is.includes("undo") || after.ending) return "";
  if (after.moves < before.moves) return "The move has been taken back.";
  return "The game has moved on, so the request to undo has lapsed.";
}

/**
 * Whether the game's guesses are so long that the coach's figures of them are tall.
 * @param {GamePage} page
 */
function hasLongCodes({ blocks, prompt }) {
  const rows = blocks.flatMap((block) => (block.kind === "guesses" ? block.rows : []));
  return Math.max(prompt?.entry?.length ?? 0, rows[0]?.guess.length ?? 0) > LONGEST_SHORT_CODE;
}
