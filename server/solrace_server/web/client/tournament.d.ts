// The parts that tell of a tournament. See docs/protocol.md.

type RoundGame = Pick<Settings, "game" | "rules" | "time_limit">;

interface Plan {
  format: string;
  title: string;
  rounds: number | null;
  break: number;
  manual: boolean;
  games: RoundGame[];
  seeding: string;
  scoring: string;
  drop_worst: boolean;
  check_in: boolean;
  starts_at: number | null;
}

interface TournamentState {
  status: "signup" | "running" | "over";
  round: number;
  rounds: number | null;
  entrants: number;
  closed: boolean;
  late_entry: boolean;
  longest_ms: number;
  next_at?: number;
  ends_by?: number;
  problem?: { reason: string; message: string; details: Details };
  link?: string;
  play_ms?: number;
  waits_for?: string;
  playing?: number;
  waiting_for?: string[];
  winners?: string[];
  void_race?: number;
}

interface Situation {
  type: "situation";
  state: string;
  opponent?: string;
  opponent_state?: string;
}

interface PlanEstimate {
  type: "plan";
  rounds: number;
  longest_ms: number;
  play_ms?: number;
}

interface TableRow extends Racer {
  rank: number;
  points: number;
  tiebreaks: Record<string, number>;
  ahead_by?: string;
  out?: string;
}

interface RoundScore {
  points: number;
  best?: number;
  best_ms?: number;
  forfeit?: boolean;
  state?: string;
}

/** A pair of a round, or a slot of a bracket. */
interface Match {
  players: (string | null)[];
  winner?: string;
  verdict?: string;
}

interface RoundSheet {
  /** Not from the server: this one only stands in for a sheet that has not been fetched. */
  isMissing?: boolean;
  round: number;
  game: string;
  tables: [string, string][];
  byes: string[];
  scores?: Record<string, RoundScore>;
  replay?: string;
  matches?: Match[];
}

type Bracket = [string | null, string | null][][];

interface LogEntry {
  at: number;
  round: number;
  action: string;
  by?: string;
  whom?: string;
  text?: string;
  seconds?: number;
}

interface TableMessage {
  type: "table";
  rows: TableRow[];
  round?: RoundSheet;
  bracket?: Bracket;
  matches?: Match[][];
}

interface FinalTable {
  id: string;
  settings: Settings & { tournament: Plan };
  began_at: number;
  rows: TableRow[];
  rounds: RoundSheet[];
  bracket: Bracket | null;
  log: LogEntry[];
  matches?: Match[][] | null;
  winners?: string[] | null;
}

interface Ticket extends Someone {
  ticket: string;
  qr: string[];
}

type TournamentMessage =
  | TableMessage
  | RosterPreview
  | RosterCheck
  | { type: "rounds"; rounds: RoundSheet[] }
  | { type: "log"; entries: LogEntry[]; whole?: boolean }
  | PlanEstimate
  | Situation
  | { type: "tickets"; tickets: Ticket[] };
