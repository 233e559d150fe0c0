// The page that an invitation opens.

import { Picture } from "./board/picture.js";
import { field, html } from "./dom.js";
import { call, requestId, variantOf } from "./service.js";
import { recall, remember, rememberSeating, seatsHeld } from "./storage.js";
import { clockName, sideName } from "./words.js";

/** The server takes 100 bytes, and a character of this count has at most three. */
const MAX_NAME_LENGTH = 33;

export function nameInput() {
  const value = recall("name");
  return html("input", {
    value,
    maxlength: MAX_NAME_LENGTH,
    autocomplete: "nickname",
    placeholder: "Optional",
  });
}

/**
 * @param {string} gameId
 * @param {string} invitation
 */
export async function joinPage(gameId = "", invitation = "") {
  // Replacing the address keeps the invitation out of the history.
  const enter = () => location.replace(`#/game/${gameId}`);
  const { game } = await call("GameService/GetGame", { gameId });
  const variant = await variantOf(game.variant);
  const seat = game.players.findIndex((player) => player.open);
  const pendingKey = `joining.${gameId}`;

  /** @param {{name: string, requestId: string}} request */
  async function join(request) {
    // If the page is reloaded before the answer comes, the same request fetches the token.
    remember(pendingKey, request, sessionStorage);
    const joined = await call("GameService/JoinGame", { gameId, invitation, ...request });
    rememberSeating(gameId, ["", ""].with(joined.seat ?? 0, joined.seatToken));
    enter();
  }

  const pending = recall(pendingKey, sessionStorage);
  if (seatsHeld(gameId).length) enter();
  else if (pending && seat < 0) await join(pending);
  if (seat < 0 || game.outcome) {
    return html(
      "section",
      { class: "card narrow" },
      html("h1", {}, game.outcome ? "This game is over" : "This seat is taken"),
      html("p", {}, "An invitation works only once, but you can watch the game."),
      html("a", { class: "button primary", href: `#/game/${gameId}` }, "Watch"),
    );
  }

  const [name, id] = [nameInput(), requestId()];
  /** @param {SubmitEvent} event */
  const submit = (event) => {
    event.preventDefault();
    remember("name", name.value.trim());
    join({ name: name.value.trim(), requestId: id });
  };
  const host = game.players[1 - seat].name || "A friend";
  const terms = [
    variant.title,
    clockName(game.timeControl),
    `You play ${sideName(game.board, seat)}`,
  ];
  return html(
    "form",
    { class: "card narrow", submit },
    html("h1", {}, html("bdi", {}, host), " invites you to a game"),
    html("p", { class: "muted" }, terms.join(" · ")),
    new Picture({ board: game.board, near: seat }).element,
    field("Your name", name),
    html("button", { class: "primary large" }, "Join the game"),
  );
}
