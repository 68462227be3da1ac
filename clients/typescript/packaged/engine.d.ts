// Written by `make npm-package`. Do not edit.
type Numbers = Record<string, number>;
interface Action {
    type: string;
    faces?: number[];
    rethrow_pairs?: number;
    boost?: number;
    die?: number;
    /** On table dice, the faces that this move threw, in order. */
    thrown?: number[];
    /** What the action chooses by name, such as a category to score in. */
    choice?: string;
    /** Up to eight whole numbers by name, such as a bid's `count` and `face`. */
    numbers?: Numbers;
    /** The tray: what to roll, such as `4d6kh3`. */
    notation?: string;
    /** The tray: what the roll is for. */
    label?: string;
}
/** Who sees a roll or an event, unless everybody does. */
interface Marks {
    seen_by?: number[];
    /** Beside an empty `seen_by`, which counts as left out without it. */
    seen_by_nobody?: boolean;
}
interface Roll extends Marks {
    sides: number;
    /** 0 for whoever may not see it. */
    face: number;
}
/** Something that happened, as a line of English and the figures behind it. */
interface GameEvent extends Marks {
    type: string;
    seat: number;
    text: string;
    [figure: string]: unknown;
}
interface Result {
    winners: number[];
    scores: number[];
    reason: string;
    /** Who resigned or ran out of time. */
    seat?: number;
}
interface Move {
    seat: number;
    action: Action;
    rolls: Roll[];
    /** Made for the seat by the server. */
    auto?: boolean;
    /** This and the next are on a lockstep table's move that throws. */
    house_share?: string;
    shares?: string[];
}
/** A move that is chosen and not yet thrown, with the commitments of the shares that will give its dice. */
interface Lock {
    move: number;
    seat: number;
    action: Action;
    moves_hash: string;
    house_commitment: string;
    commitments: string[];
}
/** A seat that was put out while this move waited for its share. */
interface Drop {
    move: number;
    seat: number;
}
type Options = {
    dice?: number;
    record?: number;
    attempts?: number;
    target?: number;
    finish_round?: boolean;
    confirm_crits?: boolean;
    fumble_rolls?: number;
    easy_boosts?: boolean;
};
interface Setup<Id extends string = string> {
    game: Id;
    players?: number;
    options?: Options;
    seed?: string;
    player_seeds?: string[];
    table_dice?: boolean;
}
/** A setup with its defaults filled in. It has no seed on table dice, or while a server withholds it. */
interface FullSetup extends Setup {
    players: number;
    options: Options;
    player_seeds: string[];
    table_dice: boolean;
}
/** The position of any game. Each game's own type, such as `SevensPosition`, says which fields it has. */
type Position = {
    seat: number;
    dice?: number[];
    scores?: number[];
    record?: number;
    holder?: number;
    misses?: number[];
    pairs?: number;
    throws?: number;
    throw_limit?: number;
    leader?: number;
    phase?: string;
    damage_dice?: number[][];
    held?: number[];
    first_roll?: number;
    first_stands?: boolean;
    second_damage?: boolean;
    same_die?: number;
    rolls_left?: number;
    d4_boosts?: number[];
    d6_boosts?: number[];
    ended?: boolean;
};
/** All that is needed to go on with a game, and no history. */
interface State<P = Position> extends FullSetup {
    format: number;
    moves_made: number;
    position: P;
    /** `seat 2` or `watcher`, if this is only what they see of a running game that hides. */
    seen_as?: string;
}
/** A state or transcript as the engine takes it, from itself or the service: defaults may be left out. */
type Given<Document extends FullSetup> = Setup & Omit<Document, keyof Setup>;
/** A state, with the `rolls` and `events` of the move that led to it. */
interface Step<P = Position> {
    state: State<P>;
    /** Absent once the game is over. */
    to_move?: number;
    legal_moves: Action[];
    rolls: Roll[];
    events: GameEvent[];
    result?: Result;
    commitment?: string;
}
interface Transcript extends FullSetup {
    format: number;
    commitment?: string;
    moves: Move[];
    drops?: Drop[];
    result?: Result;
    session?: string;
    promise?: string;
    receipt?: string;
}
/** The last step of a replay, with the whole game. */
interface Replay<P = Position> extends Step<P> {
    transcript: Transcript;
}
/** A state in a form that a frontend can draw without knowing the game. */
interface Description {
    /** Each legal move, in words. */
    labels: {
        action: Action;
        label: string;
    }[];
    /**
     * The dice in play. Any of the `pickable` ones make the `faces` of the move that takes a part. `seat` holds the die,
     * and a `hidden` one lies face down.
     */
    dice: {
        face: number;
        pickable: boolean;
        sides?: number;
        seat?: number;
        hidden?: boolean;
    }[];
    /** The table of scores, with a cell for each seat. The mover's cell plays `action`, and shows `offer`. */
    rows: {
        name: string;
        cells: string[];
        action?: Action;
        offer?: string;
    }[];
    notes: string[];
    scores: number[];
    /** One for each set of legal moves that differ only in their numbers. `labels` says which combinations are legal. */
    pickers?: Picker[];
    /** Absent if the game does not say. */
    low_wins?: boolean;
}
interface Picker {
    /** Without its `numbers`. */
    action: Action;
    label: string;
    numbers: {
        name: string;
        values: number[];
    }[];
}
interface CatalogueEntry {
    id: string;
    name: string;
    players: {
        min: number;
        max: number;
        default: number;
    };
    options: {
        name: string;
        type: string;
        description: string;
        min?: number;
        max?: number;
    }[];
    defaults: Options;
    /**
     * `any_part` names a list field of which any non-empty part is legal whenever the whole list is. `free_text` names
     * the fields that take text of your own.
     */
    actions: {
        type: string;
        description: string;
        fields: string[];
        any_part?: string;
        free_text?: string[];
    }[];
    /** Whether the lower score is the better. A game need not say. */
    low_wins?: boolean;
    /** Whether the game keeps anything from some seats. */
    hidden?: boolean;
    /** False for a game that hides and gives no advice. */
    advice?: boolean;
    rules: string;
}

/** What the rules refuse. Each error carries the code that it has on the wire. */

/** A refusal: `detail` says why, and `pointer` is the JSON pointer of the field at fault. */
declare abstract class RulesError extends Error {
    readonly detail: string;
    readonly pointer: string;
    abstract readonly code: string;
    constructor(detail: string, pointer?: string);
}
/** A setup, action or transcript that is malformed. */
declare class InvalidRequest extends RulesError {
    readonly name = "InvalidRequest";
    readonly code = "invalid_request";
}
/** A state document that is malformed, or whose position breaks the game's invariants. */
declare class InvalidState extends RulesError {
    readonly name = "InvalidState";
    readonly code = "invalid_state";
}
/** A state or transcript in a format that this engine does not know. */
declare class UnsupportedFormat extends RulesError {
    readonly name = "UnsupportedFormat";
    readonly code = "unsupported_format";
}
/** An action for a game that has ended. */
declare class GameOver extends RulesError {
    readonly name = "GameOver";
    readonly code = "game_over";
}
/** A well-formed action that the position does not allow; `legalMoves` lists those that it does. */
declare class IllegalAction extends RulesError {
    readonly legalMoves: Action[];
    readonly name = "IllegalAction";
    readonly code = "illegal_action";
    constructor(detail: string, pointer?: string, legalMoves?: Action[]);
}
/** On table dice, `thrown` ran out before the move did; the next die has `sides` sides. */
declare class MoreDiceNeeded extends RulesError {
    readonly sides: number;
    readonly name = "MoreDiceNeeded";
    readonly code = "more_dice_needed";
    constructor(detail: string, pointer: string, sides: number);
}

/** Reading untrusted JSON values, with a pointer to whatever is wrong. */

type Members = Record<string, unknown>;
type Refusal = new (detail: string, pointer: string) => RulesError;
/** The members of one JSON object. Each method returns a checked value or throws the reader's error. */
declare class Fields {
    readonly pointer: string;
    readonly error: Refusal;
    readonly document: Members;
    /** Whether these are of a position as one seat sees it, in which a hidden face is 0. */
    isPartial: boolean;
    constructor(document: unknown, pointer?: string, error?: Refusal);
    /** A member that is `null` counts as left out. */
    has(name: string): boolean;
    /** Blame a member; `name` may go deeper, as in `dice/2`. */
    refuse(name: string, detail: string): never;
    require(holds: unknown, name: string, detail: string): void;
    integer(name: string, low?: number, high?: number): number;
    integers(name: string, low?: number, high?: number, size?: Size): number[];
    /** `length` lists of at most `most` integers each. */
    rows(name: string, low: number, high: number, { length, most }: Required<Size>): number[][];
    boolean(name: string): boolean;
    text(name: string, choices?: readonly string[]): string;
    optionalText(name: string): string | undefined;
    /** Whether a member is there and is not the blank that Unity writes for one that it cannot leave out. */
    says(name: string): boolean;
    /** Refuse any other member, unless it is one of `blanks` and is blank. */
    only(names: readonly string[], kind?: string, blanks?: readonly string[]): void;
    get(name: string): unknown;
    object(name: string): Fields;
    objects<T>(name: string, most: number, read: (item: Fields) => T): T[];
    /** A list that is left out is empty, since Firebase and Go drop those. */
    list(name: string, size: Size): unknown[];
    private sized;
    private allChecked;
    private checked;
}
interface Size {
    length?: number;
    most?: number;
}

/** Promises and receipts as tokens: compact JWS (RFC 7515) under Ed25519 keys (RFC 8037), read strictly. */

/** A public key, as a JWK. Only Ed25519 keys count. */
interface PublicKey {
    kty: string;
    crv?: string;
    x?: string;
    kid?: string;
}
/** A JWKS, as the service publishes it. */
interface KeySet {
    keys: readonly PublicKey[];
}

/** A proof and a ticket, as they are saved. Both are plain JSON. */

/** A move as it was shown, with its number as `move`. A session's update will do. */
type SeenMove = Partial<Move> & {
    move?: number;
    events?: Partial<GameEvent>[];
    to_move?: number;
    /** Whose view it was, while a game that hides went on. */
    seen_as?: string;
};
interface SeenPosition {
    moves_made: number;
    position: Position;
    /** Whose view it was, in a game that hides. */
    seen_as?: string;
}
interface SentMove {
    move: number;
    action: Action;
}
/** A table as a view showed it before the player drew a seed. The join must have named those seats' seeds. */
interface SeenTable {
    game: string;
    players: number;
    options: Options;
    clock?: {
        seconds: number;
        on_timeout?: string;
    };
    lockstep?: boolean;
    seats: {
        seat: number;
        taken: boolean;
        computer?: string;
        player_seed?: string;
    }[];
}
/** What the player kept, under the names that a proof has. */
interface Kept {
    /** The server's keys, from before the join. */
    keys?: KeySet;
    table?: SeenTable;
    commitment?: string;
    /** How often the join was refused with `seeds_changed` before it was taken. */
    refused_joins?: number;
    /** True if the join asked for its seat. */
    picked_seat?: boolean;
    seat?: number;
    player_seed?: string;
    promise?: string;
    /** True if the seat was given up before the start. */
    left?: boolean;
    /** Every seat's seed, as shown at the start. */
    player_seeds?: string[];
    /** The moves that the player sent, and that were not refused. */
    sent?: readonly SentMove[];
    /** At a lockstep table, each lock as it was before the player's share was sent. */
    locks?: readonly Lock[];
    /** Each move as it was shown; twice, if it was shown in two ways. */
    seen?: readonly SeenMove[];
    /** Likewise each position that a view showed during play. */
    positions?: readonly SeenPosition[];
    resigned?: boolean;
    result?: Result;
    receipt?: string;
    /** The lies that the player's client caught during play. */
    caught?: readonly string[];
}
/** The one document that every checker takes. It holds no token. */
interface Proof extends Kept {
    format?: number;
    transcript: Given<Transcript>;
}
/** It holds the seat's token, so keep it as you would a password. */
interface Ticket extends Kept {
    format: number;
    session: string;
    invite: string;
    name?: string;
    token?: string;
    /** Every update up to this one has been looked at. */
    version: number;
    /** Present until the join is answered. Until then, `seat` is the one asked for. */
    joining?: Joining;
    /** The caller gave the `player_seed`, so a join that is refused is sent again with the same one. */
    own_seed?: boolean;
    /** The seat was taken on another device, so its `player_seed` is only the server's word. */
    returned?: boolean;
    lockstep?: boolean;
    /** At a lockstep table, what the seat's shares come from. It is never sent, and is not in a proof. */
    share_secret?: string;
    drops?: Drop[];
    keys: {
        keys: {
            kty: string;
            crv: string;
            x: string;
            kid?: string;
            alg?: string;
            use?: string;
        }[];
    };
    commitment: string;
    player_seed: string;
    seen: SeenMove[];
    positions: SeenPosition[];
}
interface Joining {
    /** The idempotency key, with which the same join can be sent again. */
    key: string;
    /** The `game`, `players` and `options` that the promise must name. */
    table: Record<string, unknown>;
    /** The seats' seeds, if it is an app's table that was seen to be playing. The join can then only give a seat back. */
    playing?: string[];
}
/** A ticket whose join has been answered. */
type SeatedTicket = Ticket & Required<Pick<Ticket, "seat" | "token" | "promise">>;

/** Every game, with its players, options, actions and rules. */
declare const catalogue: () => CatalogueEntry[];

/** A state in a form that a frontend can draw without knowing the game. */

/**
 * The Description of a state, which need not have its seed, or of where some recorded `moves` led from it.
 * A whole state of a game that hides is described as the seat to move sees it, unless it is to be `revealed`.
 */
declare function describe(given: Given<State<unknown>>, moves?: Move[], how?: {
    revealed?: boolean;
}): Description;

/** Who sees a roll or an event. Nothing else masks them. */

/** Who sees a roll or an event: only the seats of `seenBy`, or everybody if it is `null`. */
interface Audience {
    seenBy?: readonly number[] | null;
}

/** Sources of dice. A game is handed one for each move, and never knows which. */

/** The dice of one move. `rolls` records what has been thrown, in order. */
declare abstract class Dice {
    readonly rolls: Roll[];
    protected abstract nextFace(sides: number): number;
    /** Throw one die of 2 to 256 sides, and return its face. With `seenBy`, only those seats see it. */
    throw(sides: number, audience?: Audience): number;
    throwMany(count: number, sides: number, audience?: Audience): number[];
    /** The numbers 0 to n-1 in a fair order, for n up to 256. Nobody sees its rolls; `seenBy: null` is everybody. */
    shuffle(n: number, audience?: Audience): number[];
}
interface RollsRequest {
    seed: string;
    player_seeds?: string[];
    /** The first move is 1. */
    move: number;
    sides: number[];
}
interface Working {
    rolls: Roll[];
    commitment: string;
    key: string;
    blocks: string[];
    bytes: number[];
    /** Which of `bytes` were passed over, counting from 0. */
    skipped: number[];
}
/** The dice of one move, with the working: the key, the HMAC blocks, and what became of each byte. */
declare function rolls(request: RollsRequest): Working;

/** What a game is. Its words for people (name, rules, descriptions) are in the catalogue. */

/** One kind of action. `anyPart` names a list of which any non-empty part is legal whenever the whole is. */
interface ActionType {
    type: string;
    fields?: (keyof Action)[];
    anyPart?: "faces";
    /** Those of `notation` and `label` in which any text is legal, or none, unless `apply` refuses it before it throws. */
    freeText?: (keyof Action)[];
}
type Range = readonly [byDefault: number, low: number, high: number];
/** A line of the table of scores, with a cell for each seat. While `action` is legal, the mover's shows `offer`. */
interface Row {
    name: string;
    cells: (number | string | undefined)[];
    action?: Action;
    offer?: number | string;
}
/** A position as a player sees it. `sides` is one number for all the `dice`, or one for each. */
interface Picture {
    /** In a game that hides, a die whose face is 0 lies face down. */
    dice?: number[];
    sides?: number | number[];
    /** The seat that holds each die, if seats do. */
    holders?: (number | undefined)[];
    rows?: Row[];
    notes?: string[];
}
/** What a game's `read` may ask of a position that a stranger sent. */
type PositionFields = Pick<Fields, "integer" | "integers" | "rows" | "boolean" | "text" | "has" | "require" | "refuse" | "isPartial">;
/** The rules of one game, for one number of players and one choice of options. */
declare abstract class Game<P extends Position = Position, O = Required<Options>> {
    readonly players: number;
    readonly options: O;
    /** Whether the lower score is the better. A game that does not say is judged by its winners' scores. */
    readonly lowWins?: boolean;
    constructor(players: number, options: O);
    abstract actions(): ActionType[];
    /** The position before the first move. It names every field, if only as `undefined`. */
    abstract start(): P;
    /** Every legal action of a running game, once each, in its shortest form. */
    abstract legalMoves(position: P): Action[];
    /** The position after an action that the engine has found legal. Appends what happened to `events`. */
    abstract apply(position: P, action: Action, dice: Dice, events: GameEvent[]): P;
    /** The winning seats, ascending and perhaps none, or `undefined` while the game runs. */
    abstract winners(position: P): number[] | undefined;
    abstract scores(position: P): number[];
    /** The built-in player's move. */
    abstract suggest(position: P): Action;
    /** The position in a state document. It must take all that `apply` returns, and nothing that breaks it. */
    abstract read(fields: PositionFields, movesMade: number): P;
    /** The last position of a game that the move limit ends, with the unfinished turn cleared away. */
    cutShort(position: P): P;
    /** The position as that seat sees it, or a watcher, with 0 for each hidden face. To write this is to hide. */
    seenBy?(position: P, seat: number | undefined): P;
    /** A legal move in a few words, as a button shows it, or nothing for the usual words. */
    labelOf?(position: P, action: Action): string | undefined;
    /** The position as a player sees it. */
    pictureOf?(position: P): Picture;
}
/**
 * Something that happened, as a line of English about `seat` and the figures behind it.
 * With `seenBy` among those, only those seats get it.
 */
declare function event(type: string, seat: number, text: string, figures?: object): GameEvent;

type Board = {
    seat: number;
    phase: "roll" | "damage" | "strike";
    /** Per seat, the sides of those left, ascending. */
    damage_dice: number[][];
    held: number[];
};
type QuickPosition = Board & {
    /** Seat 0's d20, while seat 1 has yet to roll. */
    first_roll?: number;
    /** Whether that is a critical hit or fumble that stands. */
    first_stands?: boolean;
    /** Whether another damage roll follows this one. */
    second_damage?: boolean;
    /** The die that the second damage roll must name. */
    same_die?: number;
};
type TurnPosition = Board & {
    /** The d20 rolls still to come in this turn. */
    rolls_left: number;
    /** Per seat, in the advanced duel. */
    d4_boosts?: number[];
    d6_boosts?: number[];
};

/** Dice Pool: every 1 leaves the pool, and a turn scores the sum of what is left. */

type RacePosition = {
    seat: number;
    /** The pool, ascending; empty between turns. */
    dice: number[];
    scores: number[];
};
/** Its `scores` are each seat's best turn. */
type ChallengePosition = RacePosition & {
    record: number;
    holder?: number;
    misses: number[];
};

/** Throwing Sevens: pairs that make 7 come off the table, and the lowest total wins. */

type SevensPosition = {
    seat: number;
    /** The unpaired ones, ascending; empty between turns. */
    dice: number[];
    /** How many the last throw made. */
    pairs: number;
    throws: number;
    throw_limit: number;
    leader: number;
    scores: number[];
};

/** How a roll's event tells of its terms and their dice. */
/** One die of a term. */
interface TrayDie {
    /** What it shows: a Fate die shows -1, 0 or 1, and digits the number that they make. */
    face: number;
    /** `kept`, `dropped` or `rerolled`. Only a kept die counts. */
    status: string;
    /** What it counts in place of its face, after compounding, penetrating, `min` or `max`. */
    value?: number;
    /** The faces that compounding added to it, in order. */
    added?: number[];
    /** If it is read as digits: the face of each, in order. A 10 is read as 0. */
    digits?: number[];
    exploded?: boolean;
    success?: boolean;
    failure?: boolean;
}
/** Some dice, a whole number, or a sign such as `*`, `(` or `}kh1`. */
interface TrayPart {
    notation: string;
    /** What it came to, before any group kept or dropped its dice. A sign has none. */
    value?: number;
    /** For digits, how many numbers they can make. */
    sides?: number;
    digit_sides?: number[];
    /** In the order thrown. */
    dice?: TrayDie[];
    /** True if it is in a member that a group dropped. */
    dropped?: boolean;
}
/** What a roll adds or subtracts: some dice, a whole number, or something made of `parts`. */
interface TrayTerm extends Omit<TrayPart, "dropped"> {
    /** 1 or -1. */
    sign: number;
    value: number;
    /** Of a product, a group or a comparison, from left to right. */
    parts?: TrayPart[];
}
interface Figures {
    total: number;
    terms: TrayTerm[];
    /** If the roll compares two totals: the left one. `total` is then 1 if it passes, or 0. */
    compared?: number;
    /** Such as `4d6kh3: 6 5 3 (1) = 14`. */
    line: string;
}

/** The tray: one seat rolls whatever it likes, in dice notation, until it ends the tray. Nobody wins. */

type TrayPosition = {
    seat: number;
    ended: boolean;
};
/** The first event of a tray's roll. */
interface TrayRoll extends GameEvent, Figures {
    /** A player's own words. Show them only as text. */
    label?: string;
}

/** The registry. */

interface Positions {
    "pool-challenge": ChallengePosition;
    "pool-race": RacePosition;
    sevens: SevensPosition;
    "duel-quick": QuickPosition;
    "duel-traditional": TurnPosition;
    "duel-advanced": TurnPosition;
    tray: TrayPosition;
}
/** The position of the game with that id, or of any game if the id is not known until the program runs. */
type PositionOf<Id extends string> = Id extends keyof Positions ? Positions[Id] : Position;

/** Seeds: what may be one, and the commitment and key that follow from them. */

/** Returns `count` secure bytes. Not expo-crypto's `getRandomBytes`, which is `Math.random` in development. */
type RandomBytes = (count: number) => ArrayLike<number>;
/**
 * 32 random bytes, as 64 hex digits. Only such a seed is hidden by its commitment.
 * They come from `random`, or else from the platform's `crypto.getRandomValues` if it has one.
 */
declare function freshSeed(random?: RandomBytes): string;
/** The hash to publish before play, which pins the seed without showing it. */
declare function commitment(seed: string): string;

/** The one engine that plays every game: start, step, legal moves. */

interface Randomness {
    /** Where a fresh seed comes from, for a platform without `crypto.getRandomValues`. */
    random?: RandomBytes;
}
/** Begin a game. With no seed a fresh one is drawn, unless the players throw `table_dice` of their own. */
declare function start<Id extends string>(setup: Setup<Id>, { random }?: Randomness): Step<PositionOf<Id>>;
/** Make one move. A refused action throws a `RulesError`, and the state that was given is never changed. */
declare function step<P>(state: Given<State<P>>, action: Action): Step<P>;
/** Take up a saved state: its Step, with no rolls or events. The state need not have its seed. */
declare function resume<P>(state: Given<State<P>>): Step<P>;
/**
 * The same position on other dice: those of `seed`, or of a fresh one. Table dice become seeded.
 * Look ahead from this, since a search on the game's own seed sees the very dice that will fall.
 */
declare function withSeed<P>(state: Given<State<P>>, seed?: string, { random }?: Randomness): State<P>;
/** Every legal action, ready for `step`. The state need not have its seed. */
declare function legalMoves(state: Given<State<unknown>>): Action[];
/** The built-in player's move. It sees what the seat to move does, and never the seed. */
declare function suggest(state: Given<State<unknown>>): Action;

/** A step as one seat sees it. */

/** A step as `observe` takes it. What follows from its state is worked out again. */
interface GivenStep<P> {
    state: Given<State<P>>;
    rolls?: Roll[];
    events?: GameEvent[];
    commitment?: string;
}
/** A step as that seat sees it, without the seed. With no seat, it is what a watcher sees. */
declare function observe<P>(step: GivenStep<P>, seat?: number): Step<P>;

/** Transcripts: writing one by replaying actions, and reading one back. */

/** Play `actions` from the start of `setup`. */
declare function replay<Id extends string>(setup: Setup<Id>, actions: readonly Action[], { random }?: Randomness): Replay<PositionOf<Id>>;

/** A proof being checked: what several checks need to know of it, each worked out once. */

/** Says whether a compact JWS carries the server's signature. It must answer at once, so it cannot be async. */
type Signed = (token: string) => boolean;

/** What a check finds. */
/** One finding. */
interface Check {
    name: string;
    status: "passed" | "failed" | "skipped";
    detail: string;
    /** Where it failed, counting from 1. */
    move?: number;
}
/** The key that signed a game. */
interface SignedBy {
    /** Its thumbprint. It is left out if your own `signed` function passed a token that does not carry its key. */
    kid?: string;
    /** `given`, `this_server` or `proof`. Only the proof vouches for a key of the last kind, so it may be anybody's. */
    known: string;
}

/** What a verdict leaves on trust, and the one sentence that sums it up. */
/** Each code, gravest first, and what it takes on trust. A code that a verdict lacks names something that was checked. */
declare const ON_TRUST: Readonly<Record<string, string>>;

/** The list of checks, and what they prove together. */

type Rung = "unrevealed" | "consistent" | "committed" | "verified";
interface Verification {
    /** Each rung proves more than the one before. A checker that lacks the game's rules puts `dice_` in front. */
    verdict: "failed" | Rung | `dice_${Rung}`;
    /** The one sentence to show. */
    headline: string;
    /** A code for each thing that is still somebody's word. `ON_TRUST` has words for those that this engine gives. */
    on_trust: string[];
    /** Present if the signatures hold. */
    signed_by?: SignedBy;
    summary: string;
    checks: Check[];
    first_bad_move?: number;
    /** Present if the transcript has no seed though the deadline has passed, or its receipt is dated after it. */
    overdue?: boolean;
    proved: string[];
    not_proved: string[];
}
/** What the checker itself brings. */
interface Witness {
    /** The time in Unix seconds, to tell whether a withheld seed is overdue. */
    now?: number;
    /** The checker's own keys, if it is a server or speaks for one. */
    known_keys?: KeySet;
    /** Checks the server's signatures, for a caller that would rather not give `keys`. */
    signed?: Signed;
}
/**
 * Check a whole proof, or a transcript and whatever the player kept.
 * What is in `evidence` counts as your own knowledge, and what is only in the proof as its writer's word.
 * A game that is false gets the verdict `failed`; a proof that is malformed throws `InvalidRequest`.
 */
declare function verify(proof: Proof | Given<Transcript>, evidence?: Kept & Witness): Verification;

/** Adding an app's own game to the engine. */

/** A subclass of `Game`, with its static `id`, `seats` and `options`. An option is a range, or a boolean's default. */
interface GameClass<P extends Position, O> {
    readonly id: string;
    readonly seats: Range;
    readonly options?: NoInfer<{
        readonly [Name in keyof O]: O[Name] extends boolean ? boolean : Range;
    }>;
    new (players: number, options: O): Game<P, O>;
}
type SetupOf<O> = Omit<Setup, "game" | "options"> & {
    options?: Partial<O>;
};
type WithOptions<O> = {
    state: {
        options: O;
    };
};
/** The engine's functions for one game, typed with its position and its options. */
interface Registered<P, O> {
    start(setup?: SetupOf<O>, randomness?: Randomness): Step<P> & WithOptions<O>;
    step(state: Given<State<P>>, action: Action): Step<P> & WithOptions<O>;
    observe(step: GivenStep<P>, seat?: number): Step<P> & WithOptions<O>;
    replay(setup: SetupOf<O>, actions: Action[], randomness?: Randomness): Replay<P> & WithOptions<O>;
}
/**
 * Add a game. From then on every function of the engine takes its id, `verify` and `call` included, and a `Player`
 * holds a server to its rules. Registering an id again replaces the game, as hot reloading needs.
 */
declare function register<P extends Position, O>(game: GameClass<P, O>): Registered<P, O>;

/** Each seat's place at a table whose game has a winner. */

/**
 * The places by seat, or nothing with no winner. `out` says, by seat, who resigned or ran out of time.
 *
 * Those come after all who stayed. Then winners come first, and then the better scores. Where the game does not say
 * which those are, low wins if a winner has the lowest score and none has the highest. Equals share a place.
 */
declare function standings({ winners, scores }: Result, out: boolean[], lowWins?: boolean): number[] | undefined;

/** Every route: those that play, and those that show a state and check a proof. */

/** What the service has and an engine lacks: a random source, keys and a clock. For `verify`, also what you kept. */
type Host$1 = Randomness & Witness & Kept;
/**
 * Answer as the service's stateless route of that name does: `start`, `step`, `legal-moves`, `replay`, `rolls`,
 * `describe`, `observe` or `verify`. `suggest` takes a `state` and answers an `action`, `catalogue` lists the `games`,
 * `signed` checks a `token` against `keys`, `seat` plays a seat at an online table, and `socket` carries its requests.
 * A refusal is a problem document, with a `code`.
 */
declare function call(name: string, jsonText: string, host?: Host$1): string;

/**
 * The driver decides all that a client does next, and does no I/O. A task is a generator: it yields each step that only
 * a runner can take, and gets back the step's outcome, or a `Stop` thrown in.
 *
 * Several tasks may share a player. A runner lets only one of them go on at a time, and passes the turn at any step but
 * `save` and `claim`. If either of those fails, it drops the task.
 */

/** What the caller has of a table. News is a later version, or another `outlook`. */
interface Follow {
    after: number;
    outlook: string;
}
interface Request {
    method: string;
    /** With its query. */
    path: string;
    body?: object;
    token?: string;
    /** The idempotency key, for every attempt. */
    key?: string;
    /** The seconds for which the service may hold a long-poll. */
    wait?: number;
    /** With this, a socket may answer the long-poll from its follow of the table. HTTP takes no notice. */
    follow?: Follow;
}
interface ServerEvent {
    name?: string;
    data: string;
}
/** What a task may ask of its runner without waiting. */
interface Host {
    /** In seconds, from any start. */
    now(): number;
    /** From 0 to 1, for jitter. */
    chance(): number;
    /** 64 secret hex digits. */
    fresh(): string;
    /** Whether a stream is the best way to follow a table just now. It is not while a socket is usable. */
    canStream(): boolean;
    /** The seconds after which a silent connection is taken for dead. */
    silence: number;
}

/** Following a table with no gap and no repeat, by its stream or by long-polls, which a socket may answer. */

interface Following {
    /** The last version that the caller has. The default, 0, asks for everything. */
    after?: number;
    /** Long-poll, even where a socket or a stream would work. */
    poll?: boolean;
    /** Stay on after the game, for word of a rematch. */
    untilRematch?: boolean;
    /** For how many seconds to try to make a lost connection again. The default is for ever. */
    patience?: number;
}

/** From a player's token and a queue's name to a seat at a game that has started. */

type SeekStatus = "waiting" | "matched";

export { Dice, Game, GameOver, IllegalAction, InvalidRequest, InvalidState, MoreDiceNeeded, ON_TRUST, RulesError, UnsupportedFormat, call, catalogue, commitment, describe, event, freshSeed, legalMoves, observe, register, replay, resume, rolls, standings, start, step, suggest, verify, withSeed };
export type { Action, ActionType, Audience, CatalogueEntry, ChallengePosition, Check, Description, Drop, Following, GameClass, GameEvent, Given, Host$1 as Host, Host as Host$1, Kept, KeySet, Lock, Move, Options, Picker, Picture, Position, PositionFields, PositionOf, Proof, PublicKey, QuickPosition, RacePosition, RandomBytes, Randomness, Registered, Replay, Request, Result, Roll, RollsRequest, Row, SeatedTicket, SeekStatus, ServerEvent, Setup, SevensPosition, Signed, SignedBy, State, Step, Ticket, Transcript, TrayDie, TrayPart, TrayPosition, TrayRoll, TrayTerm, TurnPosition, Verification, Witness, Working };
