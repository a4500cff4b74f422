/** Practice: the list of what there is, and a drill on the table that games are played on. */

/** @import { DrillPage, Item, Page, Section, Visit } from "../types.js" */

import { byPlace, controls, heading, itemControl } from "../actions.js";
import { html, paragraphs, picture, when } from "../dom.js";
import { announce } from "../notices.js";
import { View } from "../view.js";
import { TableView } from "./table.js";

/** @extends {View<Page>} */
export class PracticeView extends View {
  game = this.site.games.find(({ id }) => id === this.path.split("/")[1])?.id ?? "";

  /** @param {Page} page */
  template(page) {
    const { main, rest } = byPlace(page.actions, "main");
    const topic = (/** @type {Item} */ item) => {
      const about = when(item.about, () => html`<small>${item.about}</small>`);
      return html`<li>${itemControl(this, item, html`<span>${item.title}</span> ${about}`)}</li>`;
    };
    const isGame = (/** @type {string} */ name) => this.site.games.some(({ id }) => id === name);
    const card = (
      /** @type {Section} */ { name, title, about, items },
    ) => html`<section class="card">
      <header>${when(isGame(name), () => picture(name))}<h2>${title}</h2></header>
      ${when(about, () => html`<small>${about}</small>`)}
      <ol>${items.map(topic)}</ol>
    </section>`;
    return html`<div class="home practice ${this.path.split("/")[0]}">
      ${heading(this, page, rest)}${page.tags.map((tag) => html`<p>${tag}</p>`)}
      ${this.status.element}${this.progress()}
      <div class="panel standing">
        ${paragraphs(page.blocks)}
        ${when(main, () => html`<div class="row">${controls(this, main)}</div>`)}
      </div>
      <div class="cards">${page.sections.map(card)}</div>
    </div>`;
  }
}

/** @extends {TableView<DrillPage>} */
export class DrillView extends TableView {
  #crossed = "";

  /** @param {Visit} visit */
  constructor(visit) {
    super(visit, "sittings");
  }

  /** The last tag is the drill's place in the practice. */
  get subject() {
    return `${super.subject} ${this.page?.tags.at(-1)}`;
  }

  get crossed() {
    return this.#crossed;
  }

  /** @param {string} keys */
  async crossOff(keys) {
    this.#crossed = keys;
  }

  /** @param {DrillPage} page */
  show(page) {
    const isNew = this.page && page.revision > this.page.revision;
    if (isNew) this.#crossed = "";
    if (isNew) this.prompt.box?.clear();
    if (isNew && isAsking(page)) announce(`${page.tags.join(", ")}.`);
    super.show(withStepsInNote(page));
    if (isNew && !page.ending) this.focus(false);
  }

  /** @param {DrillPage} page */
  template(page) {
    const actions = page.ending
      ? byPlace(page.actions, "main", "tool", "coach", "note")
      : byPlace(page.actions, "tool", "coach", "note");
    return this.layout(page, actions, { style: "crowded drill" });
  }
}

/** @param {DrillPage} page */
function isAsking({ words }) {
  return words.includes("hint");
}

/**
 * The steps of a proof go into its note, as on the table they would crowd out the position.
 * @param {DrillPage} page
 * @returns {DrillPage}
 */
function withStepsInNote(page) {
  const steps = page.figures.flatMap((figure) => (figure.kind === "text" ? [figure.text] : []));
  const proof = isAsking(page) ? page.notes.length - 1 : 0;
  return {
    ...page,
    notes: page.notes.map((note, n) => (n === proof ? [note, ...steps].join("\n") : note)),
    figures: page.figures.filter((figure) => figure.kind !== "text"),
  };
}
