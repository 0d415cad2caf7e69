// Generated from packages protocol and screen by `make generate`. Do not edit.

declare namespace Wire {
  type Ack = {
    type: "ack";
    id: number | string;
  };
  type Analysis = {
    exact: boolean;
    moves: MoveAnalysis[];
  };
  type BotEntry = {
    level?: Level;
  };
  type Call = {
    room: string;
    tournament?: string;
  };
  type Candidate = {
    player: string;
    name: string;
    rank: number;
    seeded: boolean;
    present: boolean;
    program?: boolean;
  };
  type Candidates = {
    candidates: Candidate[];
  };
  type Change = {
    game_id: string;
    before: number;
    after: number;
  };
  type ChangesScreen = {
    type: "changes_screen";
    digests: Digest[];
  };
  type Chat = {
    type: "chat";
    player: string;
    name: string;
    mark: Mark | null;
    text: string;
    earlier?: boolean;
  };
  type Cheer = {
    key: string;
    players: { O: Player | null; X: Player | null };
    winner: Mark;
  };
  type Clock = {
    O: number;
    X: number;
    running: Mark | null;
  };
  type Code = "bad_frame" | "unknown_type" | "not_joined" | "not_seated" | "stale" | "not_started" | "game_over" | "not_your_turn" | "bad_cell" | "cell_taken" | "illegal_move" | "no_offer" | "bad_name" | "bad_token" | "bad_options" | "too_long" | "room_not_found" | "forbidden" | "rate_limited" | "full" | "unavailable" | "bad_request" | "not_found" | "conflict";
  type Command = {
    type: CommandType;
    id?: number | string;
    game?: number;
    ply?: number;
    cell?: number;
    kind?: OfferKind;
    level?: Level;
    text?: string;
    name?: string;
    token?: string;
    as?: Role;
    program?: boolean;
    name_if_new?: string;
    options?: GameChange;
    rotation?: Rotation;
  };
  type CommandType = "join" | "move" | "reset" | "abort" | "resign" | "sit" | "stand" | "rename" | "offer" | "accept" | "decline" | "free_seat" | "claim_win" | "call_bot" | "chat" | "ping" | "set_rotation" | "queue" | "unqueue" | "vote";
  type Deadline = "start" | "move";
  type Decision = "games" | "time" | "lot" | "bye" | "no_show" | "stalled" | "walkover" | "host";
  type DeviceCode = {
    code: string;
    url?: string;
    qr?: string;
  };
  type Digest = {
    path: string;
    hash: string;
  };
  type Entered = {
    tournament: string;
    name: string;
    format: Format;
    status: TournamentStatus;
    play_off_of?: string;
  };
  type Entrant = {
    player: string;
    name: string;
    withdrawn?: boolean;
  };
  type Entry = {
    name?: string;
    transfer_code?: string;
    unless_taken?: boolean;
    program?: boolean;
  };
  type Error = {
    code: Code;
    message: string;
    reason?: string;
    retry_ms?: number;
  };
  type Failure = {
    type: "screen_failed";
    screen: string;
    code: Code;
    message: string;
    reason?: string;
    retry_ms?: number;
  };
  type Format = "knockout" | "round_robin" | "swiss" | "arena";
  type Frame = Ack | Chat | Lobby | Me | Pong | Refusal | Speaker | State | Tournament | Voted | Votes | Wall | Welcome | Screen;
  type Game = {
    game_id: string;
    room: string;
    game: number;
    variant: Variant;
    width: number;
    height: number;
    k: number;
    first: Mark;
    clock: TimeControl | null;
    rated: boolean;
    players: { O: Player | null; X: Player | null };
    moves: number[];
    time_left_ms: { O: number; X: number } | null;
    result: Result | null;
    started_at: string;
    ended_at: string | null;
    start_ply?: number;
    handovers?: Handover[];
  };
  type GameChange = {
    variant?: Variant;
    width?: number;
    height?: number;
    k?: number;
    clock?: TimeControl | null;
    level?: Level;
    first?: Mark;
  };
  type GameList = {
    games: Game[];
    next?: string;
  };
  type Handover = {
    mark: Mark;
    ply: number;
    from: Player;
  };
  type Hint = {
    cell: number;
    game: number;
    ply: number;
  };
  type HomeScreen = {
    type: "home_screen";
    rooms: RoomRow[];
    tournaments: TournamentSummary[];
  };
  type HostScreen = {
    type: "host_screen";
    chat: boolean;
    wall: string;
    guests_list_tournaments: boolean;
    generated_names: boolean;
    rooms: RoomRow[];
    tournaments: TournamentSummary[];
    finished: TournamentSummary[];
    removed: Player[];
  };
  type HostSettings = {
    chat?: boolean;
    wall?: string;
    guests_list_tournaments?: boolean;
    generated_names?: boolean;
  };
  type HostView = {
    chat: boolean;
    wall: string;
    guests_list_tournaments: boolean;
    generated_names: boolean;
    rooms: RoomSummary[];
    tournaments: TournamentSummary[];
    removed: Player[];
  };
  type Identity = {
    player: string;
    name?: string;
  };
  type Invite = {
    room: string;
    url: string;
  };
  type KnownPlayer = {
    player: string;
    name: string;
    given_name?: string;
    generated_name?: string;
    removed?: boolean;
  };
  type KnownPlayers = {
    players: KnownPlayer[];
  };
  type Leaderboard = {
    variant: Variant;
    players: Rating[];
  };
  type Level = "easy" | "medium" | "hard";
  type ListedTournament = {
    tournament: string;
    name: string;
    format: Format;
    status: TournamentStatus;
    paused: boolean;
    abandoned?: boolean;
    options: Options;
    entrants: number;
    round: number;
    rounds: number;
    champion: string | null;
    listed: boolean;
    by_host?: boolean;
    takes_entries?: boolean;
    ended_early?: boolean;
    duration_ms?: number;
    games_per_match: number;
    seeding?: Seeding;
    bronze?: boolean;
    tie_break?: Variant;
    play_off?: string;
    play_off_of?: string;
    crowd_room?: string;
    podium?: Player[];
    ended_at?: string;
  };
  type Lobby = {
    type: "lobby";
    rooms: RoomSummary[];
    tournaments: TournamentSummary[];
  };
  type ManageScreen = {
    type: "manage_screen";
    matches: OpenMatch[];
    entrants: Entrant[];
    barred?: Player[];
  };
  type Mark = "O" | "X";
  type Match = {
    match: number;
    round: number;
    players: string[];
    room: string | null;
    status: Status;
    absent: string[];
    come_by?: string;
    wins: number[];
    games: number;
    winner: string | null;
    decided?: Decision;
    bronze?: boolean;
  };
  type MatchCard = {
    names: string[];
    room?: string;
    status?: Status;
    wins?: number[];
    winner?: number;
    decided?: Decision;
    mine?: boolean;
    bronze?: boolean;
    bots?: number[];
  };
  type MatchGame = {
    game_id: string;
    room: string;
    variant: Variant;
    width: number;
    height: number;
    k: number;
    first: Mark;
    clock: TimeControl | null;
    rated: boolean;
    players: { O: Player | null; X: Player | null };
    moves: number[];
    time_left_ms: { O: number; X: number } | null;
    result: Result | null;
    started_at: string;
    ended_at: string | null;
    start_ply?: number;
    handovers?: Handover[];
    round: number;
    match: number;
    counted: boolean;
  };
  type Me = {
    type: "me";
    player: string;
    name: string;
    call: Call | null;
    entered?: string[];
  };
  type MeScreen = {
    type: "me_screen";
    player: string;
    name?: string;
    removed?: boolean;
    named_by_host?: boolean;
    call?: Call;
    call_game?: number;
    call_due_ms?: number;
    search?: Search;
    in_arena?: boolean;
    rating?: Change;
    own?: OwnThings;
  };
  type MoveAnalysis = {
    cell: number;
    verdict: Verdict;
    best: number;
    before?: Prospect;
    after?: Prospect;
    note?: Note;
  };
  type NextScreen = {
    type: "next_screen";
    call?: Call;
  };
  type Note = "missed_win" | "missed_block" | "slower_win";
  type Offer = {
    kind: OfferKind;
    by: Mark;
    options?: GameChange;
  };
  type OfferKind = "draw" | "takeback" | "reset";
  type OpenMatch = {
    match: number;
    players: Entrant[];
  };
  type Opponent = "human" | "local" | "bot" | "crowd";
  type Options = {
    variant?: Variant;
    width?: number;
    height?: number;
    k?: number;
    first?: Mark;
    opponent?: Opponent;
    level?: Level;
    clock?: TimeControl;
    listed?: boolean;
    rated?: boolean;
    opponent_opens?: boolean;
    moves?: number[];
    rotation?: Rotation;
    vote_ms?: number;
  };
  type OwnPlace = {
    name: string;
    out?: boolean;
    withdrawn?: boolean;
    barred?: boolean;
    bye?: boolean;
    rank?: number;
    points?: number;
    streak?: number;
    resting?: boolean;
    room?: string;
  };
  type OwnRoom = {
    room: string;
    game: number;
    variant: Variant;
    width: number;
    height: number;
    k: number;
    ply: number;
    board: string;
    last: number | null;
    fading?: number;
    small_boards?: string;
    status: Status;
    turn: Mark | null;
    result: Result | null;
    players: { O: Player | null; X: Player | null };
    score: Score;
    clock: TimeControl | null;
    rated?: boolean;
    tournament?: string;
    rotation?: Rotation;
    your_turn: boolean;
  };
  type OwnRoomList = {
    rooms: OwnRoom[];
    next?: string;
  };
  type OwnRoomRow = {
    room: string;
    variant: Variant;
    clock?: TimeControl;
    rated?: boolean;
    players: { O: Player | null; X: Player | null };
    rotation?: Rotation;
    status: Status;
    your_turn?: boolean;
  };
  type OwnThings = {
    rooms: OwnRoomRow[];
    tournaments?: Entered[];
    devices: number;
    recoverable?: boolean;
  };
  type Paging = {
    page: number;
    pages: number;
    size?: number;
    total?: number;
  };
  type PlaceScreen = {
    type: "place_screen";
    tournament: string;
    name: string;
    format: Format;
    status: TournamentStatus;
    paused: boolean;
    abandoned?: boolean;
    options: Options;
    entrants: number;
    round: number;
    rounds: number;
    champion: string | null;
    listed: boolean;
    by_host?: boolean;
    takes_entries?: boolean;
    ended_early?: boolean;
    duration_ms?: number;
    games_per_match: number;
    seeding?: Seeding;
    bronze?: boolean;
    tie_break?: Variant;
    play_off?: string;
    play_off_of?: string;
    crowd_room?: string;
    no_show_ms: number;
    podium?: string[];
    bot_won?: boolean;
    left_ms?: number;
    organiser?: boolean;
    mine?: OwnPlace;
    match?: MatchCard;
    due_ms?: number;
  };
  type PlayOff = {
    players?: string[];
    entrants?: number;
    bronze?: boolean;
    tie_break?: Variant;
  };
  type Player = {
    player: string;
    name: string;
    bot?: Level;
    crowd?: boolean;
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
    ply: number;
    board: string;
    last: number | null;
    fading?: number;
    small_boards?: string;
  };
  type Positions = {
    positions: Position[];
    legal?: number[][];
  };
  type Previous = {
    game_id: string;
    result: Result | null;
    reset_by: Mark | null;
    changed?: boolean;
  };
  type Profile = {
    player: string;
    name: string;
    ratings: Rating[];
  };
  type Prospect = "win" | "draw" | "loss";
  type Rating = {
    player: string;
    name: string;
    variant: Variant;
    rating: number;
    deviation: number;
    wins: number;
    draws: number;
    losses: number;
    provisional?: boolean;
  };
  type Reason = "line" | "draw" | "resigned" | "timeout" | "agreed" | "abandoned" | "aborted" | "settled" | "removed";
  type Refusal = {
    type: "error";
    id?: number | string;
    code: Code;
    message: string;
    reason?: string;
    retry_ms?: number;
  };
  type Renaming = {
    name: string;
  };
  type Rest = {
    resting: boolean;
  };
  type Result = {
    winner: Mark | null;
    reason: Reason;
    line: number[];
    missed?: Deadline;
  };
  type Role = "player" | "spectator" | "observer";
  type RoomList = {
    rooms: RoomSummary[];
    next?: string;
  };
  type RoomRow = {
    room: string;
    variant: Variant;
    clock?: TimeControl;
    rated?: boolean;
    players: { O: Player | null; X: Player | null };
    rotation?: Rotation;
  };
  type RoomSummary = {
    room: string;
    game: number;
    variant: Variant;
    width: number;
    height: number;
    k: number;
    ply: number;
    board: string;
    last: number | null;
    fading?: number;
    small_boards?: string;
    status: Status;
    turn: Mark | null;
    result: Result | null;
    players: { O: Player | null; X: Player | null };
    score: Score;
    clock: TimeControl | null;
    rated?: boolean;
    tournament?: string;
    rotation?: Rotation;
  };
  type Rotation = "none" | "winner_stays";
  type RoundColumn = {
    round: number;
    matches: MatchCard[];
  };
  type Run = {
    player: string;
    name: string;
    wins: number;
  };
  type Score = {
    O: number;
    X: number;
    draws: number;
  };
  type Screen = ChangesScreen | Failure | HomeScreen | HostScreen | ManageScreen | MeScreen | NextScreen | PlaceScreen | TablesScreen | WallScreen;
  type Search = {
    room: string;
    variant: Variant;
  };
  type Seat = {
    player: string;
    name: string;
    online: boolean;
    away?: boolean;
    bot?: Level;
    newcomer?: boolean;
    crowd?: boolean;
    program?: boolean;
  };
  type Seeding = "lot" | "rating";
  type Settlement = {
    winner?: string;
  };
  type Speaker = {
    type: "speaker";
    player: string;
    name?: string;
    hidden?: boolean;
  };
  type Split = {
    by: string;
    value?: number;
  };
  type Standing = {
    rank: number;
    player: string;
    name: string;
    points: number;
    buchholz: number;
    sonneborn_berger: number;
    games_won: number;
    out: boolean;
    withdrawn: boolean;
    unplaced?: boolean;
    wins: number;
    draws: number;
    losses: number;
    forfeits_won: number;
    forfeits_lost: number;
    byes: number;
    streak?: number;
    resting?: boolean;
    bot?: Level;
    program?: boolean;
  };
  type State = {
    type: "state";
    room: string;
    seq: number;
    game: number;
    game_id: string;
    variant: Variant;
    width: number;
    height: number;
    k: number;
    first: Mark;
    moves: number[];
    ply: number;
    board: string;
    last: number | null;
    fading?: number;
    small_boards?: string;
    legal: number[];
    status: Status;
    turn: Mark | null;
    result: Result | null;
    previous: Previous | null;
    offer: Offer | null;
    clock: Clock | null;
    seats: { O: Seat | null; X: Seat | null };
    score: Score;
    spectators: number;
    rated?: boolean;
    tournament?: string;
    quick?: boolean;
    start_ply?: number;
    due_ms?: number;
    rotation?: Rotation;
    queue?: Player[];
    queued?: number;
    run?: Run;
    best_run?: Run;
  };
  type Status = "waiting" | "playing" | "finished";
  type TableRow = {
    rank: number;
    name: string;
    points: number;
    splits?: Split[];
    unplaced?: boolean;
    streak?: number;
    resting?: boolean;
    withdrawn?: boolean;
    mine?: boolean;
    bot?: boolean;
    played?: number[];
    forfeits?: number[];
    byes?: number;
  };
  type TablesScreen = {
    type: "tables_screen";
    entrants?: string[];
    path?: RoundColumn[];
    standings?: TableRow[];
    bracket?: RoundColumn[];
    standings_page?: Paging;
    round?: RoundColumn;
    matches_page?: Paging;
  };
  type Tally = {
    cell: number;
    count: number;
  };
  type TimeControl = {
    initial_ms: number;
    increment_ms: number;
  };
  type Tournament = {
    type: "tournament";
    tournament: string;
    name: string;
    format: Format;
    status: TournamentStatus;
    paused: boolean;
    abandoned?: boolean;
    options: Options;
    entrants: number;
    round: number;
    rounds: number;
    champion: string | null;
    listed: boolean;
    by_host?: boolean;
    takes_entries?: boolean;
    ended_early?: boolean;
    duration_ms?: number;
    games_per_match: number;
    seeding?: Seeding;
    bronze?: boolean;
    tie_break?: Variant;
    play_off?: string;
    play_off_of?: string;
    crowd_room?: string;
    creator: string;
    pause_ms: number;
    no_show_ms: number;
    matches: Match[];
    standings: Standing[];
    barred?: Player[];
    podium?: Player[];
    left_ms?: number;
  };
  type TournamentInvite = {
    tournament: string;
    url: string;
  };
  type TournamentList = {
    tournaments: ListedTournament[];
    next?: string;
  };
  type TournamentOptions = {
    name?: string;
    format?: Format;
    rounds?: number;
    pause_ms?: number;
    no_show_ms?: number;
    options?: Options;
    unrated?: boolean;
    listed?: boolean;
    seeding?: Seeding;
    games_per_match?: number;
    duration_ms?: number;
    bronze?: boolean;
    tie_break?: Variant;
  };
  type TournamentStatus = "open" | "running" | "finished";
  type TournamentSummary = {
    tournament: string;
    name: string;
    format: Format;
    status: TournamentStatus;
    paused: boolean;
    abandoned?: boolean;
    options: Options;
    entrants: number;
    round: number;
    rounds: number;
    champion: string | null;
    listed: boolean;
    by_host?: boolean;
    takes_entries?: boolean;
    ended_early?: boolean;
    duration_ms?: number;
    games_per_match: number;
    seeding?: Seeding;
    bronze?: boolean;
    tie_break?: Variant;
    play_off?: string;
    play_off_of?: string;
    crowd_room?: string;
  };
  type Transfer = {
    transfer_code: string;
  };
  type Variant = "classic" | "misere" | "vanishing" | "ultimate" | "gomoku" | "custom";
  type Verdict = "best" | "good" | "mistake" | "blunder";
  type Voted = {
    type: "voted";
    game: number;
    ply: number;
    cell: number;
  };
  type Votes = {
    type: "votes";
    game: number;
    ply: number;
    votes: Tally[];
    left_ms: number;
    voters: number;
  };
  type Wall = {
    type: "wall";
    rooms: RoomSummary[];
    tournament: Tournament | null;
    leaderboard: Leaderboard;
  };
  type WallScreen = {
    type: "wall_screen";
    tournament?: TournamentSummary;
    podium?: string[];
    left_ms?: number;
    crowd?: string;
    final?: MatchCard;
    entrants?: string[];
    games: RoomSummary[];
    standings?: TableRow[];
    matches?: MatchCard[];
    bracket?: RoundColumn[];
    leaderboard?: Leaderboard;
    absent?: number;
    calls?: string[];
    cheers?: Cheer[];
  };
  type Welcome = {
    type: "welcome";
    token: string;
    player: string;
    name: string;
    marks: Mark[];
    chat: boolean;
    place?: number;
  };
}
