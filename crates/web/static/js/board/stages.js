// Breaks a move into the stages in which it is shown. It only follows what the server says of the
// move: the position afterwards comes from the server too.

/**
 * One piece's way. A piece without a destination leaves the board.
 * @typedef {{from: Cell, fromIndex: number, to?: Cell, toIndex: number}} Flight
 * @typedef {{board: Board, flights: Flight[], isSowing: boolean}} Stage
 */

/**
 * @param {Board} board
 * @param {string} name
 */
export function cellOf(board, name) {
  return /** @type {Cell} */ (board.cells.find((cell) => cell.name === name));
}

/**
 * Lifts a piece from each of some cells, and only then puts them down, since two may change places.
 * @param {Board} before
 * @param {[from: string, to?: string][]} transfers
 * @returns {Stage}
 */
function transfer(before, transfers) {
  const board = { ...structuredClone(before), checkCell: undefined };
  const lifted = transfers.flatMap(([from, to]) => {
    const cell = cellOf(board, from);
    const { stack } = cell;
    if (!stack) return [];
    cell.stack = stack.count > 1 ? { ...stack, count: stack.count - 1 } : undefined;
    return [{ from: cellOf(before, from), fromIndex: stack.count - 1, stack, to }];
  });
  const flights = lifted.map(({ from, fromIndex, stack, to: name }) => {
    const to = name ? cellOf(board, name) : undefined;
    const toIndex = to?.stack?.count ?? 0;
    if (to) to.stack = { ...stack, count: toIndex + 1 };
    return { from, fromIndex, to, toIndex };
  });
  return { board, flights, isSowing: false };
}

/**
 * Sends a cell's pieces where captured ones are kept: their own bar, the mover's store, or nowhere.
 * @param {Board} board
 * @param {string} name
 * @param {number | undefined} mover
 * @returns {[from: string, to?: string][]}
 */
function capture(board, name, mover) {
  const { stack } = cellOf(board, name);
  const keep = board.cells.find(
    ({ kind, owner }) =>
      (kind === "CELL_KIND_BAR" && owner === stack?.seat) ||
      (kind === "CELL_KIND_STORE" && owner === mover),
  );
  return Array.from({ length: stack?.count ?? 0 }, () => [name, keep?.name]);
}

/**
 * @param {Board} start
 * @param {Omit<Move, "text">} move
 */
export function stagesOf(start, { path, kind, captures, promotion }) {
  /** @type {Stage[]} */
  const stages = [];
  const board = () => stages.at(-1)?.board ?? start;
  if (kind === "MOVE_KIND_CASTLING") {
    return [
      transfer(
        start,
        path.map((hop) => [hop.fromCell, hop.toCell]),
      ),
    ];
  }
  if (kind === "MOVE_KIND_EXPLOSION") {
    const [{ fromCell, toCell }] = path;
    const arrival = transfer(start, [[toCell], [fromCell, toCell]]);
    /** @type {[string][]} */
    const blast = [...new Set([toCell, ...captures])].map((name) => [name]);
    return [arrival, transfer(arrival.board, blast)];
  }
  for (const hop of path) {
    for (const pit of hop.sown) {
      stages.push({ ...transfer(board(), [[hop.fromCell, pit]]), isSowing: true });
    }
    const mover = cellOf(start, hop.fromCell).owner;
    // A stored chess move may name its victim only in the move's own captures.
    const landsOnVictim = path.length === 1 && !hop.sown.length && captures[0] === hop.toCell;
    const transfers = (landsOnVictim ? captures : hop.captures).flatMap((name) =>
      capture(board(), name, mover),
    );
    if (!hop.sown.length) transfers.push([hop.fromCell, hop.toCell]);
    if (transfers.length) stages.push(transfer(board(), transfers));
    if (hop.die) board().spentDice = [...(board().spentDice ?? []), hop.die];
  }
  const arrived = promotion && cellOf(board(), path[path.length - 1].toCell).stack;
  if (arrived) arrived.piece = promotion;
  if (kind === "MOVE_KIND_HUFF") stages.push(transfer(board(), [[captures[captures.length - 1]]]));
  return stages;
}

/**
 * A move's stages with all its seeds in the air together.
 * @param {Stage[]} stages
 */
export function sownAtOnce(stages) {
  const seeds = stages.filter((stage) => stage.isSowing);
  const flights = seeds.flatMap((stage) => stage.flights);
  const sowing = seeds.slice(-1).map((last) => ({ ...last, flights }));
  return [...sowing, ...stages.slice(seeds.length)];
}

/**
 * The way of the seeds that are left when a game ends, if the server's board has them in the stores.
 * @param {Board} sown
 * @param {Board} final
 */
export function sweepOf(sown, final) {
  const swept = sown.cells.filter(
    ({ kind, name, stack }) => kind === "CELL_KIND_PIT" && stack && !cellOf(final, name).stack,
  );
  const transfers = swept.flatMap(({ name, owner }) => capture(sown, name, owner));
  return transfers.length ? [transfer(sown, transfers)] : [];
}
