// The same game again, with the sides exchanged.

import { call, despite, requestId } from "./service.js";
import { rememberSeating, seatingOf, seatsHeld } from "./storage.js";

/** @param {Game} game */
export function mayRematch({ id, players }) {
  const held = seatsHeld(id);
  const hasBot = players.some(({ bot, botLevel }) => bot || botLevel);
  const hasFriend = seatingOf(id)?.secret && !players.some(({ open }) => open);
  return held.length === 2 || (held.length === 1 && Boolean(hasBot || hasFriend));
}

/** @param {Game} game */
export async function rematch({ id, variant, options, startPosition, timeControl, players }) {
  const [held, secret] = [seatsHeld(id), seatingOf(id)?.secret];
  // Two friends make the same request under the same id, and so the server gives both one game.
  const created = await call("GameService/CreateGame", {
    variant,
    options,
    position: startPosition,
    timeControl,
    players: secret ? [{ open: true }, { open: true }] : players.toReversed(),
    autoPass: true,
    requestId: secret ? `rematch ${id} ${secret}` : requestId(),
  });
  const [gameId, invitations] = [created.game.id, created.invitations ?? []];
  if (!secret) rememberSeating(gameId, { tokens: created.seatTokens });
  else if (!seatsHeld(gameId).length) {
    const seat = 1 - held[0];
    const joined = await call("GameService/JoinGame", {
      gameId,
      invitation: invitations[seat],
      name: players[held[0]].name,
      // Only this browser has the old token, and a second try fetches the same new one.
      requestId: `rematch ${seatingOf(id)?.tokens[held[0]]}`,
    }).catch(despite("GAME_OVER", "SEAT_TAKEN"));
    const tokens = ["", ""].with(seat, joined?.seatToken ?? "");
    const invitation = invitations[1 - seat];
    if (joined) rememberSeating(gameId, { tokens, invitation, secret, isRematch: true });
  }
  location.assign(`#/game/${gameId}`);
}
