// The page that an invitation opens.

import { Picture } from "./board/picture.js";
import { field, html } from "./dom.js";
import { call, despite, requestId, variantOf } from "./service.js";
import { recall, remember, rememberSeating, seatsHeld } from "./storage.js";
import { sideName, termsOf } from "./words.js";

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
    remember(pendingKey, request, "sessionStorage");
    const joined = await call("GameService/JoinGame", { gameId, invitation, ...request }).catch(
      despite("SEAT_TAKEN", "GAME_OVER"),
    );
    if (!joined) return false;
    const tokens = ["", ""].with(joined.seat ?? 0, joined.seatToken);
    rememberSeating(gameId, { tokens, secret: invitation });
    enter();
    return true;
  }

  const pending = recall(pendingKey, "sessionStorage");
  if (seatsHeld(gameId).length) enter();
  else if (pending && seat < 0) await join(pending);
  if (seat < 0 || game.outcome) return tooLate(game);

  const [name, id] = [nameInput(), requestId()];
  /** @param {SubmitEvent} event */
  const submit = async (event) => {
    event.preventDefault();
    remember("name", name.value.trim());
    if (await join({ name: name.value.trim(), requestId: id })) return;
    form.replaceWith(tooLate((await call("GameService/GetGame", { gameId })).game));
  };
  const host = game.players[1 - seat].name || "A friend";
  const terms = [
    variant.title,
    ...termsOf(game, variant),
    `You play ${sideName(game.board, seat)}`,
  ];
  const form = html(
    "form",
    { class: "card narrow", submit },
    html("h1", {}, html("bdi", {}, host), " invites you to a game"),
    html("p", { class: "muted" }, terms.join(" · ")),
    new Picture({ board: game.board, near: seat }).element,
    field("Your name", name),
    html("button", { class: "primary large" }, "Join the game"),
  );
  return form;
}

/** @param {Game} game */
function tooLate({ id, outcome }) {
  return html(
    "section",
    { class: "card narrow", role: "alert" },
    html("h1", {}, outcome ? "This game is over" : "Somebody else has joined"),
    html("p", {}, "An invitation works only once, but you can watch the game."),
    html("a", { class: "button primary", href: `#/game/${id}` }, "Watch"),
  );
}
