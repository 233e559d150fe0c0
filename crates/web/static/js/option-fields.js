// A variant's options, as fields of the form that starts a game.

import { field, fill, html, offer, setText } from "./dom.js";
import { capitalised, optionWord, plain, sideName } from "./words.js";

/** The option whose number is a seat. */
const FIRST = "first";

/**
 * @param {VariantOption} option
 * @param {string | undefined} value
 */
function control({ name, defaultValue, choices, minimum, maximum }, value) {
  const words = name === FIRST ? ["0", "1"] : choices;
  if (!words) {
    return html("input", {
      type: "number",
      min: minimum,
      max: maximum,
      value,
      placeholder: defaultValue ?? "Any",
    });
  }
  const unset = defaultValue ? [] : [["", "Not set"]];
  return offer(html("select"), [...unset, ...words.map((it) => [it, optionWord(it)])], value);
}

export class OptionFields {
  element = html("div", { class: "options" });
  /** @type {Map<VariantOption, HTMLInputElement | HTMLSelectElement>} */
  #controls = new Map();
  /**
   * A value for each number that may be any. The page draws it, so that the preview is what starts.
   * @type {Record<string, string>}
   */
  drawn = {};

  /**
   * @param {VariantOption[]} options
   * @param {Record<string, string>} values
   */
  set(options, values) {
    // The encoding concerns only programs.
    const shown = options.filter(({ name }) => name !== "encoding");
    this.#controls = new Map(
      shown.map((it) => [it, control(it, values[it.name] ?? it.defaultValue)]),
    );
    const fields = [...this.#controls].map(([{ name, description }, input]) =>
      field(optionWord(name), input, html("p", { class: "note" }, capitalised(plain(description)))),
    );
    fill(this.element, ...fields);
    this.drawn = {};
    for (const { name, defaultValue, minimum, maximum } of shown) {
      if (defaultValue || !maximum) continue;
      const count = Number(maximum) - Number(minimum) + 1;
      this.drawn[name] = String(Number(minimum) + Math.floor(Math.random() * count));
    }
  }

  /** @param {Board} board */
  nameSides(board) {
    const [, select] = [...this.#controls].find(([{ name }]) => name === FIRST) ?? [];
    for (const seat of select ? [0, 1] : []) {
      setText(/** @type {Element} */ (select?.children[seat]), sideName(board, seat));
    }
  }

  /** @returns {Record<string, string>} Those that differ from their defaults. */
  get chosen() {
    const changed = [...this.#controls].filter(
      ([it, { value }]) => value && value !== it.defaultValue,
    );
    return Object.fromEntries(changed.map(([{ name }, { value }]) => [name, value]));
  }
}
