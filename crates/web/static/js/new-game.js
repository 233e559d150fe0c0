// The form that starts a game.

import { Picture } from "./board/picture.js";
import { field, fill, html, icon, offer, pieceIcon, setText } from "./dom.js";
import { nameInput } from "./join.js";
import { showRules } from "./notices.js";
import { OptionFields } from "./option-fields.js";
import { emblem } from "./player-bar.js";
import { call, Refusal, requestId } from "./service.js";
import { recall, remember, rememberSeating } from "./storage.js";
import { capitalised, changedOptions, clockName, errorWords, sentence, sideName } from "./words.js";

/** @import { Child } from "./dom.js" */

const OPPONENTS = { bot: "Computer", friend: "Friend by link", here: "Same screen" };
/** Minutes, and seconds added for each move. */
const CLOCKS = [
  [1, 0],
  [3, 2],
  [5, 3],
  [10, 5],
  [15, 10],
  [30, 20],
  [90, 30],
];
const FIRST_CHOICES = { variant: "chess", opponent: "bot", bot: "level 3", side: "0", clock: "" };

/**
 * A row of radio buttons.
 * @param {string} name
 * @param {string} legend
 * @param {[value: string, ...label: Child[]][]} choices
 * @param {string} chosen
 */
function radios(name, legend, choices, chosen) {
  const labels = choices.map(([value, ...label]) =>
    html(
      "label",
      {},
      html("input", { type: "radio", name, value, checked: value === chosen }),
      ...label,
    ),
  );
  const row = html("div", { class: `segments ${name}` }, ...labels);
  return html("fieldset", {}, html("legend", { class: "label" }, legend), row);
}

export class NewGame {
  head = html("header", {}, html("h1", {}, "New game"));
  #variant = html("select");
  #bot = html("select");
  #clock = html("select");
  #name = nameInput();
  #position = html("input", { placeholder: "The usual start", spellcheck: "false" });
  #options = new OptionFields();
  #changes = html("span", { class: "changes" });
  #fold = html("details", {}, html("summary", {}, html("span", {}, "Options"), this.#changes));
  #summary = html("p", { class: "note" });
  #problem = html("p", { class: "problem", role: "alert" });
  /** The server's latest refusal, in words. */
  #refusal = "";
  #preview = html("div", { class: "preview" });
  #sides = [html("span"), html("span")];
  #botField = field("Strength", this.#bot);
  #nameField = field("Your name", this.#name);
  #start = html("button", { class: "primary large" }, "Start the game");
  #asking = new AbortController();

  /** @param {Variant[]} variants */
  constructor(variants) {
    this.variants = variants;
    /** @type {typeof FIRST_CHOICES} */
    this.earlier = { ...FIRST_CHOICES, ...recall("choices") };
    const { variant, opponent, side, clock } = this.earlier;
    const { family } = variants.find(({ id }) => id === variant) ?? variants[0];
    /** @type {[string, ...Child[]][]} */
    const families = [...new Set(variants.map(({ family }) => family))].map((family) => [
      family,
      this.#iconOf(family),
      capitalised(family),
    ]);
    const clocks = CLOCKS.map(([minutes, seconds]) => ({
      initial: `${60 * minutes}s`,
      increment: `${seconds}s`,
    }));
    offer(
      this.#clock,
      [["", "No clock"], ...clocks.map((it) => [JSON.stringify(it), clockName(it)])],
      clock,
    );
    this.sideField = radios(
      "side",
      "Your side",
      [
        ["0", this.#sides[0]],
        ["1", this.#sides[1]],
        ["any", "Random"],
      ],
      side,
    );
    const rules = html(
      "button",
      { type: "button", click: () => showRules(this.#chosen) },
      icon("rules"),
      "Rules",
    );
    const positionNote = html(
      "p",
      { class: "note" },
      "A position in the variant's notation, such as a FEN or an XGID.",
    );
    this.#fold.append(this.#options.element, field("Start from", this.#position, positionNote));
    this.form = html(
      "form",
      { class: "card new-game", submit: this.#submit.bind(this), change: this.#change.bind(this) },
      this.head,
      radios("family", "Game", families, family),
      html(
        "div",
        {},
        html("div", { class: "with-button" }, field("Variant", this.#variant), rules),
        this.#summary,
      ),
      radios("opponent", "Opponent", Object.entries(OPPONENTS), opponent),
      html("div", { class: "pair" }, this.#botField, this.#nameField, field("Clock", this.#clock)),
      this.sideField,
      this.#fold,
      this.#problem,
      this.#start,
    );
    // A browser cannot point to a bad value that is folded away, and would say nothing.
    this.form.addEventListener("invalid", (event) => this.#pointOut(event), { capture: true });
    this.element = html("div", { class: "start" }, this.#preview, this.form);
    this.#offerVariants(variant);
  }

  /**
   * A family's best-known variant: its namesake, or the first that also has an everyday name.
   * @param {string} family
   */
  #usualOf(family) {
    const relatives = this.variants.filter((variant) => variant.family === family);
    const namesake = relatives.find(({ id }) => id === family);
    return (namesake ?? relatives.find(({ aliases }) => aliases?.length) ?? relatives[0]).id;
  }

  /**
   * An empty icon, which a piece of the family replaces once its board is known.
   * @param {string} family
   */
  #iconOf(family) {
    const empty = pieceIcon("");
    this.#reporting(async () => {
      const variant = this.#usualOf(family);
      const { board } = await call("RulesService/InspectPosition", { variant });
      empty.replaceWith(
        board.layout === "LAYOUT_POINTS" ? pieceIcon("light-die-5") : emblem(board, 1),
      );
    });
    return empty;
  }

  /** @param {string} name */
  #picked(name) {
    return String(new FormData(this.form).get(name));
  }

  get #chosen() {
    return /** @type {Variant} */ (this.variants.find(({ id }) => id === this.#variant.value));
  }

  /** @returns {Rules} */
  get #rules() {
    // A position may settle the options that are left alone.
    const { chosen, drawn } = this.#options;
    const options = this.#position.value.trim() ? chosen : { ...drawn, ...chosen };
    return { variant: this.#variant.value, options };
  }

  /** @param {string | undefined} chosen */
  #offerVariants(chosen) {
    const relatives = this.variants.filter(({ family }) => family === this.#picked("family"));
    offer(
      this.#variant,
      relatives.map(({ id, title }) => [id, title]),
      chosen,
    );
    this.#offerOptions();
  }

  #offerOptions() {
    const { id, options, summary } = this.#chosen;
    this.#options.set(options, recall(`options.${id}`) ?? {});
    setText(this.#summary, sentence(summary));
    this.#position.value = "";
  }

  /** @param {Event} event */
  #pointOut({ target }) {
    const { labels, validationMessage } = /** @type {HTMLInputElement} */ (target);
    this.#fold.open = true;
    setText(this.#problem, `${labels?.[0].firstChild?.textContent}: ${validationMessage}`);
  }

  /** @param {Event} event */
  #change({ target }) {
    if (/** @type {HTMLInputElement} */ (target).name === "family") {
      this.#offerVariants(this.#usualOf(this.#picked("family")));
    } else if (target === this.#variant) {
      this.#offerOptions();
    }
    return this.update();
  }

  /** Shows the board that the choices lead to, and the bots that can play on it. */
  async update() {
    const opponent = this.#picked("opponent");
    this.#botField.hidden = opponent !== "bot";
    this.#nameField.hidden = opponent !== "friend";
    this.sideField.hidden = opponent === "here";
    this.#asking.abort();
    this.#asking = new AbortController();
    const [rules, position, { signal }] = [this.#rules, this.#position.value, this.#asking];
    this.#showChanges();
    await this.#reporting(async () => {
      const [{ board }, { bots = [], maxBotLevel }] = await Promise.all([
        call("RulesService/InspectPosition", { ...rules, position }, signal),
        call("RulesService/ListBots", rules, signal),
      ]);
      const near = opponent !== "here" && this.#picked("side") === "1" ? 1 : 0;
      fill(this.#preview, new Picture({ board, near }).element);
      for (const seat of [0, 1]) setText(this.#sides[seat], sideName(board, seat));
      this.#options.nameSides(board);
      this.#showChanges(board);
      const levels = Array.from({ length: maxBotLevel }, (_, index) => `level ${index + 1}`);
      const choices = [
        ...levels.map((level, index) => [
          level,
          capitalised(level) + (index ? "" : ", the easiest"),
        ]),
        ...bots.map(({ name }) => [name, `Bot: ${name}`]),
      ];
      offer(this.#bot, choices, this.#bot.value || this.earlier.bot);
    });
  }

  /**
   * Remembered options must not hide in the fold.
   * @param {Board} [board]
   */
  #showChanges(board) {
    const changes = changedOptions(this.#options.chosen, this.#chosen, board);
    setText(this.#changes, changes.map((words) => ` · ${words}`).join(""));
  }

  /**
   * Shows a refusal beside the choices that caused it.
   * @param {() => Promise<void>} work
   */
  async #reporting(work) {
    try {
      await work();
      // The browser's own complaint stays for as long as a field is invalid.
      const isRefusal = this.#problem.textContent === this.#refusal;
      if (isRefusal || this.form.matches(":valid")) setText(this.#problem, "");
    } catch (error) {
      if (!(error instanceof Refusal)) throw error;
      this.#refusal = errorWords(error);
      setText(this.#problem, this.#refusal);
      // Nothing else that the form offers can be wrong.
      this.#fold.open ||= error.code === "invalid_argument";
    }
  }

  /** @param {SubmitEvent} event */
  async #submit(event) {
    event.preventDefault();
    const [opponent, side] = [this.#picked("opponent"), this.#picked("side")];
    const [bot, clock, name] = [this.#bot.value, this.#clock.value, this.#name.value.trim()];
    remember("choices", { variant: this.#variant.value, opponent, bot, side, clock });
    remember("name", name);
    // No bot's name has a space.
    const [, level] = bot.split(" ");
    const other = { bot: level ? { botLevel: Number(level) } : { bot }, friend: { open: true } }[
      opponent
    ];
    const players = other ? [{ name }, other] : [];
    if (side === "1" || (side === "any" && Math.random() < 0.5)) players.reverse();
    this.#start.disabled = true;
    await this.#reporting(async () => {
      const { game, seatTokens, invitations } = await call("GameService/CreateGame", {
        ...this.#rules,
        position: this.#position.value,
        players,
        timeControl: clock ? JSON.parse(clock) : undefined,
        autoPass: true,
        requestId: requestId(),
      });
      const invitation = invitations?.find(Boolean);
      rememberSeating(game.id, { tokens: seatTokens, invitation, secret: invitation });
      remember(`options.${game.variant}`, this.#options.chosen);
      location.assign(`#/game/${game.id}`);
    });
    this.#start.disabled = false;
  }
}
