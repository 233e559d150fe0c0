// Learns Kalah(4,3) over gRPC, by keeping the mean return of each action in each position.
//
//   npm ci && npm run generate
//   npx tsx python/examples/learn_kalah.ts [URL] [SEED]

import { PassThrough } from "node:stream";
import type { MessageInitShape } from "@bufbuild/protobuf";
import { createClient } from "@connectrpc/connect";
import { createGrpcTransport } from "@connectrpc/connect-node";
import {
  type BatchStep,
  ElementType,
  EnvironmentService,
  type RunRequestSchema,
} from "#proto/environment_service_pb.js";

const [baseUrl = "http://127.0.0.1:50051", seedText = "0"] = process.argv.slice(2);
const seed = BigInt(seedText);
const STEPS = 400;
const ROWS = 256;
const PITS = 4;

const requests = new PassThrough({ objectMode: true });
const client = createClient(EnvironmentService, createGrpcTransport({ baseUrl }));
const replies = client.run(requests)[Symbol.asyncIterator]();

async function ask(request: MessageInitShape<typeof RunRequestSchema>): Promise<BatchStep> {
  requests.write(request);
  const { result } = (await replies.next()).value;
  if (result.case !== "step") throw new Error(result.value.message);
  return result.value;
}

/** One row of an array. */
function rowOf(array: { data: Uint8Array } | undefined, row: number): Uint8Array {
  const data = array?.data ?? new Uint8Array();
  const width = data.length / ROWS;
  return data.subarray(row * width, (row + 1) * width);
}

// Math.random takes no seed, so this is Park and Miller's generator.
const MODULUS = 2 ** 31 - 1;
let state = 1 + Number(seed % BigInt(MODULUS - 1));
function random(): number {
  state = (state * 48271) % MODULUS;
  return state / MODULUS;
}

type Choice = { action: number; mean: number; tries: number };
const table = new Map<string, Choice[]>();

function choose(step: BatchStep, row: number, exploration: number): Choice {
  const position = rowOf(step.observation, row).join();
  let choices = table.get(position);
  if (!choices) {
    const mask = rowOf(step.mask.case === "actionMask" ? step.mask.value : undefined, row);
    choices = [...mask.keys()]
      .filter((action) => mask[action])
      .map((action) => ({ action, mean: 0, tries: 0 }));
    table.set(position, choices);
  }
  if (random() < exploration) return choices[Math.floor(random() * choices.length)];
  return choices.reduce((best, choice) => (choice.mean > best.mean ? choice : best));
}

/** Plays so many games in each row, or until the steps run out, and gives their returns. */
async function play(steps: number, games: number, exploration: number): Promise<number[]> {
  let step = await ask({ command: { case: "reset", value: {} } });
  const played: Choice[][] = Array.from({ length: ROWS }, () => []);
  const returns: number[][] = played.map(() => []);
  for (let count = 0; count < steps && returns.some((own) => own.length < games); count++) {
    const before = step;
    const data = Uint8Array.from(played, (choices, row) => {
      const choice = choose(before, row, exploration);
      choices.push(choice);
      return choice.action;
    });
    const actions = { type: ElementType.UINT8, data };
    step = await ask({ command: { case: "step", value: { actions } } });
    played.forEach((choices, row) => {
      if (!rowOf(step.terminated, row)[0]) return;
      // Rewards are by seat, and the row's next game may give us the other one.
      const seat = rowOf(before.seat, row)[0];
      const reward = Buffer.from(rowOf(step.rewards, row)).readFloatLE(4 * seat);
      for (const choice of choices.splice(0)) {
        if (exploration > 0) choice.mean += (reward - choice.mean) / ++choice.tries;
      }
      returns[row].push(reward);
    });
  }
  return returns.flatMap((own) => own.slice(0, games));
}

async function report(when: string): Promise<void> {
  const returns = await play(Number.POSITIVE_INFINITY, 8, 0);
  const share = returns.filter((reward) => reward > 0).length / returns.length;
  console.log(`${when}: won ${(100 * share).toFixed(1)}% of ${returns.length} games`);
}

const options = { pits: `${PITS}`, seeds_per_pit: "3" };
// Without a client_seat, the server draws one for each game.
const opponent = { player: { case: "bot", value: "random" } } as const;
await ask({
  command: { case: "start", value: { variant: "kalah", options, size: ROWS, seed, opponent } },
});
await report("Untrained");
await play(STEPS, Number.POSITIVE_INFINITY, 0.25);
await report("Trained");
requests.end();
await replies.next();
