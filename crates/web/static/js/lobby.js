// The first page: a new game, and the games of this browser.

import { Picture } from "./board/picture.js";
import { fill, html, iconButton } from "./dom.js";
import { NewGame } from "./new-game.js";
import { call, despite, listVariants, pageSignal, pause, variantOf } from "./service.js";
import { gameIds, noteGame, seatingOf, seatsHeld } from "./storage.js";
import { counted, playerName, resultWords, sideName } from "./words.js";

const GAMES_AT_ONCE = 12;
/** A watch for each game would use up the browser's six connections. */
const POLLING = 3000;

export async function lobbyPage() {
  const [form, games] = [new NewGame(await listVariants()), new GameList()];
  await Promise.all([games.load(), form.update()]);
  if (games.isEmpty) return html("div", { class: "lobby" }, form.element);
  const click = () => games.element.scrollIntoView();
  form.head.append(html("button", { type: "button", class: "quiet", click }, "Your games ↓"));
  games.keepFresh();
  return html("div", { class: "lobby" }, form.element, games.element);
}

class GameList {
  #list = html("ul");
  #more = html("button", { type: "button", click: () => this.#showMore() }, "Show older games");
  #heading = html("h2", { tabindex: -1 }, "Your games");
  element = html("section", { class: "games" }, this.#heading, this.#list, this.#more);
  /** @type {string[]} */
  #unshown = [];
  /** @type {Map<string, Game | undefined>} */
  #games = new Map();
  /** @type {Map<string, HTMLElement>} */
  #cards = new Map();
  #signal = pageSignal();

  get isEmpty() {
    return !this.#cards.size;
  }

  async load() {
    // Any unfinished game may have had a move since this browser last looked.
    const unfinished = gameIds().filter((id) => !seatingOf(id)?.isOver);
    while (unfinished.length) {
      await Promise.all(unfinished.splice(0, GAMES_AT_ONCE).map((id) => this.#fetch(id)));
    }
    this.#unshown = gameIds();
    do await this.#showMore();
    while (this.#unshown.length && this.isEmpty);
  }

  /** The cards keep their places meanwhile, so that none moves under a finger. */
  async keepFresh() {
    for (await pause(POLLING); !this.#signal.aborted; await pause(POLLING)) {
      for (const [id, card] of document.hidden ? [] : this.#cards) {
        const before = this.#games.get(id);
        const game = before?.outcome ? before : await this.#fetch(id);
        if (game && game.version !== before?.version) fill(card, ...(await cardContent(game)));
      }
    }
  }

  /** @param {string} gameId */
  async #fetch(gameId) {
    // Its tokens are kept, since the server may only have been started on another database.
    const reply = await call("GameService/GetGame", { gameId }, this.#signal).catch(
      despite("GAME_NOT_FOUND", "GAME_DAMAGED"),
    );
    if (reply) noteGame(reply.game);
    this.#games.set(gameId, reply?.game);
    return reply?.game;
  }

  async #showMore() {
    const ids = this.#unshown.splice(0, GAMES_AT_ONCE);
    await Promise.all(ids.filter((id) => !this.#games.has(id)).map((id) => this.#fetch(id)));
    for (const game of ids.flatMap((id) => this.#games.get(id) ?? [])) {
      const link = { class: "card", href: `#/game/${game.id}` };
      const card = html("a", link, ...(await cardContent(game)));
      const remove = iconButton("close", "Remove from the list", () => {
        // Its tokens stay, so its address still leads back to the seat.
        noteGame(game, { isRemoved: true });
        this.#cards.delete(game.id);
        this.#heading.focus({ preventScroll: true });
        item.remove();
      });
      const item = this.#list.appendChild(html("li", {}, card, remove));
      this.#cards.set(game.id, card);
    }
    this.#more.hidden = !this.#unshown.length;
  }
}

/** @param {Game} game */
async function cardContent(game) {
  const [{ board, outcome, seat, lastMove }, held] = [game, seatsHeld(game.id)];
  const isOurTurn = held.length === 1 && seat === held[0];
  let status = seat === undefined ? "Waiting for an opponent" : `${sideName(board, seat)} to move`;
  if (isOurTurn) status = game.clock ? "Your move: the clock runs" : "Your move";
  if (outcome) status = resultWords(board, outcome, held);
  const opponent = held.length === 1 ? playerName(game, 1 - held[0], held) : "At this screen";
  const day = new Date(game.updateTime).toLocaleDateString(undefined, { dateStyle: "medium" });
  const picture = new Picture({ board, near: held[0], mover: seat, lastMove });
  return [
    html("span", { class: "thumbnail" }, picture.element),
    html(
      "span",
      { class: "about" },
      html("b", {}, (await variantOf(game.variant)).title),
      html("bdi", {}, opponent),
      html("span", { class: "muted" }, `${counted(game.moveCount, "move")} · ${day}`),
      html("span", { class: isOurTurn ? "badge urgent" : "badge" }, status),
    ),
  ];
}
