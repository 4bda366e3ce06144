// What a room's page offers to the views inside it. They know only this, and never import room/.

/** The summary is the lobby, or in a tournament's room the tournament's view. */
type ViewName = "wall" | "summary";

/** They stay hidden unless the room is a club's event. */
interface ClubPanels {
  heading: HTMLElement;
  teams: HTMLElement;
}

interface RoomContext {
  readonly client: import("../client/client.js").Client;
  readonly game: Game;
  /** The room is an attempt, or was made to play alone or with bots, so it has no chat and no invitation. */
  readonly alone: boolean;
  /** The viewer came by a watch-only link and has given no name. */
  readonly isGuest: boolean;
  /** What the host has changed since this viewer was last ready. */
  readonly changes: string;
  /** It shows once the room has given the viewer a rating or a part in a tournament. */
  readonly recoveryOffer: { element: HTMLElement };
  /** It shows while a newcomer to the room's game waits for a race. */
  readonly lessonOffer: { element: HTMLElement };
  readonly clubPanels: ClubPanels;

  /** Run an action, and show the reason if it is refused. */
  attempt(action: () => void): void;
  send(type: string, fields?: Record<string, unknown>): void;
  /** Show a toast. An empty text removes it. */
  tell(text: string, milliseconds?: number): void;
  showAnnouncement(text: string): void;
  show(view: ViewName): void;
  update(): void;
  takeSeat(seated: boolean): void;
  leave(path?: string): void;
  introduceGuest(): void;
  followPreferences(): void;
  /** The host's tools, or in a tournament the organiser's. Anyone else gets the list of people. */
  openTools(): void;
  /** What the viewer can do about someone, and about the line of theirs that was pressed. */
  openPerson(one: Racer, remark?: Remark): void;
  /** Those whose lines the viewer has hidden from this chat. */
  openHidden(): void;
  openRaceReport(replay: string, racers: Racer[]): void;
  /** The rules of the next race, which between races lead to the first deal. */
  openHowToPlay(): void;
  /** The tournament's results in a dialog, for a racer who cannot leave the table. */
  openTournament(): void;
  /** What the table and the wall say about a tournament's round. */
  roundNotice(): string;
  /** What the lobby waits for, if the room is a club's event. */
  awaitedInClub(): string | undefined;
  /** What the table says about an attempt or a quick race: in its title, and in the countdown. */
  aboutRace(): { brief: string; whole: string } | undefined;
}
