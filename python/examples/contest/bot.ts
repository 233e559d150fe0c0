// The same bot as bot.py, from generated code and the official Connect client. It prefers captures.
//
//   npm ci && npm run generate
//   PLAYER_KEY=... node --import tsx python/examples/contest/bot.ts 127.0.0.1:50051

import { setTimeout } from "node:timers/promises";
import { Code, ConnectError, createClient } from "@connectrpc/connect";
import { createConnectTransport } from "@connectrpc/connect-node";
import type { Game } from "#proto/game_pb.js";
import { GameService } from "#proto/game_service_pb.js";
import type { Move } from "#proto/rules_pb.js";

const playerKey = process.env.PLAYER_KEY ?? "";
const transport = createConnectTransport({
  baseUrl: `http://${process.argv[2]}`,
  httpVersion: "1.1",
});
const games = createClient(GameService, transport);

async function move(game: Game, moves: Move[]): Promise<void> {
  const most = Math.max(...moves.map((move) => move.captures.length));
  const best = moves.filter((move) => move.captures.length === most);
  const { text } = best[Math.floor(Math.random() * best.length)];
  try {
    // The count lets at most one move land, however often the bot is asked for it.
    const expectedMoveCount = game.moveCount;
    await games.makeMove({ gameId: game.id, seatToken: playerKey, move: text, expectedMoveCount });
  } catch (error) {
    // A broken connection is `Aborted` too, but only the server's own refusals have details.
    const { code, details } = ConnectError.from(error);
    const isTooLate = details.length > 0 && [Code.Aborted, Code.FailedPrecondition].includes(code);
    if (!isTooLate) throw error;
  }
}

let cursor = "0";
for (;;) {
  try {
    for await (const news of games.watchGames({ playerKey, cursor })) {
      if (news.game && news.legalMoves.length > 0) await move(news.game, news.legalMoves);
      if (news.event) console.log(`${news.gameId} ${news.event.version}`);
      // Only now, so that a move which fails is asked for again.
      cursor = news.cursor;
    }
  } catch (error) {
    const { code, details } = ConnectError.from(error);
    if (details.length > 0 && code !== Code.Unavailable) throw error;
    await setTimeout(200);
  }
}
