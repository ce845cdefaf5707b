// The types that several of the page's modules share. JSDoc uses them with no import, for example
// as `Page.Screen`. The types of the API's answers are generated, in types.d.ts.

declare namespace Page {
  /** The element that `h` builds for a selector: HTMLButtonElement for "button.main". */
  type ElementFor<Selector> = Selector extends `${infer Tag}.${string}`
    ? ElementFor<Tag>
    : Selector extends keyof HTMLElementTagNameMap
      ? HTMLElementTagNameMap[Selector]
      : HTMLElement;

  /** A failed request. `status` is HTTP's, or 0 if nothing answered. */
  type Failure = Error & { status: number; field?: string };

  /** What the router gives to a screen's function. */
  interface Visit<Preloaded = undefined> {
    /** The variable parts of the address, such as a table's id. */
    params: string[];
    query: URLSearchParams;
    /** An answer that the previous screen already had, which saves a request. */
    preloaded?: Preloaded;
    /** Aborted when the person leaves the screen. */
    signal: AbortSignal;
  }

  /** What a screen's function returns. */
  interface Screen {
    title?: string;
    /** The top bar, if it needs more than the title. */
    bar?: unknown;
    content: unknown;
    /** Called once the content is in the document. */
    shown?: () => void;
    /** For a screen that works with no connection: the `preloaded` that reopens it. */
    resume?: () => unknown;
  }

  /** A game's rules: the name of a rule set under `rules`, and any options that differ from it. */
  type Rules = Api.TableView["rules"];

  type KeyOfAny<Union> = Union extends unknown ? keyof Union : never;
  type ValueInAny<Union, Key> = Union extends unknown ? Union[Key & keyof Union] : never;

  /** A scene, for code that all games share. A key that this game lacks is undefined. */
  type AnyScene = { [Key in KeyOfAny<Api.Scene>]?: ValueInAny<Api.Scene, Key> };

  /** A table whose scene is that of one game: `Page.Table<Api.PigScene>`. */
  type Table<Scene = AnyScene> = Omit<Api.TableView, "scene"> & { scene: Scene };

  /** What `loadGame` gives: the catalogue's entry, and the exports of the game's module. */
  type Game = Api.GameListing & {
    art(): SVGElement;
    /** Its own shortcuts, each as [key, what it does]. */
    keys?(scene: AnyScene): string[][];
    /** Whether a lone player may set `target` among the rules. */
    hasTarget?: boolean;
    loadBoard(): Promise<{ board(props: BoardProps): Board }>;
    /** A board to show above the game's score pad. */
    loadPadBoard?(): Promise<{ padBoard(): { node: HTMLElement; draw(scene: AnyScene): void } }>;
    /** An editor that adds to the fields of its house rules. */
    loadEditor?(): Promise<typeof import("../editor/editor.js")>;
  };

  /** What a board is built with. A review or a puzzle leaves out what it does not offer. */
  interface BoardProps {
    /** The line that says whose turn it is, for the board to place. */
    caption: HTMLElement;
    signal: AbortSignal;
    /** `dice` is given only at a table with real dice. */
    play?(move: string, dice?: number[]): void;
    /** Show the bots' moves faster. */
    hurry?(): void;
    showResult?(): void;
  }

  /** What a board draws. A review or a puzzle has only a position, and not a whole table. */
  type BoardView<Scene = AnyScene> = Partial<Omit<Table<Scene>, "seats">> & {
    /** A puzzle's seats have only their names. */
    seats?: (Pick<Api.SeatView, "name"> & Partial<Api.SeatView>)[];
    yourTurn?: boolean;
    realDice?: boolean;
    /** False in a review or a puzzle. */
    live?: boolean;
    /** Whether a move may be made now. If not, `whyNot` says why. */
    active?: boolean;
    whyNot?: string;
    /** Whether earlier taps are still being sent. */
    queued?: boolean;
    /** At an online table, the seats whose players are connected. */
    connected?: number[] | null;
  };

  interface Board<Scene = AnyScene> {
    node: HTMLElement;
    draw(view: BoardView<Scene>): void;
    /** Show the move that led to `view`. `tempo` multiplies each duration; 0 is still and silent. */
    animate(view: BoardView<Scene>, tempo: number): Promise<unknown>;
    /** Mark the move that the coach suggests. A game with no choices needs none. */
    suggest?(move: string): void;
  }

  type Session = import("../table/session.js").Session;

  /** What a session calls on the screen that shows it. */
  interface TableScreen {
    /** Show the move that led to `next`. */
    animate(next: Table, tempo: number): unknown;
    /** `table` has replaced `previous` on the screen. */
    arrived(table: Table, previous: Table): unknown;
    /** Something needs redrawing. */
    changed(): void;
    /** The table was deleted. */
    gone(): void;
  }

  /** The operations that change a table and answer with it. */
  type TableAction = {
    [Name in keyof Api.Operations]: Api.Operations[Name] extends {
      request: { id: string };
      result: Api.PlayerTableView;
    }
      ? Name
      : never;
  }[keyof Api.Operations];

  /** An operation's request, without the keys that a session fills in. */
  type RequestWithout<Name extends TableAction, Keys extends string> = Omit<
    Api.Operations[Name]["request"],
    Keys
  >;

  /**
   * A pad's scene, for code that all pads share. It has the keys of only one of these, so that code
   * tests for `cards` before it calls a function that is written for one kind of pad.
   */
  type PadScene = Api.YachtPadScene & Api.PigPadScene & Omit<Api.RacePadScene, "points">;
  type PadTable = Table<PadScene>;

  /** A result to share. Nothing is added to it, so no address leaves the device unless it is here. */
  interface Shared {
    /** The title and the subtitle head both the text and the picture. */
    title: string;
    subtitle?: string;
    /** The rest of the text. */
    lines?: string[];
    /** The text's last line. It must open nothing private. */
    link?: string;
    /** The rest of the picture. `strong` has the indices of the rows that stand out. */
    table?: { head?: SharedCell[]; rows: SharedCell[][]; strong?: number[] };
  }
  type SharedCell = string | number | null;
  type Describe = () => Shared | Promise<Shared>;

  /** What a person has said about a file to import. */
  interface ImportAnswers {
    rules?: string;
    dates?: Api.ImportResult["dates"];
    encoding?: string | null;
    restore?: boolean;
    columns: Record<string, string>;
    cells: Record<string, string>;
    people: Record<string, string>;
    assume: string[];
  }

  /** What the parts of an import's preview share. `look` reads the file again with other answers. */
  interface ImportView {
    report: Api.ImportResult;
    answers: ImportAnswers;
    look(answers: ImportAnswers): void;
    meanings: Api.Choice[];
    known: Api.PersonView[] | null;
  }

  /** What the parts of an open score pad share. */
  interface Pad {
    session: Session;
    game: Game;
    entries: import("../pad/entries.js").PadEntries;
    /** `entries.waiting`, read once for each drawing. */
    waiting: import("../outbox/entries.js").Entry[];
    openPlayers(): void;
  }
}

interface WindowEventMap {
  /** The club has changed the tables with these ids. */
  "club-games": CustomEvent<string[]>;
  /** The outbox has got a newer version of a pad. */
  pad: CustomEvent<Api.PlayerTableView>;
}

/** The server and the app's build generate this from the catalogues: each language's name by tag. */
// biome-ignore lint/correctness/noUnresolvedImports: there is no such file in the source
declare module "*/languages/index.js" {
  const names: Record<string, string>;
  export default names;
}
