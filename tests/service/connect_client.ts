// Plays a game with the official Connect client, and prints what it saw as JSON.
// Arguments: the server's URL, and a key of `transports`.

import { Code, ConnectError, createClient, type Transport } from "@connectrpc/connect";
import * as node from "@connectrpc/connect-node";
import * as web from "@connectrpc/connect-web";
import { GameService } from "#proto/game_service_pb.js";

const [baseUrl, transport] = process.argv.slice(2);
const gzip = { sendCompression: node.compressionGzip, compressMinBytes: 0 };
const transports: Record<string, () => Transport> = {
  "fetch json": () => web.createConnectTransport({ baseUrl }),
  "fetch proto": () => web.createConnectTransport({ baseUrl, useBinaryFormat: true }),
  "fetch grpc-web": () => web.createGrpcWebTransport({ baseUrl }),
  "http/2 json gzip": () =>
    node.createConnectTransport({ baseUrl, httpVersion: "2", useBinaryFormat: false, ...gzip }),
  "http/1.1 grpc-web gzip": () =>
    node.createGrpcWebTransport({ baseUrl, httpVersion: "1.1", ...gzip }),
};

async function refusal(call: Promise<unknown>): Promise<string[]> {
  const error = ConnectError.from(await call.catch((cause: unknown) => cause));
  const types = error.details.map((detail) => ("type" in detail ? detail.type : ""));
  return [Code[error.code], ...types];
}

async function play(through: Transport): Promise<object> {
  const games = createClient(GameService, through);
  const watch = (gameId: string) => games.watchGame({ gameId })[Symbol.asyncIterator]();
  const { game, seatTokens } = await games.createGame({
    variant: "chess",
    players: [{ name: "Zoë ♞" }, {}],
    timeControl: { initial: { seconds: 600n } },
  });
  const gameId = game?.id ?? "";
  const messages = watch(gameId);
  await messages.next();

  const illegal = await refusal(games.makeMove({ gameId, seatToken: seatTokens[0], move: "e2e5" }));
  const watched: string[] = [];
  for (const [index, move] of ["f3", "e5", "g4", "Qh4#"].entries()) {
    await games.makeMove({ gameId, seatToken: seatTokens[index % 2], move });
    // Each is awaited before the next move, so a stream that buffers would hang here.
    watched.push((await messages.next()).value.content.value.move.text);
  }
  return {
    name: game?.players[0].name,
    illegal,
    watched,
    ended: (await messages.next()).done,
    reason: (await games.getGame({ gameId })).game?.outcome?.reason,
    unknown: await refusal(watch("0".repeat(40)).next()),
  };
}

console.log(JSON.stringify(await play(transports[transport]())));
