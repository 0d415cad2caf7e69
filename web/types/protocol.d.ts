// Generated from package protocol by `make generate`. Do not edit.

declare namespace Wire {
  type Ack = {
    type: "ack";
    id: number | string;
  };
  type Analysis = {
    exact: boolean;
    moves: MoveAnalysis[];
  };
  type Chat = {
    type: "chat";
    player: string;
    name: string;
    mark: Mark | null;
    text: string;
    earlier?: boolean;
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
  };
  type CommandType = "join" | "move" | "reset" | "resign" | "sit" | "stand" | "rename" | "offer" | "accept" | "decline" | "free_seat" | "claim_win" | "call_bot" | "chat" | "ping";
  type Error = {
    code: Code;
    message: string;
    retry_ms?: number;
  };
  type Frame = Ack | Chat | Pong | Refusal | State | Welcome;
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
  };
  type GameList = {
    games: Game[];
    next?: string;
  };
  type Invite = {
    room: string;
    url: string;
  };
  type Level = "easy" | "medium" | "hard";
  type Mark = "O" | "X";
  type MoveAnalysis = {
    cell: number;
    verdict: Verdict;
    best: number;
    before?: Prospect;
    after?: Prospect;
  };
  type Offer = {
    kind: OfferKind;
    by: Mark;
  };
  type OfferKind = "draw" | "takeback" | "reset";
  type Opponent = "human" | "local" | "bot";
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
  };
  type Player = {
    player: string;
    name: string;
    bot?: Level;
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
  };
  type Previous = {
    game_id: string;
    result: Result | null;
    reset_by: Mark | null;
  };
  type Prospect = "win" | "draw" | "loss";
  type Reason = "line" | "draw" | "resigned" | "timeout" | "agreed" | "abandoned";
  type Refusal = {
    type: "error";
    id?: number | string;
    code: Code;
    message: string;
    retry_ms?: number;
  };
  type Result = {
    winner: Mark | null;
    reason: Reason;
    line: number[];
  };
  type Role = "player" | "spectator";
  type RoomList = {
    rooms: RoomSummary[];
    next?: string;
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
  };
  type Score = {
    O: number;
    X: number;
    draws: number;
  };
  type Seat = {
    player: string;
    name: string;
    online: boolean;
    away?: boolean;
    bot?: Level;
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
  };
  type Status = "waiting" | "playing" | "finished";
  type TimeControl = {
    initial_ms: number;
    increment_ms: number;
  };
  type Variant = "classic" | "misere" | "vanishing" | "ultimate" | "gomoku" | "custom";
  type Verdict = "best" | "good" | "mistake" | "blunder";
  type Welcome = {
    type: "welcome";
    token: string;
    player: string;
    name: string;
    marks: Mark[];
    chat: boolean;
  };
}
