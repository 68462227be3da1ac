// Written by `make npm-package`. Do not edit.
import { HMAC } from '@stablelib/hmac';
import { hash as hash$1, SHA256 } from '@stablelib/sha256';

/** What the rules refuse. Each error carries the code that it has on the wire. */
/** A refusal: `detail` says why, and `pointer` is the JSON pointer of the field at fault. */
class RulesError extends Error {
    constructor(detail, pointer = "") {
        super(pointer ? `${pointer}: ${detail}` : detail);
        this.detail = detail;
        this.pointer = pointer;
    }
}
/** A setup, action or transcript that is malformed. */
class InvalidRequest extends RulesError {
    constructor() {
        super(...arguments);
        this.name = "InvalidRequest";
        this.code = "invalid_request";
    }
}
/** A state document that is malformed, or whose position breaks the game's invariants. */
class InvalidState extends RulesError {
    constructor() {
        super(...arguments);
        this.name = "InvalidState";
        this.code = "invalid_state";
    }
}
/** A state or transcript in a format that this engine does not know. */
class UnsupportedFormat extends RulesError {
    constructor() {
        super(...arguments);
        this.name = "UnsupportedFormat";
        this.code = "unsupported_format";
    }
}
/** An action for a game that has ended. */
class GameOver extends RulesError {
    constructor() {
        super(...arguments);
        this.name = "GameOver";
        this.code = "game_over";
    }
}
/** A well-formed action that the position does not allow; `legalMoves` lists those that it does. */
class IllegalAction extends RulesError {
    constructor(detail, pointer = "", legalMoves = []) {
        super(detail, pointer);
        this.legalMoves = legalMoves;
        this.name = "IllegalAction";
        this.code = "illegal_action";
    }
}
/** On table dice, `thrown` ran out before the move did; the next die has `sides` sides. */
class MoreDiceNeeded extends RulesError {
    constructor(detail, pointer, sides) {
        super(detail, pointer);
        this.sides = sides;
        this.name = "MoreDiceNeeded";
        this.code = "more_dice_needed";
    }
}

/** The documents. They are plain JSON, the same here as in Python and on the wire. */
const FORMAT = 1;
/** A state as one seat sees it, in a game that hides. */
const PARTIAL_FORMAT = 2;
/** The transcript of a lockstep table. */
const LOCKSTEP_FORMAT = 2;
/** The transcript of a game that hides. */
const HIDDEN_FORMAT = 3;
const MOVE_LIMIT = 20000;
const MOST_SEATS = 64;
/** A copy without the fields that have no value. */
function present(document) {
    const copy = {};
    for (const name of Object.keys(document)) {
        if (document[name] !== undefined)
            copy[name] = document[name];
    }
    return copy;
}
/** Whether two JSON values are equal, as `==` says in Python. */
function same(one, other) {
    if (one === other)
        return true;
    if (!one || !other || typeof one !== "object" || typeof other !== "object")
        return false;
    const names = Object.keys(one);
    return (Array.isArray(one) === Array.isArray(other) &&
        names.length === Object.keys(other).length &&
        names.every((name) => same(one[name], other[name])));
}

/** UTF-8, hex and base64url, which Python has built in and a bare JavaScript engine has not. */
const PAIR_OR_SURROGATE = /[\ud800-\udbff][\udc00-\udfff]|[\ud800-\udfff]/g;
const BASE64URL = "ABCDEFGHIJKLMNOPQRSTUVWXYZabcdefghijklmnopqrstuvwxyz0123456789-_";
/** The text with "?" for each lone surrogate. */
function wellFormed(text) {
    return text.replace(PAIR_OR_SURROGATE, (units) => (units.length === 2 ? units : "?"));
}
function toUtf8(text) {
    const narrow = /[\x80-\uffff]/.test(text)
        ? encodeURI(wellFormed(text)).replace(/%(..)/g, (_, hex) => String.fromCharCode(parseInt(hex, 16)))
        : text;
    const bytes = new Uint8Array(narrow.length);
    for (let at = 0; at < bytes.length; at++)
        bytes[at] = narrow.charCodeAt(at);
    return bytes;
}
function toHex(bytes) {
    let hex = "";
    for (let at = 0; at < bytes.length; at++)
        hex += (256 + bytes[at]).toString(16).slice(1);
    return hex;
}
function toBase64url(bytes) {
    let text = "";
    for (let bit = 0; bit < 8 * bytes.length; bit += 6) {
        const pair = (bytes[bit >> 3] << 8) | (bytes[(bit >> 3) + 1] ?? 0);
        text += BASE64URL[(pair >> (10 - (bit % 8))) & 63];
    }
    return text;
}
/** Throws unless the text is the one way to write some bytes in base64url: no padding, and no spare bit set. */
function fromBase64url(text) {
    const spare = BASE64URL.indexOf(text.slice(-1)) % [1, 1, 16, 4][text.length % 4];
    if (/[^\w-]/.test(text) || text.length % 4 === 1 || spare)
        throw new SyntaxError("not base64url");
    const bytes = [];
    for (let at = 0, bits = 0; at < text.length; at++) {
        bits = (bits << 6) | BASE64URL.indexOf(text[at]);
        if (at % 4)
            bytes.push((bits >> (6 - 2 * (at % 4))) & 255);
    }
    return bytes;
}
/** Throws unless the text is base64url of UTF-8 of JSON. */
function fromBase64urlJson(text) {
    const escaped = fromBase64url(text).map((byte) => `%${byte.toString(16).padStart(2, "0")}`);
    return JSON.parse(decodeURIComponent(escaped.join("")));
}

/** Reading untrusted JSON values, with a pointer to whatever is wrong. */
const SAFE = Number.MAX_SAFE_INTEGER;
/** The members of one JSON object. Each method returns a checked value or throws the reader's error. */
class Fields {
    constructor(document, pointer = "", error = InvalidRequest) {
        this.pointer = pointer;
        this.error = error;
        /** Whether these are of a position as one seat sees it, in which a hidden face is 0. */
        this.isPartial = false;
        if (!isObject(document))
            throw new error(mismatch("an object", document), pointer);
        this.document = document;
    }
    /** A member that is `null` counts as left out. */
    has(name) {
        return (this.document[name] ?? null) !== null;
    }
    /** Blame a member; `name` may go deeper, as in `dice/2`. */
    refuse(name, detail) {
        throw new this.error(detail, `${this.pointer}/${name}`);
    }
    require(holds, name, detail) {
        if (!holds)
            this.refuse(name, detail);
    }
    integer(name, low = -SAFE, high = SAFE) {
        const value = this.document[name];
        return within(value, low, high) ? value + 0 : this.checked(this.get(name), name, low, high);
    }
    integers(name, low = -SAFE, high = SAFE, size = {}) {
        return this.allChecked(this.list(name, size), name, low, high);
    }
    /** `length` lists of at most `most` integers each. */
    rows(name, low, high, { length, most }) {
        const given = this.document[name];
        const places = Array.from({ length }, (_, index) => `${index}`);
        // Firebase drops an empty row, and hands the others back by their numbers.
        const numbered = isObject(given) && Object.keys(given).every((place) => places.includes(place));
        const rows = numbered ? places.map((place) => given[place]) : this.sized(given, name, { most: length });
        return places.map((place, index) => this.allChecked(this.sized(rows[index], `${name}/${place}`, { most }), `${name}/${place}`, low, high));
    }
    boolean(name) {
        const value = this.get(name);
        return typeof value === "boolean" ? value : this.refuse(name, mismatch("true or false", value));
    }
    text(name, choices) {
        const value = this.get(name);
        if (typeof value !== "string")
            this.refuse(name, mismatch("text", value));
        if (choices && !choices.includes(value))
            this.refuse(name, unknown(name, value, choices));
        return value;
    }
    optionalText(name) {
        return this.has(name) ? this.text(name) : undefined;
    }
    /** Whether a member is there and is not the blank that Unity writes for one that it cannot leave out. */
    says(name) {
        return !!this.document[name] && !isEmpty(this.document[name]);
    }
    /** Refuse any other member, unless it is one of `blanks` and is blank. */
    only(names, kind = "field", blanks = []) {
        const stranger = Object.keys(this.document).find((name) => !names.includes(name) && this.has(name) && (this.says(name) || !blanks.includes(name)));
        if (stranger !== undefined)
            this.refuse(pointerStep(stranger), unknown(kind, stranger, names));
    }
    get(name) {
        return this.document[name] ?? this.refuse(name, "is required");
    }
    object(name) {
        const value = this.get(name);
        return new Fields(isEmpty(value) ? {} : value, `${this.pointer}/${name}`, this.error);
    }
    objects(name, most, read) {
        return Array.from(this.list(name, { most }), (item, index) => read(new Fields(item, `${this.pointer}/${name}/${index}`, this.error)));
    }
    /** A list that is left out is empty, since Firebase and Go drop those. */
    list(name, size) {
        return this.sized(size.length ? this.get(name) : this.document[name], name, size);
    }
    sized(given, name, { length, most = SAFE }) {
        const value = !Array.isArray(given) && isEmpty(given) ? [] : (given ?? []);
        if (!Array.isArray(value))
            this.refuse(name, mismatch("a list", value));
        const found = value.length;
        if (length !== undefined && found !== length)
            this.refuse(name, `must have length ${length}, not ${found}`);
        if (found > most)
            this.refuse(name, `must have length ${most} at most, not ${found}`);
        return value;
    }
    allChecked(values, name, low, high) {
        const numbers = [];
        for (let index = 0; index < values.length; index++) {
            const value = values[index];
            numbers.push(within(value, low, high) ? value + 0 : this.checked(value, `${name}/${index}`, low, high));
        }
        return numbers;
    }
    checked(value, name, low, high) {
        if (within(value, low, high))
            return value + 0; // -0 is 0
        this.refuse(name, Number.isInteger(value) ? outOfRange(low, high) : mismatch("a whole number", value));
    }
}
function within(value, low, high) {
    return typeof value === "number" && Number.isInteger(value) && low <= value && value <= high;
}
function isObject(value) {
    return typeof value === "object" && value !== null && !Array.isArray(value);
}
/** An empty list and an empty object stand for each other, since Lua and PHP cannot tell them apart. */
function isEmpty(value) {
    return typeof value === "object" && value !== null && !Object.keys(value).length;
}
function mismatch(wanted, value) {
    return `must be ${wanted}, not ${describe$1(value)}`;
}
// Values are described and never repeated: one might be a seed, and errors end up in logs.
function describe$1(value) {
    if (typeof value === "number")
        return Number.isInteger(value) ? "a number" : "a fraction";
    if (typeof value === "string")
        return "text";
    if (Array.isArray(value))
        return value.length ? "a list" : "an empty list";
    if (isObject(value))
        return Object.keys(value).length ? "an object" : "an empty object";
    return typeof value === "boolean" || value === null ? `${value}` : typeof value;
}
function outOfRange(low, high) {
    return low === high ? `must be ${low}` : `must be from ${low} to ${high}`;
}
/** A member's name as one step of a JSON pointer. */
function pointerStep(name) {
    return wellFormed(name).replace(/~/g, "~0").replace(/\//g, "~1");
}
/** A user's text, short and safe for any terminal. */
function quote(text) {
    return `"${shorten(text)}"`;
}
// Python counts characters, where JavaScript counts the halves of an emoji.
function shorten(text) {
    return text
        .slice(0, 80)
        .replace(/[\ud800-\udbff][\udc00-\udfff]|[^ -~]/g, "?")
        .slice(0, 40);
}
function unknown(kind, name, names) {
    const distances = names.map((known) => distance(shorten(name).toLowerCase(), known));
    const nearest = names[distances.indexOf(Math.min(...distances))];
    return `unknown ${kind} ${quote(name)}; ${names.length ? `the nearest is "${nearest}"` : "there are none"}`;
}
/** Insertions and deletions between two names, so that `pool` is nearer to `pool-race` than to `sevens`. */
function distance(given, known) {
    let row = Array.from({ length: known.length + 1 }, (_, j) => j);
    for (let i = 0; i < given.length; i++) {
        const above = row;
        row = [i + 1];
        for (let j = 0; j < known.length; j++) {
            row.push(given[i] === known[j] ? above[j] : Math.min(above[j + 1], row[j]) + 1);
        }
    }
    return row[known.length];
}

/** What Python has built in for lists of numbers. */
const zeros = (length) => new Array(length).fill(0);
const range = (length) => zeros(length).map((_, index) => index);
const sum = (values) => values.reduce((total, value) => total + value, 0);
const max$1 = (values) => Math.max(...values);
const sorted = (values) => values.slice().sort((one, other) => one - other);
const distinct = (values) => values.filter((value, index) => values.indexOf(value) === index);
const isAscending = (values) => values.every((value, index) => !index || values[index - 1] <= value);
/** What is left of `whole` when each of `part` that it holds is taken out once. */
function without(whole, part) {
    const rest = whole.slice();
    for (const value of part) {
        const index = rest.indexOf(value);
        if (index >= 0)
            rest.splice(index, 1);
    }
    return rest;
}
const isPart = (part, whole) => without(whole, part).length === whole.length - part.length;

/** Who sees a roll or an event. Nothing else masks them. */
const SEEN_BY_FIELDS = ["seen_by", "seen_by_nobody"];
/**
 * The fields of a roll or an event that only those seats see.
 * Nobody has a mark of its own, since Firebase drops an empty list, and Unity writes one for a list that is left out.
 */
function marksFor(audience) {
    const seats = audience?.seenBy;
    const isSeat = (seat) => Number.isInteger(seat) && seat >= 0 && seat < MOST_SEATS;
    // Plain JavaScript has no compiler to catch a bare list or a misspelt name, which would show a secret to everybody.
    const isMisnamed = !isObject(audience) || Object.keys(audience).some((name) => name !== "seenBy");
    if (!isMisnamed && (seats ?? null) === null)
        return {};
    if (isMisnamed || !Array.isArray(seats) || !seats.every(isSeat)) {
        throw new TypeError("say who sees it as in { seenBy: [seat] }");
    }
    return seats.length ? { seen_by: sorted(distinct(seats)) } : { seen_by: [], seen_by_nobody: true };
}
/** Those of a roll or an event, in their usual form. One that everybody sees has none. */
function readMarks(fields) {
    if (!(fields.has("seen_by") || fields.has("seen_by_nobody")))
        return {};
    const seats = fields.integers("seen_by", 0, MOST_SEATS - 1, { most: MOST_SEATS });
    const nobody = fields.has("seen_by_nobody") && fields.boolean("seen_by_nobody");
    fields.require(!(seats.length && nobody), "seen_by_nobody", "must be left out when seen_by has seats");
    return seats.length || nobody ? marksFor({ seenBy: seats }) : {};
}
const ROLL_FIELDS = ["sides", "face", "seen_by", "seen_by_nobody"];
function readRoll(fields) {
    fields.only(ROLL_FIELDS);
    return { sides: fields.integer("sides"), face: fields.integer("face"), ...readMarks(fields) };
}
const isSecret = (it) => !!it.seen_by;
const sees = (seat, { seen_by }) => !seen_by || seen_by.some((other) => other === seat);
/** With the face 0 for each that the seat may not see. `undefined` is a watcher. */
const rollsSeenBy = (rolls, seat) => rolls.map((roll) => (sees(seat, roll) ? roll : { sides: roll.sides, face: 0 }));
const eventsSeenBy = (events, seat) => events.filter((event) => sees(seat, event));

/** Seeds: what may be one, and the commitment and key that follow from them. */
const MOST_SEED_BYTES = 256;
const NO_PLAYER_SEED = "-";
/**
 * 32 random bytes, as 64 hex digits. Only such a seed is hidden by its commitment.
 * They come from `random`, or else from the platform's `crypto.getRandomValues` if it has one.
 */
function freshSeed(random) {
    const drawn = random ? random(32) : globalThis.crypto?.getRandomValues?.(new Uint8Array(32));
    if (!random && !drawn) {
        throw new InvalidRequest("is required: this platform has no random source, so give a seed or `random`", "/seed");
    }
    const bytes = Array.from(drawn ?? []);
    if (bytes.length !== 32 || bytes.some((byte) => byte !== (byte & 255))) {
        throw new TypeError("random(32) must return 32 bytes, each from 0 to 255");
    }
    return toHex(new Uint8Array(bytes));
}
/** The hash to publish before play, which pins the seed without showing it. */
function commitment(seed) {
    const defect = seedDefect(seed);
    if (defect)
        throw new InvalidRequest(defect, "/seed");
    return hash(`dicewright/1 commit\n${seed}`);
}
const hash = (text) => toHex(hash$1(toUtf8(text)));
function diceKey(seeds) {
    // Its own prefix, or the public commitment would be the key: HMAC swaps a long key for its plain hash.
    return hash$1(toUtf8(`dicewright/1 key\n${seeds}`));
}
function seedDefect(seed) {
    if (typeof seed !== "string") {
        const fix = ': put it in quotes, as in "42", since JavaScript rounds long numbers';
        return mismatch("text", seed) + (typeof seed === "number" ? fix : "");
    }
    const ascii = !/[^ -~]/.test(seed);
    if (!ascii && (/[^ -\uffff]/.test(seed) || wellFormed(seed) !== seed)) {
        return "must hold no control character, such as a line break, and no lone surrogate";
    }
    const fits = seed && seed.length <= MOST_SEED_BYTES && (ascii || toUtf8(seed).length <= MOST_SEED_BYTES);
    return fits ? undefined : `must be 1 to ${MOST_SEED_BYTES} bytes of UTF-8`;
}
function readSeed(fields, name, seed = fields.get(name)) {
    const defect = seedDefect(seed);
    return defect ? fields.refuse(name, defect) : seed;
}
const readPlayerSeeds = (fields, most) => fields.has("player_seeds") ? readSeeds(fields, "player_seeds", most) : [];
function readSeeds(fields, name, most) {
    return Array.from(fields.list(name, { most }), (seed, index) => readSeed(fields, `${name}/${index}`, seed ?? null));
}

/** Sources of dice. A game is handed one for each move, and never knows which. */
const MOST_DICE = 1000;
/** The dice of one move. `rolls` records what has been thrown, in order. */
class Dice {
    constructor() {
        this.rolls = [];
    }
    /** Throw one die of 2 to 256 sides, and return its face. With `seenBy`, only those seats see it. */
    throw(sides, audience) {
        const roll = { sides, face: this.nextFace(sides) };
        this.rolls.push(audience !== undefined ? { ...roll, ...marksFor(audience) } : roll);
        return roll.face;
    }
    throwMany(count, sides, audience) {
        const faces = [];
        while (faces.length < count)
            faces.push(this.throw(sides, audience));
        return faces;
    }
    /** The numbers 0 to n-1 in a fair order, for n up to 256. Nobody sees its rolls; `seenBy: null` is everybody. */
    shuffle(n, audience) {
        if (!(n >= 0 && n <= 256))
            throw new RangeError(`a shuffle takes 0 to 256 things, not ${n}`);
        const order = range(n);
        if (audience?.seenBy === undefined)
            audience = { ...audience, seenBy: [] };
        for (let place = n - 1; place > 0; place--) {
            const other = this.throw(place + 1, audience) - 1;
            [order[place], order[other]] = [order[other], order[place]];
        }
        return order;
    }
}
let lastKey;
/** A state is plain JSON and cannot carry its key, so the last one is kept: making it costs more than a move. */
function keyOf$1(seed, playerSeeds) {
    const seeds = playerSeeds.reduce((all, next) => `${all}\n${next}`, seed);
    if (lastKey?.seeds !== seeds) {
        const bytes = diceKey(seeds);
        const hmac = new HMAC(SHA256, bytes);
        lastKey = { seeds, commitment: commitment(seed), bytes, mac: (text) => hmac.reset().update(toUtf8(text)).digest() };
    }
    return lastKey;
}
/** Dice read from the move's own stream: HMAC(key, "move:0"), HMAC(key, "move:1"), and so on. */
class SeededDice extends Dice {
    constructor(key, move) {
        super();
        this.key = key;
        this.move = move;
        this.blocks = [];
        this.taken = 0;
    }
    nextFace(sides) {
        const fair = 256 - (256 % sides); // the bytes from here up would favour the low faces
        let byte = this.nextByte();
        while (byte >= fair)
            byte = this.nextByte();
        return (byte % sides) + 1;
    }
    nextByte() {
        const block = this.taken >> 5;
        if (block === this.blocks.length)
            this.blocks.push(this.key.mac(`${this.move}:${block}`));
        return this.blocks[block][this.taken++ % 32];
    }
}
/** Faces that somebody read off real dice. */
class TableDice extends Dice {
    constructor(thrown) {
        super();
        this.thrown = thrown;
    }
    nextFace(sides) {
        const index = this.rolls.length;
        if (index === this.thrown.length) {
            throw new MoreDiceNeeded(`throw a d${sides} and add its face, as die ${index + 1}`, "/thrown", sides);
        }
        const face = faceMarked(this.thrown[index], sides);
        if (face < 1 || face > sides) {
            // A tens die is not read here, since its 10 is a 1 and could not be told from a d10's own.
            const advice = sides === 10 && /^[2-9]0$/.test(`${face}`) ? "; give a tens die's first digit" : "";
            throw new IllegalAction(`a d${sides} cannot show ${face}${advice}`, `/thrown/${index}`);
        }
        return face;
    }
}
/** A real d10 has 0 for its 10, and percentile dice show 00 and 0 for 100. */
function faceMarked(mark, sides) {
    return mark === 0 && (sides === 10 || sides === 100) ? sides : mark;
}
/** Whether a move on table dice has as `thrown` just the faces that it records. */
function listsItsRolls({ action: { thrown = [] }, rolls }) {
    return thrown.length === rolls.length && rolls.every(({ sides, face }, at) => faceMarked(thrown[at], sides) === face);
}
/** The dice of one move, with the working: the key, the HMAC blocks, and what became of each byte. */
function rolls(request) {
    const fields = new Fields(request);
    fields.only(["seed", "player_seeds", "move", "sides"]);
    const key = keyOf$1(readSeed(fields, "seed"), readPlayerSeeds(fields, MOST_SEATS));
    const dice = new SeededDice(key, fields.integer("move", 1, MOVE_LIMIT));
    const skipped = [];
    for (const die of fields.integers("sides", 2, 256, { most: MOST_DICE })) {
        let at = dice.taken;
        dice.throw(die);
        while (at < dice.taken - 1)
            skipped.push(at++);
    }
    return {
        rolls: dice.rolls,
        commitment: key.commitment,
        key: toHex(key.bytes),
        blocks: dice.blocks.map(toHex),
        bytes: dice.blocks.flatMap((block) => Array.from(block)).slice(0, dice.taken),
        skipped,
    };
}

/** What a game is. Its words for people (name, rules, descriptions) are in the catalogue. */
/** The rules of one game, for one number of players and one choice of options. */
class Game {
    constructor(players, options) {
        this.players = players;
        this.options = options;
    }
    /** The last position of a game that the move limit ends, with the unfinished turn cleared away. */
    cutShort(position) {
        return position;
    }
}
const hides = (game) => !!game.seenBy;
/**
 * Something that happened, as a line of English about `seat` and the figures behind it.
 * With `seenBy` among those, only those seats get it.
 */
function event(type, seat, text, figures) {
    const told = { type, seat, text: `Seat ${seat} ${text}.`, ...figures };
    // The document's own spelling is taken too, since as a plain figure it would lack the mark for nobody.
    if (!(("seenBy" in told || "seen_by" in told)))
        return told;
    const { seen_by, seenBy = seen_by } = told;
    return present({ ...told, seenBy: undefined, seen_by: undefined, ...marksFor({ seenBy }) });
}
function spell$2(faces) {
    return faces.join(" ");
}
/** A per-seat list with one seat's value changed. */
function withSeat(values, seat, value) {
    return values.map((old, other) => (other === seat ? value : old));
}
function seatsWith(scores, score) {
    return range(scores.length).filter((seat) => scores[seat] === score);
}

/** Reading an action, and deciding whether it is legal. A game's own list of legal moves is the only judge. */
// In the order that they are written after `type`, in documents and in the receipt's lines.
const ACTION_FIELDS = [
    "faces",
    "rethrow_pairs",
    "boost",
    "die",
    "thrown",
    "choice",
    "numbers",
    "notation",
    "label",
];
const NAMES = ["type", ...ACTION_FIELDS];
// Those that hold any text, with the most characters of each.
const TEXT_FIELDS = { notation: 200, label: 100 };
const MOST_NUMBERS = 8;
const NAME = /^[a-z0-9_-]{1,40}$/;
const NAME_FORM = "1 to 40 of a-z, 0-9, _ and -";
const isText = (name) => name in TEXT_FIELDS;
/**
 * A copy of the action in its shortest form. Throws `InvalidRequest` if it is malformed.
 * Some writers cannot leave a field out, so a blank one is dropped, unless it is a 0 or a list that the `game` may mean.
 */
function readAction(document, pointer, game) {
    const fields = new Fields(document, pointer);
    fields.only(NAMES);
    const action = { type: fields.text("type") };
    for (const name of ACTION_FIELDS) {
        if (!fields.has(name))
            continue;
        if (name === "faces" || name === "thrown") {
            action[name] = fields.integers(name, undefined, undefined, { most: MOST_DICE });
        }
        else if (name === "choice") {
            action[name] = fields.text(name);
            fields.require(!action[name] || NAME.test(action[name]), name, `must be ${NAME_FORM}`);
        }
        else if (name === "numbers") {
            const numbers = readNumbers(fields);
            const values = Object.values(numbers);
            if (values.some(Boolean) || (values.length && mayBeBlank(game, action.type, name)))
                action[name] = numbers;
            continue;
        }
        else if (isText(name)) {
            const text = fields.text(name);
            const most = TEXT_FIELDS[name];
            fields.require(Array.from(text).length <= most, name, `must have ${most} characters at most`);
            fields.require(text === wellFormed(text), name, "must have no lone surrogate");
            action[name] = text;
        }
        else {
            action[name] = fields.integer(name);
        }
        if (!fields.says(name) && !mayBeBlank(game, action.type, name))
            delete action[name];
    }
    return action;
}
function readNumbers(action) {
    const numbers = action.object("numbers");
    const names = namesOf(numbers.document).filter((name) => numbers.has(name));
    action.require(names.length <= MOST_NUMBERS, "numbers", `must have ${MOST_NUMBERS} names at most, not ${names.length}`);
    const isNamed = names.every((name) => NAME.test(name));
    action.require(isNamed, "numbers", `must have names that are ${NAME_FORM}`);
    // An assignment would lose the name `__proto__`.
    return Object.fromEntries(names.map((name) => [name, numbers.integer(name)]));
}
/** In Python's order. An object's own puts 9 before 10, and both before any word. */
const namesOf = (numbers = {}) => Object.keys(numbers).sort();
function mayBeBlank(game, kind, name) {
    if (name === "rethrow_pairs" || name === "choice" || isText(name) || name === game?._blankMeansNone)
        return false;
    return !game || game.actions().some(({ type, fields }) => type === kind && fields?.includes(name));
}
/** An action in a move's line. Free text stands there as its hash, so that it cannot pass for other words. */
function actionWords(action) {
    const words = ACTION_FIELDS.filter((name) => name in action).map((name) => {
        const value = written(action[name]);
        return `${name}=${isText(name) ? hash(value) : value}`;
    });
    return [action.type, ...words];
}
/** Whether an action without `thrown` is one of the `legal` moves, but for its free text or its choice of a part. */
function isLegal(game, action, legal) {
    const declared = game.actions().find(({ type }) => type === action.type);
    for (const free of declared?.freeText ?? []) {
        [action, ...legal] = [action, ...legal].map((move) => present({ ...move, [free]: undefined }));
    }
    const name = declared?.anyPart;
    const part = name && action[name];
    if (!name || !part?.length)
        return legal.some((move) => same(move, action));
    return legal.some((move) => move[name] && same({ ...action, [name]: move[name] }, move) && isPart(part, move[name]));
}
/** Why an action is not legal, as the name of a field and a reason. */
function objection(game, action, legal) {
    const kind = action.type;
    let alike = legal.filter((move) => move.type === kind);
    const declared = game.actions().find(({ type }) => type === kind);
    if (!alike.length || !declared) {
        const kinds = distinct(legal.map((move) => move.type)).join(" or ");
        return ["type", `${quote(kind)} is not a legal move now; the seat may ${kinds}`];
    }
    const { fields = [], anyPart, freeText } = declared;
    const stray = ACTION_FIELDS.find((name) => name in action && !fields.includes(name));
    if (stray)
        return [stray, `${kind} takes no ${stray} in this game`];
    if (anyPart)
        return [anyPart, `must be one or more of ${spell$2(alike[0][anyPart] ?? [])}`];
    // The first field at which no legal move is left that agrees with the action.
    const listed = fields.filter((field) => !freeText?.includes(field));
    let name = listed[0];
    for (name of [...listed.filter((field) => field in action), ...listed]) {
        const agreeing = alike.filter((move) => same(move[name], action[name]));
        if (!agreeing.length)
            break;
        alike = agreeing;
    }
    return name === "numbers" ? objectionToNumbers(action, alike) : [name, oneOf(alike.map((move) => move[name]))];
}
/** It names the first number at which no legal move is left, since the moves are too many to list. */
function objectionToNumbers(action, legal) {
    const names = distinct(legal.flatMap((move) => namesOf(move.numbers))).sort();
    let name = namesOf(action.numbers).find((given) => !names.includes(given));
    if (name)
        return [`numbers/${name}`, unknown("number", name, names)];
    // Every object seems to have a `constructor`.
    const numberIn = ({ numbers }) => Object.entries(numbers ?? {}).find(([its]) => its === name)?.[1];
    for (name of names) {
        const agreeing = legal.filter((move) => numberIn(move) === numberIn(action));
        if (!agreeing.length)
            break;
        legal = agreeing;
    }
    const values = sorted(distinct(legal.map(numberIn))); // any that is left out comes last
    const [low, high] = [values[0], values[values.length - 1]];
    const isRange = values.length > 2 && high - low === values.length - 1;
    return [`numbers/${name}`, isRange ? `${outOfRange(low, high)} now` : oneOf(values)];
}
const oneOf = (values) => `must be ${distinct(values.map((value) => written(value ?? "left out"))).join(" or ")} now`;
const written = (value) => `${isObject(value) ? namesOf(value).map((name) => `${name}:${value[name]}`) : value}`;

/** The Polyhedral Duel: win attacks with a d20, and strike the opponent's six damage dice off the board. */
const DAMAGE_DICE = [4, 6, 8, 10, 10, 12];
const BOOSTS = { 4: 3, 6: 1 };
const DAMAGE_ACTIONS = [
    { type: "damage", fields: ["die"] },
    { type: "strike", fields: ["die"] },
    { type: "hold" },
];
const BOARD = { seat: 0, phase: "roll", damage_dice: [DAMAGE_DICE, DAMAGE_DICE], held: [0, 0] };
const bothHaveDice = (position) => position.damage_dice.every((left) => left.length);
/** Damage, strikes and the d20, which are the same in all three rulesets. */
class Duel extends Game {
    constructor() {
        super(...arguments);
        this.lowWins = false;
    }
    actions() {
        return [{ type: "roll" }, ...DAMAGE_ACTIONS];
    }
    legalMoves(position) {
        if (position.phase === "roll")
            return [{ type: "roll" }];
        if (position.phase === "damage") {
            return distinct(position.damage_dice[position.seat]).map((die) => ({ type: "damage", die }));
        }
        return [...this.withinReach(position).map((die) => ({ type: "strike", die })), { type: "hold" }];
    }
    withinReach({ seat, damage_dice, held }) {
        return distinct(damage_dice[1 - seat].filter((die) => die <= held[seat]));
    }
    apply(position, { type, boost, die }, dice, events) {
        if (type === "roll")
            return this.roll(position, boost, dice, events);
        if (type === "damage")
            return this.damage(position, die, dice, events);
        if (type === "strike")
            return this.strike(position, die, events);
        return this.hold(position, events);
    }
    damage(position, die, dice, events) {
        const { seat } = position;
        const face = dice.throw(die);
        const held = position.held[seat] + face;
        events.push(event("damage", seat, `rolls ${face} damage with the d${die}`, { die, face, held }));
        position = { ...position, phase: "strike", held: withSeat(position.held, seat, held) };
        return this.withinReach(position).length ? position : this.hold(position, events);
    }
    strike(position, die, events) {
        const { seat, damage_dice, held } = position;
        const left = without(damage_dice[1 - seat], [die]);
        events.push(event("strike", seat, `strikes a d${die}, leaving ${left.length}`, { die, dice: left }));
        position = { ...position, damage_dice: withSeat(damage_dice, 1 - seat, left), held: withSeat(held, seat, 0) };
        return this.endAttack(position, events);
    }
    hold(position, events) {
        const held = position.held[position.seat];
        events.push(event("hold", position.seat, `holds ${held}`, { held }));
        return this.endAttack(position, events);
    }
    /** Whether a d20 that showed `face` is a critical hit or a fumble. */
    stands(seat, face, dice, events) {
        if (face !== 1 && face !== 20)
            return false;
        if (this.options.confirm_crits) {
            const second = dice.throw(20);
            const stands = face === 20 ? second >= 11 : second <= 10;
            const text = `rolls ${second} to confirm the ${face}, which ${stands ? "stands" : "is ordinary"}`;
            events.push(event("confirm", seat, text, { face: second, stands }));
            if (!stands)
                return false;
        }
        events.push(face === 20 ? event("critical", seat, "lands a critical hit") : event("fumble", seat, "fumbles"));
        return true;
    }
    winners(position) {
        return bothHaveDice(position) ? undefined : [position.damage_dice[0].length ? 0 : 1];
    }
    scores(position) {
        return position.damage_dice.map((left) => left.length);
    }
    suggest(position) {
        // The biggest boost, damage die or strike. Each strike takes an attack, so holding rarely pays.
        const moves = this.legalMoves(position).filter((move) => move.type !== "hold");
        return moves[moves.length - 1];
    }
    readBoard(fields, movesMade) {
        const seat = fields.integer("seat", 0, 1);
        const phase = fields.text("phase", ["roll", "damage", "strike"]);
        const damage_dice = fields.rows("damage_dice", 4, 12, { length: 2, most: DAMAGE_DICE.length });
        damage_dice.forEach((left, side) => {
            const part = isAscending(left) && isPart(left, DAMAGE_DICE);
            fields.require(part, `damage_dice/${side}`, "must be some of 4, 6, 8, 10, 10, 12, ascending");
        });
        fields.require(damage_dice[0].length || damage_dice[1].length, "damage_dice", "cannot be empty for both seats");
        // Far above any real game, and it grows with each move, so that no accepted state leads to a refused one.
        const held = fields.integers("held", 0, 1000000 + 12 * movesMade, { length: 2 });
        const board = { seat, phase, damage_dice, held };
        fields.require(phase === "roll" || bothHaveDice(board), "phase", "must be roll once the game is over");
        if (phase === "strike") {
            fields.require(this.withinReach(board).length, "phase", "cannot be strike with no die within reach");
        }
        return board;
    }
}
Duel.seats = [2, 2, 2];
class Quick extends Duel {
    start() {
        return { ...BOARD, first_roll: undefined, first_stands: undefined, second_damage: undefined, same_die: undefined };
    }
    legalMoves(position) {
        if (position.phase === "damage" && position.same_die)
            return [{ type: "damage", die: position.same_die }];
        return super.legalMoves(position);
    }
    roll(position, _boost, dice, events) {
        const { seat, damage_dice, held, first_roll: first, first_stands } = position;
        const face = dice.throw(20);
        events.push(event("roll", seat, `rolls ${face}`, { face }));
        const stands = this.stands(seat, face, dice, events);
        if (!first)
            return { seat: 1, phase: "roll", damage_dice, held, first_roll: face, first_stands: stands };
        if (face === first) {
            events.push(event("tie", seat, `matches the ${face}, so nobody attacks`, { face }));
            return { seat: 0, phase: "roll", damage_dice, held };
        }
        // A critical hit can only be the higher roll, and a fumble only the lower.
        const attacker = face > first ? 1 : 0;
        const twice = stands || first_stands;
        const text = `wins the attack, with ${twice ? "two damage rolls" : "one damage roll"}`;
        events.push(event("attack", attacker, text, { damage_rolls: twice ? 2 : 1 }));
        return { seat: attacker, phase: "damage", damage_dice, held, second_damage: twice };
    }
    damage(position, die, dice, events) {
        return super.damage({ ...position, same_die: position.second_damage ? die : undefined }, die, dice, events);
    }
    endAttack(position) {
        if (position.second_damage && bothHaveDice(position))
            return { ...position, phase: "damage", second_damage: false };
        return { seat: 0, phase: "roll", damage_dice: position.damage_dice, held: position.held };
    }
    read(fields, movesMade) {
        const board = this.readBoard(fields, movesMade);
        if (board.phase === "roll" && board.seat === 1) {
            const first = fields.integer("first_roll", 1, 20);
            const stands = fields.boolean("first_stands");
            const possible = first === 1 || first === 20 ? stands || this.options.confirm_crits : !stands;
            fields.require(possible, "first_stands", "does not fit the first roll");
            return { ...board, first_roll: first, first_stands: stands };
        }
        if (board.phase === "roll")
            return board;
        const second = fields.boolean("second_damage");
        const between = board.phase === "strike" ? second : !second && fields.says("same_die");
        const same = between ? fields.integer("same_die", 4, 12) : undefined;
        fields.require(!same || board.damage_dice[board.seat].includes(same), "same_die", "must be the seat's own");
        return { ...board, second_damage: second, same_die: same };
    }
}
Quick.id = "duel-quick";
Quick.options = { confirm_crits: false };
class Traditional extends Duel {
    start() {
        return { ...BOARD, rolls_left: 1, d4_boosts: undefined, d6_boosts: undefined };
    }
    toBeat(position, _boost) {
        return 10 + max$1(position.damage_dice[1 - position.seat]) / 2;
    }
    roll(position, boost, dice, events) {
        const { seat } = position;
        const face = dice.throw(20);
        const bonus = boost ? dice.throw(boost) : 0;
        const need = this.toBeat(position, boost) + 1;
        const hit = face !== 1 && face + bonus >= need;
        const added = boost ? ` and ${bonus} on the d${boost}` : "";
        const text = `rolls ${face}${added}, needing ${need}, and ${hit ? "hits" : "misses"}`;
        events.push(event("roll", seat, text, boost ? { face, boost, bonus, need, hit } : { face, need, hit }));
        const stands = this.stands(seat, face, dice, events);
        if (stands && face === 1)
            return this.passTurn(position, this.options.fumble_rolls, events);
        // A critical hit earns back the roll that it used.
        position = { ...position, phase: "damage", rolls_left: position.rolls_left - (stands ? 0 : 1) };
        return hit ? position : this.endAttack(position, events);
    }
    endAttack(position, events) {
        if (!bothHaveDice(position))
            return { ...position, phase: "roll", rolls_left: 1 };
        return position.rolls_left ? { ...position, phase: "roll" } : this.passTurn(position, 1, events);
    }
    passTurn(position, rolls, events) {
        const seat = 1 - position.seat;
        if (rolls > 1)
            events.push(event("opportunity", seat, `gets ${rolls} attacks of opportunity`, { rolls_left: rolls }));
        return { ...position, seat, phase: "roll", rolls_left: rolls };
    }
    read(fields, movesMade) {
        const board = this.readBoard(fields, movesMade);
        const least = board.phase === "roll" ? 1 : 0;
        return { ...board, rolls_left: fields.integer("rolls_left", least, this.options.fumble_rolls) };
    }
}
Traditional.id = "duel-traditional";
Traditional.options = { confirm_crits: false, fumble_rolls: [2, 2, 3] };
class Advanced extends Traditional {
    constructor() {
        super(...arguments);
        this._blankMeansNone = "boost";
    }
    actions() {
        return [{ type: "roll", fields: ["boost"] }, ...DAMAGE_ACTIONS];
    }
    start() {
        return { ...super.start(), d4_boosts: [BOOSTS[4], BOOSTS[4]], d6_boosts: [BOOSTS[6], BOOSTS[6]] };
    }
    legalMoves(position) {
        const { seat, phase, damage_dice, d4_boosts, d6_boosts } = position;
        const moves = super.legalMoves(position);
        for (const boost of phase === "roll" ? [4, 6] : []) {
            const left = boost === 4 ? d4_boosts : d6_boosts;
            if (left?.[seat] && damage_dice[seat].includes(boost))
                moves.push({ type: "roll", boost });
        }
        return moves;
    }
    toBeat(position, boost) {
        return super.toBeat(position, boost) - (boost && this.options.easy_boosts ? 10 : 0);
    }
    roll(position, boost, dice, events) {
        const { seat, d4_boosts: d4, d6_boosts: d6 } = position;
        if (boost === 4 && d4)
            position = { ...position, d4_boosts: withSeat(d4, seat, d4[seat] - 1) };
        if (boost === 6 && d6)
            position = { ...position, d6_boosts: withSeat(d6, seat, d6[seat] - 1) };
        return super.roll(position, boost, dice, events);
    }
    read(fields, movesMade) {
        return {
            ...super.read(fields, movesMade),
            d4_boosts: fields.integers("d4_boosts", 0, BOOSTS[4], { length: 2 }),
            d6_boosts: fields.integers("d6_boosts", 0, BOOSTS[6], { length: 2 }),
        };
    }
}
Advanced.id = "duel-advanced";
Advanced.options = { ...Traditional.options, easy_boosts: false };

/** Dice Pool: every 1 leaves the pool, and a turn scores the sum of what is left. */
const DICE$1 = [10, 1, 100];
/** A turn, which is the same in both rulesets. */
class Pool extends Game {
    constructor() {
        super(...arguments);
        this.lowWins = false;
    }
    actions() {
        return [{ type: "roll" }, { type: "reroll", fields: ["faces"], anyPart: "faces" }, { type: "bank" }];
    }
    legalMoves(position) {
        if (!position.dice.length)
            return [{ type: "roll" }];
        return [{ type: "reroll", faces: position.dice.slice() }, { type: "bank" }];
    }
    apply(position, action, dice, events) {
        const { seat } = position;
        if (action.type === "bank") {
            const score = sum(position.dice);
            events.push(event("turn_end", seat, `banks ${score}`, { dice: position.dice, score }));
            return this.endTurn(position, score, events);
        }
        const picked = action.faces ?? [];
        const thrown = dice.throwMany(picked.length || this.options.dice, 6);
        const lost = thrown.filter((face) => face === 1).length;
        const pool = sorted(without(position.dice, picked).concat(thrown)).slice(lost);
        const total = sum(pool);
        const verb = picked.length ? `rerolls ${spell$2(picked)} and gets` : "rolls";
        const loss = lost ? `, losing ${lost}` : "";
        const text = `${verb} ${spell$2(thrown)}${loss}: the pool is worth ${total}`;
        events.push(event(action.type, seat, text, { thrown, lost, dice: pool, sum: total }));
        if (!pool.length) {
            events.push(event("turn_end", seat, "has no dice left and scores 0", { dice: [], score: 0 }));
            return this.endTurn(position, 0, events);
        }
        return { ...position, dice: pool };
    }
    cutShort(position) {
        return { ...position, dice: [] };
    }
    scores(position) {
        return position.scores;
    }
    /** Play for a sum of at least `need`; where that `settles` the game, for no more. */
    chase(pool, need, settles) {
        if (!pool.length)
            return { type: "roll" };
        if (settles && sum(pool) >= need)
            return { type: "bank" };
        // A die that may be rerolled is worth 3.75, so a 2 or a 3 always gains by it.
        const low = pool.filter((face) => face < 4);
        if (low.length)
            return { type: "reroll", faces: low };
        if (sum(pool) < need && need <= 6 * pool.length)
            return { type: "reroll", faces: [pool[0]] };
        return { type: "bank" };
    }
    readPool(fields) {
        const pool = fields.integers("dice", 2, 6, { most: this.options.dice });
        fields.require(isAscending(pool), "dice", "must be ascending");
        return pool;
    }
}
class Challenge extends Pool {
    start() {
        const none = zeros(this.players);
        return { seat: 0, dice: [], scores: none, record: this.options.record, holder: undefined, misses: none };
    }
    endTurn(position, score, events) {
        let { seat, scores, record, holder, misses } = position;
        scores = withSeat(scores, seat, Math.max(scores[seat], score));
        if (score > record) {
            [record, holder, misses] = [score, seat, zeros(this.players)];
            events.push(event("record", seat, `takes the record with ${record}`, { record }));
        }
        else {
            misses = withSeat(misses, seat, misses[seat] + 1);
            events.push(event("record_missed", seat, `does not beat ${record}`, { record, misses: misses[seat] }));
        }
        return { seat: this.challengers(seat, holder, misses)[0] ?? seat, dice: [], scores, record, holder, misses };
    }
    /** The seats that may still try, in the order that the dice reach them. */
    challengers(after, holder, misses) {
        const seats = range(this.players).map((step) => (after + step + 1) % this.players);
        return seats.filter((seat) => seat !== holder && misses[seat] < this.options.attempts);
    }
    winners({ seat, holder, misses }) {
        // The dice stay with a seat that is out only when there is nobody to pass them to.
        if (seat !== holder && misses[seat] < this.options.attempts)
            return undefined;
        return holder === undefined ? [] : [holder];
    }
    suggest(position) {
        return this.chase(position.dice, position.record + 1, this.players === 1 && this.options.record > 0);
    }
    read(fields) {
        const { players, options } = this;
        // A holder of 0 is seat 0, unless the record still stands at its start.
        const held = fields.says("holder") || (fields.has("holder") && fields.integer("record") !== options.record);
        const position = {
            seat: fields.integer("seat", 0, players - 1),
            dice: this.readPool(fields),
            scores: fields.integers("scores", 0, 6 * options.dice, { length: players }),
            record: fields.integer("record", options.record, 600),
            holder: held ? fields.integer("holder", 0, players - 1) : undefined,
            misses: fields.integers("misses", 0, options.attempts, { length: players }),
        };
        const { seat, dice: pool, scores, record, holder, misses } = position;
        fields.require(max$1(scores) <= record, "scores", "cannot be above the record");
        if (holder === undefined) {
            fields.require(record === options.record, "record", "must be the starting record while nobody holds it");
        }
        else {
            const taken = scores[holder] === record && record > options.record;
            fields.require(taken && !misses[holder], "holder", "must be the seat that took the record");
        }
        if (this.winners(position)) {
            fields.require(!this.challengers(seat, holder, misses).length, "seat", "is out of the game");
            fields.require(!pool.length, "dice", "must be empty once the game is over");
        }
        return position;
    }
}
Challenge.id = "pool-challenge";
Challenge.seats = [1, 1, 8];
Challenge.options = { dice: DICE$1, record: [0, 0, 600], attempts: [1, 1, 10] };
class Race extends Pool {
    start() {
        return { seat: 0, dice: [], scores: zeros(this.players) };
    }
    endTurn({ seat, scores }, score, events) {
        const total = scores[seat] + score;
        events.push(event("total", seat, `has ${total} of ${this.options.target}`, { total }));
        return { seat: (seat + 1) % this.players, dice: [], scores: withSeat(scores, seat, total) };
    }
    winners({ seat, scores }) {
        const best = max$1(scores);
        if (best < this.options.target || (this.options.finish_round && seat !== 0))
            return undefined;
        return seatsWith(scores, best);
    }
    suggest({ seat, dice: pool, scores }) {
        const { target, finish_round } = this.options;
        const lastRound = max$1(scores) >= target;
        const need = (lastRound ? max$1(scores) + 1 : target) - scores[seat];
        const settles = !finish_round || seat === this.players - 1;
        const withinReach = lastRound || sum(pool) >= need;
        return this.chase(pool, withinReach ? need : 0, settles && withinReach);
    }
    read(fields) {
        const { players, options } = this;
        const position = {
            seat: fields.integer("seat", 0, players - 1),
            dice: this.readPool(fields),
            scores: fields.integers("scores", 0, options.target - 1 + 6 * options.dice, { length: players }),
        };
        const { seat, dice: pool, scores } = position;
        const there = range(players).filter((other) => scores[other] >= options.target);
        if (!this.winners(position)) {
            fields.require(max$1(there) < seat, "scores", "reach the target for a seat yet to play");
        }
        else {
            fields.require(options.finish_round || there.length === 1, "scores", "reach the target more than once");
            fields.require(!pool.length, "dice", "must be empty once the game is over");
        }
        return position;
    }
}
Race.id = "pool-race";
Race.seats = [2, 1, 8];
Race.options = { dice: DICE$1, target: [200, 1, 2000], finish_round: false };

/** Throwing Sevens: pairs that make 7 come off the table, and the lowest total wins. */
const DICE = 6;
const LEADER_THROWS = 3;
// The built-in player stops at or below these sums, near what throwing on is worth: by throws left, then dice.
const GOOD_ENOUGH = { 1: { 2: 5, 4: 9, 6: 12 }, 2: { 2: 4, 4: 7, 6: 9 } };
class Sevens extends Game {
    constructor() {
        super(...arguments);
        this.lowWins = true;
    }
    actions() {
        return [{ type: "throw", fields: ["rethrow_pairs"] }, { type: "stop" }];
    }
    start() {
        return {
            seat: 0,
            dice: [],
            pairs: 0,
            throws: 0,
            throw_limit: LEADER_THROWS,
            leader: 0,
            scores: zeros(this.players),
        };
    }
    legalMoves(position) {
        if (position.throws === 0)
            return [{ type: "throw" }];
        const rethrows = range(position.pairs).map((n) => ({ type: "throw", rethrow_pairs: n + 1 }));
        return [{ type: "throw" }, ...rethrows, { type: "stop" }];
    }
    apply(position, action, dice, events) {
        if (action.type === "stop")
            return this.endTurn(position, events);
        const count = position.throws ? position.dice.length + 2 * (action.rethrow_pairs ?? 0) : DICE;
        const thrown = dice.throwMany(count, 6);
        const { unpaired, paired } = setAside(thrown);
        const pairs = paired.length / 2;
        const total = sum(unpaired);
        const made = pairs === 0 ? "no pair" : pairs === 1 ? "1 pair" : `${pairs} pairs`;
        const text = `throws ${spell$2(thrown)}: ${made}, leaving ${total}`;
        events.push(event("throw", position.seat, text, { thrown, pairs, paired, dice: unpaired, sum: total }));
        position = { ...position, dice: unpaired, pairs, throws: position.throws + 1 };
        if (!unpaired.length || position.throws === position.throw_limit)
            return this.endTurn(position, events);
        return position;
    }
    endTurn(position, events) {
        let { seat, dice: unpaired, throws, throw_limit, leader, scores } = position;
        const score = sum(unpaired);
        const total = scores[seat] + score;
        scores = withSeat(scores, seat, total);
        const text = `scores ${score}, for a total of ${total}`;
        events.push(event("turn_end", seat, text, { dice: unpaired.slice(), score, total }));
        if (seat === leader) {
            throw_limit = throws;
            events.push(event("throw_limit", seat, `sets the round's throw limit at ${throw_limit}`, { throw_limit }));
        }
        seat = (seat + 1) % this.players;
        if (seat === leader) {
            seat = leader = (leader + 1) % this.players;
            throw_limit = LEADER_THROWS;
            if (max$1(scores) < this.options.target)
                events.push(event("new_round", leader, "throws first in the next round"));
        }
        return { seat, dice: [], pairs: 0, throws: 0, throw_limit, leader, scores };
    }
    cutShort(position) {
        return { ...position, dice: [], pairs: 0, throws: 0 };
    }
    winners({ seat, leader, throws, scores }) {
        const betweenRounds = seat === leader && throws === 0;
        if (!betweenRounds || max$1(scores) < this.options.target)
            return undefined;
        return seatsWith(scores, Math.min(...scores));
    }
    scores(position) {
        return position.scores;
    }
    suggest({ dice, throws, throw_limit }) {
        const enough = throws && sum(dice) <= GOOD_ENOUGH[throw_limit - throws][dice.length];
        return { type: enough ? "stop" : "throw" };
    }
    read(fields) {
        const { players } = this;
        const { target } = this.options;
        const position = {
            seat: fields.integer("seat", 0, players - 1),
            dice: fields.integers("dice", 1, 6, { most: DICE }),
            pairs: fields.integer("pairs", 0, DICE / 2 - 1),
            throws: fields.integer("throws", 0, LEADER_THROWS - 1),
            throw_limit: fields.integer("throw_limit", 1, LEADER_THROWS),
            leader: fields.integer("leader", 0, players - 1),
            scores: fields.integers("scores", 0, target - 1 + 6 * DICE, { length: players }),
        };
        const { seat, dice: unpaired, pairs, throws, throw_limit: limit, leader, scores } = position;
        fields.require(seat !== leader || limit === LEADER_THROWS, "throw_limit", "must be 3 for the leader");
        fields.require(throws < limit, "throws", "must be below the throw limit");
        fields.require(same(unpaired, setAside(unpaired).unpaired), "dice", "must be ascending and hold no pair");
        if (throws === 0) {
            fields.require(!unpaired.length, "dice", "must be empty between turns");
            fields.require(!pairs, "pairs", "must be 0 between turns");
        }
        else {
            fields.require(unpaired.length && unpaired.length % 2 === 0, "dice", "must be 2, 4 or 6 dice during a turn");
            const thrown = unpaired.length + 2 * pairs;
            fields.require(thrown === DICE || (throws > 1 && thrown < DICE), "pairs", "do not fit the dice thrown");
        }
        if (!this.winners(position)) {
            const played = (seat - leader + players) % players;
            const waiting = range(players - played).map((turn) => scores[(seat + turn) % players]);
            fields.require(max$1(waiting) < target, "scores", "reach the target for a seat yet to play");
        }
        return position;
    }
}
Sevens.id = "sevens";
Sevens.seats = [4, 2, 5];
Sevens.options = { target: [77, 1, 1000] };
/** The unpaired faces, ascending, and the paired ones, two by two. */
function setAside(thrown) {
    let unpaired = sorted(thrown);
    const paired = [];
    for (const low of [1, 2, 3]) {
        while (unpaired.includes(low) && unpaired.includes(7 - low)) {
            unpaired = without(unpaired, [low, 7 - low]);
            paired.push(low, 7 - low);
        }
    }
    return { unpaired, paired };
}

/** A place in the text of a roll. */
const EXAMPLE = "2d20kh1+5";
const MOST_NUMBER = 1000000;
class Cursor {
    constructor(notation) {
        this.notation = notation;
        this.at = 0;
        // Letter for letter, so that a place in the plain text is that place in the user's.
        this.text = notation
            .replace(/[A-Z]/g, (letter) => letter.toLowerCase())
            .replace(/[\t\n\r\xa0]/g, " ")
            .replace(/[\u2013\u2212]/g, "-");
        this.take("");
    }
    /** What the pattern matches here, if anything. Spaces in it and after it are passed over. */
    take(pattern) {
        const start = this.at;
        this.at += this.text.slice(start).match(`(?:${pattern})? *`)[0].length;
        return this.since(start);
    }
    since(start) {
        return this.text.slice(start, this.at).replace(/ /g, "");
    }
    number() {
        const start = this.at;
        const digits = this.take("[0-9]+");
        if (+digits > MOST_NUMBER)
            this.refuse(start, `has a number above ${MOST_NUMBER}`);
        return digits ? +digits : undefined;
    }
    isComparing() {
        return /[<>=]/.test(this.text.charAt(this.at));
    }
    comparing() {
        return this.take("< *>|[<>]? *=?");
    }
    refuse(at, fault, example = EXAMPLE) {
        const there = this.text[at] ? quote(this.notation.slice(at)) : "the end";
        throw new IllegalAction(`${fault} at character ${at + 1} (${there}); write it like ${example}`, "/notation");
    }
}

/** What dice come to, once they lie. A die here is its figures in the event, and a group's member passes for one. */
function work(left, operator, right) {
    if (/[<>=]/.test(operator))
        return +operator.includes(left < right ? "<" : left > right ? ">" : "=");
    if (operator === "*")
        return left * right || 0; // never -0
    if (operator === "/")
        return Math.floor(left / right) || 0;
    return operator === "-" ? left - right : left + right;
}
const passes = (value, comparisons) => comparisons.some(([sign, number]) => work(value, sign, number));
const lying = (face) => ({ face, status: "kept" });
const kept = (dice) => dice.filter((die) => die.status === "kept");
const worth = (die) => die.value ?? die.face;
/** Applies a modifier that throws nothing. */
function mark(all, [kind, comparisons, amount]) {
    const dice = kept(all);
    if (/[hl]/.test(kind)) {
        const way = kind === "kh" || kind === "dl" ? -1 : 1;
        // Of equal dice, the one thrown first stays. Hermes's sort does not see to that by itself.
        const ranked = range(dice.length).sort((one, other) => way * (worth(dice[one]) - worth(dice[other])) || one - other);
        const staying = kind[0] === "k" ? amount : Math.max(0, dice.length - amount);
        for (const at of ranked.slice(staying))
            dice[at].status = "dropped";
    }
    for (const die of dice) {
        const named = passes(worth(die), comparisons);
        if (kind === (named ? "d" : "k"))
            die.status = "dropped";
        if (named && kind === "count")
            die.success = true;
        if (named && kind === "f")
            die.failure = true;
        if (kind === "min" ? worth(die) < amount : kind === "max" && worth(die) > amount)
            die.value = amount;
    }
}
const isCounted = (modifiers) => modifiers.some(([kind]) => kind === "count");
const totalOf = (dice, modifiers) => sum(kept(dice).map(isCounted(modifiers) ? (die) => (die.success ? 1 : die.failure ? -1 : 0) : worth));
/** The total of a group. */
function settle(dice, modifiers) {
    for (const modifier of modifiers)
        mark(dice, modifier);
    return totalOf(dice, modifiers);
}

/** What a roll may come to and how many dice it may throw, however they fall. A bound may be wide, but never narrow. */
const { min, max } = Math;
const ends = (values) => [min(...values), max(...values)];
function spreadAfter([fewest, most, low, high], [kind, , amount], faces) {
    if (kind[0] === "m") {
        const held = kind === "min" ? max : min;
        return [fewest, most, held(low, amount), held(high, amount)];
    }
    if (/k./.test(kind))
        return [min(fewest, amount), min(most, amount), low, high];
    if (/d./.test(kind))
        return [max(0, fewest - amount), max(0, most - amount), low, high];
    if (/[kd]/.test(kind))
        return [0, most, low, high];
    const least = faces[0] - +/p/.test(kind);
    if (/!!/.test(kind))
        return [fewest, most, low + min(0, least) * MOST_DICE, high + max(...faces) * MOST_DICE];
    return [fewest, /!/.test(kind) ? MOST_DICE : most, min(low, least), max(high, ...faces)];
}
function boundsOf([fewest, most, low, high], modifiers) {
    if (isCounted(modifiers))
        return [modifiers.some(([kind]) => kind === "f") ? -most : 0, most];
    return boundsAfter([fewest, most], "*", [low, high]);
}
const boundsAfter = (left, operator, right) => /[<>=]/.test(operator)
    ? [0, 1]
    : ends([0, 1, 2, 3].map((corner) => work(left[corner & 1], operator, right[corner >> 1])));
/** A value from each stretch between `low` and `high` in which the comparisons all give the same answers. */
function samples(low, high, comparisons) {
    const values = [];
    for (const [, number] of comparisons)
        values.push(number - 1, number, number + 1);
    return values.map((value) => max(low, min(high, value)));
}
/** The throws that explosions and rerolls are allowed: so many that the dice all but surely come to rest. */
function roomOf(dice, faces, modifiers) {
    let room = 0;
    for (const [kind, comparisons] of modifiers) {
        if (!/[!r]/.test(kind))
            continue;
        const resting = faces.filter((face) => !passes(face, comparisons)).length;
        const more = /o/.test(kind) ? dice : Math.floor(((2 * dice + 30) * faces.length) / resting) - dice;
        room += more;
        if (/^![op]?$/.test(kind))
            dice += more;
    }
    return room;
}

/** Reading what follows dice or a group, such as `kh3`, `!` or `>=8`. */
// `!pl1` has always been an explosion and Avrae's drop, so that `p` is not the one that penetrates.
const MODIFIER = "! *o|!(?: *!)?(?! *!)(?: *p(?! *[hl]))?|e(?= *[<>=0-9])|r *[ro]?|k *[hl]?|[dp] *[hl]|min|max|f";
const ALIASES = { e: "!", rr: "r", k: "kh", d: "dl", ph: "dh", pl: "dl" };
/** The modifiers in the order that they apply, and what they leave. With no `faces`, nothing can be thrown again. */
function readModifiers(cursor, spread, faces) {
    const modifiers = [];
    const successes = [];
    const failures = [];
    let countedAt = 0;
    let failedAt = 0;
    for (;;) {
        const { at } = cursor;
        // `8d6d4` drops four dice, but `8d6 d4` has more likely lost a plus.
        const written = cursor.take(cursor.text[at - 1] === " " ? MODIFIER : `${MODIFIER}|d(?=[<>=0-9])`);
        if (written === "f") {
            failedAt = at;
            failures.push(comparison(cursor, spread[2]));
        }
        else if (written) {
            const read = modifier(cursor, at, written, spread, faces);
            const [kind, comparisons] = read;
            // `r1r2` is one reroll, of either face.
            if (comparisons[0] && modifiers[modifiers.length - 1]?.[0] === kind) {
                comparisons.push(...modifiers.pop()[1]);
            }
            if (/^[!r][^o]*$/.test(kind) && faces.every((face) => passes(face, comparisons))) {
                cursor.refuse(at, "could never stop, since every face is thrown again,", "3d6! or 2d6r<3");
            }
            modifiers.push(read);
            spread = spreadAfter(spread, read, faces);
        }
        else if (!cursor.isComparing())
            break;
        else if (successes[0])
            cursor.refuse(at, "needs brackets to compare a count", "(10d10>=8)>=3");
        else {
            countedAt = at;
            successes.push(comparison(cursor, 0));
        }
    }
    const [, , low, high] = spread;
    const values = samples(low, high, successes.concat(failures));
    if (successes[0]) {
        requireSome(cursor, countedAt, successes, low, high);
        if (values.every((value) => passes(value, successes))) {
            cursor.refuse(countedAt, "compares each die, and every face passes,", "10d10>=8 or (3d6)<=12");
        }
        modifiers.push(["count", successes, 0]);
    }
    if (failures[0]) {
        if (!successes[0] || values.some((value) => passes(value, successes) && passes(value, failures))) {
            cursor.refuse(failedAt, "needs successes that are not failures", "7d10>=6f1");
        }
        requireSome(cursor, failedAt, failures, low, high);
        modifiers.push(["f", failures, 0]);
    }
    return [modifiers, spread];
}
function modifier(cursor, at, kind, [, , low, high], faces) {
    const start = cursor.at;
    if (!/^[kd]$/.test(kind) || !cursor.isComparing()) {
        kind = ALIASES[kind] ?? kind;
        if (/[kdm]/.test(kind)) {
            const amount = cursor.number();
            if (amount === undefined && (kind[0] === "m" || cursor.isComparing())) {
                cursor.refuse(start, "needs a number", "4d6kh3 or 4d6min2");
            }
            return [kind, [], amount ?? 1];
        }
        if (!faces.length)
            cursor.refuse(at, "cannot throw a group or digits again", "{d8!,d6!}kh1");
        [low, high] = ends(faces);
    }
    const comparisons = [comparison(cursor, kind[0] === "!" ? high : low)];
    requireSome(cursor, start, comparisons, low, high);
    return [kind, comparisons, 0];
}
/** A number alone names that face, and nothing at all the `usual` one. */
function comparison(cursor, usual) {
    const sign = cursor.comparing();
    return [sign || "=", cursor.number() ?? (sign ? cursor.refuse(cursor.at, "needs a number", "10d10>=8") : usual)];
}
/** Or it was meant in another way: Roll20's `ro<1` takes in the 1, and Avrae's `2d6>=7` is of the sum. */
function requireSome(cursor, at, comparisons, low, high) {
    if (!samples(low, high, comparisons).some((value) => passes(value, comparisons))) {
        cursor.refuse(at, "compares each die, and no face passes,", "2d6ro<=1 or (2d6)>=7");
    }
}

/** What notation is read into. */
/** What is added and subtracted. */
const termsOf = (node) => node.links?.some(([operator]) => /[+-]/.test(operator)) ? node.links : [["", node]];

/** Reading dice notation, such as `2d20kh1+5`. All that can be wrong with a roll is found here, before any die falls. */
const MOST_TOTAL = 1000000000; // every client's integers hold it, and JavaScript divides it exactly
const MOST_DEPTH$1 = 10;
const NOTHING = { notation: "", bounds: [0, 0], links: [] };
/** Throws `IllegalAction`, which names the place. */
function readNotation(notation) {
    const cursor = new Cursor(notation);
    let room = 0;
    let depth = 0;
    function roll() {
        const left = added();
        return cursor.isComparing() ? link(chainOf(left), cursor.at, cursor.comparing(), added()) : left;
    }
    function added() {
        return chain(signed(product), sign, product);
    }
    function product() {
        return chain(chainOf(factor()), () => cursor.take("[*/]"), () => bare(signed(factor)));
    }
    function sign() {
        const signs = cursor.take("[+-] *[+-]?");
        return signs && (signs.split("-").length === 2 ? "-" : "+");
    }
    function signed(operand) {
        return link(NOTHING, cursor.at, sign().replace("+", ""), operand());
    }
    function chain(read, operator, operand) {
        for (;;) {
            const { at } = cursor;
            const found = operator();
            if (!found)
                return bare(read);
            read = link(read, at, found, operand());
        }
    }
    function link({ notation, bounds, links }, at, operator, node) {
        if (operator === "/" && node.bounds[0] * node.bounds[1] <= 0) {
            cursor.refuse(at, "may divide by 0", "d20/2 or 20/max(1,d6-2)");
        }
        return held(at, {
            notation: notation + operator + node.notation,
            bounds: boundsAfter(bounds, operator, node.bounds),
            links: [...links, [operator, node]],
        });
    }
    function held(at, node) {
        return max$1(node.bounds.map(Math.abs)) > MOST_TOTAL ? cursor.refuse(at, `may go beyond ${MOST_TOTAL}`) : node;
    }
    function factor() {
        const start = cursor.at;
        const opening = cursor.take("[({]|(?:min|max) *\\(");
        if (opening)
            return held(start, group(start, opening));
        const amount = cursor.number();
        if (cursor.take("d"))
            return held(start, pool(start, amount ?? 1));
        if (amount === undefined)
            cursor.refuse(start, "needs dice or a number");
        return { notation: cursor.since(start), bounds: [amount, amount] };
    }
    function pool(start, amount) {
        const digits = readDigits();
        const faces = digits ? [] : readFaces();
        const [low, high] = digits ? endsOfDigits(digits) : ends(faces);
        const [modifiers, spread] = readModifiers(cursor, [amount, amount, low, high], faces);
        room += amount * (digits?.length ?? 1) + roomOf(amount, faces, modifiers);
        if (room > MOST_DICE)
            cursor.refuse(start, `may throw more than ${MOST_DICE} dice`, "100d6");
        return {
            notation: cursor.since(start).replace("df", "dF"),
            bounds: boundsOf(spread, modifiers),
            pool: { amount, faces, digits, modifiers, spread },
        };
    }
    function readDigits() {
        const zeros = cursor.take("10{3,6}(?![0-9])");
        if (zeros)
            return range(zeros.length - 1).map(() => 10);
        const joined = cursor.take("(?:10|[2-9])(?: *& *(?:10|[2-9])){1,5}(?![0-9])");
        return joined ? joined.split("&").map(Number) : undefined;
    }
    function readFaces() {
        if (cursor.take("f"))
            return [-1, 0, 1];
        const start = cursor.at;
        const sides = cursor.take("%") ? 100 : cursor.number();
        if (!sides || sides < 2 || sides > 256 || cursor.take("&")) {
            cursor.refuse(start, "needs 2 to 256 sides", "3d6, d%, 4dF, d1000 or d6&6");
        }
        return range(sides).map((index) => index + 1);
    }
    function group(start, opening) {
        if (++depth > MOST_DEPTH$1)
            cursor.refuse(start, `has brackets more than ${MOST_DEPTH$1} deep`);
        const members = [roll()];
        while (opening !== "(" && cursor.take(","))
            members.push(roll());
        depth--;
        const end = cursor.at;
        const bracket = opening === "{" ? "}" : ")";
        if (!cursor.take(`[${bracket}]`))
            cursor.refuse(end, `needs ${bracket}`, "(2d6+3)*2 or {d8,d6}kh1");
        let spread = together(members.map(({ bounds: [low, high] }) => [1, 1, low, high]));
        let modifiers = opening[0] === "m" ? [[opening === "min(" ? "kl" : "kh", [], 1]] : [];
        let pooled = false;
        if (opening === "{") {
            const dice = !members[1] && diceIn(members[0]);
            [modifiers, spread] = readModifiers(cursor, dice || spread, []);
            pooled = !members[1] && !!modifiers[0];
            if (pooled && !dice) {
                cursor.refuse(start, "needs several members, or one that only adds dice,", "{d20+5,10}kh1 or {4d6+d8}kh4");
            }
        }
        const atEnd = (end) => settle(members.map(({ bounds }) => lying(bounds[end])), modifiers);
        const closing = cursor.since(end);
        return {
            notation: opening + members.map((member) => member.notation).join() + closing,
            // With no comparison, no member can lower the total by being higher.
            bounds: pooled || modifiers.some((it) => it[1][0]) ? boundsOf(spread, modifiers) : [atEnd(0), atEnd(1)],
            group: { opening, members, pooled, modifiers, closing },
        };
    }
    const read = roll();
    return cursor.text[cursor.at] ? cursor.refuse(cursor.at, "needs +, -, * or /") : read;
}
const chainOf = (node) => ({ notation: node.notation, bounds: node.bounds, links: [["", node]] });
const bare = (chain) => (chain.links.some(([operator]) => operator) ? chain : chain.links[0][1]);
function endsOfDigits(digits) {
    const low = +digits.map((sides) => +(sides < 10)).join("");
    const high = +digits.map((sides) => Math.min(sides, 9)).join("");
    return low ? [low, high] : [1, high + 1];
}
function together(spreads) {
    const [fewest, most, lows, highs] = range(4).map((at) => spreads.map((spread) => spread[at]));
    return [sum(fewest), sum(most), ends(lows)[0], max$1(highs)];
}
/** Nothing, unless it only adds dice. */
function diceIn(member) {
    const spreads = termsOf(member).map(([sign, { pool }]) => sign !== "-" && pool && !isCounted(pool.modifiers) && pool.spread);
    return spreads.every(Boolean) && together(spreads);
}

/** How a roll fell, in one line. */
function spell$1(terms) {
    if (!terms[1] && terms[0].sign > 0 && terms[0].dice?.length)
        return spellPart(terms[0]).slice(1, -1);
    let line = "";
    for (const term of terms)
        line += (term.sign < 0 ? " - " : line && " + ") + (term.parts ?? [term]).map(spellPart).join("");
    return line.replace(/(^|[({ ]) - /g, "$1-"); // a minus with nothing to its left
}
function spellPart({ notation, value, dice, dropped }) {
    if (dice)
        return `[${dice.map(spellDie).join(" ")}]`;
    if (value !== undefined)
        return dropped ? `(${value})` : `${value}`;
    return notation === "," ? ", " : /^[-+*/<>=]/.test(notation) ? ` ${notation} ` : notation;
}
function spellDie(die) {
    const { face, status, added, exploded, success, failure } = die;
    const faces = [face].concat(added ?? []);
    let word = faces.join("!+") + (exploded && !added ? "!" : "");
    if (worth(die) !== sum(faces))
        word += `->${worth(die)}`;
    word += success ? "*" : failure ? "f" : "";
    return status === "kept" ? word : `(${word}${status === "dropped" ? "" : "r"})`;
}

/** Throwing a roll, and writing down how it fell. Nothing here refuses, whatever the dice show. */
function throwRoll(roll, source) {
    // How many more dice may explode or be rerolled. After that they lie as they fall.
    let spare = MOST_DICE - firstThrows(roll);
    // What stood to the left of the last operator that was worked.
    let left = 0;
    /** The node's value. Its numbers, dice and signs are added to `parts`. */
    function throwNode({ notation, bounds, pool, links, group }, parts) {
        if (group)
            return throwGroup(group, parts);
        if (!links) {
            const part = pool ? throwPool(pool) : { value: bounds[0] };
            parts.push({ notation, ...part });
            return part.value;
        }
        return links.reduce((value, [operator, operand]) => {
            if (operator)
                parts.push({ notation: operator });
            const right = throwNode(operand, parts);
            left = value;
            return work(value, operator, right);
        }, 0);
    }
    function throwGroup({ opening, members, pooled, modifiers, closing }, parts) {
        const thrown = members.map(() => []);
        const totals = members.map((member, at) => lying(throwNode(member, thrown[at])));
        const value = settle(pooled ? diceOf$2(thrown[0]) : totals, modifiers);
        thrown.forEach((own, at) => {
            parts.push({ notation: at ? "," : opening }, ...own);
            if (totals[at].status === "kept")
                return;
            for (const part of own)
                part.dropped = true;
            for (const die of kept(diceOf$2(own)))
                die.status = "dropped";
        });
        parts.push({ notation: closing });
        return value;
    }
    function throwPool({ amount, faces, digits, modifiers }) {
        const sides = digits ? digits.reduce((all, each) => all * each) : faces.length;
        const dice = range(amount).map(() => (digits ? readDigits(digits, sides) : lying(faceOf(faces))));
        for (const modifier of modifiers) {
            if (/[!r]/.test(modifier[0]))
                throwAgain(faces, dice, modifier);
            else
                mark(dice, modifier);
        }
        return { value: totalOf(dice, modifiers), sides, ...(digits && { digit_sides: digits }), dice };
    }
    function faceOf(faces) {
        return faces[source.throw(faces.length) - 1];
    }
    function readDigits(sides, top) {
        const digits = sides.map((each) => source.throw(each));
        return { ...lying(+digits.map((face) => face % 10).join("") || top), digits };
    }
    function throwAgain(faces, dice, [kind, comparisons]) {
        const explodes = kind[0] === "!";
        const less = +/p/.test(kind);
        // The loop meets the dice that it adds, unless it runs over a copy.
        for (const die of /o/.test(kind) ? dice.slice() : dice) {
            if (die.status !== "kept" || (explodes && die.exploded))
                continue;
            let { face } = die;
            while (spare && passes(face, comparisons)) {
                if (explodes)
                    die.exploded = true;
                else
                    die.status = "rerolled";
                spare--;
                face = faceOf(faces);
                if (kind[1] !== "!") {
                    dice.push(less ? { ...lying(face), value: face - 1 } : lying(face));
                    break;
                }
                die.value = worth(die) + face - less;
                die.added = (die.added ?? []).concat(face);
            }
        }
    }
    const terms = termsOf(roll).map(([operator, node]) => {
        const parts = [];
        const term = { notation: node.notation, sign: operator === "-" ? -1 : 1, value: throwNode(node, parts) };
        return { ...term, ...(parts[1] ? { parts } : parts[0]) };
    });
    const total = sum(terms.map((term) => term.sign * term.value));
    const compares = roll.links?.some(([operator]) => /[<>=]/.test(operator));
    const outcome = compares ? `: ${left} ${total ? "passes" : "fails"}` : "";
    const line = `${roll.notation}: ${spell$1(terms)}${outcome} = ${total}`;
    return { total, terms, ...(compares && { compared: left }), line };
}
function firstThrows({ pool, links, group }) {
    if (pool)
        return pool.amount * (pool.digits?.length ?? 1);
    return sum((group?.members ?? links?.map((link) => link[1]) ?? []).map(firstThrows));
}
const diceOf$2 = (parts) => parts.reduce((dice, part) => dice.concat(part.dice ?? []), []);

/** The tray: one seat rolls whatever it likes, in dice notation, until it ends the tray. Nobody wins. */
class Tray extends Game {
    actions() {
        return [{ type: "roll", fields: ["notation", "label"], freeText: ["notation", "label"] }, { type: "end" }];
    }
    start() {
        return { seat: 0, ended: false };
    }
    legalMoves() {
        return [{ type: "roll", notation: EXAMPLE }, { type: "end" }];
    }
    apply(position, { type, notation, label }, dice, events) {
        if (type === "end") {
            events.push(event("end", 0, "ends the tray"));
            return { seat: 0, ended: true };
        }
        if (!notation)
            throw new IllegalAction(`is required; write it like ${EXAMPLE}`, "/notation");
        const figures = throwRoll(readNotation(notation), dice);
        // The label stays out of the line, where it could pass for a total or a seat.
        events.push(event("roll", 0, `rolls ${figures.line}`, present({ ...figures, label })));
        return position;
    }
    winners({ ended }) {
        return ended ? [] : undefined;
    }
    scores() {
        return [0];
    }
    /** A clock that moves for the seat must never roll in its name. */
    suggest() {
        return { type: "end" };
    }
    read(fields) {
        return { seat: fields.integer("seat", 0, 0), ended: fields.boolean("ended") };
    }
    pictureOf() {
        return {};
    }
}
Tray.id = "tray";
Tray.seats = [1, 1, 1];

/** The registry. */
const BUILT_IN = [Challenge, Race, Sevens, Quick, Traditional, Advanced, Tray];
/** Ours, and those that the app has registered. */
const GAMES = new Map(BUILT_IN.map((ruleset) => [ruleset.id, ruleset]));

/** A setup: the game, its options and its dice. It is the part of a state and a transcript that never changes. */
const SETUP_FIELDS = ["game", "players", "options", "seed", "player_seeds", "table_dice"];
const OPTIONS = BUILT_IN.flatMap((ruleset) => Object.keys(ruleset.options ?? {}));
function seeded(setup, seed) {
    return { ...setup, seed, key: keyOf$1(seed, setup.playerSeeds) };
}
/** The setup's part of a state or transcript. */
function writeSetup({ id, game, seed, playerSeeds, tableDice }) {
    const document = {
        game: id,
        players: game.players,
        options: { ...game.options },
        seed,
        player_seeds: playerSeeds.slice(),
        table_dice: tableDice,
    };
    return seed ? document : present(document);
}
/** An empty seed is none in a document that was `stored`. In a new game it may be a slip, and is refused. */
function readSetup(fields, stored = false, gameIn = readGame) {
    const game = gameIn(fields);
    const id = fields.text("game");
    const seed = fields.has("seed") && !(stored && fields.get("seed") === "") ? readSeed(fields, "seed") : undefined;
    const playerSeeds = readPlayerSeeds(fields, MOST_SEATS);
    if (playerSeeds.length && playerSeeds.length !== game.players) {
        fields.refuse("player_seeds", `must be empty, or one for each seat: ${game.players}`);
    }
    const tableDice = fields.has("table_dice") && fields.boolean("table_dice");
    if (tableDice && (seed || playerSeeds.length)) {
        fields.refuse(seed ? "seed" : "player_seeds", "must be left out with table dice");
    }
    return { id, game, seed, playerSeeds, tableDice, key: seed ? keyOf$1(seed, playerSeeds) : undefined };
}
/** Comes before all else, since another format may have other fields. */
function readFormat(fields, newest = FORMAT) {
    const found = fields.integer("format");
    if (found < 1 || found > newest) {
        const known = newest > 1 ? `formats 1 to ${newest}` : "format 1";
        throw new UnsupportedFormat(`this engine reads ${known}, not ${found}`, `${fields.pointer}/format`);
    }
    return found;
}
function readGame(fields) {
    const ruleset = GAMES.get(fields.text("game", Array.from(GAMES.keys())));
    const [seats, fewest, most] = ruleset.seats;
    const players = fields.has("players") ? fields.integer("players", fewest, most) : seats;
    const { options = {} } = ruleset;
    const names = Object.keys(options);
    const given = fields.has("options") ? fields.object("options") : undefined;
    given?.only(names, "option", OPTIONS);
    const chosen = {};
    for (const name of names) {
        const option = options[name];
        if (typeof option === "object")
            chosen[name] = given?.has(name) ? given.integer(name, option[1], option[2]) : option[0];
        else
            chosen[name] = given?.has(name) ? given.boolean(name) : option;
    }
    return new ruleset(players, chosen);
}

/** A state: all that is needed to go on with a game, and no history. */
const STATE_FIELDS = ["format", ...SETUP_FIELDS, "moves_made", "position"];
/** An immutable game in progress. Callers only ever see its document. */
class CheckedState {
    constructor(setup, movesMade = 0, position = setup.game.start(), 
    /** Whether it is only what its `viewer` sees of a running game that hides. */
    isPartial = false, 
    /** The seat that sees a partial state, unless a watcher does. */
    viewer) {
        this.setup = setup;
        this.movesMade = movesMade;
        this.position = position;
        this.isPartial = isPartial;
        this.viewer = viewer;
        const running = movesMade < MOVE_LIMIT && !setup.game.winners(position);
        this.toMove = running ? position.seat : undefined;
    }
    /** The state document. It shares no list with any other, so a caller may do as it likes with it. */
    write() {
        const position = {};
        for (const name of Object.keys(this.position)) {
            if (this.position[name] !== undefined)
                position[name] = copy(this.position[name]);
        }
        const document = { format: FORMAT, ...writeSetup(this.setup), moves_made: this.movesMade, position };
        return this.isPartial
            ? { ...document, format: PARTIAL_FORMAT, seen_as: seenAs(this.viewer) }
            : document;
    }
    /** The state as that seat sees it, or a watcher. It has no seed, and hides nothing once the game is over. */
    seenBy(seat) {
        if (this.isPartial && seat === this.viewer)
            return this;
        if (this.isPartial && seat !== undefined) {
            throw new InvalidRequest(`cannot be shown from what ${who(this.viewer)} sees; give the whole state`, "/seat");
        }
        const setup = { ...this.setup, seed: undefined, key: undefined };
        if (!setup.game.seenBy || this.toMove === undefined)
            return new CheckedState(setup, this.movesMade, this.position);
        return new CheckedState(setup, this.movesMade, setup.game.seenBy(this.position, seat), true, seat);
    }
    legalMoves() {
        const mayMove = this.toMove !== undefined && (!this.isPartial || this.viewer === this.toMove);
        return mayMove ? this.setup.game.legalMoves(this.position) : [];
    }
    result() {
        if (this.toMove !== undefined)
            return undefined;
        const { game } = this.setup;
        const winners = game.winners(this.position);
        const reason = winners ? "finished" : "move_limit";
        return { winners: winners ?? [], scores: game.scores(this.position).slice(), reason };
    }
}
/** The state itself, if it can be played on. */
function wholeState(state) {
    if (!(state.isPartial))
        return state;
    throw new InvalidState(`is only what ${who(state.viewer)} sees, and a move needs the whole state`, "/state/seen_as");
}
/** All that a computer, a hint or a label may know. */
function moversView(state) {
    const { toMove, viewer } = state;
    if (toMove === undefined)
        throw new GameOver("the game is over", "/state");
    if (state.isPartial && viewer !== toMove) {
        const detail = `is what ${who(viewer)} sees, but seat ${toMove} is to move; give that seat's view`;
        throw new InvalidState(detail, "/state/seen_as");
    }
    return state.seenBy(toMove);
}
function readState(document, pointer = "/state") {
    const fields = new Fields(document, pointer, InvalidState);
    const isPartial = readFormat(fields, PARTIAL_FORMAT) === PARTIAL_FORMAT;
    fields.only(isPartial ? [...STATE_FIELDS, "seen_as"] : STATE_FIELDS, "field", ["seen_as"]);
    // A setup may leave these out, but a state without them has been damaged. Firebase drops options that are empty.
    fields.get("players");
    const setup = readSetup(fields, true);
    if (Object.keys(setup.game.options).length)
        fields.get("options");
    const movesMade = fields.integer("moves_made", 0, MOVE_LIMIT);
    const given = fields.object("position");
    given.isPartial = isPartial;
    const names = Object.keys(setup.game.start());
    given.only(names, "field", Object.keys(given.document));
    const position = setup.game.read(given, movesMade);
    for (const name of names) {
        if (position[name] === undefined && given.says(name))
            given.refuse(name, "must be left out in this position");
    }
    const state = new CheckedState(setup, movesMade, position);
    return isPartial ? asSeen(state, fields) : state;
}
function asSeen(state, fields) {
    const { game, seed } = state.setup;
    if (!(hides(game)))
        return fields.refuse("format", `must be ${FORMAT}, since this game hides nothing`);
    fields.require(state.toMove !== undefined, "format", `must be ${FORMAT}, since the game is over`);
    fields.require(!seed, "seed", "must be left out of a state as one seat sees it");
    const viewers = [undefined, ...range(game.players)];
    const names = viewers.map(seenAs);
    const seen = state.seenBy(viewers[names.indexOf(fields.text("seen_as", names))]);
    const isSeen = same(seen.write().position, state.write().position);
    fields.require(isSeen, "position", `shows more than ${who(seen.viewer)} sees`);
    return seen;
}
/** A seat that a caller names, or nothing for a watcher. */
function readViewer(seat, game) {
    const fields = new Fields({ seat });
    return fields.has("seat") ? fields.integer("seat", 0, game.players - 1) : undefined;
}
/** It is text, so that no writer's blank 0 can pass for seat 0. */
const seenAs = (viewer) => (viewer === undefined ? "watcher" : `seat ${viewer}`);
const who = (viewer) => (viewer === undefined ? "a watcher" : `seat ${viewer}`);
function copy(value) {
    return Array.isArray(value) ? value.map(copy) : value;
}

/** The one engine that plays every game: start, step, legal moves. */
/** Begin a game. With no seed a fresh one is drawn, unless the players throw `table_dice` of their own. */
function start(setup, { random } = {}) {
    return writeStep(begin(setup, random));
}
/** Make one move. A refused action throws a `RulesError`, and the state that was given is never changed. */
function step(state, action) {
    const read = wholeState(readState(state));
    return writeStep(makeMove(read, readAction(action, "/action", read.setup.game), "/action"));
}
/** Take up a saved state: its Step, with no rolls or events. The state need not have its seed. */
function resume(state) {
    return writeStep({ state: readState(state), rolls: [], events: [] });
}
/**
 * The same position on other dice: those of `seed`, or of a fresh one. Table dice become seeded.
 * Look ahead from this, since a search on the game's own seed sees the very dice that will fall.
 */
function withSeed(state, seed, { random } = {}) {
    const { setup, movesMade, position } = wholeState(readState(state));
    const other = readSeed(new Fields({ seed: seed ?? freshSeed(random) }), "seed");
    return new CheckedState(seeded({ ...setup, tableDice: false }, other), movesMade, position).write();
}
/** Every legal action, ready for `step`. The state need not have its seed. */
function legalMoves(state) {
    return readState(state).legalMoves();
}
/** The built-in player's move. It sees what the seat to move does, and never the seed. */
function suggest(state) {
    const { setup, position } = moversView(readState(state));
    return setup.game.suggest(position);
}
function writeStep({ state, rolls, events }) {
    const written = state.write();
    const result = state.result();
    const document = result
        ? { state: written, legal_moves: [], rolls, events, result }
        : { state: written, to_move: state.toMove, legal_moves: state.legalMoves(), rolls, events };
    if (state.setup.key)
        document.commitment = state.setup.key.commitment;
    return document;
}
function begin(document, random) {
    const fields = new Fields(document);
    fields.only(SETUP_FIELDS);
    let setup = readSetup(fields);
    if (!setup.seed && !setup.tableDice)
        setup = seeded(setup, freshSeed(random));
    return { state: new CheckedState(setup), rolls: [], events: [] };
}
/** Make a well-formed move, on the state's own dice unless others are given. */
function makeMove(state, action, pointer, dice) {
    const { setup, position, toMove: seat } = state;
    const { game } = setup;
    if (seat === undefined)
        throw new GameOver("the game is over", pointer);
    const legal = game.legalMoves(position);
    const { thrown } = action;
    if (thrown) {
        if (!setup.tableDice)
            throw new IllegalAction("is only for a game on table dice", `${pointer}/thrown`, legal);
        action = present({ ...action, thrown: undefined });
    }
    if (!isLegal(game, action, legal)) {
        const [name, reason] = objection(game, action, legal);
        throw new IllegalAction(reason, `${pointer}/${name}`, legal);
    }
    dice ?? (dice = diceOf$1(state, thrown));
    const events = [];
    let after;
    try {
        after = new CheckedState(setup, state.movesMade + 1, game.apply(position, action, dice, events));
    }
    catch (error) {
        if (error instanceof IllegalAction)
            throw new IllegalAction(error.detail, pointer + error.pointer, legal);
        if (error instanceof MoreDiceNeeded)
            throw new MoreDiceNeeded(error.detail, pointer + error.pointer, error.sides);
        throw error;
    }
    if (thrown && thrown.length > dice.rolls.length) {
        const detail = `lists ${thrown.length} dice, but this move throws ${dice.rolls.length}`;
        throw new IllegalAction(detail, `${pointer}/thrown`, legal);
    }
    // Nobody would keep them, in a game that is not known to hide.
    if (!hides(game) && (dice.rolls.some(isSecret) || events.some(isSecret))) {
        const advice = "write seenBy(position, seat), or give seenBy: null to show it to everybody";
        throw new TypeError(`${setup.id} hides a roll, a shuffle or an event, but not its position: ${advice}`);
    }
    const result = after.result();
    if (result?.reason === "move_limit")
        after = new CheckedState(setup, after.movesMade, game.cutShort(after.position));
    if (result)
        events.push(gameOver(result, seat));
    return { state: after, rolls: dice.rolls, events };
}
/** The last event of every game. Its seat is the one that moved last. */
function gameOver(result, seat) {
    const names = result.winners.map((winner) => `Seat ${winner}`);
    const verb = names.length > 1 ? "share the win" : "wins";
    const text = names.length ? `${names.join(" and ")} ${verb}.` : "The game ends with no winner.";
    return { type: "game_over", seat, text, ...result };
}
/** The rules' result or, in a running game, the one that the `stated` ending would give there, if it can end so. */
function dueResult(state, stated, lockstep = false) {
    const byTheRules = state.result();
    if (byTheRules || !stated)
        return byTheRules;
    const { reason, seat } = stated;
    const { game } = state.setup;
    const result = { winners: [], scores: game.scores(state.position), reason };
    if (reason === "abandoned" || (reason === "cancelled" && state.movesMade === 0))
        return result;
    // At a larger table the computer plays the seat out, and the game goes on.
    if (game.players > 2 || seat === undefined || seat < 0 || seat >= game.players)
        return undefined;
    // At a lockstep table, a seat that is waited for can run out of time in another's turn.
    if (reason === "resigned" || (reason === "timeout" && (lockstep || seat === state.toMove))) {
        return { ...result, winners: range(game.players).filter((other) => other !== seat), seat };
    }
    return undefined;
}
function diceOf$1({ setup, movesMade }, thrown = []) {
    if (setup.key)
        return new SeededDice(setup.key, movesMade + 1);
    if (!setup.tableDice) {
        throw new InvalidState("is required to make a move, unless the game is on table dice", "/state/seed");
    }
    return new TableDice(thrown);
}

/** Lockstep dice: for each move that throws, the house and every person give a share, which is a seed for it alone. */
/** The share, and the commitment, of a computer's seat and of one that is out. */
const NO_SHARE = "-";
/** Whether a move would throw, found on a source that has no dice. Throws a `RulesError` if it is not legal. */
function throwsDice(state, action) {
    try {
        makeMove(state, action, "/action", new TableDice([]));
        return false;
    }
    catch (error) {
        if (!(error instanceof MoreDiceNeeded))
            throw error;
        return true;
    }
}
const shareFrom = (key, number) => toHex(key.mac(`share:${number}`));
/** A seat's share for the first, second or later throw that it takes part in. */
const nthShare = (secret, number) => shareFrom(keyOf$1(secret, []), number);
/** The ordinary dice of a move, with the house's share as the seed and the seats' shares as the player seeds. */
const sharedDice = (house, shares, move) => new SeededDice(keyOf$1(house, shares), move);

/** Transcripts: writing one by replaying actions, and reading one back. */
const FIELDS = ["format", ...SETUP_FIELDS, "commitment", "moves", "result", "session", "promise", "receipt"];
const MOVE_FIELDS = ["seat", "action", "rolls", "auto"];
const SHARE_FIELDS = ["house_share", "shares"];
/** Play `actions` from the start of `setup`. */
function replay(setup, actions, { random } = {}) {
    let last = begin(setup, random);
    const moves = Array.from(new Fields({ actions }).list("actions", { most: MOVE_LIMIT }), (document, index) => {
        const pointer = `/actions/${index}`;
        const action = readAction(document, pointer, last.state.setup.game);
        const { seat } = last.state.position;
        last = makeMove(last.state, action, pointer);
        if (action.thrown)
            action.thrown = last.rolls.map((roll) => roll.face); // 10 for a d10's 0, which older engines refuse
        return { seat, action, rolls: last.rolls };
    });
    const step = writeStep(last);
    const { commitment, result } = step;
    const format = hides(last.state.setup.game) ? HIDDEN_FORMAT : FORMAT;
    return { ...step, transcript: present({ format, ...writeSetup(last.state.setup), commitment, moves, result }) };
}
function readTranscript(document, gameIn) {
    const fields = new Fields(document, "/transcript");
    const format = readFormat(fields, HIDDEN_FORMAT);
    const [lockstep, hidden] = [format === LOCKSTEP_FORMAT, format === HIDDEN_FORMAT];
    fields.only(lockstep ? [...FIELDS, "drops"] : FIELDS, "field", ["drops"]);
    const setup = readSetup(fields, true, gameIn);
    fields.require(!(lockstep && setup.tableDice), "table_dice", "must be left out of a lockstep game");
    const text = (name) => fields.optionalText(name) || undefined;
    return {
        setup,
        moves: fields.objects("moves", MOVE_LIMIT, (move) => {
            move.only(lockstep ? [...MOVE_FIELDS, ...SHARE_FIELDS] : MOVE_FIELDS, "field", SHARE_FIELDS);
            const read = readMove(move, setup.game);
            if (!hidden && read.rolls.some(isSecret)) {
                move.refuse("rolls", `must have no seen_by, unless the transcript has format ${HIDDEN_FORMAT}`);
            }
            return read;
        }),
        result: readOptionalResult(fields),
        commitment: text("commitment"),
        session: text("session"),
        promise: text("promise"),
        receipt: text("receipt"),
        lockstep,
        drops: readDrops(fields),
        hidden,
    };
}
const readDrops = (holder) => holder.objects("drops", MOST_SEATS, (drop) => ({
    move: drop.integer("move", 1, MOVE_LIMIT),
    seat: drop.integer("seat"),
}));
const droppedAt = (drops, number) => drops.filter(({ move }) => move === number).map(({ seat }) => seat);
const inOrder = (drops) => [...drops].sort((a, b) => a.move - b.move || a.seat - b.seat);
function readMove(fields, game) {
    const move = {
        seat: fields.integer("seat"),
        action: readAction(fields.get("action"), `${fields.pointer}/action`, game),
        rolls: fields.objects("rolls", MOST_DICE, readRoll),
    };
    if (fields.has("auto") && fields.boolean("auto"))
        move.auto = true;
    if (SHARE_FIELDS.some((name) => fields.says(name))) {
        move.house_share = readSeed(fields, "house_share");
        move.shares = readSeeds(fields, "shares", MOST_SEATS);
    }
    return move;
}
/** One that is blank in every field is none. */
function readOptionalResult(holder) {
    const fields = holder.has("result") ? holder.object("result") : undefined;
    return fields && Object.keys(fields.document).some((name) => fields.says(name)) ? readResult(fields) : undefined;
}
function readResult(fields) {
    fields.only(["winners", "scores", "reason", "seat"]);
    const result = {
        winners: fields.integers("winners", undefined, undefined, { most: MOST_SEATS }),
        scores: fields.integers("scores", undefined, undefined, { most: MOST_SEATS }),
        reason: fields.text("reason"),
    };
    const seated = fields.says("seat") || (fields.has("seat") && ["resigned", "timeout"].includes(result.reason));
    return seated ? { ...result, seat: fields.integer("seat") } : result;
}
/** A move as plain text, which every language writes alike; JSON writers differ. */
function moveLine(number, { seat, action, rolls, auto, house_share, shares }) {
    const thrown = rolls.map(({ sides, face, seen_by }) => `d${sides}=${face}${seen_by ? `@${seen_by}` : ""}`);
    const shared = shares ? [`house=${house_share}`, `shares=${hash(shares.join("\n"))}`] : [];
    return [number, seat, ...actionWords(action), ...thrown, ...(auto ? ["auto"] : []), ...shared].join(" ");
}
/** The hash of the moves after one more. It starts as the commitment, and costs the same for every move. */
function chain(soFar, number, move) {
    return hash(`${soFar}\n${moveLine(number, move)}\n`);
}
const hashOf = (commitment, moves) => moves.reduce((soFar, move, at) => chain(soFar, at + 1, move), commitment);
/** A move's step, on the dice as recorded. Throws a `RulesError` if it breaks the rules. */
function retrace(state, move) {
    if (state.toMove !== undefined && move.seat !== state.toMove) {
        throw new IllegalAction(`it was the turn of seat ${state.toMove}, not ${move.seat}`);
    }
    const faces = move.rolls.map((roll) => roll.face);
    if (state.setup.tableDice && !listsItsRolls(move)) {
        throw new IllegalAction("its rolls are not the faces that its action lists as thrown");
    }
    try {
        const step = makeMove(state, move.action, "", new TableDice(faces));
        if (same(step.rolls, move.rolls))
            return step;
    }
    catch (error) {
        if (!(error instanceof MoreDiceNeeded))
            throw error;
    }
    throw new IllegalAction("its rolls are not the dice that its action throws");
}

/** What a client relies on in a session's view, before any seat has checked it. */
/** Why the answer is no view whose updates run from `after` to its version, if it is not. */
function viewDefect(answer, after) {
    const { status, commitment, state, seats, updates } = answer;
    const { version } = answer;
    const shaped = typeof status === "string" && typeof commitment === "string" && Number.isInteger(version);
    const stated = isObject(state) && Number.isInteger(state.moves_made) && isObject(state.position);
    if (!(shaped && stated && Array.isArray(seats) && Array.isArray(updates) && updates.every(isUpdate))) {
        return "the answer is not a view of a session";
    }
    const first = after ?? version - updates.length;
    if (version !== first + updates.length || updates.some((update, at) => update.version !== first + at + 1)) {
        return `the answer does not have every update from version ${first} to ${version}`;
    }
    return undefined;
}
/** What can change in a view with no update: its deadline, and the seats that its lock waits for. */
function outlook(view) {
    const { lock, move_deadline } = view;
    const seats = isObject(lock) && Array.isArray(lock.waiting_for) ? lock.waiting_for : [];
    return `${move_deadline || ""} ${seats.join(",")}`;
}
function isUpdate(update) {
    if (!isObject(update) || !Number.isInteger(update.version) || typeof update.status !== "string")
        return false;
    if (!(Array.isArray(update.rolls) && Array.isArray(update.events)))
        return false;
    // Dice with no move's number would be shown to a player, and never be checked.
    return Number.isInteger(update.move) || !(update.rolls.length || "action" in update || "move" in update);
}
function objectIn(text) {
    try {
        const document = JSON.parse(text);
        return isObject(document) ? document : undefined;
    }
    catch {
        return undefined;
    }
}

/** The tables that a socket follows, each as one viewer sees it. */
const MOST_UPDATES = 64;
// What an answer has for its own caller alone.
const PRIVATE = ["seat", "token", "invite", "invites", "host_token"];
const USER_IN_QUERY = /[?&]user=([^&]+)/;
/** The `token` or the `user` that a follow names. A watcher has neither. */
function viewerOf({ token, path, body }) {
    if (token)
        return { token };
    const inQuery = USER_IN_QUERY.exec(path);
    const user = inQuery ? unescaped(inQuery[1]) : body?.user;
    return typeof user === "string" ? { user } : undefined;
}
function unescaped(text) {
    try {
        return decodeURIComponent(text.replace(/\+/g, " "));
    }
    catch {
        return text; // the service's to refuse
    }
}
/** The latest view, and enough updates for a caller who was busy meanwhile. */
class Feed {
    constructor(session, viewer) {
        this.session = session;
        this.viewer = viewer;
        /** The id of its latest `follow` message. */
        this.followId = 0;
        this.isFinished = false;
        /** The calls that wait for news, each with the time at which its wait runs out. */
        this.waiting = new Map();
        /** When a call last waited here. */
        this.usedAt = 0;
        /** A `follow` message is on its way. */
        this.isAsking = false;
        this.updates = [];
    }
    /** A whole view, which may repeat updates or skip some. Nobody may change it afterwards. */
    take(view) {
        const known = this.version ?? 0;
        const { version, updates } = view;
        if (version < known)
            return;
        const repeats = known - (version - updates.length);
        const older = repeats >= 0 ? this.updates.slice(0, Math.max(0, this.updates.length - repeats)) : [];
        this.updates = older.concat(updates).slice(-Math.max(MOST_UPDATES, updates.length));
        this.view = view;
        this.version = version;
        this.isFinished = view.status === "finished";
    }
    /** Whether it has every update since that version. */
    reaches(after) {
        return this.version !== undefined && after <= this.version && this.version - after <= this.updates.length;
    }
    hasNews(follow) {
        return this.version !== follow.after || outlook(this.view) !== follow.outlook;
    }
    /** The view as a `GET` would give it, for one caller to keep. */
    since(after) {
        let { view } = this;
        const count = view.version - after;
        if (count !== view.updates.length) {
            const updates = this.updates.slice(this.updates.length - count);
            const { rolls = [], events = [] } = updates[count - 1] ?? {};
            view = Object.assign({}, view, { updates, rolls, events });
        }
        const copy = JSON.parse(JSON.stringify(view));
        for (const name of PRIVATE)
            delete copy[name];
        return copy;
    }
}
/** Which feed a view is for. This is what keeps one seat's secrets from the other callers of a shared socket. */
class Feeds {
    constructor() {
        this.byViewer = new Map();
        this.byFollowId = new Map();
    }
    all() {
        return Array.from(this.byViewer.values());
    }
    has(feed) {
        return this.find(feed.session, feed.viewer) === feed;
    }
    find(session, viewer) {
        return this.byViewer.get(keyOf(session, viewer));
    }
    add(session, viewer) {
        const feed = new Feed(session, viewer);
        this.byViewer.set(keyOf(session, viewer), feed);
        return feed;
    }
    remove(feed) {
        this.byViewer.delete(keyOf(feed.session, feed.viewer));
        this.byFollowId.delete(feed.followId);
    }
    /** Pushes that name its last follow may still come. They are dropped, since this one's answer has their news. */
    noteFollow(feed, id) {
        this.byFollowId.delete(feed.followId);
        this.byFollowId.set(id, feed);
        feed.followId = id;
    }
    forPush({ session, follow_id }) {
        return (follow_id ?? null) === null ? this.find(session) : this.byFollowId.get(follow_id);
    }
    /** Those that get no push of the view, since it is the answer to this viewer. */
    forAnswer({ id, hidden }, viewer) {
        const feeds = [viewer && this.find(id, viewer), hidden ? undefined : this.find(id)];
        return feeds.filter((feed) => !!feed);
    }
}
const keyOf = (session, viewer) => (viewer ? JSON.stringify([session, viewer]) : session);

/**
 * All that there is to a client's one socket, but for its bytes.
 *
 * A runner offers it each request as a call, and tells it what becomes of its sockets. It answers through a `Port`. It
 * never tries a failed request again: the driver does, as it would by HTTP.
 */
// A transcript may be long, and would hold up every table.
const SOCKET_PATH = /^\/v1\/sessions(?:\/([0-9A-Za-z_-]+)(?:\/(?!transcript)[a-z]+)?)?(?:\?.*)?$/;
// In characters. However they are encoded, that is within the service's 80 KiB.
const LONGEST_MESSAGE = 20000;
// As JSON writes one. The service cannot read such a message, so its refusal would have no id and never reach the call.
const LONE_SURROGATE = /\\ud[89a-f]/;
// All in seconds. Calls wait this long for a socket to open, and then go by HTTP while it goes on trying.
const GRACE = 1;
// A follow outlasts its last call by this much, since the next one is usually a move away.
const LINGER = 2;
const IDLE = 60;
const LONGEST_REST = 60;
class Multiplexer {
    /** The `apiKey` is for a runner that cannot put it in a header. */
    constructor(host, port, timeout, apiKey) {
        this.host = host;
        this.port = port;
        this.timeout = timeout;
        this.apiKey = apiKey;
        this.calls = new Map();
        this.queued = [];
        this.sent = new Map();
        this.feeds = new Feeds();
        this.lastId = 0;
        this.lastSocket = 0;
        /** The one that takes new calls, or 0. Earlier ones may still owe answers. */
        this.socket = 0;
        this.isReady = false;
        /** Sockets in a row that have answered no call. */
        this.tries = 0;
        this.began = -Infinity;
        this.graceUntil = -Infinity;
        this.restUntil = -Infinity;
        this.heardAt = -Infinity;
        this.usedAt = -Infinity;
        this.due = Infinity;
        /** Of the last look that timed out. Its answer may only be long, and would hold up every table again. */
        this.slowPath = "";
    }
    /** Whether a call would go by a socket, as far as is known. If so, a follow is better than a stream. */
    get isUsable() {
        return this.isReady || !this.tries || this.host.now() < this.graceUntil;
    }
    /** `call` is a value that stands for this attempt alone. The port ends it once, perhaps before this returns. */
    ask(call, request) {
        const { method, path, body, token, key, wait, follow } = request;
        const found = (wait && !follow) || path === this.slowPath ? null : SOCKET_PATH.exec(path);
        const text = found ? JSON.stringify({ method, path, body, token, key }) : "";
        if (!found || text.length > LONGEST_MESSAGE || LONE_SURROGATE.test(text)) {
            this.port.divert(call);
            return;
        }
        if (this.host.now() > this.due + GRACE)
            this.tick(); // the program was asleep, and its socket may be long dead
        this.calls.set(call, { request, session: found[1], viewer: viewerOf(request), text });
        this.route(call);
    }
    /** Its caller has gone. */
    forget(call) {
        const asked = this.calls.get(call);
        const feed = asked && this.feeds.find(asked.session, asked.viewer);
        this.calls.delete(call);
        if (feed?.waiting.delete(call) && !feed.waiting.size)
            this.unfollow(feed);
    }
    /** Only an answer shows that messages get through, so it begins with one that does no harm. */
    opened(socket) {
        const greeting = this.apiKey ? { api_key: this.apiKey } : { unfollow: "nothing" };
        if (socket === this.socket)
            this.send(JSON.stringify(greeting), undefined);
    }
    heard(socket, text) {
        const message = objectIn(text);
        const isCurrent = socket === this.socket;
        if (isCurrent)
            this.heardAt = this.host.now();
        const feed = isCurrent && message ? this.feeds.forPush(message) : undefined;
        if (!message) {
            this.lost(socket);
        }
        else if (Number.isInteger(message.id) && hasStatus(message)) {
            this.answered(socket, message.id, message);
            if (!isCurrent)
                this.closeIfSpent(socket);
        }
        else if (isCurrent && message.reconnect) {
            this.retire();
        }
        else if (feed && hasStatus(message.problem)) {
            this.end(feed, { status: message.problem.status, body: message.problem });
        }
        else if (feed && "view" in message) {
            this.show(feed, message.view);
        }
    }
    lost(socket) {
        for (const [id, sent] of Array.from(this.sent)) {
            if (sent.socket !== socket)
                continue;
            this.sent.delete(id);
            this.fail(sent.asker, "unreachable");
        }
        if (socket === this.socket) {
            // So that the driver pauses, and counts its patience.
            for (const feed of this.feeds.all())
                this.fail(feed, "unreachable");
            this.retire();
        }
        else {
            this.port.close(socket);
        }
    }
    tick() {
        this.due = -Infinity; // so that the port is asked only once
        const now = this.host.now();
        for (const [id, sent] of Array.from(this.sent)) {
            if (now < sent.deadline || !this.sent.delete(id))
                continue;
            const request = this.calls.get(sent.asker)?.request;
            if (request?.method === "GET")
                this.slowPath = request.path;
            this.fail(sent.asker, "timed_out");
            if (sent.socket === this.socket && this.heardAt <= sent.at)
                this.retire();
            else
                this.closeIfSpent(sent.socket);
        }
        for (const feed of this.feeds.all()) {
            if (now < feedDue(feed))
                continue;
            if (feed.waiting.size)
                this.follow(feed, feed.version);
            else
                this.unfollow(feed);
        }
        if (this.calls.size)
            this.usedAt = now;
        if (now >= this.socketDue())
            this.retire();
        if (now >= this.graceUntil)
            this.routeQueued();
        const times = Array.from(this.sent.values(), (sent) => sent.deadline).concat(this.feeds.all().map(feedDue));
        this.due = Infinity;
        this.wakeBy(earliest(times.concat(this.socketDue(), this.queued.length ? this.graceUntil : Infinity)));
    }
    route(call) {
        const now = this.host.now();
        this.usedAt = now;
        if (!this.socket && now >= this.restUntil)
            this.open(now);
        const { request, session, viewer } = this.calls.get(call);
        if (this.isReady && request.follow && session) {
            const feed = this.feeds.find(session, viewer) ?? this.feeds.add(session, viewer);
            feed.waiting.set(call, now + (request.wait ?? 0));
            if (feed.version === undefined && !feed.isAsking)
                this.follow(feed, request.follow.after);
            this.serve(feed);
        }
        else if (this.isReady) {
            this.sendCall(call);
        }
        else if (now < this.graceUntil) {
            this.queued.push(call);
            this.wakeBy(this.graceUntil);
        }
        else {
            this.calls.delete(call);
            this.port.divert(call);
        }
    }
    routeQueued() {
        for (const call of this.queued.splice(0))
            if (this.calls.has(call))
                this.route(call);
    }
    open(now) {
        this.socket = ++this.lastSocket;
        this.began = now;
        this.graceUntil = this.tries ? now : now + Math.min(GRACE, this.timeout / 2);
        this.tries++;
        this.port.open(this.socket);
        this.wakeBy(this.socketDue());
    }
    /** The socket takes no more calls. Those that only wait go to the next, or by HTTP. */
    retire() {
        const { socket } = this;
        this.socket = 0;
        this.isReady = false;
        this.graceUntil = -Infinity;
        if (this.tries)
            this.restUntil = this.host.now() + Math.min(2 ** (this.tries - 1), LONGEST_REST);
        this.queued = this.queued.concat(this.feeds.all().flatMap((feed) => Array.from(feed.waiting.keys())));
        this.feeds = new Feeds();
        for (const [id, sent] of Array.from(this.sent))
            if (!this.calls.has(sent.asker))
                this.sent.delete(id);
        this.closeIfSpent(socket);
        this.routeQueued();
    }
    closeIfSpent(socket) {
        const isOwing = Array.from(this.sent.values()).some((sent) => sent.socket === socket);
        if (socket !== this.socket && !isOwing)
            this.port.close(socket);
    }
    send(text, asker, viewer, wait = 0) {
        const at = this.host.now();
        const deadline = at + this.timeout + wait;
        this.sent.set(this.write(text), { socket: this.socket, at, deadline, asker, viewer });
        this.wakeBy(deadline);
    }
    write(text) {
        this.port.send(this.socket, `{"id":${++this.lastId},${text.slice(1)}`);
        return this.lastId;
    }
    sendCall(call) {
        const { request, viewer, text } = this.calls.get(call);
        this.send(text, call, viewer, request.wait);
    }
    answered(socket, id, message) {
        const sent = this.sent.get(id);
        this.sent.delete(id);
        const { status, body } = message;
        const asker = sent?.asker;
        if (sent && asker === undefined) {
            this.isReady = status === 200 || !this.apiKey;
            if (this.isReady)
                this.routeQueued();
            else
                this.retire();
            return;
        }
        const isCurrent = socket === this.socket;
        if (isCurrent)
            this.tries = 0;
        if (asker instanceof Feed) {
            asker.isAsking = false;
            if (!this.feeds.has(asker))
                return;
            if (status === 200)
                this.show(asker, body, true);
            else
                this.end(asker, message);
        }
        else if (status === 503 && !isCurrent && this.calls.has(asker)) {
            this.route(asker); // it crossed with `reconnect`
        }
        else {
            if (isCurrent && status < 300 && isObject(body))
                this.passOn(body, sent);
            this.answer(asker, message);
        }
    }
    /** An answer's updates will never be pushed, even if its own caller has gone. */
    passOn(body, sent) {
        const feeds = this.feeds.forAnswer(body, sent?.viewer);
        for (const feed of feeds.length && isView(body) ? feeds : []) {
            feed.take(JSON.parse(JSON.stringify(body)));
            this.serve(feed);
        }
        // After a time-out nobody knows whose answer it is, so each seat asks for itself.
        for (const feed of sent ? [] : this.feeds.all()) {
            if (feed.viewer && feed.session === body.id && !feed.isAsking)
                this.follow(feed, feed.version);
        }
    }
    answer(call, message) {
        if (this.calls.delete(call))
            this.port.answer(call, message);
    }
    fail(asker, code) {
        if (asker instanceof Feed)
            for (const call of this.unfollow(asker))
                this.fail(call, code);
        else if (this.calls.delete(asker))
            this.port.fail(asker, code);
    }
    /** Also when a wait runs out, which finds a dead socket, and a share that a failover has lost. */
    follow(feed, after) {
        feed.isAsking = true;
        this.send(JSON.stringify({ follow: feed.session, after, ...feed.viewer }), feed);
        this.feeds.noteFollow(feed, this.lastId);
    }
    /** The calls that were waiting. */
    unfollow(feed) {
        if (!this.feeds.has(feed))
            return [];
        this.feeds.remove(feed);
        this.write(JSON.stringify({ unfollow: feed.session, ...feed.viewer }));
        return Array.from(feed.waiting.keys());
    }
    /** A 422 may be for another call's `after`, so then each asks for itself. */
    end(feed, message) {
        const calls = this.unfollow(feed);
        for (const call of calls) {
            if (message.status === 422 && calls.length > 1)
                this.sendCall(call);
            else
                this.answer(call, message);
        }
    }
    show(feed, view, isFresh = false) {
        if (isView(view)) {
            feed.take(view);
            this.serve(feed, isFresh);
        }
        else {
            this.end(feed, { status: 200, body: view }); // the driver says what is wrong with it
        }
    }
    serve(feed, isFresh = false) {
        if (feed.waiting.size)
            feed.usedAt = this.host.now();
        for (const [call, until] of feed.version === undefined ? [] : Array.from(feed.waiting)) {
            const follow = this.calls.get(call)?.request.follow;
            if (!feed.reaches(follow.after)) {
                feed.waiting.delete(call);
                this.sendCall(call);
            }
            else if (feed.hasNews(follow) || (isFresh && feed.usedAt >= until)) {
                feed.waiting.delete(call);
                this.answer(call, { status: 200, body: feed.since(follow.after) });
            }
        }
        if (feed.isFinished && !feed.waiting.size)
            this.unfollow(feed);
        else
            this.wakeBy(feedDue(feed));
    }
    /** When it is given up, for not opening or for having no work. */
    socketDue() {
        if (!this.socket)
            return Infinity;
        return this.isReady ? this.usedAt + IDLE : this.began + this.timeout;
    }
    wakeBy(time) {
        if (time >= this.due)
            return;
        this.due = time;
        this.port.wake(Math.max(0, time - this.host.now()));
    }
}
const earliest = (times) => times.reduce((one, other) => Math.min(one, other));
function feedDue({ isAsking, waiting, usedAt }) {
    if (isAsking)
        return Infinity;
    return waiting.size ? earliest(Array.from(waiting.values())) : usedAt + LINGER;
}
const hasStatus = (message) => isObject(message) && Number.isInteger(message.status);
const isView = (body) => isObject(body) && !viewDefect(body);

/** Each seat's place at a table whose game has a winner. */
/**
 * The places by seat, or nothing with no winner. `out` says, by seat, who resigned or ran out of time.
 *
 * Those come after all who stayed. Then winners come first, and then the better scores. Where the game does not say
 * which those are, low wins if a winner has the lowest score and none has the highest. Equals share a place.
 */
function standings({ winners, scores }, out, lowWins) {
    if (!winners.length)
        return undefined;
    const winning = winners.map((seat) => scores[seat]);
    const sign = (lowWins ?? (winning.includes(Math.min(...scores)) && !winning.includes(max$1(scores)))) ? 1 : -1;
    const merits = scores.map((score, seat) => [
        out[seat] ? 1 : 0,
        ...(winners.includes(seat) ? [0, 0] : [1, sign * score]),
    ]);
    const isBetter = (one, other) => (one[0] - other[0] || one[1] - other[1] || one[2] - other[2]) < 0;
    return merits.map((merit) => 1 + merits.filter((other) => isBetter(other, merit)).length);
}

/** Every game, with its players, options, actions and rules. */
const catalogue = () => [
    {
        "id": "pool-challenge",
        "name": "Dice Pool: Beat the Record",
        "players": {
            "min": 1,
            "max": 8,
            "default": 1
        },
        "options": [
            {
                "name": "dice",
                "type": "integer",
                "description": "How many dice a turn starts with.",
                "min": 1,
                "max": 100
            },
            {
                "name": "record",
                "type": "integer",
                "description": "The score to beat at the start, held by nobody.",
                "min": 0,
                "max": 600
            },
            {
                "name": "attempts",
                "type": "integer",
                "description": "How many misses put a player out.",
                "min": 1,
                "max": 10
            }
        ],
        "defaults": {
            "dice": 10,
            "record": 0,
            "attempts": 1
        },
        "actions": [
            {
                "type": "roll",
                "description": "Open the turn by throwing all the dice.",
                "fields": []
            },
            {
                "type": "reroll",
                "description": "Throw again the dice that show these faces.",
                "fields": [
                    "faces"
                ],
                "any_part": "faces"
            },
            {
                "type": "bank",
                "description": "End the turn and score the sum of the pool.",
                "fields": []
            }
        ],
        "low_wins": false,
        "rules": "Open your turn by rolling all the dice. Any die that shows a 1 is out for the rest of the turn; the others are your pool. Reroll whichever of them you like, sixes included, as often as you dare, and bank to score their sum. Lose your last die and the turn scores 0. Each turn begins with all the dice again.\n\nScore more than the record and it is yours, and everybody's misses are forgotten. Any other turn is a miss, even a tie. The dice go to the next player who does not hold the record and still has an attempt left, which may be you again. When there is no such player the holder wins, or nobody if the starting record was never beaten. Your score is your best turn."
    },
    {
        "id": "pool-race",
        "name": "Dice Pool: Race to the Target",
        "players": {
            "min": 1,
            "max": 8,
            "default": 2
        },
        "options": [
            {
                "name": "dice",
                "type": "integer",
                "description": "How many dice a turn starts with.",
                "min": 1,
                "max": 100
            },
            {
                "name": "target",
                "type": "integer",
                "description": "The total that ends the race.",
                "min": 1,
                "max": 2000
            },
            {
                "name": "finish_round",
                "type": "boolean",
                "description": "Play the last round out, so that the highest total wins."
            }
        ],
        "defaults": {
            "dice": 10,
            "target": 200,
            "finish_round": false
        },
        "actions": [
            {
                "type": "roll",
                "description": "Open the turn by throwing all the dice.",
                "fields": []
            },
            {
                "type": "reroll",
                "description": "Throw again the dice that show these faces.",
                "fields": [
                    "faces"
                ],
                "any_part": "faces"
            },
            {
                "type": "bank",
                "description": "End the turn and score the sum of the pool.",
                "fields": []
            }
        ],
        "low_wins": false,
        "rules": "Open your turn by rolling all the dice. Any die that shows a 1 is out for the rest of the turn; the others are your pool. Reroll whichever of them you like, sixes included, as often as you dare, and bank to score their sum. Lose your last die and the turn scores 0. Each turn begins with all the dice again.\n\nTake turns round the table and add up your scores. The first to end a turn at or above the target wins on the spot. With finish_round, the round is played out so that all have had as many turns, and the highest total wins; equal totals share the win."
    },
    {
        "id": "sevens",
        "name": "Throwing Sevens",
        "players": {
            "min": 2,
            "max": 5,
            "default": 4
        },
        "options": [
            {
                "name": "target",
                "type": "integer",
                "description": "The total that makes a round the last.",
                "min": 1,
                "max": 1000
            }
        ],
        "defaults": {
            "target": 77
        },
        "actions": [
            {
                "type": "throw",
                "description": "Throw the unpaired dice, and any pairs of the last throw.",
                "fields": [
                    "rethrow_pairs"
                ]
            },
            {
                "type": "stop",
                "description": "End the turn and score the unpaired dice.",
                "fields": []
            }
        ],
        "low_wins": true,
        "rules": "Throw six dice and set aside every pair that makes 7. What is left unpaired counts against you. Stop and score it, or throw all the unpaired dice again, along with as many of that last throw's pairs as you care to put back.\n\nThe leader of a round goes first and has up to three throws. Everybody else gets only as many as the leader used. Your turn is over after your last throw, or as soon as every die is paired, which scores 0.\n\nAfter each round the lead moves one seat on. Once a round ends with anybody at or above the target, the lowest total wins; equal totals share the win."
    },
    {
        "id": "duel-quick",
        "name": "Polyhedral Duel: Quick and Brutal",
        "players": {
            "min": 2,
            "max": 2,
            "default": 2
        },
        "options": [
            {
                "name": "confirm_crits",
                "type": "boolean",
                "description": "A 20 or a 1 stands only if a second d20 confirms it."
            }
        ],
        "defaults": {
            "confirm_crits": false
        },
        "actions": [
            {
                "type": "roll",
                "description": "Throw the d20 to try for an attack.",
                "fields": []
            },
            {
                "type": "damage",
                "description": "Throw one of your own damage dice, and add it to your held points.",
                "fields": [
                    "die"
                ]
            },
            {
                "type": "strike",
                "description": "Spend all your held points to remove this opposing die.",
                "fields": [
                    "die"
                ]
            },
            {
                "type": "hold",
                "description": "Keep your points for a later attack.",
                "fields": []
            }
        ],
        "low_wins": false,
        "rules": "Each player has a d20 and six damage dice: a d4, d6, d8, two d10s and a d12. Strike all six of your opponent's to win.\n\nWhen you win an attack, throw one of your own damage dice and add it to the points that you hold. You may then spend all of those points to strike one opposing die with at most that many sides, or hold them for after a later damage roll. Held points have no ceiling, and only your own strike takes them away. A struck die cannot be thrown again.\n\nA 20 on the d20 itself is a critical hit, and a 1 is a fumble. With confirm_crits a second d20 decides whether it stands: a critical hit needs 11 or more, a fumble 10 or less. If not, it is an ordinary 20 or 1.\n\nIn each round seat 0 rolls the d20, and then seat 1. The higher roll wins one damage roll, or two if it was a critical hit or the loser fumbled, and no more than two for both. Each has its own strike or hold, and the second uses the same die as the first. Equal rolls do nothing, even 20s and 1s."
    },
    {
        "id": "duel-traditional",
        "name": "Polyhedral Duel: Traditional",
        "players": {
            "min": 2,
            "max": 2,
            "default": 2
        },
        "options": [
            {
                "name": "confirm_crits",
                "type": "boolean",
                "description": "A 20 or a 1 stands only if a second d20 confirms it."
            },
            {
                "name": "fumble_rolls",
                "type": "integer",
                "description": "How many d20 rolls the opponent gets after a fumble.",
                "min": 2,
                "max": 3
            }
        ],
        "defaults": {
            "confirm_crits": false,
            "fumble_rolls": 2
        },
        "actions": [
            {
                "type": "roll",
                "description": "Throw the d20 to try for an attack.",
                "fields": []
            },
            {
                "type": "damage",
                "description": "Throw one of your own damage dice, and add it to your held points.",
                "fields": [
                    "die"
                ]
            },
            {
                "type": "strike",
                "description": "Spend all your held points to remove this opposing die.",
                "fields": [
                    "die"
                ]
            },
            {
                "type": "hold",
                "description": "Keep your points for a later attack.",
                "fields": []
            }
        ],
        "low_wins": false,
        "rules": "Each player has a d20 and six damage dice: a d4, d6, d8, two d10s and a d12. Strike all six of your opponent's to win.\n\nWhen you win an attack, throw one of your own damage dice and add it to the points that you hold. You may then spend all of those points to strike one opposing die with at most that many sides, or hold them for after a later damage roll. Held points have no ceiling, and only your own strike takes them away. A struck die cannot be thrown again.\n\nA 20 on the d20 itself is a critical hit, and a 1 is a fumble. With confirm_crits a second d20 decides whether it stands: a critical hit needs 11 or more, a fumble 10 or less. If not, it is an ordinary 20 or 1.\n\nTake turns to roll the d20. You hit, for one damage roll, if you beat 10 plus half the sides of your opponent's largest die. A critical hit also earns another d20 roll. A fumble ends your turn, whatever rolls you had left, and gives your opponent fumble_rolls rolls instead of one. Extra rolls must be taken, and count like any other."
    },
    {
        "id": "duel-advanced",
        "name": "Polyhedral Duel: Advanced",
        "players": {
            "min": 2,
            "max": 2,
            "default": 2
        },
        "options": [
            {
                "name": "confirm_crits",
                "type": "boolean",
                "description": "A 20 or a 1 stands only if a second d20 confirms it."
            },
            {
                "name": "fumble_rolls",
                "type": "integer",
                "description": "How many d20 rolls the opponent gets after a fumble.",
                "min": 2,
                "max": 3
            },
            {
                "name": "easy_boosts",
                "type": "boolean",
                "description": "A boosted total need only beat half the largest die."
            }
        ],
        "defaults": {
            "confirm_crits": false,
            "fumble_rolls": 2,
            "easy_boosts": false
        },
        "actions": [
            {
                "type": "roll",
                "description": "Throw the d20, and add the d4 or d6 if boosted.",
                "fields": [
                    "boost"
                ]
            },
            {
                "type": "damage",
                "description": "Throw one of your own damage dice, and add it to your held points.",
                "fields": [
                    "die"
                ]
            },
            {
                "type": "strike",
                "description": "Spend all your held points to remove this opposing die.",
                "fields": [
                    "die"
                ]
            },
            {
                "type": "hold",
                "description": "Keep your points for a later attack.",
                "fields": []
            }
        ],
        "low_wins": false,
        "rules": "Each player has a d20 and six damage dice: a d4, d6, d8, two d10s and a d12. Strike all six of your opponent's to win.\n\nWhen you win an attack, throw one of your own damage dice and add it to the points that you hold. You may then spend all of those points to strike one opposing die with at most that many sides, or hold them for after a later damage roll. Held points have no ceiling, and only your own strike takes them away. A struck die cannot be thrown again.\n\nA 20 on the d20 itself is a critical hit, and a 1 is a fumble. With confirm_crits a second d20 decides whether it stands: a critical hit needs 11 or more, a fumble 10 or less. If not, it is an ordinary 20 or 1.\n\nTake turns to roll the d20. You hit, for one damage roll, if you beat 10 plus half the sides of your opponent's largest die. A critical hit also earns another d20 roll. A fumble ends your turn, whatever rolls you had left, and gives your opponent fumble_rolls rolls instead of one. Extra rolls must be taken, and count like any other.\n\nThree times a game you may add your d4 to a d20 roll, and once your d6, for as long as you have that die. Name the boost before you roll; it is spent whatever happens. A 1 on the d20 never hits. With easy_boosts, a boosted total only has to beat half the sides of the largest die."
    },
    {
        "id": "tray",
        "name": "Dice Tray",
        "players": {
            "min": 1,
            "max": 1,
            "default": 1
        },
        "options": [],
        "defaults": {},
        "actions": [
            {
                "type": "roll",
                "description": "Roll the notation.",
                "fields": [
                    "notation",
                    "label"
                ],
                "free_text": [
                    "notation",
                    "label"
                ]
            },
            {
                "type": "end",
                "description": "End the tray, and reveal its seed.",
                "fields": []
            }
        ],
        "rules": "Roll dice notation, such as 2d20kh1+5, with a label if you like. Nobody wins. Ending the tray reveals its seed.\n\nDice are 3d6 (2 to 256 sides), d% (1 to 100), 4dF (-1, 0 or 1), or digits: d1000, and d6&6 for 11 to 66. Join dice and whole numbers with +, -, * and /, which rounds down, and with brackets, min(a,b) and max(a,b). Dice throw from left to right.\n\nAfter dice, kh and kl keep the highest or lowest, and dh and dl drop them. ! explodes, !o explodes once, !! compounds and !p penetrates. r rerolls for as long as it must, and ro once. min2 and max5 limit what each die counts. A comparison counts successes and f takes off failures, as in 7d10>=6f1. A group keeps, drops or counts its members, as in {d8!,d6!}kh1. After a number or a round bracket, a comparison is of the total and gives 1 or 0, as in (2d6)>=7.\n\nWhere Roll20 and Avrae disagree: < and > leave out the number itself, and modifiers apply in the order written, as in Avrae. k3 keeps the highest three, d% is never 0, and a comparison straight after dice counts them, as in Roll20. Not equal is <>.\n\nA roll that could never stop, or may throw more than 1000 dice, divide by 0 or go beyond a billion, is refused before any die is thrown."
    }
];

/** How a game that does not say is shown. */
/** An action in words: "Score full house", or "Throw, rethrow pairs 1". */
function plainLabel(action) {
    let label = spaced(action.type) +
        (action.notation ? ` ${action.notation}` : "") +
        (action.choice ? ` ${spaced(action.choice)}` : "");
    for (const name of ["faces", "rethrow_pairs", "boost", "die"]) {
        if (name in action)
            label += `${name === "faces" ? "" : `, ${spaced(name)}`} ${spell(action[name])}`;
    }
    for (const name of namesOf(action.numbers))
        label += `, ${spaced(name)} ${action.numbers?.[name]}`;
    return label.charAt(0).toUpperCase() + label.slice(1);
}
/** A field that always has a value for each seat is a row, and the other figures are notes. */
function plainPicture(game, position) {
    const start = game.start();
    const picture = { dice: [], rows: [], notes: [] };
    const isBySeat = (value) => Array.isArray(value) && value.length === game.players;
    for (const name of Object.keys(start)) {
        const value = position[name];
        if (name === "dice" && position.dice?.every?.(Number.isInteger))
            picture.dice = position.dice;
        else if (isBySeat(value) && isBySeat(start[name])) {
            picture.rows.push({ name: name === "scores" ? "score" : spaced(name), cells: value.map(spell) });
        }
        else if (name !== "seat" && value !== false && spell(value)) {
            picture.notes.push(value === true ? spaced(name) : `${spaced(name)} ${spell(value)}`);
        }
    }
    return picture;
}
const spaced = (name) => name.replace(/[_-]/g, " ");
function spell(value) {
    if (Array.isArray(value))
        return value.map(spell).join(" ");
    return typeof value === "boolean" ? (value ? "yes" : "no") : `${value ?? ""}`;
}

/** A state in a form that a frontend can draw without knowing the game. */
const MOST_MOVES = 100;
/**
 * The Description of a state, which need not have its seed, or of where some recorded `moves` led from it.
 * A whole state of a game that hides is described as the seat to move sees it, unless it is to be `revealed`.
 */
function describe(given, moves, how = {}) {
    const state = after(readState(given), moves);
    const revealed = new Fields({ revealed: how.revealed || false }).boolean("revealed");
    if (revealed && state.isPartial) {
        throw new InvalidRequest("needs the whole state, and this is only what one seat or a watcher sees", "/revealed");
    }
    const seen = state.isPartial || state.toMove === undefined ? state : moversView(state);
    const { position } = revealed ? state : seen;
    const { game } = state.setup;
    const legal = seen.legalMoves();
    const pickers = pickersOf(legal);
    const picture = game.pictureOf?.(position) ?? plainPicture(game, position);
    const hasParts = (move) => move.faces && game.actions().some((it) => it.anyPart && it.type === move.type);
    const whole = [];
    for (const { faces = [] } of legal.filter(hasParts))
        whole.push(...without(faces, whole));
    return present({
        labels: legal.map((action) => ({ action, label: game.labelOf?.(seen.position, action) ?? plainLabel(action) })),
        dice: diceOf(picture, sorted(whole), hides(game)),
        rows: (picture.rows ?? []).map(({ name, cells, action, offer }) => ({
            name,
            cells: cells.map((cell) => `${cell ?? ""}`),
            ...(legal.some((move) => same(move, action)) && present({ action, offer: offer?.toString() })),
        })),
        notes: picture.notes ?? [],
        scores: game.scores(position),
        pickers: pickers.length ? pickers : undefined,
        low_wins: game.lowWins,
    });
}
function after(state, moves) {
    new Fields({ moves }).objects("moves", MOST_MOVES, (fields) => {
        const move = readMove(fields, wholeState(state).setup.game);
        try {
            state = retrace(state, move).state;
        }
        catch (error) {
            throw error instanceof RulesError
                ? new InvalidRequest(`breaks the rules: ${error.detail}`, fields.pointer)
                : error;
        }
    });
    return state;
}
/** The first dice that show the faces of `whole` can be picked. Any that the picture lacks are added. */
function diceOf({ dice = [], sides, holders }, whole, hiding) {
    return [
        ...dice.map((face, at) => present({
            face,
            pickable: without(whole, dice.slice(0, at)).includes(face),
            sides: typeof sides === "object" ? sides[at] : sides,
            seat: holders?.[at] ?? undefined,
            hidden: (hiding && face === 0) || undefined,
        })),
        ...without(whole, dice).map((face) => ({ face, pickable: true })),
    ];
}
/** One for each set of moves that differ only in the values of their numbers. */
function pickersOf(legal) {
    const alike = new Map();
    for (const move of legal.filter(({ numbers }) => namesOf(numbers).length)) {
        const kind = `${actionWords(withoutNumbers(move)).join(" ")} ${namesOf(move.numbers)}`;
        if (!alike.get(kind)?.push(move))
            alike.set(kind, [move]);
    }
    return Array.from(alike.values(), (moves) => {
        const action = withoutNumbers(moves[0]);
        const valuesOf = (name) => sorted(distinct(moves.map((move) => move.numbers?.[name])));
        const numbers = namesOf(moves[0].numbers).map((name) => ({ name, values: valuesOf(name) }));
        return { action, label: plainLabel(action), numbers };
    });
}
const withoutNumbers = (move) => present({ ...move, numbers: undefined });

/** A step as one seat sees it. */
const MOST_EVENTS = 1000;
const STEP_FIELDS = ["state", "to_move", "legal_moves", "rolls", "events", "result", "commitment", "transcript"];
/** A step as that seat sees it, without the seed. With no seat, it is what a watcher sees. */
function observe(step, seat) {
    const fields = new Fields(step, "/step");
    const whole = readStep(fields);
    const commitment = whole.state.setup.key?.commitment ?? (fields.says("commitment") && fields.text("commitment"));
    const seen = writeStep(stepSeenBy(whole, readViewer(seat, whole.state.setup.game)));
    return commitment ? { ...seen, commitment } : seen;
}
function stepSeenBy({ state: whole, rolls, events }, seat) {
    const state = whole.seenBy(seat);
    if (!state.isPartial)
        return { state, rolls, events };
    return { state, rolls: rollsSeenBy(rolls, seat), events: eventsSeenBy(events, seat) };
}
function readStep(fields) {
    fields.only(STEP_FIELDS);
    const step = {
        state: readState(fields.get("state"), "/step/state"),
        rolls: fields.objects("rolls", MOST_DICE, readRoll),
        events: fields.objects("events", MOST_EVENTS, readEvent),
    };
    for (const name of ["rolls", "events"]) {
        const isOpen = hides(step.state.setup.game) || !step[name].some(isSecret);
        fields.require(isOpen, name, "must have no seen_by, since this game hides nothing");
    }
    return step;
}
function readEvent(fields) {
    const told = { type: fields.text("type"), seat: fields.integer("seat"), text: fields.text("text") };
    const figures = Object.entries(fields.document).filter(([name]) => fields.has(name) && !SEEN_BY_FIELDS.includes(name));
    return Object.assign(Object.fromEntries(figures), told, readMarks(fields));
}

/** Adding an app's own game to the engine. */
/**
 * Add a game. From then on every function of the engine takes its id, `verify` and `call` included, and a `Player`
 * holds a server to its rules. Registering an id again replaces the game, as hot reloading needs.
 */
function register(game) {
    const ruleset = game;
    const defect = defectOf(ruleset);
    if (defect)
        throw new TypeError(`the game ${game.id ?? ruleset.name} ${defect}`);
    GAMES.set(game.id, ruleset);
    const named = (setup) => ({ ...setup, game: game.id });
    return {
        start: (setup, randomness) => start(named(setup), randomness),
        step: step,
        observe: observe,
        replay: (setup, actions, randomness) => replay(named(setup), actions, randomness),
    };
}
const OURS = new Set(GAMES.keys());
const METHODS = ["actions", "start", "legalMoves", "apply", "winners", "scores", "suggest", "read"];
const isRange = (it) => Array.isArray(it) && it.length === 3 && it.every(Number.isInteger) && it[1] <= it[0] && it[0] <= it[2];
/** Better to say so now than to crash in mid-play. Plain JavaScript has no compiler to do it. */
function defectOf(ruleset) {
    const { id, seats, options = {}, prototype } = ruleset;
    const missing = [
        ...(typeof id === "string" ? [] : ["a static id"]),
        ...(seats ? [] : ["static seats"]),
        ...METHODS.filter((name) => typeof prototype?.[name] !== "function"),
    ];
    if (missing.length)
        return `lacks ${missing.join(", ")}`;
    if (OURS.has(id))
        return "claims an id that a built-in game has";
    if (!isRange(seats))
        return "must give seats as [default, lowest, highest]";
    const declared = Object.entries(options);
    const odd = declared.find(([, it]) => typeof it !== "boolean" && !isRange(it));
    if (odd)
        return `must give ${odd[0]} as [default, lowest, highest] in whole numbers, or as true or false`;
    const defaults = Object.fromEntries(declared.map(([name, it]) => [name, it[0] ?? it]));
    const allowed = ACTION_FIELDS.filter((name) => name !== "thrown");
    const used = new ruleset(seats[0], defaults).actions().flatMap(({ fields }) => fields ?? []);
    const stray = used.find((name) => !allowed.includes(name));
    return stray && `gives an action the field ${stray}; it may use ${allowed.join(", ")}`;
}

/**
 * Reading JSON text as the service does. `JSON.parse` builds the document, once a pass over the tokens has refused
 * what two readers could take differently: duplicate keys, lone surrogates and endless numbers. That pass also finds
 * a syntax error's place, which most JavaScript engines do not give.
 */
const MOST_DEPTH = 32;
const MOST_CONTAINERS = 1200000;
const MOST_DIGITS = 4300; // Python's limit for a whole number
const ESCAPE = /\\(["\\/bfnrt]|u[\da-fA-F]{4})/g;
// A string whose escapes are blanked out, another scalar, or any one character but white space.
const TOKEN = /("[ !#-[\]-\uffff]*")|(true|false|null|-?(?:0|[1-9]\d*)(?:\.\d+)?(?:[eE][+-]?\d+)?)|[^ \t\n\r]/g;
/** `cause` says why, and repeats no value. */
class MalformedJson {
    constructor(cause) {
        this.cause = cause;
    }
}
function parse(json, isTrusted = false) {
    try {
        if (isTrusted)
            return JSON.parse(json);
    }
    catch {
        // The pass below says where.
    }
    const text = json.replace(/^\ufeff/, "");
    if (!text.trim())
        refuse("it is empty");
    if (text.length > MOST_CONTAINERS && text.replace(/[^[{]+/g, "").length > MOST_CONTAINERS) {
        refuse("there are more than 1,200,000 lists and objects");
    }
    inspect(text);
    // Python reads a whole number of hundreds of digits. The largest double is as whole, and as far out of any range.
    const bounded = (_, value) => (value === Infinity || value === -Infinity ? Number.MAX_VALUE : value);
    return JSON.parse(text, /(^|\D)\d{309}/.test(text) ? bounded : undefined);
}
function inspect(text) {
    const blanked = text.replace(ESCAPE, (found) => "_".repeat(found.length));
    const open = []; // an object's keys so far, or nothing for a list
    let wanted = "value";
    let last = "";
    TOKEN.lastIndex = 0;
    for (let found = TOKEN.exec(blanked); found; found = TOKEN.exec(blanked)) {
        const [token, string, scalar] = [found[0], found[1], found[2]];
        const keys = open[open.length - 1];
        const read = string && JSON.parse(text.slice(found.index, TOKEN.lastIndex));
        if (read && wellFormed(read) !== read)
            refuse("some text holds a lone surrogate, which is half a character");
        if (open.length && token === (keys ? "}" : "]") && (wanted === "," || last === "{" || last === "[")) {
            open.pop();
            wanted = ",";
        }
        else if (open.length && token === wanted) {
            wanted = keys && token === "," ? "key" : "value";
        }
        else if (wanted === "key" && keys && string) {
            if (keys.has(read))
                refuse(`the key ${quote(read)} appears twice in one object`);
            keys.add(read);
            wanted = ":";
        }
        else if (wanted === "value" && (string || scalar || token === "{" || token === "[")) {
            if (open.length > MOST_DEPTH)
                refuse(`lists and objects are nested more than ${MOST_DEPTH} deep`);
            if (scalar && isEndless(scalar))
                refuse("a number is too large");
            if (!(string || scalar))
                open.push(token === "{" ? new Set() : undefined);
            wanted = token === "{" ? "key" : token === "[" ? "value" : ",";
        }
        else
            refuseAt(text, found.index);
        last = token;
    }
    if (open.length)
        refuseAt(text, text.length);
}
function isEndless(scalar) {
    return Math.abs(+scalar) === Infinity && (/[.eE]/.test(scalar) || scalar.replace("-", "").length > MOST_DIGITS);
}
function refuseAt(text, at) {
    const lines = text.slice(0, at).split("\n");
    const code = text.codePointAt(at);
    let cause = "it ends too soon";
    if (code !== undefined) {
        const shown = code > 32 && code < 127 ? text[at] : `U+${code.toString(16).toUpperCase().padStart(4, "0")}`;
        cause = shown === '"' ? "some text is misplaced, unfinished or badly escaped" : `unexpected character ${shown}`;
    }
    refuse(`${cause}, at line ${lines.length}, column ${Array.from(lines[lines.length - 1]).length + 1}`);
}
function refuse(cause) {
    throw new MalformedJson(cause);
}

/** Refusals as RFC 9457 problem documents, as the service writes them. */
const TITLES = { 400: "Bad Request", 404: "Not Found", 413: "Content Too Large", 422: "Unprocessable Content" };
function problem(status, code, detail) {
    return { type: "about:blank", title: TITLES[status], status, code, detail };
}
function problemInBody(errors) {
    const [first] = errors;
    return {
        ...problem(422, first.code, first.message),
        errors: errors.map(({ pointer, detail }) => ({ pointer, detail })),
        legal_moves: first instanceof IllegalAction ? first.legalMoves : undefined,
        sides: first instanceof MoreDiceNeeded ? first.sides : undefined,
    };
}

/** A request's way through a route: JSON, schema, rules, JSON. */
const SMALL_BODY = 64 * 1024;
const LARGE_BODY = 16 * 1024 * 1024;
function answerCall(routes, name, jsonText, host) {
    if (typeof name !== "string" || typeof jsonText !== "string") {
        throw new TypeError("call takes a route's name and JSON, both as text");
    }
    return JSON.stringify(answer(routes, name, jsonText, host ?? {}));
}
function answer(routes, name, jsonText, host) {
    const names = Object.keys(routes);
    if (!names.includes(name)) {
        return problem(404, "not_found", `there is no route ${quote(name)}; there are ${names.join(", ")}`);
    }
    const route = routes[name];
    const limit = route.takesLongBodies ? LARGE_BODY : SMALL_BODY;
    if (isOver(limit, jsonText)) {
        const figure = `${limit}`.replace(/\B(?=(\d{3})+$)/g, ",");
        return problem(413, "too_large", `the body is over this route's limit of ${figure} bytes`);
    }
    try {
        const body = new Fields(parse(jsonText, route.isTrusted));
        const errors = defects(route, body);
        return errors.length ? problemInBody(errors) : route.answer(body.document, host);
    }
    catch (error) {
        if (error instanceof RulesError)
            return problemInBody([error]);
        if (!(error instanceof MalformedJson))
            throw error;
        return problem(400, "malformed_json", `the body is not usable JSON: ${error.cause}`);
    }
}
function isOver(limit, text) {
    if (text.length > limit)
        return true;
    if (3 * text.length <= limit)
        return false;
    const wide = text.replace(/[^\x80-\uffff]+/g, "");
    return text.length - wide.length + toUtf8(wide).length > limit;
}
/** Unlike the rules, a schema goes on past the first wrong field. */
function defects({ schema, required }, body) {
    const errors = [];
    body.only(Object.keys(schema));
    for (const name in schema) {
        if (!(name in body.document || required.includes(name)))
            continue;
        try {
            if (body.has(name) || required.includes(name))
                schema[name](body, name);
        }
        catch (error) {
            errors.push(error);
        }
    }
    return errors;
}

/** The service's stateless routes that play, with their request schemas. */
const unread = (fields, name) => fields.get(name);
function seconds(fields, name) {
    const value = fields.get(name);
    return typeof value === "number" && value >= 0 ? value : fields.refuse(name, "must be seconds, from 0 up");
}
const text = (fields, name) => fields.text(name);
const boolean = (fields, name) => fields.boolean(name);
const integer = (low = -Infinity, high = Infinity) => (fields, name) => fields.integer(name, low, high);
const SETUP = {
    game: text,
    players: integer(),
    options: unread,
    seed: readSeed,
    player_seeds: unread,
    table_dice: boolean,
};
const PLAY_ROUTES = {
    start: { schema: SETUP, required: ["game"], answer: start },
    step: {
        schema: { state: unread, action: unread },
        required: ["state", "action"],
        answer: (body) => step(body.state, body.action),
    },
    "legal-moves": {
        schema: { state: unread },
        required: ["state"],
        answer: (body) => resume(body.state),
    },
    replay: {
        schema: { ...SETUP, actions: unread },
        required: ["game"],
        takesLongBodies: true,
        answer: ({ actions, ...setup }, host) => replay(setup, actions, host),
    },
    rolls: {
        schema: {
            seed: readSeed,
            player_seeds: unread,
            move: integer(1, MOVE_LIMIT),
            sides: unread,
        },
        required: ["seed", "move"],
        answer: (body) => rolls(body),
    },
    // The service has no such route; a host that has only `call` needs one for its computer seats.
    suggest: {
        schema: { state: unread },
        required: ["state"],
        answer: (body) => ({ action: suggest(body.state) }),
    },
};

/** A ticket grows with its game. So a runner that can add to what it has stored is given only what is new. */
/** The saves of one player. */
class Saves {
    /** The step that stores the ticket. Once it is over, or shows a lie, it is always saved whole. */
    step(ticket, takesChanges) {
        const change = takesChanges && this.stored && !(ticket.result || ticket.caught) && changeOf(this.stored, ticket);
        this.stored = undefined;
        this.storing = ticket;
        return change ? { change: JSON.stringify(change) } : { save: JSON.stringify(ticket) };
    }
    done(ticket) {
        if (this.storing === ticket)
            this.stored = ticket;
    }
}
/** The new `version`, and the new end of each list, unless anything else differs. */
function changeOf(before, after) {
    const names = Object.keys(after);
    if (Object.keys(before).join() !== names.join())
        return undefined;
    const change = {};
    for (let at = 0; at < names.length; at++) {
        const name = names[at];
        const was = before[name];
        const is = after[name];
        if (was === is)
            continue;
        if (name === "version")
            change[name] = is;
        // A seat never alters an entry or puts one between others, so the last one's place shows if any has gone.
        else if (!(Array.isArray(was) && Array.isArray(is) && was[was.length - 1] === is[was.length - 1]))
            return undefined;
        else if (is.length > was.length)
            change[name] = is.slice(was.length);
    }
    return change;
}

/** The `socket` route: the multiplexer, for a runner that has only `call`. docs/embedding.md has the protocol. */
const clients = new Map();
// Those of the call in progress.
let now;
let steps;
const port = {
    open: (open) => steps.push({ open }),
    send: (send, text) => steps.push({ send, text }),
    close: (close) => steps.push({ close }),
    wake: (wake) => steps.push({ wake }),
    answer: (answer, { status, body, retry_after }) => steps.push({ answer, status, retry_after, text: JSON.stringify(body) ?? "" }),
    fail: (fail, code) => steps.push({ fail, code }),
    divert: (divert) => steps.push({ divert }),
};
const SOCKET = {
    schema: {
        client: text,
        now: seconds,
        timeout: seconds,
        ask: integer(),
        request: unread,
        forget: integer(),
        opened: integer(),
        heard: integer(),
        text,
        lost: integer(),
        tick: boolean,
        end: boolean,
    },
    required: ["client", "now", "timeout"],
    takesLongBodies: true,
    isTrusted: true,
    answer: report,
};
function report(body) {
    const fields = new Fields(body);
    const name = fields.text("client");
    const multiplexer = clients.get(name) ?? new Multiplexer({ now: () => now }, port, seconds(fields, "timeout"));
    clients.set(name, multiplexer);
    now = seconds(fields, "now");
    steps = [];
    if (fields.has("ask"))
        multiplexer.ask(fields.integer("ask"), requestIn(fields.object("request")));
    else if (fields.has("heard"))
        multiplexer.heard(fields.integer("heard"), fields.text("text"));
    else if (fields.has("forget"))
        multiplexer.forget(fields.integer("forget"));
    else if (fields.has("opened"))
        multiplexer.opened(fields.integer("opened"));
    else if (fields.has("lost"))
        multiplexer.lost(fields.integer("lost"));
    else if (body.tick)
        multiplexer.tick();
    else if (body.end)
        clients.delete(name);
    return { steps };
}
/** As the `seat` route gave it, with its body in text. */
function requestIn(request) {
    const body = request.has("body") ? objectIn(request.text("body")) : undefined;
    request.require(body || !request.has("body"), "body", "must be the text of a JSON object");
    return { ...request.document, method: request.text("method"), path: request.text("path"), body };
}

export { ACTION_FIELDS, CheckedState, FORMAT, Fields, GAMES, Game, GameOver, IllegalAction, InvalidRequest, InvalidState, MOST_DICE, MOST_SEATS, MOVE_LIMIT, MoreDiceNeeded, Multiplexer, NO_PLAYER_SEED, NO_SHARE, PARTIAL_FORMAT, PLAY_ROUTES, RulesError, SEEN_BY_FIELDS, SOCKET, Saves, SeededDice, UnsupportedFormat, answerCall, boolean, catalogue, chain, commitment, describe, distinct, droppedAt, dueResult, event, eventsSeenBy, freshSeed, fromBase64url, fromBase64urlJson, hashOf, hides, inOrder, integer, isObject, isUpdate, keyOf$1 as keyOf, legalMoves, listsItsRolls, makeMove, nthShare, objectIn, observe, outlook, present, quote, range, readAction, readDrops, readFormat, readGame, readMarks, readMove, readOptionalResult, readPlayerSeeds, readResult, readRoll, readSeed, readSetup, readTranscript, register, replay, resume, retrace, rolls, rollsSeenBy, same, seconds, seedDefect, seenAs, shareFrom, sharedDice, sorted, standings, start, step, suggest, text, throwsDice, toBase64url, toUtf8, unread, viewDefect, withSeed, writeSetup };
