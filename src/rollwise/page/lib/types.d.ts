// Written by scripts/generate.py from rollwise/api. Do not edit it.

declare namespace Api {
  type Operations = {
    open_link: {
      request: {
        link: string;
      };
      result: ReceivedChallenge;
    };
    open_challenge: {
      request: {
        game?: string;
        rules?: Record<string, any> | null;
        code?: string | null;
        name?: string | null;
      };
      result: TableWithToken;
    };
    challenge: {
      request: {
        code: string;
        game?: string;
        rules?: string;
        name?: string | null;
      };
      result: ScoreboardView;
    };
    leave_club: {
      request: Record<string, never>;
      result: null;
    };
    own_club: {
      request: {
        game?: string;
      };
      result: ClubState;
    };
    enter_club: {
      request: {
        server: string;
        id: string;
        name: string;
        you?: string;
        share?: boolean;
      };
      result: ClubState;
    };
    club_inbox: {
      request: {
        answer: SyncAnswer;
        receipt: Receipt;
      };
      result: ClubNews;
    };
    club_outbox: {
      request: {
        retry?: boolean;
      };
      result: Outgoing;
    };
    share_history: {
      request: Record<string, never>;
      result: null;
    };
    club_token: {
      request: {
        server: string;
        id?: string;
      };
      result: ClubToken;
    };
    start_club: {
      request: {
        name: string;
        you?: string;
        key?: string;
      };
      result: ClubView;
    };
    remove_device: {
      request: {
        device: string;
      };
      result: null;
    };
    join_club: {
      request: {
        secret: string;
        you?: string;
      };
      result: ClubView;
    };
    club_link: {
      request: {
        new?: boolean;
      };
      result: Invitation;
    };
    club: {
      request: Record<string, never>;
      result: ClubView;
    };
    preview_club: {
      request: {
        secret: string;
      };
      result: ClubPreview;
    };
    sync_club: {
      request: {
        request: SyncRequest;
        wait?: boolean;
      };
      result: SyncAnswer;
    };
    calendar: {
      request: {
        name?: string | null;
        today?: string | null;
        month?: string;
      };
      result: DaysView;
    };
    games: {
      request: Record<string, never>;
      result: GameListing[];
    };
    advise: {
      request: {
        game: string;
        position: Record<string, any>;
        rules?: Record<string, any> | null;
      };
      result: AdviceView;
    };
    chart: {
      request: {
        game: string;
        rules?: Record<string, any> | null;
        step?: number | null;
      };
      result: ChartView;
    };
    handicap: {
      request: {
        game: string;
        seats: EvenSeat[];
        rules?: Record<string, any> | null;
        head_starts?: (number | string)[] | null;
      };
      result: HandicapView;
    };
    puzzles: {
      request: {
        game: string;
        rules?: Record<string, any> | null;
        name?: string | null;
        count?: number;
        seed?: number | null;
        leak?: string | null;
      };
      result: PuzzleSession;
    };
    answer_puzzle: {
      request: {
        game: string;
        puzzle: Record<string, any>;
        move: string | null;
        rules?: Record<string, any> | null;
        name?: string | null;
        leak?: string | null;
      };
      result: PuzzleResult;
    };
    practice_progress: {
      request: {
        game: string;
        rules?: Record<string, any> | null;
        name?: string | null;
      };
      result: PracticeProgress;
    };
    describe_rules: {
      request: {
        game: string;
        rules?: Record<string, any> | null;
        seats?: number | null;
        rule_file?: string | null;
      };
      result: DescribedRules;
    };
    start_solve: {
      request: {
        game: string;
        rules?: Record<string, any> | null;
      };
      result: StartedSolve;
    };
    target: {
      request: {
        game: string;
        wait?: boolean;
        player: string;
        rules?: Record<string, any> | null;
      };
      result: UsualTarget;
    };
    perfect_play: {
      request: {
        game: string;
        rules?: Record<string, any> | null;
      };
      result: RulesValue;
    };
    hand_over: {
      request: {
        device: string;
        received?: [string, string][] | null;
      };
      result: Handover;
    };
    take_handover: {
      request: {
        entries: ClubEntry[];
      };
      result: ClubNews;
    };
    import_history: {
      request: {
        rules?: string;
        dates?: "day-first" | "month-first" | "year-first" | null;
        restore?: boolean;
        dry_run?: boolean;
        encoding?: string | null;
        answers?: string;
        ask?: boolean;
        file: Blob;
      };
      result: ImportResult;
    };
    export_cards: {
      request: Record<string, never>;
      result: string;
    };
    export_history: {
      request: Record<string, never>;
      result: Backup;
    };
    export_workbook: {
      request: Record<string, never>;
      result: string;
    };
    undo_import: {
      request: Record<string, never>;
      result: TakenBack;
    };
    last_import: {
      request: Record<string, never>;
      result: ImportOptions;
    };
    forget_rules: {
      request: {
        game: string;
        name: string;
      };
      result: null;
    };
    kept_rules: {
      request: Record<string, never>;
      result: NamedRulesView[];
    };
    keep_rules: {
      request: {
        game: string;
        rules?: Record<string, any> | null;
      };
      result: NamedRulesView;
    };
    people: {
      request: Record<string, never>;
      result: PersonView[];
    };
    due_puzzles: {
      request: Record<string, never>;
      result: DuePuzzles[];
    };
    near_misses: {
      request: {
        names: string[];
      };
      result: NearMiss[];
    };
    rename: {
      request: {
        old: string;
        new: string;
      };
      result: Renamed;
    };
    take_back_rename: {
      request: {
        name: string;
        was?: string | null;
      };
      result: Renamed;
    };
    say_who: {
      request: {
        name: string;
      };
      result: null;
    };
    add_game: {
      request: {
        game: string;
        totals: GivenTotal[];
        rules?: Record<string, any> | null;
        date?: string | null;
        note?: string | null;
      };
      result: EntryWithToken;
    };
    standings: {
      request: {
        game?: string | null;
        rules?: string;
        since?: string | null;
        until?: string | null;
        rivals_of?: string;
      };
      result: StandingsView;
    };
    stats: {
      request: {
        name?: string | null;
        wait?: boolean;
        since?: string | null;
        until?: string | null;
        review?: boolean;
      };
      result: StatsView;
    };
    history: {
      request: {
        limit?: number;
        first?: "unfinished" | "waiting" | null;
        before?: string | null;
        player?: string | null;
        game?: string | null;
        since?: string | null;
        until?: string | null;
        note?: string | null;
        deleted?: boolean;
      };
      result: HistoryEntry[];
    };
    open_table: {
      request: {
        game: string;
        rules?: Record<string, any> | null;
        seats?: WantedSeat[] | null;
        real_dice?: boolean;
        coaching?: boolean;
        pad?: boolean;
        date?: string | null;
        best_of?: number | null;
        slow?: boolean;
      };
      result: TableWithToken;
    };
    delete_table: {
      request: {
        id: string;
        for_good?: boolean;
      };
      result: null;
    };
    table: {
      request: {
        id: string;
      };
      result: PlayerTableView;
    };
    accounts: {
      request: {
        id: string;
      };
      result: AccountsView;
    };
    hint: {
      request: {
        id: string;
      };
      result: HintView;
    };
    come_back: {
      request: {
        id: string;
      };
      result: PlayerTableView;
    };
    chances: {
      request: {
        id: string;
      };
      result: TableChancesView;
    };
    claim: {
      request: {
        id: string;
      };
      result: PlayerTableView;
    };
    comparison: {
      request: {
        id: string;
        other?: string;
      };
      result: ComparisonView;
    };
    details: {
      request: {
        id: string;
      };
      result: HistoryEntry;
    };
    edit: {
      request: {
        id: string;
        date?: string | null;
        note?: string | null;
        names?: Record<string, string> | null;
        totals?: Record<string, number | string> | null;
        best_of?: number | null;
      };
      result: HistoryEntry;
    };
    add_entropy: {
      request: {
        id: string;
        entropy: string;
      };
      result: PlayerTableView;
    };
    events: {
      request: {
        id: string;
        after?: number | null;
        pulse?: boolean;
      };
      result: TableView;
    };
    let_stay: {
      request: {
        id: string;
        guest: string;
      };
      result: PlayerTableView;
    };
    put_out: {
      request: {
        id: string;
        guest: string;
      };
      result: PlayerTableView;
    };
    invitation: {
      request: {
        id: string;
      };
      result: Invitation;
    };
    join: {
      request: {
        id: string;
        name: string;
        entropy?: string;
        token?: string | null;
        seat?: number | null;
      };
      result: TableWithToken;
    };
    leave: {
      request: {
        id: string;
        seat?: number | null;
      };
      result: PlayerTableView;
    };
    log: {
      request: {
        id: string;
      };
      result: LogEntry[];
    };
    move: {
      request: {
        id: string;
        version: number;
        move: string;
        dice?: number[] | string | null;
        seat?: number | null;
      };
      result: PlayerTableView;
    };
    new_records: {
      request: {
        id: string;
      };
      result: NewRecord[];
    };
    challenge_outcome: {
      request: {
        id: string;
        today?: string | null;
      };
      result: OutcomeView;
    };
    pad_hint: {
      request: {
        id: string;
        seat: number;
        dice?: string | null;
        rolls_left?: number | null;
        turn?: number | null;
      };
      result: AdviceView;
    };
    pad_offers: {
      request: {
        id: string;
        seat: number;
        dice: string;
      };
      result: PadOffersView;
    };
    pad_rolls: {
      request: {
        id: string;
      };
      result: PointsByRoll;
    };
    add_player: {
      request: {
        id: string;
        version: number;
        name: string;
      };
      result: PlayerTableView;
    };
    positions: {
      request: {
        id: string;
      };
      result: PositionView[];
    };
    put_away: {
      request: {
        id: string;
      };
      result: null;
    };
    export_game: {
      request: {
        id: string;
      };
      result: GameExport;
    };
    text_record: {
      request: {
        id: string;
      };
      result: string;
    };
    redo: {
      request: {
        id: string;
        version?: number | null;
      };
      result: PlayerTableView;
    };
    rematch: {
      request: {
        id: string;
      };
      result: PlayerTableView;
    };
    grant_seat: {
      request: {
        id: string;
        request: string;
      };
      result: PlayerTableView;
    };
    refuse_seat: {
      request: {
        id: string;
        request: string;
      };
      result: PlayerTableView;
    };
    restore: {
      request: {
        id: string;
      };
      result: HistoryEntry;
    };
    review: {
      request: {
        id: string;
      };
      result: ReviewView;
    };
    runner_up: {
      request: {
        id: string;
        step: number;
      };
      result: RunnerUpView;
    };
    ask_for_seat: {
      request: {
        id: string;
        seat: number;
        token?: string | null;
      };
      result: TableWithToken;
    };
    hand_to_bot: {
      request: {
        id: string;
        seat: number;
      };
      result: PlayerTableView;
    };
    reopen_seat: {
      request: {
        id: string;
        seat: number;
      };
      result: PlayerTableView;
    };
    standing: {
      request: {
        id: string;
      };
      result: TableStandingView;
    };
    tally: {
      request: {
        id: string;
      };
      result: TallyView;
    };
    seat_link: {
      request: {
        id: string;
      };
      result: SeatLink;
    };
    undo: {
      request: {
        id: string;
        version?: number | null;
      };
      result: PlayerTableView;
    };
    verdict: {
      request: {
        id: string;
        step: number;
        move?: string | null;
      };
      result: VerdictView;
    };
    warning: {
      request: {
        id: string;
        move: string;
        wait?: boolean;
      };
      result: WarningView;
    };
  };

  type AccountView = {
    brief: string;
    brief_you: string;
    decisions: number;
    exact: boolean;
    expected: number;
    for_the_win: number;
    gifts: number;
    grades: Record<string, number>;
    joined_after: number;
    left: boolean;
    loss: number;
    luck: number;
    luck_includes_play: boolean;
    name: string;
    own_loss: number;
    percentile?: number;
    result: number;
    sentence: string;
    sentence_you: string;
    stand_in_decisions: number;
    stand_in_loss: number;
    stand_in_moves: number;
    unit: "chance" | "points" | "win";
  };
  type AccountsView = {
    seats: AccountView[];
  };
  type AdviceView = {
    exact: boolean;
    moves: RankedMoveView[];
    note: string;
    sentence: string;
    unit: "chance" | "points" | "win";
  };
  type Assessment = {
    bots: Record<string, number>;
    errors: Record<string, ErrorTally>;
    gifts: number;
    loss: number;
    seats: number;
    usual: Record<string, number>;
  };
  type Backup = {
    bin?: GameExport[];
    deleted?: Record<string, any>[];
    format: string;
    games: GameExport[];
    named_rules?: Record<string, any>[];
    persons?: Record<string, any>[];
    practice?: Record<string, any>[];
    version: number;
  };
  type BestScore = {
    id: string;
    score: number;
    started: number;
  };
  type BonusRule = {
    at: number;
    points: number;
  };
  type BoxDefinition = {
    faces?: number[];
    groups?: number[];
    only?: number[];
    points: number | string;
    run?: number;
  };
  type BoxStats = {
    best: number;
    box: string;
    mean: number;
    title: string;
    zero: number;
  };
  type BoxView = {
    face: number | null;
    fixed: number | null;
    help: string;
    name: string;
    title: string;
  };
  type BoxWorthView = {
    box: string;
    last: number | null;
    title: string;
    worth: number;
  };
  type CardView = {
    bonus: number;
    boxes: Record<string, number | null>;
    extra: number;
    head_start?: number;
    saved: number;
    total: number;
    upper: number;
  };
  type ChallengeView = {
    code: string;
    daily: boolean;
    game: string;
    rule_notes: string[];
    rules: Record<string, any>;
    title: string;
    variant: string;
  };
  type ChancesView = {
    exact: boolean;
    seats: number[];
    settled?: string;
  };
  type ChartView = {
    boxes?: BoxWorthView[];
    exact: boolean;
    first_throws?: FirstThrowView[];
    game: string;
    grids?: HoldGridView[];
    how: string;
    note: string;
    rule_notes: string[];
    rules: Record<string, any>;
    title: string;
    totals?: number[];
    unit: "chance" | "points" | "win";
    value: number;
    variant: string;
  };
  type Choice = {
    title: string;
    value: string;
  };
  type ClashView = {
    id: string;
    sentence: string;
  };
  type ClubEntry = {
    final?: FinalScores;
    kind: string;
    summaries?: Record<string, Summary[]>;
    value: Record<string, any>;
  };
  type ClubNews = {
    book: boolean;
    clashes: ClashView[];
    games: string[];
    more: boolean;
    problem: string | null;
  };
  type ClubPreview = {
    id: string;
    name: string;
    people: string[];
  };
  type ClubState = {
    club: OwnClub | null;
    games: number;
    you: string | null;
  };
  type ClubToken = {
    token: string;
  };
  type ClubView = {
    devices: DeviceView[];
    games: number;
    id: string;
    name: string;
    tables: MemberTable[];
  };
  type ColumnView = {
    after_end: boolean;
    head_start: number;
    left: boolean;
    removed: boolean;
    total: number;
    turns: PadTurnView[];
  };
  type ComparedRow = {
    cells: (number | null)[];
    parted: boolean[];
    title: string;
  };
  type ComparisonView = {
    code: string;
    daily: boolean;
    game: string;
    parting: string;
    results: ResultView[];
    rows: ComparedRow[];
    rule_notes: string[];
    rules: Record<string, any>;
    title: string;
    turn: number | null;
    variant: string;
    verdict: string;
  };
  type DaysView = {
    days: PlayedDay[];
    latest: PlayedDay | null;
    name: string;
    recent: ChallengeView[];
    streak: number;
  };
  type DescribedRules = {
    chosen_rules: Record<string, any>;
    has_solver: boolean;
    how_to_play: string[];
    position_fields: FieldView[];
    rule_fields: FieldView[];
    rule_file: string | null;
    rule_notes: string[];
    rules: Record<string, any>;
    scene: Scene;
    title: string;
    variant: string;
  };
  type DeviceView = {
    id: string;
    kind: string;
    name: string;
    synced: number;
    this: boolean;
  };
  type DiceView = {
    code?: string;
    commitment?: string;
    dice?: number[];
    entropy?: string[];
    later?: LaterSeedView[];
    seed?: number | string | null;
    source: string;
  };
  type DoubtfulExtra = {
    box: string;
    points: number;
  };
  type DuePuzzles = {
    due: number;
    game: string;
    name: string;
    rule_notes: string[];
    rules: Record<string, any>;
    title: string;
    variant: string;
  };
  type EditableBox = {
    definition: BoxDefinition | null;
    help: string;
    name: string;
    title: string;
    upper: boolean;
    written: string;
  };
  type Ending = {
    five_alike?: number[];
    left?: number[];
    stand_in?: number[];
  };
  type EnteredBox = {
    box: string;
    seat: number;
  };
  type EnteredTurn = {
    seat: number;
    turn: number;
  };
  type EntryChoice = {
    adds?: number;
    entry: string;
    leads?: (number | null)[];
    sets?: number;
    words: string;
  };
  type EntryWithToken = {
    away: boolean[];
    bots: (string | null)[];
    challenge: string | null;
    deletable: boolean;
    deleted: number | null;
    game: string;
    guests: GuestView[];
    head_starts: number[];
    id: string;
    mendable: boolean;
    nameable: boolean[];
    note: string;
    online: boolean;
    other_course: boolean;
    over: boolean;
    pad: boolean;
    real_dice: boolean;
    rule_notes: string[];
    rules: Record<string, any>;
    scores: number[];
    seat_asked: boolean;
    seats: string[];
    started: number | null;
    title: string;
    to_move: number | null;
    token: string | null;
    totals_only: boolean;
    updated: number;
    variant: string;
    winners: number[];
    your_turn: boolean;
    yours: number[];
  };
  type ErrorCostView = {
    advice: string;
    cost: number;
    count: number;
    exact: boolean;
    example: ErrorExample;
    games: number;
    kind: string;
    per_game: number;
    sentence: string;
    title: string;
    unit: "chance" | "points" | "win";
  };
  type ErrorExample = {
    best: string;
    best_words: string;
    loss: number;
    move: string;
    names: string[];
    position: PositionView;
    puzzle: Record<string, any>;
    sentence: string;
    started: number;
    step: number;
    table: string;
    words: string;
  };
  type ErrorTally = {
    cost: number;
    count: number;
    worst: WorstError;
  };
  type EvenSeat = {
    name?: string | null;
    bot?: string | null;
    open?: boolean;
    member?: boolean;
    plays?: "beginner" | "child" | "expert" | "regular" | null;
  };
  type EventView = {
    dice: number[];
    kind: "away" | "back" | "entropy" | "join" | "leave" | "move" | "redo" | "rematch" | "undo";
    move: string;
    seat: number;
    text: string;
  };
  type ExampleThrowView = {
    dice: number[];
    move: string;
    words: string;
  };
  type ExceptionThrowsView = {
    move: string;
    throws: number[][];
    words: string;
  };
  type ExportedEvent = {
    at?: number;
    dice?: number[];
    move: string;
    seat: number;
    stand_in?: boolean;
  };
  type ExportedSeat = {
    assisted: boolean;
    bot: string | null;
    changed?: number;
    name: string;
    person?: string;
  };
  type ExtraRule = {
    points: number;
    title: string;
  };
  type FieldView = {
    choices: [any, string][];
    dice: number;
    fields: FieldView[];
    hint: string;
    kind: "boxes" | "choice" | "dice" | "flag" | "group" | "list" | "number" | "several" | "text";
    label: string;
    name: string;
    switch: FieldView | null;
    value: boolean | number | string | (number | string | EditableBox)[] | Record<string, number | string> | null;
  };
  type FinalScores = {
    ending: Ending;
    scores: (number | null)[];
    winners: number[];
  };
  type FirstThrowView = {
    advice: string;
    chance: number;
    example: ExampleThrowView;
    exceptions: ExceptionThrowsView[];
    throws: number[][];
    title: string;
  };
  type FiveAlikeChoice = {
    extra: number;
    points: number;
    sure: boolean;
  };
  type FiveAlikeChoices = {
    box: string;
    scored: Record<string, FiveAlikeChoice[]>;
    struck: Record<string, FiveAlikeChoice[]>;
  };
  type GameExport = {
    best_of?: number;
    changed?: Record<string, number>;
    coaching: boolean;
    dice: DiceView;
    events: ExportedEvent[];
    format: "rollwise";
    game: string;
    id: string | null;
    note?: string;
    rules: Record<string, any>;
    seats: ExportedSeat[];
    started: string | null;
    updated: string | null;
    version: number;
  };
  type GameListing = {
    familiar_rules: Record<string, any>;
    has_choices: boolean;
    level_labels: Record<string, string>;
    levels: string[];
    name: string;
    options: OptionView[];
    page: string;
    pitch: string;
    position_options: OptionView[];
    rule_sets: RuleSetListing[];
    rules: Record<string, any>;
    seats: SeatRange;
    title: string;
  };
  type GivenTotal = {
    name: string;
    total: number | string;
  };
  type GroupStats = {
    assisted: number;
    best: number | null;
    best_unassisted: number | null;
    bests: BestScore[];
    boxes: BoxStats[];
    contests: number;
    decisions: number;
    exact: boolean;
    game: string;
    games: number;
    leaks: ErrorCostView[];
    leaks_note: string;
    level: LevelView | null;
    level_left_out: LeftOutView[];
    level_note: string;
    longest_streak: number;
    loss_per_decision: number | null;
    losses: number;
    mean_luck: number | null;
    mean_score: number | null;
    on_pad: number;
    on_pad_sentence: string;
    rivals: RivalView[];
    rule_notes: string[];
    rules: Record<string, any>;
    stand_in: number;
    stand_in_sentence: string;
    streak: number;
    streak_sentence: string;
    ties: number;
    timeline: PeriodView[];
    title: string;
    unit: "chance" | "points" | "win";
    variant: string;
    wins: number;
  };
  type GuestView = {
    by: string;
    device: string;
    id: string;
    new: boolean;
    seat: number;
    time: number;
  };
  type HandicapSeat = {
    basis: "bot" | "dice" | "level" | "scores" | "told" | "unknown";
    words: string;
  };
  type HandicapView = {
    chances: number[];
    exact: boolean;
    head_starts: number[];
    seats: HandicapSeat[];
  };
  type Handover = {
    entries: ClubEntry[];
    sent: [string, string][];
  };
  type HintView = {
    exact: boolean;
    moves: RankedMoveView[];
    note: string;
    sentence: string;
    unit: "chance" | "points" | "win";
    version: number;
  };
  type HistoryEntry = {
    away: boolean[];
    bots: (string | null)[];
    challenge: string | null;
    deletable: boolean;
    deleted: number | null;
    game: string;
    guests: GuestView[];
    head_starts: number[];
    id: string;
    mendable: boolean;
    nameable: boolean[];
    note: string;
    online: boolean;
    other_course: boolean;
    over: boolean;
    pad: boolean;
    real_dice: boolean;
    rule_notes: string[];
    rules: Record<string, any>;
    scores: number[];
    seat_asked: boolean;
    seats: string[];
    started: number | null;
    title: string;
    to_move: number | null;
    totals_only: boolean;
    updated: number;
    variant: string;
    winners: number[];
    your_turn: boolean;
    yours: number[];
  };
  type HoldGridView = {
    hold_at: ((number | null)[])[];
    title: string;
  };
  type ImportOptions = {
    last: LastImportView | null;
    meanings: Choice[];
  };
  type ImportProblem = {
    box: string | null;
    cell: string | null;
    game: string | null;
    kind: "absent" | "accepted" | "bonus" | "date" | "impossible" | "kept" | "total" | "unfinished" | "unreadable";
    left_out: boolean;
    player: string | null;
    row: number | null;
    text: string;
    written: string;
  };
  type ImportResult = {
    added: number;
    dates: "day-first" | "month-first" | "year-first" | null;
    deleted: number;
    dry_run: boolean;
    encoding: string | null;
    extended: number;
    games: ImportedGame[];
    kind: "game" | "history" | "sheet";
    known: number;
    left_out: number;
    more_problems: number;
    named_rules?: number;
    named_rules_left_out?: number;
    passed_over: string[];
    people: SheetPerson[];
    persons_left_out?: number;
    practice?: number;
    practice_left_out?: number;
    problems: ImportProblem[];
    question: Question | null;
    renames: ImportedRename[];
    restorable: number;
    sentence: string;
    token?: string;
    unused: Unused[];
    updated: number;
  };
  type ImportedGame = {
    change: string;
    date: string | null;
    outcome: "added" | "deleted" | "extended" | "gone" | "known" | "stays deleted" | "updated";
    scores: number[];
    seats: string[];
    started: number | null;
    title: string;
  };
  type ImportedRename = {
    name: string;
    was: string;
  };
  type Invitation = {
    local: boolean;
    others: QrLink[];
    qr: string[];
    url: string;
  };
  type LastImportView = {
    added: number;
    changed: number;
    made: number;
    sentence: string;
  };
  type LaterSeedView = {
    position: number;
    seed: string | null;
  };
  type LeftOutGameView = {
    started: number;
    table: string;
  };
  type LeftOutView = {
    count: number;
    latest: LeftOutGameView[];
    reason: "crowded" | "head-start" | "help" | "pad" | "stand-in" | "target" | "unsolved";
    sentence: string;
  };
  type LessonView = {
    advice: string;
    title: string;
  };
  type LevelPeriodView = {
    games: number;
    started: number;
    value: number;
  };
  type LevelView = {
    bots: Record<string, number>;
    exact: boolean;
    games: number;
    headline: string;
    interval: number[] | null;
    like: string | null;
    perfect: number;
    sentence: string;
    shown: string;
    timeline: LevelPeriodView[];
    trend: TrendView | null;
    unit: "chance" | "points" | "win";
    value: number;
  };
  type LogEntry = {
    dice: number[];
    kind: "away" | "back" | "entropy" | "join" | "leave" | "move" | "redo" | "rematch" | "undo";
    move: string;
    seat: number;
    text: string;
    version: number;
  };
  type LongSolveView = {
    done: number;
    refusal: string | null;
    running: boolean;
    seconds: number;
  };
  type MemberTable = {
    id: string;
    link: string;
    seats: string[];
    title: string;
    your_turn: boolean;
  };
  type NamedRulesView = {
    game: string;
    kept: number;
    rules: Record<string, any>;
  };
  type NearMiss = {
    known: string;
    name: string;
  };
  type NewRecord = {
    kind: "card" | "five_alike" | "five_alike_in_a_game" | "streak";
    sentence: string;
  };
  type OptionView = {
    choices: string[];
    example: string;
    help: string;
    kind: "flag" | "list" | "number" | "text";
    name: string;
  };
  type OutcomeView = {
    code: string;
    daily: boolean;
    game: string;
    lines: string[];
    link: string | null;
    perfect: ResultView | null;
    result: ResultView;
    rule_notes: string[];
    rules: Record<string, any>;
    sender: Sender | null;
    sentences: string[];
    streak: number;
    title: string;
    variant: string;
  };
  type Outgoing = {
    receipt: Receipt;
    request: SyncRequest;
    server: string;
    token: string;
  };
  type OwnClub = {
    game_is_private: boolean;
    id: string;
    name: string;
    private: number;
    problem: string | null;
    server: string;
    synced: number | null;
    token: string;
    unsent: number;
  };
  type OwnTry = {
    id: string;
    over: boolean;
  };
  type PadCardView = {
    after_end: boolean;
    bonus: number;
    bonus_in_reach: boolean;
    boxes: Record<string, number | null>;
    copied_extra: number;
    extra: number;
    five_alike: Record<string, FiveAlikeChoice[]>;
    head_start?: number;
    left: boolean;
    open: string[];
    par: Record<string, number>;
    removed: boolean;
    saved: number;
    starred: string[];
    to_bonus: number | null;
    total: number;
    upper: number;
  };
  type PadEnd = {
    after_round: boolean;
    at: number;
  };
  type PadOffersView = {
    offers: Record<string, number>;
  };
  type PadTurnView = {
    counts: boolean;
    entry: string;
    order: number;
    total: number;
    words: string;
  };
  type PawnMove = {
    from: number | null;
    hole: number | null;
    seat: number;
    to: number | null;
  };
  type PercentilesView = {
    chances: number[];
    exact: boolean;
    low: number;
    median: number;
    seats: SeatPercentileView[];
  };
  type PeriodView = {
    assisted: number;
    games: number;
    loss_per_decision: number | null;
    luck: number | null;
    score: number | null;
    stand_in: number;
    started: number;
  };
  type PersonView = {
    games: number;
    id: string;
    last_played: number;
    name: string;
    unnamed: boolean;
    was: string[];
    you: boolean;
  };
  type PigPadScene = {
    board: PigScene;
    choices: EntryChoice[];
    columns: ColumnView[];
    end: PadEnd;
    last: EnteredTurn | null;
    no_score: number[];
    points: PointsRange;
  };
  type PigScene = {
    dice?: (number | null)[];
    die: number | null;
    goal: number;
    hold_wins: boolean;
    lost: number | null;
    lost_total?: number;
    to_beat?: number | null;
    to_lead?: number;
    totals: number[];
    turn_score: number;
  };
  type PlayedDay = {
    code: string;
    daily: boolean;
    game: string;
    id: string;
    rule_notes: string[];
    rules: Record<string, any>;
    title: string;
    total: number | null;
    variant: string;
  };
  type PlayedGame = {
    games: number;
    name: string;
    title: string;
  };
  type PlayedRules = {
    games: number;
    rule_notes: string[];
    rules: Record<string, any>;
    title: string;
    variant: string;
  };
  type PlayerStats = {
    faces: number[];
    faces_sentence: string;
    fair: number;
    games: number;
    groups: GroupStats[];
    name: string;
  };
  type PlayerTableView = {
    bots_guess: boolean;
    cautions: Record<string, string>;
    chances: ChancesView | null;
    claimable: boolean;
    coach_open: boolean;
    coaching: boolean;
    dice: DiceView;
    event: EventView | null;
    game: string;
    guests: GuestView[];
    has_solver: boolean;
    head_starts: number[];
    id: string;
    idle_in: number | null;
    lapses: number | null;
    legal: string[];
    online: boolean;
    over: boolean;
    pad: boolean;
    redo: number | null;
    redo_text: string | null;
    rematch: string | null;
    reopenable: number[];
    requests: SeatRequestView[];
    result: string | null;
    rule_notes: string[];
    rules: Record<string, any>;
    scene: Scene;
    scores: number[];
    seats: SeatView[];
    slow: boolean;
    status: "bot" | "lobby" | "over" | "paused" | "person";
    steps: number;
    target_met: boolean | null;
    throws: Record<string, number>;
    title: string;
    to_move: number | null;
    undo: number | null;
    undo_refusal: string | null;
    undo_text: string | null;
    variant: string;
    version: number;
    winners: number[];
    yours: number[];
  };
  type PlayerTally = {
    name: string;
    points: number | null;
    wins: number;
  };
  type PointsByRoll = {
    five_alike: string[];
    points: Record<string, number[]>;
  };
  type PointsRange = {
    least: number;
    most: number;
  };
  type PositionView = {
    cautions: Record<string, string>;
    legal: string[];
    scene: Scene;
    scores: number[];
    throws: Record<string, number>;
    to_move: number | null;
  };
  type PracticeProgress = {
    learnt: number;
    right: number;
    seen: number;
    sentence: string;
    tries: number;
    waiting: number;
  };
  type Presence = {
    connected: number[];
    requests?: SeatRequestView[];
  };
  type PuzzleResult = {
    advice: AdviceView;
    counted: boolean;
    due: number | null;
    due_sentence: string;
    lesson: LessonView | null;
    progress: PracticeProgress;
    right: boolean;
    runner_up: RunnerUpView | null;
    verdict: VerdictView | null;
  };
  type PuzzleSession = {
    exact: boolean;
    game: string;
    leak: string | null;
    lesson: LessonView | null;
    name: string;
    note: string;
    players: string[];
    progress: PracticeProgress;
    puzzles: PuzzleView[];
    rule_notes: string[];
    rules: Record<string, any>;
    title: string;
    unit: "chance" | "points" | "win";
    variant: string;
    weakest: string[];
  };
  type PuzzleView = {
    names: string[];
    position: PositionView;
    puzzle: Record<string, any>;
    source: "again" | "fresh" | "own";
    source_words: string;
  };
  type QrLink = {
    qr: string[];
    url: string;
  };
  type Question = {
    about: string;
    choices: Choice[];
    field: "assume" | "columns" | "dates" | "people" | "rules";
    text: string;
  };
  type RacePadScene = {
    board: RaceScene;
    choices: EntryChoice[];
    columns: ColumnView[];
    end: PadEnd;
    last: EnteredTurn | null;
    no_score: number[];
    points: null;
  };
  type RaceScene = {
    die: number | null;
    holes: number[];
    length: number;
    moved: PawnMove | null;
    pawns: (number | null)[];
  };
  type RankedMoveView = {
    loss: number;
    move: string;
    points?: number;
    shown: string;
    shown_loss: string;
    value: number;
    words: string;
  };
  type RankedResult = {
    against: number | null;
    by_link: boolean;
    cost: number | null;
    counts: boolean;
    key: string;
    name: string;
    place_by_cost: number | null;
    place_by_total: number | null;
    shown_cost: string;
    shown_total: string;
    total: number;
    won: boolean | null;
  };
  type Receipt = {
    place: string;
    sent: [string, string][];
  };
  type ReceivedChallenge = {
    code: string;
    daily: boolean;
    game: string;
    rule_notes: string[];
    rules: Record<string, any>;
    sender: ResultView;
    title: string;
    variant: string;
  };
  type RecordView = {
    id: string;
    kind: "card" | "five_alike" | "five_alike_in_a_game" | "streak";
    names: string[];
    previous: number | null;
    set_by: string[];
    started: number;
    title: string;
    value: number;
  };
  type Refusal = {
    detail: string;
    field?: string;
  };
  type RefusedEntry = {
    at: number;
    reason: string;
  };
  type Renamed = {
    games: number;
    name: string;
    sentence: string;
    was: string;
  };
  type ResultView = {
    against: number | null;
    cost: number | null;
    counts: boolean;
    key: string;
    name: string;
    shown_cost: string;
    shown_total: string;
    total: number;
    won: boolean | null;
  };
  type ReviewMoveView = {
    best: string;
    best_words: string;
    chances?: number[];
    choice: boolean;
    chosen: number[];
    comment: string;
    cost: string;
    dice: number[];
    exact: boolean;
    grade: "best" | "blunder" | "good" | "inaccuracy" | "mistake";
    index: number;
    kind?: string;
    loss: number;
    luck: number;
    move: string;
    reason: string;
    seat: number;
    stand_in: boolean;
    told: string;
    values: number[];
    warning: string;
    win_loss?: number;
    words: string;
  };
  type ReviewSeatView = {
    brief: string;
    brief_you: string;
    costliest: number[];
    decisions: number;
    exact: boolean;
    expected: number;
    for_the_win: number;
    gifts: number;
    grades: Record<string, number>;
    joined_after: number;
    left: boolean;
    loss: number;
    luck: number;
    luck_includes_play: boolean;
    luckiest: number[];
    name: string;
    own_loss: number;
    percentile?: number;
    result: number;
    sentence: string;
    sentence_you: string;
    stand_in_decisions: number;
    stand_in_loss: number;
    stand_in_moves: number;
    unit: "chance" | "points" | "win";
    unluckiest: number[];
  };
  type ReviewTurnView = {
    chances: number[] | null;
    change: number;
    move: number | null;
    seat: number;
    told: string;
    values: number[];
    words: string;
  };
  type ReviewView = {
    costliest: number[];
    exact: boolean;
    game: string;
    luckiest: number[];
    moves: ReviewMoveView[];
    note: string;
    over: boolean;
    pad?: boolean;
    seats: ReviewSeatView[];
    standing?: PercentilesView;
    start: number[];
    start_chances: number[] | null;
    turns?: ReviewTurnView[];
    unit: "chance" | "points" | "win";
    unluckiest: number[];
    variant: string;
  };
  type RivalView = {
    ahead: number;
    behind: number;
    games: number;
    level: number;
    name: string;
    sentence: string;
  };
  type RuleSetListing = {
    edition: number;
    label: string;
    name: string;
    title: string;
  };
  type RulesValue = {
    exact: boolean;
    solve: LongSolveView | null;
    unit: "chance" | "points" | "win";
    usual: number | null;
    usual_exact: boolean;
    value: number | null;
  };
  type RunnerUpView = {
    move: string;
    reason: string;
    sentence: string;
    words: string;
  };
  type Scene = TotalsScene | PigScene | PigPadScene | RaceScene | RacePadScene | YachtScene | YachtPadScene;
  type ScoreboardView = {
    code: string;
    daily: boolean;
    first_try: OwnTry | null;
    game: string;
    has_tried: boolean;
    name: string;
    note: string;
    perfect: ResultView | null;
    results: RankedResult[];
    rule_notes: string[];
    rules: Record<string, any>;
    sender: string | null;
    title: string;
    unfinished: string | null;
    variant: string;
  };
  type ScoredBox = {
    box: string;
    dice: number[];
    seat: number;
  };
  type SeatLink = {
    local: boolean;
    others: QrLink[];
    qr: string[];
    token: string;
    url: string;
  };
  type SeatPercentileView = {
    percentile: number;
    seat: number;
    sentence: string;
    sentence_you: string;
    total: number;
  };
  type SeatRange = {
    max: number;
    min: number;
  };
  type SeatRequestView = {
    device?: string;
    id: string;
    kind: "move" | "seat";
    seat: number;
    seconds: number;
  };
  type SeatView = {
    assisted: boolean;
    away: boolean;
    bot: string | null;
    connected: boolean;
    name: string;
    open: boolean;
    stand_in_moves: number;
  };
  type Sender = {
    key: string;
    name: string;
  };
  type SheetPerson = {
    games: number;
    known: boolean;
    name: string;
    near: string | null;
    written: string;
  };
  type Standing = {
    best: number | null;
    games: number;
    mean: number | null;
    name: string;
    rating: number | null;
    ratings: (number | null)[];
    rivals: RivalView[];
    wins: number;
  };
  type StandingsView = {
    games: number;
    house_rules: PlayedRules[];
    played: PlayedGame[];
    players: Standing[];
    records: RecordView[];
    sentence: string;
    times: number[];
    title: string;
  };
  type StartedSolve = {
    solve: LongSolveView | null;
  };
  type StatsView = {
    games: number;
    left_out?: string[];
    pending?: number;
    pending_sentence?: string;
    players: PlayerStats[];
  };
  type Summary = {
    boxes: number[];
    decisions: number;
    exact: boolean;
    expected: number | null;
    faces: number[];
    game: string;
    head_start?: number;
    left: boolean;
    loss: number;
    luck: number | null;
    pad: boolean;
    pending?: boolean;
    result: "losses" | "ties" | "wins" | null;
    rules: string;
    score: number;
    stand_in: boolean;
    study: Assessment | null;
    unit: "chance" | "points" | "win";
    version: number;
  };
  type SyncAnswer = {
    after: number;
    entries: ClubEntry[];
    head: string;
    lost: boolean;
    more: boolean;
    refused: RefusedEntry[];
  };
  type SyncRequest = {
    format: number;
    head?: string;
    after?: number;
    you?: string;
    entries?: ClubEntry[];
  };
  type TableChancesView = {
    chances: ChancesView | null;
    version: number;
  };
  type TableStandingView = {
    standing: PercentilesView | null;
    version: number;
  };
  type TableView = {
    bots_guess: boolean;
    cautions: Record<string, string>;
    chances: ChancesView | null;
    coach_open: boolean;
    coaching: boolean;
    dice: DiceView;
    event: EventView | null;
    game: string;
    has_solver: boolean;
    head_starts: number[];
    id: string;
    idle_in: number | null;
    lapses: number | null;
    legal: string[];
    online: boolean;
    over: boolean;
    pad: boolean;
    redo: number | null;
    redo_text: string | null;
    rematch: string | null;
    reopenable: number[];
    requests: SeatRequestView[];
    result: string | null;
    rule_notes: string[];
    rules: Record<string, any>;
    scene: Scene;
    scores: number[];
    seats: SeatView[];
    slow: boolean;
    status: "bot" | "lobby" | "over" | "paused" | "person";
    steps: number;
    target_met: boolean | null;
    throws: Record<string, number>;
    title: string;
    to_move: number | null;
    undo: number | null;
    undo_refusal: string | null;
    undo_text: string | null;
    variant: string;
    version: number;
    winners: number[];
  };
  type TableWithToken = {
    bots_guess: boolean;
    cautions: Record<string, string>;
    chances: ChancesView | null;
    claimable: boolean;
    coach_open: boolean;
    coaching: boolean;
    dice: DiceView;
    event: EventView | null;
    game: string;
    guests: GuestView[];
    has_solver: boolean;
    head_starts: number[];
    id: string;
    idle_in: number | null;
    lapses: number | null;
    legal: string[];
    online: boolean;
    over: boolean;
    pad: boolean;
    redo: number | null;
    redo_text: string | null;
    rematch: string | null;
    reopenable: number[];
    requests: SeatRequestView[];
    result: string | null;
    rule_notes: string[];
    rules: Record<string, any>;
    scene: Scene;
    scores: number[];
    seats: SeatView[];
    slow: boolean;
    status: "bot" | "lobby" | "over" | "paused" | "person";
    steps: number;
    target_met: boolean | null;
    throws: Record<string, number>;
    title: string;
    to_move: number | null;
    token: string | null;
    undo: number | null;
    undo_refusal: string | null;
    undo_text: string | null;
    variant: string;
    version: number;
    winners: number[];
    yours: number[];
  };
  type TakenBack = {
    kept: number;
    removed: number;
    restored: number;
    sentence: string;
  };
  type TallyView = {
    best_of: number | null;
    decided: boolean;
    games: number;
    number: number;
    players: PlayerTally[];
    sentence: string;
  };
  type TotalsScene = {
    totals: number[];
  };
  type TrendView = {
    change: number;
    direction: "down" | "flat" | "up";
    games: number;
    sentence: string;
  };
  type Unused = {
    name: string;
    reason: "copy" | "formulas" | "highest" | "ignored" | "no card" | "not counted" | "not there" | "other game" | "tab" | "text" | "unknown";
    text: string;
  };
  type UsualTarget = {
    guess?: boolean;
    record: number | null;
    target: number;
  };
  type VerdictView = {
    best: string;
    best_words: string;
    choice: boolean;
    comment: string;
    cost: string;
    exact: boolean;
    grade: "best" | "blunder" | "good" | "inaccuracy" | "mistake";
    kind?: string;
    loss: number;
    move: string;
    reason: string;
    warning: string;
    win_loss?: number;
    words: string;
  };
  type WantedSeat = {
    name?: string | null;
    bot?: string | null;
    open?: boolean;
    member?: boolean;
  };
  type WarningView = {
    version: number;
    warning: string | null;
  };
  type WorstError = {
    best: string;
    loss: number;
    move: string;
    puzzle: Record<string, any>;
    step: number;
  };
  type YachtPadScene = {
    bonus: BonusRule | null;
    boxes: BoxView[];
    cards: PadCardView[];
    dice_count: number;
    doubtful_extras: DoubtfulExtra[];
    extra: ExtraRule | null;
    five_alike: FiveAlikeChoices | null;
    five_alike_house: boolean;
    in_order: boolean;
    joker: string | null;
    last: EnteredBox | null;
    no_score: number[];
    par: Record<string, number>;
    rolls: number;
    round: number;
    saved_rolls: boolean;
    values: Record<string, number[]>;
  };
  type YachtScene = {
    bonus: BonusRule | null;
    boxes: BoxView[];
    cards: CardView[];
    dice: number[];
    dice_count: number;
    extra: ExtraRule | null;
    five_alike_house: boolean;
    in_order: boolean;
    joker: string | null;
    kept: number[];
    offers: Record<string, number>;
    rolls: number;
    rolls_left: number;
    saved_rolls: boolean;
    scored: ScoredBox | null;
    target?: number;
  };
}
