// The other seat's offers, each on a line of its own with its two answers.

import { ButtonRow } from "./buttons.js";
import { html, setText } from "./dom.js";

/** @import { HostedGame } from "./hosted.js" */

/** By the word for them in the service's calls. */
const TOPICS = { Draw: "offers a draw.", Takeback: "asks for a takeback." };

/**
 * The seat whose offer awaits an answer.
 * @param {Game} game
 * @param {string} topic
 */
export function askerOf(game, topic) {
  return topic === "Draw" ? game.drawOffer : game.takebackOffer;
}

export class Offers {
  element = html("div", { class: "offers", "aria-live": "polite" });
  #standing = "";

  /**
   * @param {HostedGame} hosted
   * @param {() => void} refocus
   */
  constructor(hosted, refocus) {
    this.hosted = hosted;
    this.lines = Object.entries(TOPICS).map(([topic, words]) => {
      const [text, row] = [html("p"), new ButtonRow("answers", refocus)];
      const element = this.element.appendChild(html("div", {}, text, row.element));
      return { topic, words, text, row, element };
    });
  }

  /**
   * @param {number[]} held The seats that may answer.
   * @param {(seat: number) => string} nameOf
   */
  show(held, nameOf) {
    const askers = this.lines.map(({ topic }) => {
      const asker = askerOf(this.hosted.game, topic);
      return asker !== undefined && held.includes(1 - asker) ? asker : undefined;
    });
    const hasChanged = String(askers) !== this.#standing;
    this.#standing = String(askers);
    this.lines.forEach(({ topic, words, text, row, element }, index) => {
      const asker = askers[index];
      const answers = ["Accept", "Decline"].map((label) => ({
        label,
        name: `${label} the ${topic.toLowerCase()}`,
        primary: label === "Accept",
        decisive: true,
        run: () => this.hosted.act(label + topic, 1 - (asker ?? 0)),
      }));
      row.set(asker === undefined ? [] : answers, hasChanged);
      element.hidden = asker === undefined;
      setText(text, asker === undefined ? "" : `${nameOf(asker)} ${words}`);
    });
  }
}
