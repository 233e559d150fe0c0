// The service's messages in their JSON form, as far as the page reads them and with the defaults
// that js/service.js fills in, and the page's own shared types.

interface Cell {
  name: string;
  kind: string;
  column: number;
  row: number;
  owner?: number;
  stack?: { seat?: number; piece: string; count: number };
}

interface Board {
  layout: "LAYOUT_SQUARES" | "LAYOUT_PITS" | "LAYOUT_POINTS";
  columns: number;
  rows: number;
  cells: Cell[];
  colours: string[];
  dice: number[];
  cube?: { value: number; owner?: number; offered?: boolean };
  score?: { points: number[]; matchLength: number; crawford?: boolean };
  pips: number[];
  checkCell?: string;
  /** By seat, the checks given, where they are counted. */
  checks?: number[];
  goalCells?: string[];
  /** Not sent: those of the dice that the hops shown so far have played. */
  spentDice?: number[];
}

interface Hop {
  fromCell: string;
  toCell: string;
  die?: number;
  captures: string[];
  sown: string[];
  promotion?: string;
  kind?: string;
  text: string;
}

interface Move {
  text: string;
  path: Hop[];
  captures: string[];
  promotion?: string;
  kind?: string;
}

interface Outcome {
  winner?: number;
  returns: number[];
  reason?: string;
}

interface VariantOption {
  name: string;
  description: string;
  defaultValue?: string;
  choices?: string[];
  minimum?: string;
  maximum?: string;
}

interface Variant {
  id: string;
  aliases?: string[];
  family: string;
  title: string;
  summary: string;
  rules: string[];
  options: VariantOption[];
  notations: string[];
  hasDraws?: boolean;
}

interface Player {
  name?: string;
  bot?: string;
  botLevel?: number;
  open?: boolean;
}

interface FinishedGame {
  winner: number;
  points: number;
  reason: string;
  board: Board;
}

interface Game {
  id: string;
  variant: string;
  options: Record<string, string>;
  version: number;
  position: string;
  startPosition: string;
  seat?: number;
  outcome?: Outcome;
  board: Board;
  players: Player[];
  timeControl?: { initial?: string; increment?: string };
  clock?: { remaining: string[]; flagTime?: string };
  drawOffer?: number;
  takebackOffer?: number;
  claimableDraw?: string;
  valuesAtRisk?: number[];
  diceSecretHash?: string;
  moveCount: number;
  lastMove?: Move;
  forbidTakebacks?: boolean;
  updateTime: string;
}

interface Step {
  seat?: number;
  move?: Move;
  rolls: { dice: number[] }[];
  position: string;
  comment?: string;
  nags?: number[];
  grandSlam?: boolean;
  fromRecord?: boolean;
  finishedGame?: FinishedGame;
  /** Not sent: the move as people read it, where that is not its text. */
  label?: string;
  /** Not sent: settles when the label is known. */
  labelled?: Promise<void>;
  /** Not sent: what the server says of the position, once that is known. */
  view?: View;
  /** Not sent: the engine's mark, if the move loses much, and the move that it prefers. */
  mistake?: { mark: string; better: Move };
  /** Not sent: the variation to which it belongs, and those that start from it. */
  variation?: Variation;
  branches?: Variation[];
}

interface Variation {
  /** The step from whose position it starts. */
  fork: Step;
  steps: Step[];
}

interface View {
  board: Board;
  seat?: number;
  outcome?: Outcome;
  claimableDraw?: string;
  /** Names the position in a request, with the moves that count for repetition. */
  query?: object;
}

interface GameEvent extends Step {
  version: number;
  kind: string;
  moveCount: number;
  game?: Game;
}

interface Line {
  moves: Move[];
  value: number;
  score?: number;
  proven?: boolean;
}

interface Analysis {
  lines: Line[];
  seat: number;
  depth?: number;
  maxReturn: number;
  judgement?: { mark?: string };
}

interface GameRecord {
  variant: string;
  options?: Record<string, string>;
  tags?: Record<string, string>;
  players: string[];
  steps: Step[];
  outcome?: Outcome;
  text: string;
  format: string;
  hasNext?: boolean;
  variations?: { parent?: number; afterStep?: number; steps: Step[] }[];
}

interface RecordSummary {
  error?: string;
  players?: string[];
  event?: string;
  date?: string;
  result?: string;
}

interface NextHops {
  hops?: Hop[];
  move?: Move;
  board: Board;
}

/** What each call answers. */
interface Replies {
  "RulesService/ListVariants": { variants: Variant[] };
  "RulesService/ListBots": { bots?: { name: string }[]; maxBotLevel: number };
  "RulesService/InspectPosition": View & {
    steps: Step[];
    possibleRolls?: { roll: { dice: number[] }; probability: number }[];
    firstMoveNumber?: string;
  };
  "RulesService/ListNextHops": NextHops;
  "RulesService/AnalysePosition": Analysis;
  "RulesService/ReadRecord": GameRecord;
  "RulesService/ListRecords": { records?: RecordSummary[]; hasMore?: boolean };
  "GameService/CreateGame": { game: Game; seatTokens: string[]; invitations?: string[] };
  "GameService/JoinGame": { seat?: number; seatToken: string };
  "GameService/GetGame": { game: Game; events: GameEvent[]; serverTime: string };
  "GameService/ExportGame": { text: string; format: string };
}

interface WatchMessage {
  event?: GameEvent;
  serverTime: string;
}

/** A variant's id and options, as requests give them. */
interface Rules {
  variant: string;
  options?: Record<string, string>;
}

/** What this browser keeps of a game. */
interface Seating {
  /** By seat; empty where it is not ours. */
  tokens: string[];
  /** For the other seat, while it is open. */
  invitation?: string;
  /** What the two friends both know: the invitation by which they first met. */
  secret?: string;
  isRematch?: boolean;
  /** Of its last event that this browser knows, in milliseconds since 1970. */
  time: number;
  isOver?: boolean;
  /** Whether it was taken off the list of games. */
  isRemoved?: boolean;
}

/** All that a drawing of the board shows. */
interface Scene {
  board: Board;
  /** The seat at the bottom. */
  near: number;
  /** Whose dice are shown. */
  mover?: number;
  lastMove?: Pick<Move, "path">;
  /** Pieces that the move in hand has jumped. */
  ghosts?: Cell[];
  /** The cells from which a hop may begin, and whether to point them out. */
  sources?: string[];
  showsSources?: boolean;
  selected?: string;
  targets?: string[];
  /** The hops of a move that is pointed out. */
  advice?: Hop[];
}

type Mark = "left" | "reached" | "check" | "source" | "selected" | "target";

interface Box {
  x: number;
  y: number;
  width: number;
  height: number;
}

interface Spot {
  x: number;
  y: number;
  scale: number;
}

/** Where things lie on one kind of board, in the units of its drawing. */
interface Geometry {
  width: number;
  height: number;
  /** The area that stands for a cell. */
  box(cell: Cell): Box;
  /** Where one of a cell's `count` pieces lies. */
  spot(cell: Cell, index: number, count: number): Spot;
  /** The id of that piece's shape. */
  shape(cell: Cell, index: number): string;
  /** What a screen reader calls a cell. */
  name(cell: Cell): string;
  /** The empty board. */
  backdrop(): SVGElement[];
  mark(cell: Cell, mark: Mark): SVGElement | undefined;
  /** Counts, dice and the cube, which lie over the pieces. */
  extras(scene: Scene): SVGElement[];
}
