// The shapes that the browser client shares with the server. See docs/protocol.md.

type Card = string;
type Pile = readonly Card[];
/** A move in notation, such as `3-7`, `12-4x3` or `d`. */
type Move = string;
/** A pile's name in notation: a column's number, `w` or `f`. */
type Place = string;
type Details = Record<string, string | number>;

interface Rules {
  build: string;
  groups: boolean;
  empty: string;
  draw: number;
}

interface Game extends Rules {
  id: string;
  family: string;
  decks: number;
  columns: number;
  stock: number;
  minutes: number;
  face_down: boolean;
  redeal: boolean;
  variants: Record<string, Partial<Rules>>;
}

interface Board {
  columns: readonly Pile[];
  faceDown: readonly number[];
  /** The next card first. */
  stock: Pile;
  waste: Pile;
  /** Heights, suit by suit, the taller of a suit first. */
  foundations: readonly number[];
}

interface Settings {
  game: string;
  rules: Partial<Rules>;
  deal: string;
  difficulty: string;
  countdown: number;
  time_limit: number;
  undo: string;
  finish: string;
  boards: string;
  listed: boolean;
}

interface Seated {
  player: string;
  name: string;
  ready: boolean;
  online: boolean;
  wins: number;
  bot?: string;
}

interface RoomState {
  type: "room";
  room: string;
  phase: "lobby" | "countdown" | "racing" | "finished";
  host: string | null;
  settings: Settings;
  players: Seated[];
  race: number;
  watching: number;
  spectators: { player: string; name: string }[];
  starts_at?: number;
  ends_at?: number;
  closes_at?: number;
  commitment?: string;
  looking?: boolean;
  random_offered?: boolean;
  unproven?: boolean;
}

interface Listing {
  room: string;
  phase: string;
  host_name: string;
  players: number;
  settings: Settings;
}

interface LineHistory {
  columns: Pile[];
  stock: number;
  moves: [Move, Pile][];
}

interface Snapshot {
  type: "board" | "live_board";
  race: number;
  player: string;
  seq: number;
  columns: Pile[];
  waste: Pile;
  stock: number;
  foundations: Pile;
  history?: LineHistory;
}

interface Ack {
  type: "ack";
  race: number;
  seq: number;
  revealed: Pile;
}

interface ProgressRow {
  player: string;
  name: string;
  score: number;
  best: number;
  best_ms: number;
  done: boolean;
  stuck: boolean;
  bot?: string;
}

interface Standing {
  player: string;
  name: string;
  rank: number;
  best: number;
  best_ms: number;
  moves: number;
  timeline: number[];
  bot?: string;
  hints?: number;
}

interface Results {
  type: "results";
  race: number;
  game: string;
  rules: Partial<Rules>;
  seed: string;
  ended: string;
  duration_ms: number;
  standings: Standing[];
}

interface Review {
  type: "review";
  race: number;
  columns: Pile[];
  face_down: number[];
  stock: Pile;
  moves: Move[];
  winnable_at: number | null;
  lost_at: number | null;
  line: Move[];
}

interface Hint {
  type: "hint";
  seq: number;
  move: Move | null;
}

interface Remark {
  player: string;
  name: string;
  text: string;
  at: number;
}

interface Welcome {
  type: "welcome";
  player: string;
  token: string;
  now: number;
  invite_url?: string;
}

interface ErrorMessage {
  type: "error";
  code: string;
  message: string;
  reason: string;
  details: Details;
  seq?: number;
  race?: number;
}

type Message =
  | Welcome
  | RoomState
  | Snapshot
  | Ack
  | Results
  | Review
  | Hint
  | { type: "queued" }
  | ErrorMessage
  | { type: "pong"; now: number }
  | { type: "created"; room: string }
  | { type: "progress"; players: ProgressRow[] }
  | { type: "chat"; remark: Remark }
  | { type: "chat_history"; remarks: Remark[] }
  | { type: "dismissed"; reason: string };

type Outgoing = { type: string } & Record<string, unknown>;
