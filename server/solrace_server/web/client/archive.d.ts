// What outlives a race: its file, and the players' pages. See docs/api.md and
// docs/race-files.md.

interface RecordedPlayer extends Racer {
  moves: [number, Move][];
  state?: string;
}

interface RaceRecord {
  game: string;
  rules: Partial<Rules>;
  undo: string;
  seed: string;
  began_at: number;
  duration_ms: number;
  rated: boolean;
  practice?: Practice;
  solution: Move[] | null;
  players: (RecordedPlayer & Pick<Standing, "hints">)[];
}

interface Tally {
  game: string;
  races: number;
  wins: number;
  solved: number;
  best: number;
  best_ms: number;
  rating?: number;
}

interface PastRace {
  replay: string;
  game: string;
  at: number;
  rank: number;
  players: number;
  best: number;
  best_ms: number;
  listed: boolean;
  practice?: Practice;
  state?: string;
  rating?: number;
}

interface PlayerPage extends Someone {
  type: "player";
  games: Tally[];
  races: PastRace[];
  more?: number;
  private?: number;
  tag?: string;
  declared_bot?: boolean;
  /** By game: a time and the rating, oldest first. */
  ratings?: Record<string, [number, number][]>;
  best?: PastRace[];
  versus?: { ahead: number; behind: number; level: number };
}

interface Rated extends Someone {
  rating: number;
  races: number;
  tag?: string;
}
