// Generated from the Go types by `make generate`. Do not edit.

declare namespace Wire {
  type Ack = {
    id: number | string;
    type: "ack";
  };
  type Action = "abort" | "resign" | "draw" | "takeback" | "reset" | "stand" | "rename" | "free_seat" | "claim_win" | "call_bot" | "set_rotation";
  type Address = {
    host: string;
    network?: string;
  };
  type Analysis = {
    exact: boolean;
    moves: MoveAnalysis[];
  };
  type Announcement = {
    text: string;
  };
  type AudienceScreen = {
    matches?: WatchedMatch[];
    takes_reactions?: boolean;
    type: "audience_screen";
  };
  type Award = {
    count: number;
    kind: AwardKind;
    opponent?: Player;
    player: Player;
  };
  type AwardKind = "arena" | "streak" | "upset" | "guesser";
  type Badge = {
    name: string;
    player: string;
    team: number;
  };
  type Beat = {
    answers?: Diagram[];
    board: Diagram;
    is_fork?: boolean;
    marked?: boolean;
    say: string;
  };
  type BotEntry = {
    level?: Level;
  };
  type Call = {
    from?: string;
    room: string;
    tournament?: string;
  };
  type CallCard = {
    clock?: TimeControl;
    detail?: CallDetail;
    due_ms?: number;
    from?: string;
    id: string;
    kind: CallKind;
    opens?: boolean;
    opponent?: Player;
    rated?: boolean;
    room: string;
    tournament?: string;
    variant: Variant;
  };
  type CallDetail = "quick" | "seat" | "draw" | "takeback" | "reset" | "won" | "lost" | "drawn" | "declined";
  type CallKind = "match" | "move" | "offer" | "challenge" | "result";
  type CallList = {
    calls: ListedCall[];
  };
  type Candidate = {
    face?: number;
    gone?: Gone;
    name: string;
    player: string;
    present: boolean;
    program?: boolean;
    rank: number;
    seeded: boolean;
    withdrawn?: boolean;
  };
  type Candidates = {
    candidates: Candidate[];
  };
  type Cause = "threat" | "open_row" | "fork" | "forced_win" | "idle" | "gave_board" | "gave_choice" | "missed_board";
  type Change = {
    after: number;
    before: number;
    game_id: string;
  };
  type ChangesScreen = {
    digests: Digest[];
    type: "changes_screen";
  };
  type Chat = {
    earlier?: boolean;
    face?: number;
    gone?: Gone;
    mark: Mark | null;
    name: string;
    player: string;
    text: string;
    type: "chat";
  };
  type Cheer = {
    key: string;
    loser: Who;
    streak?: number;
    winner: Who;
  };
  type Clock = {
    O: number;
    X: number;
    running: Mark | null;
  };
  type Closing = {
    awards?: Award[];
    began_at: string;
    evening: string;
    is_recent?: boolean;
    name: string;
    podium: Player[];
    step: Step;
    teams?: TeamStanding[];
  };
  type Code = "bad_frame" | "unknown_type" | "not_joined" | "not_seated" | "stale" | "not_started" | "game_over" | "not_your_turn" | "bad_cell" | "cell_taken" | "illegal_move" | "no_offer" | "bad_name" | "bad_token" | "bad_options" | "too_long" | "room_not_found" | "forbidden" | "rate_limited" | "full" | "unavailable" | "bad_request" | "not_found" | "conflict";
  type Command = {
    as?: Role;
    cell?: number;
    fault?: Fault;
    game?: number;
    hidden?: boolean;
    id?: number | string;
    kind?: OfferKind;
    level?: Level;
    name?: string;
    name_if_new?: string;
    options?: GameChange;
    ply?: number;
    program?: boolean;
    rotation?: Rotation;
    text?: string;
    token?: string;
    type: CommandType;
  };
  type CommandType = "join" | "move" | "reset" | "abort" | "resign" | "sit" | "stand" | "rename" | "offer" | "accept" | "decline" | "free_seat" | "claim_win" | "call_bot" | "chat" | "ping" | "set_hidden" | "set_rotation" | "queue" | "unqueue" | "vote";
  type Deadline = "start" | "move";
  type Decision = "games" | "time" | "lot" | "bye" | "no_show" | "stalled" | "walkover" | "host";
  type DeviceCode = {
    code: string;
    qr?: string;
    url?: string;
  };
  type Diagram = {
    board: string;
    by_age?: number[];
    fading?: number;
    height: number;
    last: number | null;
    legal: number[];
    ply: number;
    result: Result | null;
    sends?: string;
    small_boards?: string;
    turn: Mark | null;
    width: number;
  };
  type Digest = {
    hash: string;
    path: string;
  };
  type Encounter = {
    bronze?: boolean;
    opponent?: Who;
    outcome: string;
    round: number;
  };
  type Entered = {
    announcement?: string;
    format: Format;
    name: string;
    play_off_of?: string;
    status: TournamentStatus;
    tournament: string;
  };
  type Entrant = {
    bot?: Level;
    crowd?: boolean;
    face?: number;
    gone?: Gone;
    name: string;
    player: string;
    program?: boolean;
    team?: number;
    withdrawn?: boolean;
  };
  type Entry = {
    name?: string;
    program?: boolean;
    team?: number;
    transfer_code?: string;
    unless_taken?: boolean;
  };
  type Error = {
    code: Code;
    message: string;
    reason?: string;
    retry_ms?: number;
  };
  type Evening = {
    announcement?: string;
    awards?: Award[];
    began_at: string;
    champion?: string;
    crowd_room?: string;
    evening: string;
    name: string;
    next_steps: Step[];
    off_season?: boolean;
    play_off?: string;
    podium?: Player[];
    rehearsal?: boolean;
    step: Step;
  };
  type EveningChange = {
    off_season: boolean;
  };
  type EveningInvite = {
    evening: string;
    url: string;
  };
  type EveningOptions = {
    bronze?: boolean;
    duration_ms?: number;
    format?: Format;
    games_per_match?: number;
    listed?: boolean;
    name?: string;
    no_show_ms?: number;
    off_season?: boolean;
    openings?: Opening | Moves[];
    options?: Options;
    pause_ms?: number;
    pick_teams?: boolean;
    rounds?: number;
    seeding?: Seeding;
    team_best?: number;
    teams?: string[];
    tie_break?: Variant;
    unrated?: boolean;
    variants?: Variant[];
  };
  type EveningRow = {
    began_at: string;
    evening: string;
    is_recent?: boolean;
    name: string;
    step: Step;
  };
  type EveningScreen = {
    announcement?: string;
    arena?: PlaceScreen;
    awards?: Award[];
    claim?: OwnClaim;
    counts_in?: number;
    crowd_room?: string;
    evening: string;
    is_champion?: boolean;
    is_revealed?: boolean;
    next?: string;
    off_season?: boolean;
    part: PlaceScreen;
    podium?: Who[];
    season?: Move;
    step: Step;
    type: "evening_screen";
  };
  type Extension = {
    by_ms: number;
  };
  type Failure = {
    code: Code;
    message: string;
    reason?: string;
    retry_ms?: number;
    screen: string;
    type: "screen_failed";
  };
  type Fault = "illegal_move" | "crash" | "no_answer";
  type Format = "knockout" | "round_robin" | "swiss" | "arena";
  type Frame = Ack | Chat | Refusal | Lobby | Me | Pong | Speaker | State | Tournament | Voted | Votes | Wall | Welcome | Screen;
  type Game = {
    clock: TimeControl | null;
    ended_at: string | null;
    first: Mark;
    game: number;
    game_id: string;
    handovers?: Handover[];
    height: number;
    k: number;
    moves: number[];
    players: { O: Player | null; X: Player | null; };
    rated: boolean;
    result: Result | null;
    room: string;
    start_ply?: number;
    started_at: string;
    time_left_ms: { O: number; X: number; } | null;
    variant: Variant;
    width: number;
  };
  type GameChange = {
    clock?: TimeControl | null;
    first?: Mark;
    height?: number;
    k?: number;
    level?: Level;
    opening?: Opening;
    variant?: Variant;
    width?: number;
  };
  type GameList = {
    games: Game[];
    next?: string;
  };
  type Gone = "removed" | "erased";
  type Handover = {
    from: Player;
    mark: Mark;
    ply: number;
  };
  type Health = {
    status: string;
  };
  type Hint = {
    cell: number;
    game: number;
    ply: number;
  };
  type HomeScreen = {
    rooms: RoomRow[];
    tournaments: TournamentSummary[];
    type: "home_screen";
  };
  type HostScreen = {
    approve_names: boolean;
    chat: boolean;
    evening?: Evening;
    finished: TournamentSummary[];
    generated_names: boolean;
    guests_list_tournaments: boolean;
    removed: Player[];
    rooms: RoomRow[];
    tournaments: TournamentSummary[];
    type: "host_screen";
    wall: string;
  };
  type HostSettings = {
    approve_names?: boolean;
    chat?: boolean;
    generated_names?: boolean;
    guests_list_tournaments?: boolean;
    wall?: string;
  };
  type HostView = {
    approve_names: boolean;
    chat: boolean;
    generated_names: boolean;
    guests_list_tournaments: boolean;
    removed: Player[];
    rooms: RoomSummary[];
    tournaments: TournamentSummary[];
    wall: string;
  };
  type Identity = {
    face?: number;
    gone?: Gone;
    name?: string;
    player: string;
  };
  type Invite = {
    room: string;
    url: string;
  };
  type InviteScreen = {
    root: string;
    type: "invite_screen";
  };
  type Keepsake = {
    before_play_off?: boolean;
    count?: number;
    entrants: number;
    feat: string;
    game?: string;
    opponent?: Player;
    player: Player;
    rank?: number;
    team?: TeamStanding;
    type: "keepsake";
  };
  type KnownPlayer = {
    evenings?: number;
    generated_name?: string;
    given_name?: string;
    last_came_at?: string;
    name: string;
    player: string;
    removed?: boolean;
  };
  type KnownPlayers = {
    players: KnownPlayer[];
  };
  type Leaderboard = {
    players: Rating[];
    variant: Variant;
  };
  type Lesson = {
    beats: Beat[];
    other_beats?: Beat[];
    type: "lesson";
  };
  type Level = "easy" | "medium" | "hard" | "1" | "2" | "3" | "4" | "5" | "6" | "7" | "8";
  type ListedCall = {
    detail?: CallDetail;
    due_ms?: number;
    from?: string;
    id: string;
    kind: CallKind;
    room: string;
    tournament?: string;
  };
  type ListedTournament = {
    abandoned?: boolean;
    bronze?: boolean;
    by_host?: boolean;
    called_off?: boolean;
    champion: string | null;
    crowd_room?: string;
    duration_ms?: number;
    ended_at?: string;
    ended_early?: boolean;
    entrants: number;
    evening?: string;
    evening_began_at?: string;
    format: Format;
    games_per_match: number;
    listed: boolean;
    move_ms?: number;
    name: string;
    options: Options;
    paused: boolean;
    pick_teams?: boolean;
    play_off?: string;
    play_off_of?: string;
    podium?: Player[];
    round: number;
    rounds: number;
    seeding?: Seeding;
    shows_rule?: boolean;
    status: TournamentStatus;
    step?: Step;
    takes_entries?: boolean;
    team_best?: number;
    tie_break?: Variant;
    tournament: string;
    variants?: Variant[];
  };
  type Lobby = {
    rooms: RoomSummary[];
    tournaments: TournamentSummary[];
    type: "lobby";
  };
  type ManageScreen = {
    barred?: Player[];
    entrants: Entrant[];
    matches: OpenMatch[];
    type: "manage_screen";
  };
  type Mark = "O" | "X";
  type Match = {
    absent: string[];
    bronze?: boolean;
    come_by?: string;
    decided?: Decision;
    games: number;
    is_leading_in?: boolean;
    match: number;
    players: string[];
    room: string | null;
    round: number;
    status: Status;
    variant?: Variant;
    winner: string | null;
    wins: number[];
  };
  type MatchCard = {
    bronze?: boolean;
    decided?: Decision;
    games?: number;
    is_leading_in?: boolean;
    mine?: boolean;
    players: Who[];
    room?: string;
    status?: Status;
    winner?: number;
    wins?: number[];
  };
  type Me = {
    call: Call | null;
    calls: ListedCall[];
    entered?: string[];
    name: string;
    player: string;
    type: "me";
  };
  type MeScreen = {
    announcement?: string;
    awaits_approval?: boolean;
    calls?: CallCard[];
    evening?: string;
    face?: number;
    in_arena?: boolean;
    name?: string;
    named_by_host?: boolean;
    own?: OwnThings;
    player: string;
    rating?: Change;
    removed?: boolean;
    type: "me_screen";
  };
  type Move = {
    climbed?: number;
    gained: number;
    points: number;
    rank: number;
  };
  type MoveAnalysis = {
    after?: Prospect;
    before?: Prospect;
    best: number;
    best_chance: number;
    best_line?: number[];
    cause?: Cause;
    cell: number;
    chance: number;
    line?: number[];
    marks?: number[];
    note?: Note;
    verdict: Verdict;
  };
  type Moves = number[] | string;
  type NewRoom = {
    clock?: TimeControl;
    first?: Mark;
    height?: number;
    invite?: string;
    k?: number;
    level?: Level;
    listed?: boolean;
    moves?: Moves;
    opening?: Opening;
    opponent?: Opponent;
    opponent_opens?: boolean;
    rated?: boolean;
    rotation?: Rotation;
    variant?: Variant;
    vote_ms?: number;
    width?: number;
  };
  type NewSeason = {
    name: string;
  };
  type NextScreen = {
    announcement?: string;
    call?: Call;
    event: string;
    is_on?: boolean;
    to_results?: boolean;
    type: "next_screen";
  };
  type Note = "missed_win" | "missed_block" | "slower_win";
  type Offer = {
    by: Mark;
    kind: OfferKind;
    options?: GameChange;
  };
  type OfferKind = "draw" | "takeback" | "reset";
  type OpenMatch = {
    match: number;
    players: Entrant[];
  };
  type Opening = "none" | "balanced";
  type Opponent = "human" | "local" | "bot" | "crowd";
  type Options = {
    clock?: TimeControl;
    first?: Mark;
    height?: number;
    invite?: string;
    k?: number;
    level?: Level;
    listed?: boolean;
    moves?: number[];
    opening?: Opening;
    opponent?: Opponent;
    opponent_opens?: boolean;
    rated?: boolean;
    rotation?: Rotation;
    variant?: Variant;
    vote_ms?: number;
    width?: number;
  };
  type OwnClaim = {
    declined?: boolean;
    name: string;
    number: number;
  };
  type OwnPlace = {
    barred?: boolean;
    bot?: Level;
    bronze?: boolean;
    bye?: boolean;
    crowd?: boolean;
    face?: number;
    faces_new_game?: boolean;
    gone?: Gone;
    knows_game?: boolean;
    name: string;
    opponent?: Who;
    out?: boolean;
    points?: number;
    program?: boolean;
    rank?: number;
    resting?: boolean;
    room?: string;
    streak?: number;
    team?: number;
    withdrawn?: boolean;
  };
  type OwnRoom = {
    board: string;
    clock: TimeControl | null;
    fading?: number;
    game: number;
    height: number;
    k: number;
    last: number | null;
    players: { O: Player | null; X: Player | null; };
    ply: number;
    rated?: boolean;
    result: Result | null;
    room: string;
    rotation?: Rotation;
    score: Score;
    small_boards?: string;
    status: Status;
    tournament?: string;
    turn: Mark | null;
    variant: Variant;
    width: number;
    your_turn: boolean;
  };
  type OwnRoomList = {
    next?: string;
    rooms: OwnRoom[];
  };
  type OwnRoomRow = {
    clock?: TimeControl;
    first?: Mark;
    players: { O: Player | null; X: Player | null; };
    rated?: boolean;
    room: string;
    rotation?: Rotation;
    status: Status;
    variant: Variant;
    your_turn?: boolean;
  };
  type OwnThings = {
    devices: number;
    evenings?: EveningRow[];
    recoverable?: boolean;
    rivals?: Rival[];
    rooms: OwnRoomRow[];
    tournaments?: Entered[];
  };
  type Paging = {
    page: number;
    pages: number;
    size?: number;
    total?: number;
  };
  type PendingClaim = {
    claim: string;
    evenings?: number;
    face?: number;
    gone?: Gone;
    is_connected?: boolean;
    last_came_at?: string;
    name: string;
    number: number;
  };
  type PendingName = {
    face?: number;
    gone?: Gone;
    made_up: string;
    name: string;
    player: string;
  };
  type PlaceScreen = {
    abandoned?: boolean;
    announcement?: string;
    bronze?: boolean;
    by_host?: boolean;
    called_off?: boolean;
    champion: string | null;
    crowd_room?: string;
    due_ms?: number;
    duration_ms?: number;
    ended_early?: boolean;
    entrants: number;
    evening?: string;
    evening_began_at?: string;
    format: Format;
    games_per_match: number;
    left_ms?: number;
    lets_back?: boolean;
    listed: boolean;
    match?: MatchCard;
    mine?: OwnPlace;
    move_ms?: number;
    name: string;
    no_show_ms: number;
    options: Options;
    organiser?: boolean;
    paused: boolean;
    pick_teams?: boolean;
    play_off?: string;
    play_off_of?: string;
    podium?: Who[];
    round: number;
    rounds: number;
    seeding?: Seeding;
    shows_rule?: boolean;
    status: TournamentStatus;
    step?: Step;
    takes_entries?: boolean;
    team_best?: number;
    teams?: TeamStanding[];
    tie_break?: Variant;
    tournament: string;
    type: "place_screen";
    variants?: Variant[];
  };
  type PlayOff = {
    bronze?: boolean;
    entrants?: number;
    players?: string[];
    tie_break?: Variant;
  };
  type Player = {
    bot?: Level;
    crowd?: boolean;
    face?: number;
    gone?: Gone;
    name: string;
    player: string;
    program?: boolean;
  };
  type PlayerChange = {
    name?: string;
    removed?: boolean;
  };
  type Pong = {
    type: "pong";
  };
  type Position = {
    board: string;
    fading?: number;
    last: number | null;
    ply: number;
    small_boards?: string;
  };
  type Positions = {
    legal?: number[][];
    positions: Position[];
  };
  type Previous = {
    changed?: boolean;
    game_id: string;
    reset_by: Mark | null;
    result: Result | null;
  };
  type Profile = {
    face?: number;
    gone?: Gone;
    name: string;
    player: string;
    ratings: Rating[];
  };
  type Progress = {
    achievements: string[];
    puzzles: TriedPuzzle[];
    streak: number;
    streak_until?: string;
    type: "progress";
  };
  type Projection = {
    absent?: number;
    announcement?: string;
    award?: Award;
    badges?: Badge[];
    bracket?: RoundColumn[];
    calls?: Who[];
    cheers?: Cheer[];
    closing?: Closing;
    crowd?: string;
    entrants?: Who[];
    evening?: string;
    final?: MatchCard;
    games: RoomSummary[];
    leaderboard?: Leaderboard;
    left_ms?: number;
    matches?: MatchCard[];
    picks?: WatchedMatch[];
    podium?: Who[];
    season?: SeasonLeaders;
    standings?: TableRow[];
    teams?: TeamStanding[];
    tournament?: TournamentSummary;
    type: "wall_screen";
  };
  type Prospect = "win" | "draw" | "loss";
  type Puzzle = {
    first: Mark | null;
    moves: number[];
    puzzle: string;
    start: Diagram;
    variant: Variant;
    win_in: number;
  };
  type PuzzleAttempt = {
    moves: number[];
    today?: string;
  };
  type PuzzleOutcome = "wrong" | "right" | "solved";
  type PuzzleVerdict = {
    after_move: Diagram;
    after_reply?: Diagram;
    reply?: number;
    verdict: PuzzleOutcome;
  };
  type Rating = {
    deviation: number;
    draws: number;
    face?: number;
    gone?: Gone;
    losses: number;
    name: string;
    player: string;
    provisional?: boolean;
    rating: number;
    variant: Variant;
    wins: number;
  };
  type ReachScreen = {
    addresses?: Address[];
    arrived_ms?: number;
    system: string;
    type: "reach_screen";
  };
  type ReactionsScreen = {
    batch: number;
    emoji?: string[];
    type: "reactions_screen";
  };
  type Reason = "line" | "draw" | "resigned" | "timeout" | "agreed" | "abandoned" | "aborted" | "settled" | "removed";
  type Refusal = {
    code: Code;
    id?: number | string;
    message: string;
    reason?: string;
    retry_ms?: number;
    type: "error";
  };
  type Regular = {
    evenings?: number;
    face?: number;
    gone?: Gone;
    is_alike?: boolean;
    last_came_at?: string;
    name: string;
    player: string;
  };
  type RegularList = {
    is_regular?: boolean;
    regulars: Regular[];
    type: "regulars";
  };
  type RemoteScreen = {
    absent?: number;
    approve_names: boolean;
    candidates?: Candidate[];
    chat: boolean;
    choices?: TournamentOptions;
    claims?: PendingClaim[];
    evening?: Evening;
    generated_names: boolean;
    guests_list_tournaments: boolean;
    in_play?: number;
    is_pending?: boolean;
    know_game?: number;
    missing?: Who[];
    no_play_off?: string;
    now?: PlaceScreen;
    type: "remote_screen";
    unapproved?: PendingName[];
    wall: string;
  };
  type Renaming = {
    name: string;
  };
  type Rest = {
    resting: boolean;
  };
  type Result = {
    fault?: Fault;
    line: number[];
    missed?: Deadline;
    reason: Reason;
    winner: Mark | null;
  };
  type Rival = {
    draws: number;
    face?: number;
    gone?: Gone;
    hidden?: boolean;
    losses: number;
    name: string;
    player: string;
    room?: string;
    status?: Status;
    unreachable?: boolean;
    wins: number;
    your_turn?: boolean;
  };
  type RivalList = {
    next?: string;
    rivals: Rival[];
  };
  type Role = "player" | "spectator" | "observer";
  type RoomList = {
    next?: string;
    rooms: RoomSummary[];
  };
  type RoomRow = {
    clock?: TimeControl;
    first?: Mark;
    players: { O: Player | null; X: Player | null; };
    rated?: boolean;
    room: string;
    rotation?: Rotation;
    variant: Variant;
  };
  type RoomSummary = {
    board: string;
    clock: TimeControl | null;
    fading?: number;
    game: number;
    height: number;
    k: number;
    last: number | null;
    players: { O: Player | null; X: Player | null; };
    ply: number;
    rated?: boolean;
    result: Result | null;
    room: string;
    rotation?: Rotation;
    score: Score;
    small_boards?: string;
    status: Status;
    tournament?: string;
    turn: Mark | null;
    variant: Variant;
    width: number;
  };
  type Rotation = "none" | "winner_stays";
  type RoundColumn = {
    matches: MatchCard[];
    round: number;
  };
  type Run = {
    face?: number;
    gone?: Gone;
    name: string;
    player: string;
    wins: number;
  };
  type Score = {
    O: number;
    X: number;
    draws: number;
  };
  type Screen = AudienceScreen | ChangesScreen | EveningScreen | HomeScreen | HostScreen | InviteScreen | Keepsake | Lesson | ManageScreen | MeScreen | NextScreen | PlaceScreen | Progress | ReachScreen | ReactionsScreen | RegularList | RemoteScreen | Failure | TablesScreen | Projection;
  type Season = {
    name: string;
    season: number;
    seasons: SeasonTitle[];
    standings: SeasonStanding[];
  };
  type SeasonLeaders = {
    name: string;
    season: number;
    standings: SeasonStanding[];
  };
  type SeasonStanding = {
    evenings: number;
    face?: number;
    gone?: Gone;
    name: string;
    player: string;
    points: number;
    rank: number;
  };
  type SeasonTitle = {
    name: string;
    season: number;
  };
  type Seat = {
    away?: boolean;
    bot?: Level;
    crowd?: boolean;
    face?: number;
    gone?: Gone;
    name: string;
    newcomer?: boolean;
    online: boolean;
    player: string;
    program?: boolean;
    unseen?: boolean;
  };
  type Seeding = "lot" | "rating";
  type SelfChange = {
    face?: number;
    name?: string;
  };
  type Settlement = {
    winner?: string;
  };
  type Speaker = {
    face?: number;
    gone?: Gone;
    hidden?: boolean;
    name?: string;
    player: string;
    type: "speaker";
  };
  type Split = {
    by: string;
    value?: number;
  };
  type Standing = {
    bot?: Level;
    buchholz: number;
    byes: number;
    draws: number;
    face?: number;
    forfeits_lost: number;
    forfeits_won: number;
    games_won: number;
    gone?: Gone;
    knows_game?: boolean;
    losses: number;
    name: string;
    next_opponent?: string;
    out: boolean;
    player: string;
    points: number;
    program?: boolean;
    rank: number;
    resting?: boolean;
    sonneborn_berger: number;
    streak?: number;
    team?: number;
    unplaced?: boolean;
    wins: number;
    withdrawn: boolean;
  };
  type State = {
    actions: Action[];
    best_run?: Run;
    board: string;
    challenge?: boolean;
    clock: Clock | null;
    due_ms?: number;
    fading?: number;
    first: Mark;
    game: number;
    game_id: string;
    height: number;
    k: number;
    last: number | null;
    legal: number[];
    moved_at?: string;
    moves: number[];
    offer: Offer | null;
    opening?: Opening;
    ply: number;
    previous: Previous | null;
    queue?: Player[];
    queued?: number;
    quick?: boolean;
    rated?: boolean;
    result: Result | null;
    room: string;
    rotation?: Rotation;
    run?: Run;
    score: Score;
    seats: { O: Seat | null; X: Seat | null; };
    sends?: string;
    seq: number;
    small_boards?: string;
    spectators: number;
    start_ply?: number;
    status: Status;
    takebacks?: number;
    tournament?: string;
    turn: Mark | null;
    type: "state";
    variant: Variant;
    width: number;
  };
  type Status = "waiting" | "playing" | "finished";
  type Step = "gather" | "learn" | "warm_up" | "arena" | "play_off" | "podium" | "crowd" | "over";
  type StepRequest = {
    from: Step;
    players?: string[];
    to: Step;
  };
  type TableRow = {
    bot?: Level;
    byes?: number;
    crowd?: boolean;
    face?: number;
    forfeits?: number[];
    gone?: Gone;
    mine?: boolean;
    name: string;
    played?: number[];
    points: number;
    program?: boolean;
    rank: number;
    resting?: boolean;
    splits?: Split[];
    streak?: number;
    team?: number;
    unplaced?: boolean;
    withdrawn?: boolean;
  };
  type TablesScreen = {
    bracket?: RoundColumn[];
    entrants?: Who[];
    matches_page?: Paging;
    path?: Encounter[];
    round?: RoundColumn;
    standings?: TableRow[];
    standings_page?: Paging;
    type: "tables_screen";
  };
  type Tally = {
    cell: number;
    count: number;
  };
  type TeamChoice = {
    team: number | null;
  };
  type TeamStanding = {
    members: number;
    name: string;
    points: number;
    rank: number;
    team: number;
  };
  type TimeControl = {
    increment_ms: number;
    initial_ms: number;
  };
  type Tournament = {
    abandoned?: boolean;
    announcement?: string;
    barred?: Player[];
    bronze?: boolean;
    by_host?: boolean;
    called_off?: boolean;
    champion: string | null;
    creator: string;
    crowd_room?: string;
    duration_ms?: number;
    ended_early?: boolean;
    entrants: number;
    evening?: string;
    evening_began_at?: string;
    format: Format;
    games_per_match: number;
    left_ms?: number;
    lets_back?: boolean;
    listed: boolean;
    matches: Match[];
    move_ms?: number;
    name: string;
    no_show_ms: number;
    options: Options;
    pause_ms: number;
    paused: boolean;
    pick_teams?: boolean;
    play_off?: string;
    play_off_of?: string;
    podium?: Player[];
    round: number;
    rounds: number;
    seeding?: Seeding;
    shows_rule?: boolean;
    standings: Standing[];
    status: TournamentStatus;
    step?: Step;
    takes_entries?: boolean;
    team_best?: number;
    teams?: TeamStanding[];
    tie_break?: Variant;
    tournament: string;
    type: "tournament";
    variants?: Variant[];
  };
  type TournamentInvite = {
    tournament: string;
    url: string;
  };
  type TournamentList = {
    next?: string;
    tournaments: ListedTournament[];
  };
  type TournamentOptions = {
    bronze?: boolean;
    duration_ms?: number;
    format?: Format;
    games_per_match?: number;
    listed?: boolean;
    name?: string;
    no_show_ms?: number;
    openings?: Opening | Moves[];
    options?: Options;
    pause_ms?: number;
    pick_teams?: boolean;
    rounds?: number;
    seeding?: Seeding;
    team_best?: number;
    teams?: string[];
    tie_break?: Variant;
    unrated?: boolean;
    variants?: Variant[];
  };
  type TournamentStatus = "open" | "running" | "finished";
  type TournamentSummary = {
    abandoned?: boolean;
    bronze?: boolean;
    by_host?: boolean;
    called_off?: boolean;
    champion: string | null;
    crowd_room?: string;
    duration_ms?: number;
    ended_early?: boolean;
    entrants: number;
    evening?: string;
    evening_began_at?: string;
    format: Format;
    games_per_match: number;
    listed: boolean;
    move_ms?: number;
    name: string;
    options: Options;
    paused: boolean;
    pick_teams?: boolean;
    play_off?: string;
    play_off_of?: string;
    round: number;
    rounds: number;
    seeding?: Seeding;
    shows_rule?: boolean;
    status: TournamentStatus;
    step?: Step;
    takes_entries?: boolean;
    team_best?: number;
    tie_break?: Variant;
    tournament: string;
    variants?: Variant[];
  };
  type Transfer = {
    transfer_code: string;
  };
  type TriedPuzzle = {
    date: string;
    hints?: number;
    is_solved?: boolean;
    misses?: number;
  };
  type Variant = "classic" | "misere" | "vanishing" | "ultimate" | "gomoku" | "custom";
  type Verdict = "best" | "good" | "mistake" | "blunder";
  type Voted = {
    cell: number;
    game: number;
    ply: number;
    type: "voted";
  };
  type Votes = {
    game: number;
    left_ms: number;
    ply: number;
    type: "votes";
    voters: number;
    votes: Tally[];
  };
  type Wall = {
    leaderboard: Leaderboard;
    rooms: RoomSummary[];
    tournament: Tournament | null;
    type: "wall";
  };
  type WatchedGame = {
    board: string;
    fading?: number;
    first_mark: Mark | null;
    height: number;
    last: number | null;
    ply: number;
    result: Result | null;
    small_boards?: string;
    status: Status;
    variant: Variant;
    width: number;
  };
  type WatchedMatch = {
    bronze?: boolean;
    decided?: Decision;
    game?: WatchedGame;
    games?: number;
    is_leading_in?: boolean;
    match: number;
    mine?: boolean;
    pick?: number;
    players: Who[];
    room?: string;
    split: number[];
    status?: Status;
    takes_picks?: boolean;
    winner?: number;
    wins?: number[];
  };
  type Welcome = {
    chat: boolean;
    marks: Mark[];
    name: string;
    place?: number;
    player: string;
    token: string;
    type: "welcome";
  };
  type Who = {
    bot?: Level;
    crowd?: boolean;
    face?: number;
    gone?: Gone;
    name: string;
    program?: boolean;
    team?: number;
  };
}
