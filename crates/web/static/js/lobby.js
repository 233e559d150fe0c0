// The first page: a new game, and the games of this browser.

import { Picture } from "./board/picture.js";
import { html } from "./dom.js";
import { NewGame } from "./new-game.js";
import { call, despite, listVariants, variantOf } from "./service.js";
import { gameIds, seatsHeld } from "./storage.js";
import { counted, playerName, resultWords, sideName } from "./words.js";

const GAMES_AT_ONCE = 12;

export async function lobbyPage() {
  const form = new NewGame(await listVariants());
  const [games] = await Promise.all([gameList(), form.update()]);
  const click = () => games?.scrollIntoView();
  const shortcut = html("button", { type: "button", class: "quiet", click }, "Your games ↓");
  if (games) form.head.append(shortcut);
  return html("div", { class: "lobby" }, form.element, games);
}

async function gameList() {
  const ids = gameIds();
  const list = html("ul");
  const more = html("button", { type: "button", click: showMore }, "Show older games");
  async function showMore() {
    const cards = await Promise.all(ids.splice(0, GAMES_AT_ONCE).map(gameCard));
    list.append(...cards.flatMap((card) => card ?? []));
    more.hidden = !ids.length;
  }
  do await showMore();
  while (ids.length && !list.firstChild);
  return list.firstChild
    ? html("section", { class: "games" }, html("h2", {}, "Your games"), list, more)
    : undefined;
}

/** @param {string} gameId */
async function gameCard(gameId) {
  // Its tokens are kept, since the server may only have been started on another database.
  const reply = await call("GameService/GetGame", { gameId }).catch(
    despite("GAME_NOT_FOUND", "GAME_DAMAGED"),
  );
  if (!reply) return undefined;
  const [{ game }, held] = [reply, seatsHeld(gameId)];
  const { board, outcome, seat, lastMove } = game;
  const isOurTurn = held.length === 1 && seat === held[0];
  let status = seat === undefined ? "Waiting for an opponent" : `${sideName(board, seat)} to move`;
  if (isOurTurn) status = "Your move";
  if (outcome) status = resultWords(board, outcome, held);
  const opponent = held.length === 1 ? playerName(game, 1 - held[0], held) : "At this screen";
  const day = new Date(game.updateTime).toLocaleDateString(undefined, { dateStyle: "medium" });
  const link = html(
    "a",
    { class: "card", href: `#/game/${gameId}` },
    html(
      "span",
      { class: "thumbnail" },
      new Picture({ board, near: held[0], mover: seat, lastMove }).element,
    ),
    html(
      "span",
      { class: "about" },
      html("b", {}, (await variantOf(game.variant)).title),
      html("bdi", {}, opponent),
      html("span", { class: "muted" }, `${counted(game.moveCount, "move")} · ${day}`),
      html("span", { class: isOurTurn ? "badge urgent" : "badge" }, status),
    ),
  );
  return html("li", {}, link);
}
