// Written by `make npm-package`. Do not edit.
import { isObject, NO_PLAYER_SEED, range, MOST_SEATS, readSeed, Fields, NO_SHARE, readAction, MOVE_LIMIT, commitment, rollsSeenBy, same, seenAs, eventsSeenBy, readMarks, SEEN_BY_FIELDS, fromBase64url, fromBase64urlJson, toUtf8, GAMES, readMove, hashOf, readGame, readFormat, readTranscript, readOptionalResult, readPlayerSeeds, nthShare, InvalidRequest, readDrops, MOST_DICE, readRoll, RulesError, outlook, objectIn as objectIn$1, isUpdate, viewDefect, writeSetup, CheckedState, retrace, chain, droppedAt, sorted, inOrder, dueResult, hides, listsItsRolls, quote, shareFrom, sharedDice, SeededDice, readResult, present, toBase64url, readSetup, throwsDice, standings, keyOf, IllegalAction, makeMove, PARTIAL_FORMAT, FORMAT, ACTION_FIELDS, distinct, boolean, text, seconds, unread, integer, Saves, freshSeed, answerCall, PLAY_ROUTES, SOCKET, observe, describe, catalogue } from './rules.js';
import { hash } from '@stablelib/sha512';
import { fromBytes, add, subtract, multiply, isZero, isOdd } from './field25519.js';
import { hash as hash$1 } from '@stablelib/sha256';

/** What an honest table keeps to. A seat asks these during play, and the checks ask them again afterwards. */
/** The seed of a seat that nobody has. */
const FREE = "";
const FIXED = {
    session: "session",
    game: "game",
    players: "number of players",
    options: "choice of options",
    commitment: "commitment",
    lockstep: "choice of lockstep",
    hidden: "hiding of dice",
};
/** The `seats` of a view. */
function readSeats(holder) {
    const seats = { seeds: [], computers: [] };
    holder.objects("seats", MOST_SEATS, (seat) => {
        seat.integer("seat", seats.seeds.length, seats.seeds.length);
        const seed = seat.has("player_seed") ? readSeed(seat, "player_seed") : NO_PLAYER_SEED;
        const taken = seat.boolean("taken");
        seat.require(taken || !seat.has("player_seed"), "player_seed", "must be left out of a free seat");
        seats.seeds.push(taken ? seed : FREE);
        seats.computers.push(seat.optionalText("computer"));
    });
    return seats;
}
/** A computer's seed would be the house's own second choice. */
function seededComputer({ computers }, seeds) {
    return range(seeds.length).find((seat) => computers[seat] !== undefined && seeds[seat] !== NO_PLAYER_SEED);
}
/** The seeds as a state has them, where a free seat counts as one that gave none. */
const forDice = (seeds) => seeds.map((seed) => (seed === FREE ? NO_PLAYER_SEED : seed));
/** The seats that were taken, and no longer have that seed. */
const changedSeats = (before, after) => range(before.length).filter((seat) => before[seat] !== FREE && before[seat] !== after[seat]);
/** In words, the first of a table's fixed facts on which two documents differ. */
function firstDifference(one, other) {
    const name = Object.keys(FIXED).find((name) => !alike(one[name], other[name]));
    return name && FIXED[name];
}
const movesForPlayers = (clock) => isObject(clock) && (clock.on_timeout ?? "resign") !== "resign";
const timesPlayersOut = (clock) => isObject(clock) && (clock.on_timeout ?? "move") !== "move";
/** At a table of one or two, a resignation ends the game. So these are all the seats that can have resigned. */
const loneResigner = (result) => (result?.seat === undefined ? [] : [result.seat]);
/** Whether each event that is due was shown, in order, with its figures. Its wording may differ. */
function tells(shown, due) {
    // Events of other types may be a table's own, or those of a later service.
    const told = shown.filter(({ type }) => due.some((event) => event.type === type));
    if (told.length > due.length && told[0].type === "timeout")
        told.shift(); // the clock's, in a game that has its own
    const agrees = (event, at) => Object.keys(event).every((name) => name === "text" || alike(told[at][name], event[name]));
    return told.length === due.length && due.every(agrees);
}
/** The server must not record or lock another action, though it drops blank fields. */
function isAsSent(shown, sent) {
    const filled = ({ move, seat, auto, action }) => {
        const says = ([name, it]) => isObject(it) ? Object.values(it).some(Boolean) : new Fields(action).says(name);
        const said = Object.entries(action).filter(says);
        return [move, seat, auto, Object.fromEntries(said)];
    };
    return !!shown && alike(filled(shown), filled(sent));
}
/** Equal as JSON. Null, `[]` and `{}` are the same as left out, as stores confuse them. */
function alike(one, other) {
    if (one === other)
        return true;
    if (isObject(one) && isObject(other))
        return alikeMembers(one, other);
    if (Array.isArray(one) && Array.isArray(other) && one.length === other.length)
        return alikeItems(one, other);
    if (hasRows(one) || hasRows(other))
        return alike(byNumber(one), byNumber(other));
    return isVoid(one) && isVoid(other);
}
const alikeItems = (one, other) => one.every((item, at) => item === other[at] || alike(item, other[at]));
const hasRows = (value) => Array.isArray(value) && value.some(Array.isArray);
/** Firebase drops an empty row, and may hand the others back by their numbers. */
const byNumber = (rows) => (Array.isArray(rows) ? { ...rows } : (rows ?? {}));
const hasOwn = Object.prototype.hasOwnProperty;
function alikeMembers(one, other) {
    return (Object.keys(one).every((name) => alike(one[name], hasOwn.call(other, name) ? other[name] : undefined)) &&
        Object.keys(other).every((name) => hasOwn.call(one, name) || alike(undefined, other[name])));
}
const isVoid = (value) => value === undefined || value === null || (typeof value === "object" && !Object.keys(value).length);

/** Locks: reading one, and holding a move to it. A seat does so as each roll comes, and the checks do so afterwards. */
/** Without its `waiting_for`, which is no part of it. */
function readLock(fields, game, players) {
    const hash = (name, value = fields.get(name)) => typeof value === "string" && /^[0-9a-f]{64}$/.test(value)
        ? value
        : fields.refuse(name, "must be 64 lower-case hex digits");
    const commitments = fields.list("commitments", { length: players });
    return {
        move: fields.integer("move", 1, MOVE_LIMIT),
        seat: fields.integer("seat", 0, MOST_SEATS - 1),
        action: readAction(fields.get("action"), `${fields.pointer}/action`, game),
        moves_hash: hash("moves_hash"),
        house_commitment: hash("house_commitment"),
        commitments: Array.from(commitments, (it, seat) => it === NO_SHARE ? it : hash(`commitments/${seat}`, it ?? null)),
    };
}
/** How a move departs from its lock, in words that follow "move 3". Only a `dropped` seat's share may be missing. */
function breach(lock, move, dropped) {
    const { house_share = "", shares = [] } = move;
    if (move.seat !== lock.seat || !alike(move.action, lock.action))
        return "is not the action that was locked";
    if (shares.length !== lock.commitments.length)
        return "does not have one share for each seat";
    if (commitment(house_share) !== lock.house_commitment)
        return "has another share for the house than its lock";
    for (let seat = 0; seat < shares.length; seat++) {
        const [share, due] = [shares[seat], lock.commitments[seat]];
        if (share === NO_SHARE && due !== NO_SHARE) {
            if (shares.length <= 2 || !dropped.includes(seat))
                return `lacks the share of seat ${seat}, which was not dropped`;
        }
        else if (due !== (share === NO_SHARE ? NO_SHARE : commitment(share))) {
            return `has another share for seat ${seat} than its lock`;
        }
    }
    return undefined;
}
const shareOf = (move, seat) => move.shares?.[seat] ?? NO_SHARE;

/**
 * What a player was shown, and whether it is what they should have seen. A seat and the checks both ask here.
 *
 * In a game that hides, `seenAs` says whose view a thing was shown in, as a state does. Without it, it is the whole.
 */
const WATCHER = seenAs(undefined);
const VIEWERS = [undefined, ...range(MOST_SEATS)];
const VIEWS = VIEWERS.map(seenAs);
const viewerIn = (seenAs) => VIEWERS[VIEWS.indexOf(seenAs)];
const readSeenAs = (fields) => fields.says("seen_as") ? fields.text("seen_as", VIEWS) : undefined;
/** With its `seen_by` in the usual form, whatever a store has made of it. */
const readEvent = (fields) => ({
    ...without(fields.document, SEEN_BY_FIELDS),
    ...readMarks(fields),
});
const without = (document, names) => Object.fromEntries(Object.entries(document).filter(([name]) => !names.includes(name)));
const withholds = ({ rolls }) => rolls.some(({ face }) => face === 0);
/** Whether none of these rolls or events is marked for other eyes. */
const isOnlyFor = (seenAs, told) => eventsAsSeen(told, seenAs).length === told.length;
const moveAsSeen = (move, seenAs) => seenAs ? { ...move, rolls: rollsSeenBy(move.rolls, viewerIn(seenAs)) } : move;
const eventsAsSeen = (events, seenAs) => seenAs ? eventsSeenBy(events, viewerIn(seenAs)) : events;
/** Without its `step`, which takes the rules, the events can only be held to their own marks. */
function isTrueMove(seen, move, step) {
    const { events, toMove, seenAs } = seen;
    if (!same(seen.move, moveAsSeen(move, seenAs)) || !isOnlyFor(seenAs, events ?? []))
        return false;
    if (!step)
        return true;
    return (toMove === undefined || toMove === step.state.toMove) && (!events || areTrue(events, step.events, seenAs));
}
function isTruePosition({ position, seenAs }, state) {
    if (seenAs && (viewerIn(seenAs) ?? 0) >= state.setup.game.players)
        return false;
    const due = (seenAs ? state.seenBy(viewerIn(seenAs)) : state).write().position;
    // Some writers put a blank for a field that is left out.
    const [names, shown] = [Object.keys(due), new Fields(position)];
    const blanks = Object.keys(position).filter((name) => !(names.includes(name) || shown.says(name)));
    return alike(due, blanks.length ? without(position, blanks) : position);
}
/** `tells` passes over events of other types, as a table's own. None of those may be another seat's secret. */
function areTrue(shown, happened, seenAs) {
    const due = eventsAsSeen(happened, seenAs);
    // The clock has the word `timeout` too.
    const unseen = happened.filter(({ type }) => type !== "timeout" && !due.some((it) => it.type === type));
    const isLeaked = unseen.some(({ type }) => shown.some((it) => it.type === type));
    return tells(shown, due) && same(marks(shown), marks(due)) && !isLeaked;
}
const marks = (events) => events.filter((it) => it.seen_by).map((it) => [it.type, it.seen_by]);

/**
 * Checking an Ed25519 signature, as in RFC 8032, section 5.1.7. The libraries that do so either need `BigInt`, which
 * some phones' engines lack, or judge the edges otherwise than our Python does. Every encoding must be the canonical
 * one, the equation is the one with the cofactor, and a key of small order is no key. Nothing here is secret.
 */
const fromHex = (hex) => Array.from({ length: 32 }, (_, at) => parseInt(hex.slice(2 * at, 2 * at + 2) || "0", 16));
const PRIME = fromHex("edffffffffffffffffffffffffffffffffffffffffffffffffffffffffffff7f");
const ORDER = fromHex("edd3f55c1a631258d69cf7a2def9de1400000000000000000000000000000010");
const BASE = fromHex("5866666666666666666666666666666666666666666666666666666666666666");
const D = fromBytes(fromHex("a3785913ca4deb75abd841414d0a700098e879777940c78c73fe6f2bee6c0352"));
const ROOT_OF_MINUS_ONE = fromBytes(fromHex("b0a00e4a271beec478e42fad0618432fa7d7fb3d99004d2b0bdfc14f8024832b"));
const ZERO = fromBytes(fromHex("00"));
const ONE = fromBytes(fromHex("01"));
const TWICE_D = add(D, D);
const NEUTRAL = { x: ZERO, y: ONE, z: ONE, t: ZERO };
let baseTable;
// An app meets the same key again and again.
let lastSigner;
const isKey = (key) => !!signerOf$1(key).point;
function holds$1(signature, message, key) {
    const [first, s] = [signature.slice(0, 32), signature.slice(32)];
    const [signer, r] = [signerOf$1(key), decode(first)];
    if (!(signer.point && r && s.length === 32 && isBelow(s, ORDER)))
        return false;
    const hashed = new Uint8Array(64 + message.length);
    hashed.set(first.concat(key));
    hashed.set(message, 64);
    const k = reduced(Array.from(hash(hashed)));
    // s B - k A, in one pass over the quarters of both, four bits at a time.
    baseTable ?? (baseTable = tableOf(decode(BASE)));
    signer.table ?? (signer.table = tableOf(negated(signer.point)));
    let total = NEUTRAL;
    for (let low = 60; low >= 0; low -= 4) {
        total = doubled(total, 4);
        for (let quarter = 0; quarter < 4; quarter++) {
            total = plus(total, baseTable[quarter][digit(s, 64 * quarter + low)]);
            total = plus(total, signer.table[quarter][digit(k, 64 * quarter + low)]);
        }
    }
    return isSmall(plus(total, negated(r)));
}
const digit = (scalar, bit) => (scalar[bit >> 3] >> (bit & 4)) & 15;
function signerOf$1(key) {
    const name = key.join();
    if (lastSigner?.name !== name) {
        const point = decode(key);
        lastSigner = { name, point: point && !isSmall(point) ? point : undefined };
    }
    return lastSigner;
}
function decode(bytes) {
    const odd = bytes[31] >= 128;
    const rest = bytes.map((byte, at) => (at === 31 ? byte & 127 : byte));
    if (bytes.length !== 32 || !isBelow(rest, PRIME))
        return undefined;
    // x is a square root of u/v.
    const y = fromBytes(rest);
    const u = subtract(squared(y), ONE);
    const v = add(multiply(D, squared(y)), ONE);
    const uvvv = multiply(multiply(u, v), squared(v));
    const guess = multiply(uvvv, raised(multiply(uvvv, squared(v, 2))));
    const root = [guess, multiply(guess, ROOT_OF_MINUS_ONE)].find((it) => isZero(subtract(multiply(v, squared(it)), u)));
    if (root === undefined || (odd && isZero(root)))
        return undefined;
    const point = { x: root, y, z: ONE, t: multiply(root, y) };
    return isOdd(root) === odd ? point : negated(point);
}
function squared(a, times = 1) {
    for (let done = 0; done < times; done++)
        a = multiply(a, a);
    return a;
}
/** To the power of 2^252 - 3, which in binary is 250 ones, a zero and a one. */
function raised(a) {
    const ones = (count) => {
        if (count === 1)
            return a;
        if (count % 2)
            return multiply(squared(ones(count - 1)), a);
        const half = ones(count / 2);
        return multiply(squared(half, count / 2), half);
    };
    return multiply(squared(ones(250), 2), a);
}
// In these two, a point's residues have size 1, and no product's sizes come to more than 6.
function plus(p, q) {
    if (q === NEUTRAL)
        return p;
    const differences = multiply(subtract(p.y, p.x), subtract(q.y, q.x));
    const sums = multiply(add(p.y, p.x), add(q.y, q.x));
    const ts = multiply(multiply(p.t, q.t), TWICE_D);
    const zs = multiply(p.z, add(q.z, q.z));
    const e = subtract(sums, differences);
    const f = subtract(zs, ts);
    const g = add(zs, ts);
    const h = add(sums, differences);
    return { x: multiply(e, f), y: multiply(g, h), z: multiply(f, g), t: multiply(e, h) };
}
function doubled({ x, y, z, t }, times) {
    for (let left = times; left > 0; left--) {
        const xx = multiply(x, x);
        const yy = multiply(y, y);
        const e = multiply(x, add(y, y));
        const g = subtract(yy, xx);
        const f = subtract(multiply(z, add(z, z)), g);
        const h = add(yy, xx);
        x = multiply(e, f);
        y = multiply(g, h);
        z = multiply(f, g);
        if (left === 1)
            t = multiply(e, h); // doubling does not read it
    }
    return { x, y, z, t };
}
const negated = ({ x, y, z, t }) => ({ x: subtract(ZERO, x), y, z, t: subtract(ZERO, t) });
function tableOf(point) {
    return [0, 64, 64, 64].map((bits) => {
        point = doubled(point, bits);
        const multiples = [NEUTRAL, point];
        while (multiples.length < 16)
            multiples.push(plus(multiples[multiples.length - 1], point));
        return multiples;
    });
}
/** Whether eight times the point is zero. */
function isSmall(point) {
    const { x, y, z } = doubled(point, 3);
    return isZero(x) && isZero(subtract(y, z));
}
function isBelow(number, limit) {
    let at = 31;
    while (at > 0 && number[at] === limit[at])
        at--;
    return number[at] < limit[at];
}
/** Takes multiples of the order from 64 bytes, by long division, until 32 hold what is left. */
function reduced(bytes) {
    for (let at = 31; at >= 0; at--) {
        // The order is a little over 2^252, so one less than the bits above those is never too many.
        const times = Math.max(0, 16 * bytes[at + 32] + (bytes[at + 31] >> 4) - 1);
        let carry = 0;
        for (let place = 0; place < 32; place++) {
            carry += bytes[at + place] - times * ORDER[place];
            bytes[at + place] = carry & 255;
            carry >>= 8;
        }
    }
    return bytes.slice(0, 32);
}

/** Promises and receipts as tokens: compact JWS (RFC 7515) under Ed25519 keys (RFC 8037), read strictly. */
const MOST_KEYS = 1000;
const MOST_TOKEN_LENGTH = 2 ** 16;
const MOST_DEPTH = 8;
// Each try takes milliseconds. Our own tokens carry their key, and need only one.
const MOST_TRIES = 4;
const MOST_REMEMBERED$1 = 64;
function readJws(text) {
    if (typeof text !== "string" || text.length > MOST_TOKEN_LENGTH)
        return undefined;
    try {
        const [head, payload, signature, ...more] = text.split(".");
        fromBase64url(payload);
        return more.length ? undefined : { text, header: objectIn(head), signature: fromBase64url(signature) };
    }
    catch {
        return undefined;
    }
}
// A proof often has one token twice, and a seat sees the same promise in every view.
const tokens = new Map();
const damages = new Map();
const signatures = new Map();
function remembered(memory, name, find) {
    if (memory.has(name))
        return memory.get(name);
    if (memory.size >= MOST_REMEMBERED$1)
        memory.clear();
    return memory.set(name, find()).get(name);
}
/** A token of that `kind`, with its signature unchecked, or `undefined` if it is not one. Others share it. */
function readToken(text, kind) {
    if (typeof text !== "string" || text.length > MOST_TOKEN_LENGTH)
        return undefined;
    const token = remembered(tokens, text, () => withClaims(readJws(text)));
    return token?.claims.kind === kind ? token : undefined;
}
function withClaims(jws) {
    try {
        return jws && { ...jws, claims: objectIn(jws.text.split(".")[1]) };
    }
    catch {
        return undefined;
    }
}
/** The key that it carries. Anybody can put one there. */
const carriedKey = ({ header }) => readKey(header.jwk);
function isEddsa({ header, signature }) {
    // `crit` names extensions that a reader must understand, and this one knows none.
    const plain = !("crit" in header) && (!("kid" in header) || typeof header.kid === "string");
    return plain && header.alg === "EdDSA" && signature.length === 64;
}
/** Whether it carries a key that did not sign it. */
const isDamaged = (token) => remembered(damages, token.text, () => "jwk" in token.header && !signerOf(token, []));
/** The key that signed it: the one that it carries or, if it carries none, one of these. */
function signerOf(token, keys) {
    const tried = "jwk" in token.header ? [carriedKey(token)] : keys.slice(0, MOST_TRIES);
    return tried.find((key) => key && holds(token, key));
}
function holds(token, key) {
    if (!isEddsa(token))
        return false;
    const { text, signature } = token;
    return remembered(signatures, key + text, () => holds$1(signature, toUtf8(text.slice(0, text.lastIndexOf("."))), fromBase64url(key)));
}
/** A JWK's key, if it is an Ed25519 key for signatures. */
function readKey(jwk) {
    if (!isObject(jwk) || typeof jwk.x !== "string")
        return undefined;
    if (jwk.kty !== "OKP" || jwk.crv !== "Ed25519" || (jwk.use ?? "sig") !== "sig")
        return undefined;
    try {
        return fromBase64url(jwk.x).length === 32 ? jwk.x : undefined;
    }
    catch {
        return undefined;
    }
}
/** The keys of a JWKS, or one JWK. A set may hold keys of other kinds, but must have one of ours. */
function readKeys(fields, name) {
    const given = fields.object(name);
    const listed = given.has("keys") ? given.list("keys", { most: MOST_KEYS }) : [given.document];
    const keys = listed.flatMap((jwk) => readKey(jwk) ?? []);
    const usable = keys.slice(0, MOST_TRIES).some((key) => isKey(fromBase64url(key)));
    fields.require(usable, name, "holds no Ed25519 public key that can be used");
    return keys;
}
function objectIn(text) {
    const document = fromBase64urlJson(text);
    if (!isObject(document) || isDeep(document, MOST_DEPTH))
        throw new SyntaxError("not a plain object");
    return document;
}
function isDeep(value, room) {
    const inner = typeof value === "object" && value ? Object.values(value) : [];
    return inner.some((item) => !room || isDeep(item, room - 1));
}

/**
 * Reading the transcript of a game whose rules this engine lacks.
 *
 * Only the rules know whether a 0 or an empty list in an action is a value, or was put there by a writer that cannot
 * leave a field out. So actions and options are compared without their blanks, and hashed as they were written.
 */
// No game gives these a blank value, so one that has it shows such a writer.
const NEVER_BLANK = ["rethrow_pairs", "thrown", "choice", "numbers"];
/** The first of the `kept` options that is the transcript's but for blanks, or else the transcript's. */
const optionsAmong = ({ options }, kept) => kept.find((it) => isObject(it) && alike(filled(it), filled(options))) ?? options;
function readAnyGame(fields) {
    if (GAMES.has(fields.text("game")) || !(fields.says("game") && fields.has("players")))
        return readGame(fields);
    // It stands in for the game, of which only the number of players is known.
    const seats = {
        players: fields.integer("players", 1, MOST_SEATS),
        actions: () => [],
    };
    return seats;
}
function readUnknownGame(proof, transcript) {
    if (GAMES.has(transcript.setup.id))
        return undefined;
    const fields = proof.object("transcript");
    const options = fields.has("options") ? fields.object("options").document : {};
    const written = fields.objects("moves", MOVE_LIMIT, (move) => move);
    const isPadded = (action) => NEVER_BLANK.some((name) => action.has(name) && !action.says(name));
    if (!written.some((move) => isPadded(move.object("action")))) {
        return { options, signedMoves: written.map((move) => readMove(move, undefined)) };
    }
    // If a blank was meant, the hashes differ with nobody at fault.
    const receipt = readToken(transcript.receipt, "receipt");
    const signed = receipt?.claims.moves_hash === hashOf(transcript.commitment ?? "", transcript.moves);
    const detail = "has blank fields, which only the game's rules can tell from values; give it as the server sent it";
    fields.require(signed || !(receipt || proof.says("locks")), "moves", detail);
    return { options, signedMoves: transcript.moves };
}
const filled = (options) => Object.fromEntries(Object.entries(options).filter(([name]) => new Fields(options).says(name)));

/** The one reader of a proof. A kept value that cannot be what it claims to be is refused here, and accuses nobody. */
const PROOF_FORMAT = 1;
/** What a player keeps, in the order that it comes. A ticket has these under the same names. */
const KEPT = [
    ...["keys", "table", "commitment", "refused_joins", "picked_seat", "seat", "player_seed", "promise", "left"],
    ...["player_seeds", "sent", "locks", "seen", "positions", "resigned", "result", "receipt", "caught"],
];
const MOST_ENTRIES = 5 * MOVE_LIMIT;
const MOST_CAUGHT = 100;
const REPLAY = ["state", "to_move", "legal_moves", "rolls", "events", "result", "commitment", "transcript"];
/** `document` is a proof, a transcript or an answer of `replay`. `given` is more that the player kept. */
function readProof(document, given) {
    const saved = new Fields(asProof(document));
    if (saved.has("format"))
        readFormat(saved);
    const names = Object.keys(given.document).filter((name) => given.has(name));
    const fields = new Fields({ ...saved.document });
    for (const name of names)
        fields.document[name] = given.get(name);
    if (fields.has("format"))
        readFormat(fields);
    fields.only(["format", "transcript", ...KEPT]);
    // Keys are the exception: whoever checks a stranger's file brings keys that they trust.
    const twice = names.filter((name) => saved.has(name) && !isRepeat(name, saved.get(name), given.get(name)));
    for (const name of twice)
        fields.require(name === "keys", name, "differs from the one in the proof; give only one");
    const transcript = readTranscript(fields.get("transcript"), readAnyGame);
    const { game } = transcript.setup;
    for (const name of ["player_seed", "sent", "locks", "left", "resigned"]) {
        const needs = name === "player_seed" ? "a player seed" : name;
        fields.require(fields.has("seat") || !fields.says(name), "seat", `is required with ${needs}`);
    }
    const kept = (name, read) => fields.has(name) ? read(fields, name) : undefined;
    const flag = (name) => kept(name, () => fields.boolean(name));
    const updates = kept("seen", entries) ?? [];
    const moves = updates.filter((it) => ["move", "action", "rolls"].some((name) => it.says(name)));
    return {
        transcript,
        unknown: readUnknownGame(fields, transcript),
        keys: kept("keys", readKeys) ?? [],
        keysGiven: names.includes("keys"),
        isHearsay: KEPT.some((name) => name !== "keys" && !names.includes(name) && saved.says(name)),
        table: kept("table", readTable),
        commitment: kept("commitment", readCommitment),
        refusedJoins: kept("refused_joins", (_, name) => fields.integer(name, 0, 1000)),
        pickedSeat: flag("picked_seat"),
        seat: kept("seat", (_, name) => fields.integer(name, 0, MOST_SEATS - 1)),
        playerSeed: kept("player_seed", (_, name) => readSeed(fields, name)),
        promise: kept("promise", (_, name) => readKeptToken(fields, name, transcript.promise)),
        left: flag("left"),
        playerSeeds: readPlayerSeeds(fields, MOST_SEATS),
        sent: kept("sent", entries)?.map((it) => readSent(it, game)),
        locks: entries(fields, "locks").map((it) => readLock(it, game, game.players)),
        seen: kept("seen", () => moves.map((it) => readSighting(it, game))),
        passedOver: updates.length - moves.length,
        positions: kept("positions", entries)?.map(readPosition),
        resigned: flag("resigned"),
        results: [fields, ...updates].flatMap((it) => readOptionalResult(it) ?? []),
        receipt: kept("receipt", (_, name) => readKeptToken(fields, name, transcript.receipt)),
        caught: kept("caught", readCaught) ?? [],
    };
}
function readCommitment(fields, name) {
    const text = unfolded(fields.text(name));
    fields.require(/^[0-9a-fA-F]{64}$/.test(text), name, "must be 64 hex digits; copy it again");
    return text.toLowerCase();
}
function readTable(holder, name) {
    const fields = holder.object(name);
    fields.only(["game", "players", "options", "clock", "lockstep", "seats"]);
    const players = fields.integer("players", 1, MOST_SEATS);
    const facts = { game: fields.text("game"), players };
    facts.options = fields.has("options") ? fields.object("options").document : {}; // Firebase drops a game's {}
    facts.lockstep = (fields.has("lockstep") && fields.boolean("lockstep")) || undefined;
    fields.list("seats", { length: players });
    return { facts, clock: fields.has("clock") ? fields.object("clock").document : undefined, seats: readSeats(fields) };
}
function readSent(fields, game) {
    const move = fields.integer("move", 1, MOVE_LIMIT + 1);
    return { move, action: readAction(fields.get("action"), `${fields.pointer}/action`, game) };
}
function readSighting(update, game) {
    const [number, move, seenAs] = [update.integer("move", 1, MOVE_LIMIT), readMove(update, game), readSeenAs(update)];
    // An empty list may be a writer's blank, unless a seat noted whose view it was.
    const hasEvents = seenAs ? update.has("events") : update.says("events");
    const events = hasEvents ? entries(update, "events").map(readEvent) : undefined;
    return { number, move, events, toMove: update.has("to_move") ? update.integer("to_move") : undefined, seenAs };
}
const readPosition = (fields) => ({
    made: fields.integer("moves_made", 0, MOVE_LIMIT),
    position: fields.object("position").document,
    seenAs: readSeenAs(fields),
});
const entries = (fields, name) => fields.objects(name, MOST_ENTRIES, (entry) => entry);
function asProof(document) {
    if (!(isObject(document) && "transcript" in document))
        return { transcript: document };
    // An answer of `replay` has a commitment and a result too, but nobody kept those.
    const replayed = "state" in document && Object.keys(document).every((name) => REPLAY.includes(name));
    return replayed ? { transcript: document.transcript } : document;
}
const unfolded = (text) => text.replace(/[ \t\r\n\u00a0\u200b\ufeff]/g, "");
function isRepeat(name, one, other) {
    if (["commitment", "promise", "receipt"].includes(name) && typeof one === "string" && typeof other === "string") {
        return unfolded(one).toLowerCase() === unfolded(other).toLowerCase();
    }
    return alike(one, other);
}
function readKeptToken(fields, kind, recorded) {
    const text = unfolded(fields.text(kind));
    const token = readToken(text, kind) ?? fields.refuse(kind, `is not a ${kind}, or is cut short; copy it again`);
    // If the transcript has the very same, the damage is not the player's.
    fields.require(text === recorded || !isDamaged(token), kind, "does not match its own signature; copy it again");
    return token;
}
function readCaught(fields, name) {
    return Array.from(fields.list(name, { most: MOST_CAUGHT }), (line, index) => typeof line === "string" && /^[ -~]{1,200}$/.test(line)
        ? line
        : fields.refuse(`${name}/${index}`, "must be 1 to 200 printable ASCII characters"));
}

/**
 * A ticket: all that a player keeps, to come back to a seat and to prove the game.
 *
 * The order of a join matters: look at the table, then draw a fresh seed, then send the seed with what was seen.
 */
const TICKET_FORMAT = 1;
// A client that reads only the first format would take the seat up and never answer a lock.
const LOCKSTEP_TICKET_FORMAT = 2;
// One that reads only those two would take a face that was hidden for a false one, and accuse the house.
const HIDDEN_TICKET_FORMAT = 3;
// These prove something only if they were kept before the first roll.
const BEFORE_PLAY = ["table", "commitment", "player_seed", "promise"];
const NOT_LOCKSTEP = "lockstep was asked for, and this table is an ordinary one";
/**
 * The ticket for a join, given the `view` that came before its seed was drawn. A caller's own seed may be known to the
 * house already, and a repeat under its own key must send the same body. So without `namingSeeds` the people's seats
 * are kept as free, and the verdict says that their seeds may have come later.
 */
function drawTicket({ key, ...wish }, view, namingSeeds = true) {
    const shown = new Fields(view);
    readKeys(new Fields(wish), "keys");
    const { game = null, players = null, options = null } = shown.object("state").document;
    const lockstep = shown.has("lockstep") && shown.boolean("lockstep");
    shown.require(lockstep || !wish.lockstep, "lockstep", NOT_LOCKSTEP);
    const setup = { game, players, options, ...(lockstep && { lockstep }) };
    const seats = shown.objects("seats", MOST_SEATS, (it) => pick(it.document, ["seat", "taken", "computer", "player_seed"]));
    const table = pick({ ...setup, clock: shown.document.clock, seats });
    readTable(new Fields({ table }), "table");
    if (!namingSeeds)
        table.seats = seats.map((it) => ("computer" in it ? it : { seat: it.seat, taken: false }));
    const picked_seat = (wish.seat ?? null) !== null || undefined;
    const kept = {
        picked_seat,
        // A seed that is sent again is known to the house, which must not get to commit anew.
        commitment: (wish.own_seed && wish.commitment) || readCommitment(shown, "commitment"),
        version: shown.integer("version", 0),
        table,
    };
    const isAnApps = shown.objects("seats", MOST_SEATS, (it) => it.has("user")).includes(true);
    const playing = isAnApps && !lockstep && shown.document.status === "playing" ? readSeats(shown).seeds : undefined;
    const records = { sent: [], seen: [], positions: [], joining: { key, table: setup, playing } };
    const ticket = { format: TICKET_FORMAT, ...wish, ...kept, ...records };
    if (!lockstep)
        return copy(pick({ ...ticket, lockstep: undefined, share_secret: undefined }));
    const isSecret = ![wish.player_seed, key].includes(readSeed(new Fields(wish), "share_secret"));
    new Fields(wish).require(isSecret, "share_secret", "must be fresh, and not something that the server is told");
    return copy(pick({ ...ticket, format: LOCKSTEP_TICKET_FORMAT, lockstep, locks: [], drops: [] }));
}
/** The ticket for a seat that was reclaimed. All that it knows of the table is the `answer`, so its proof begins late. */
function returningTicket(session, keys, answer) {
    const shown = new Fields(answer);
    shown.require(!shown.document.lockstep, "lockstep", "a lockstep seat cannot be reclaimed");
    // No seat that is taken has that seed, so `takeSeat` will know that this device did not choose it.
    const ticket = drawTicket({ session, keys, invite: "", key: "", player_seed: FREE }, answer);
    return { ...ticket, joining: { ...ticket.joining, playing: readSeats(shown).seeds } };
}
/** The body of a ticket's join. It is the same every time, as its idempotency key demands. */
function joinRequest(ticket) {
    const { seeds, computers } = readSeats(new Fields(ticket.table ?? {}));
    const sawAPerson = seeds.some((seed, seat) => seed !== FREE && computers[seat] === undefined);
    const player_seeds = sawAPerson ? seeds : undefined;
    const share_commitment = ticket.share_secret && commitment(nthShare(ticket.share_secret, 1));
    const own = pick(ticket, ["invite", "name", "seat", "player_seed", "commitment"]);
    return pick({ ...own, share_commitment, player_seeds });
}
/** What a join's answer makes of a ticket, and what is false in its promise, if anything. */
function takeSeat(ticket, answer) {
    const fields = new Fields(answer);
    const seat = fields.integer("seat", 0, MOST_SEATS - 1);
    const granted = { seat, token: fields.text("token"), promise: fields.text("promise") };
    const version = fields.integer("version", 0) - fields.list("updates", {}).length;
    const seated = pick({ ...ticket, ...granted, version, joining: undefined });
    const seeds = ticket.joining?.playing ?? [];
    // It came back to a seat, from another device.
    if (seat < seeds.length && seeds[seat] !== ticket.player_seed) {
        Object.assign(seated, { player_seed: seeds[seat], returned: true, version: 0 });
    }
    if (saysHidden(readToken(seated.promise, "promise")))
        seated.format = HIDDEN_TICKET_FORMAT;
    const defect = promiseDefect(seated, ticket.joining?.table ?? {}, ticket.seat);
    return { ticket: seated, lie: defect && `the server's promise ${defect}` };
}
const saysHidden = (promise) => promise?.claims.hidden === true;
/** A copy of a saved ticket. Fields that this version does not know are kept. */
function readTicket(document) {
    if (!isObject(document))
        throw new InvalidRequest("a ticket is a JSON object; if you saved it as text, parse that first");
    const fields = new Fields(pick(copy(document)));
    const found = fields.integer("format");
    if (![TICKET_FORMAT, LOCKSTEP_TICKET_FORMAT, HIDDEN_TICKET_FORMAT].includes(found)) {
        throw new InvalidRequest(`it has format ${found}, and this client reads only 1 to 3`);
    }
    for (const name of ["session", "invite", "commitment", "player_seed"])
        fields.text(name);
    fields.integer("version", 0);
    fields.require(fields.object("keys").list("keys", { most: MOST_KEYS }).length, "keys", "must list the server's keys");
    if (fields.has("table"))
        readTable(fields, "table");
    Object.assign(fields.document, readRecords(fields));
    if (found === LOCKSTEP_TICKET_FORMAT || fields.has("share_secret"))
        Object.assign(fields.document, readLockstep(fields));
    if (found === HIDDEN_TICKET_FORMAT)
        Object.assign(fields.document, readHidden(fields));
    if (fields.has("joining")) {
        fields.object("joining").text("key");
        fields.object("joining").object("table");
    }
    else {
        fields.integer("seat", 0);
        fields.text("token");
        fields.require(readToken(fields.text("promise"), "promise"), "promise", "is not a promise");
    }
    return fields.document;
}
/** The proof of a game. It lists what it takes from the ticket, so it can hold no token and no invite. */
function proofOf(ticket, transcript) {
    const names = KEPT.filter((name) => !(ticket.returned && BEFORE_PLAY.includes(name)));
    return { format: PROOF_FORMAT, transcript, ...pick(ticket, names) };
}
const copy = (document) => JSON.parse(JSON.stringify(document));
/** Those of a document's fields that have a value. */
function pick(document, names = Object.keys(document)) {
    const fields = new Fields(document);
    return Object.fromEntries(names.filter((name) => fields.has(name)).map((name) => [name, fields.get(name)]));
}
/** With the empty lists that some stores drop. A ticket that has its `table` has always had `sent`. */
function readRecords(fields) {
    const seen = fields.objects("seen", MOST_ENTRIES, (move) => ({
        ...move.document,
        move: move.integer("move", 1),
        rolls: move.list("rolls", {}),
    }));
    fields.objects("positions", MOST_ENTRIES, (shown) => {
        shown.integer("moves_made", 0);
        shown.object("position");
    });
    for (const name of ["sent", "caught"])
        fields.list(name, {});
    return {
        seen,
        positions: fields.list("positions", {}),
        ...(fields.has("table") && { sent: fields.list("sent", {}) }),
    };
}
function readLockstep(fields) {
    readSeed(fields, "share_secret");
    const players = fields.object("table").integer("players");
    if (fields.has("seat"))
        fields.integer("seat", 0, players - 1);
    fields.objects("sent", MOST_ENTRIES, (sent) => readSent(sent));
    return {
        locks: fields.objects("locks", MOST_ENTRIES, (lock) => readLock(lock, undefined, players)),
        seen: fields.objects("seen", MOST_ENTRIES, (move) => ({
            move: move.integer("move"),
            ...readMove(move, undefined),
        })),
        drops: readDrops(fields),
    };
}
/** With each `seen_by` and `seen_as` in its usual form. */
function readHidden(fields) {
    const tidied = (told, more) => pick({ ...told.document, seen_as: readSeenAs(told), ...more });
    return {
        seen: fields.objects("seen", MOST_ENTRIES, (move) => tidied(move, {
            rolls: move.objects("rolls", MOST_DICE, readRoll),
            events: move.objects("events", MOST_ENTRIES, readEvent),
        })),
        positions: fields.objects("positions", MOST_ENTRIES, (shown) => tidied(shown)),
    };
}
function promiseDefect(ticket, setup, wantedSeat) {
    const { seat } = ticket;
    const token = readToken(ticket.promise, "promise");
    const keys = readKeys(new Fields(ticket), "keys");
    if (!token || !keys.includes(signerOf(token, keys) ?? ""))
        return "is not signed with its key";
    const { claims } = token;
    // Whether it hides is first told here. Each view is held to that, and so are the rules.
    const facts = { ...ticket, ...setup, hidden: saysHidden(token) || undefined };
    if (facts.hidden && facts.lockstep)
        return "hides dice at a lockstep table, whose shares give every die away";
    if ((wantedSeat ?? seat) !== seat)
        return "is for another seat";
    const name = Object.keys(FIXED).find((name) => !alike(claims[name], facts[name]));
    if (name)
        return `does not have this table's ${name}`;
    const seeds = claims.player_seeds;
    const fits = Array.isArray(seeds) && seeds.length === setup.players;
    if (claims.seat !== seat || !fits || seeds[seat] !== ticket.player_seed) {
        return `does not have your seed at seat ${seat}`;
    }
    if (typeof claims.deadline !== "number")
        return "has no deadline";
    return ticket.table && tableDefect(ticket, claims, seeds);
}
function tableDefect(ticket, claims, seeds) {
    const { clock, seats } = readTable(new Fields(ticket), "table");
    if ("clock" in claims && !alike(claims.clock, clock))
        return "does not have this table's clock";
    const seat = seededComputer(seats, seeds);
    if (seat !== undefined)
        return `gives a seed to the computer at seat ${seat}`;
    const changed = changedSeats(seats.seeds, seeds);
    return changed.length ? `has changed the seed of seat ${changed[0]}` : undefined;
}

/**
 * The driver decides all that a client does next, and does no I/O. A task is a generator: it yields each step that only
 * a runner can take, and gets back the step's outcome, or a `Stop` thrown in.
 *
 * Several tasks may share a player. A runner lets only one of them go on at a time, and passes the turn at any step but
 * `save` and `claim`. If either of those fails, it drops the task.
 */
/** Ends a task. The problem is the service's refusal if it has a `status`, and otherwise one of the client's own. */
class Stop {
    constructor(problem, attempt, 
    /** The runner's own error, which it gets back. */
    cause) {
        this.problem = problem;
        this.attempt = attempt;
        this.cause = cause;
    }
}
function stop(code, detail, ticket) {
    throw Object.assign(new Stop({ code, detail }), { ticket });
}
const isRefusal = (error, ...statuses) => error instanceof Stop && statuses.includes(error.problem.status);
/** What the request gives, unless the service refuses it with this status. */
function* unless(status, request) {
    try {
        return yield* request;
    }
    catch (error) {
        if (!isRefusal(error, status))
            throw error;
        return undefined;
    }
}
function readingAnAnswer(read) {
    try {
        return read();
    }
    catch (error) {
        if (!(error instanceof RulesError))
            throw error;
        if (error.detail === NOT_LOCKSTEP)
            stop("not_lockstep", NOT_LOCKSTEP);
        return stop("bad_answer", `the server's answer is malformed: ${error.message}`);
    }
}
function usingATicket(use) {
    try {
        return use();
    }
    catch (error) {
        // Not a syntax error's own words, which may quote the ticket.
        if (error instanceof SyntaxError)
            stop("bad_ticket", "the ticket cannot be used: it is not JSON");
        if (!(error instanceof RulesError))
            throw error;
        if (error.pointer.startsWith("/transcript"))
            stop("bad_answer", `the game cannot be checked: ${error.message}`);
        return stop("bad_ticket", `the ticket cannot be used: ${error.message}`);
    }
}
const sessionPath = (id, route = "") => `/v1/sessions/${encodeURIComponent(id)}${route}`;

/** When a request is made again, and how soon. */
const PASSING_STATUSES = [408, 429, 502, 503, 504];
const FIRST_PAUSE = 0.1;
const LONGEST_PAUSE = 5;
// A call that knows no table may still be a move at one with a short clock.
const LONGEST_BLIND_PAUSE = 1;
const DEFAULT_PATIENCE = 30;
/**
 * A call's patience for a share that is due, and for the dice. Only a caller who asked for little keeps a limit.
 * To give up would lose on time. The clock stands still in an outage, so only the service knows when it is late.
 */
const forAThrow = (patience) => (patience < DEFAULT_PATIENCE ? patience : Infinity);
/** A failure that may pass. */
const setback = (detail) => new Stop({ code: "unreachable", detail }, {});
/**
 * The pauses in one run of failures, until `patience` seconds have gone.
 * They leave most of a table's `clock` for the move. It is infinite at a table that is known to have none.
 */
class Backoff {
    constructor(host, patience, clock) {
        this.host = host;
        this.clock = clock;
        this.ceiling = FIRST_PAUSE;
        this.deadline = host.now() + patience;
    }
    *pauseOrThrow(error) {
        if (!(error instanceof Stop && error.attempt) || error.attempt.hopeless)
            throw error;
        const { status, retry_after = 0 } = error.attempt;
        if (status ? !PASSING_STATUSES.includes(status) : error.problem.code === "bad_answer")
            throw error;
        // An outage may end sooner than was said, and the clock then runs. A rate limit does not.
        const asked = status === 429 ? retry_after : Math.min(retry_after, (this.clock ?? Infinity) / 4);
        // The jitter goes on top, or all who were turned away would come back together.
        const pause = asked + (this.ceiling * (1 + this.host.chance())) / 2;
        if (this.host.now() + pause >= this.deadline)
            throw error;
        this.ceiling = Math.min(2 * this.ceiling, LONGEST_PAUSE, this.clock ? this.clock / 8 : LONGEST_BLIND_PAUSE);
        yield { pause };
    }
}
/**
 * The answer's document. Every attempt has the same idempotency key, so the request is carried out once.
 * After a failure it asks for `instead`, if there is one.
 */
function* send(host, request, patience, clock, instead) {
    const backoff = new Backoff(host, patience, clock);
    for (let next = request;; next = instead ?? request) {
        try {
            return (yield { request: next });
        }
        catch (error) {
            yield* backoff.pauseOrThrow(error);
        }
    }
}

/** Following a table with no gap and no repeat, by its stream or by long-polls, which a socket may answer. */
// Under the half-minute after which many proxies close a silent connection.
const POLL_SECONDS = 25;
// Even a caller with no patience should outlast a process that stops, or a stream that is sent to reconnect.
const LEAST_PATIENCE = 0.2;
class Follower {
    constructor(table, options) {
        this.table = table;
        this.options = options;
        this.isOver = false;
        this.isDone = false;
        // Of the stream's present connection.
        this.events = [];
        this.chunks = 0;
        this.after = options.after ?? 0;
        // As text, from storage or a URL, it would pass the service and then make its answer look wrong.
        if (typeof this.after !== "number")
            throw new TypeError("`after` must be a number");
        this.patience = Math.max(options.patience ?? Infinity, LEAST_PATIENCE);
        this.polls = !!options.poll || table.givesShares; // each lock needs a view
    }
    /** Tells each view. A short `firstPatience` makes a wrong address an error, and not an endless wait. */
    *views(firstPatience = this.patience) {
        let view = yield* this.look(firstPatience);
        for (let shown;;) {
            if (view.updates.length || outlook(view) !== shown) {
                shown = outlook(view);
                yield { tell: view };
            }
            if (this.isDone)
                return;
            if (!this.streams())
                view = yield* this.poll(view);
            else if ((yield* this.streamed("move_deadline" in view)) || !this.isDone)
                view = yield* this.look(this.patience);
            else
                return;
        }
    }
    /** Tells each update. */
    *updates(firstPatience) {
        let view = yield* this.look(firstPatience);
        for (const update of view.updates)
            yield { tell: update };
        while (!this.isDone) {
            if (!this.streams()) {
                view = yield* this.poll(view);
                for (const update of view.updates)
                    yield { tell: update };
                continue;
            }
            const update = yield* this.streamed();
            if (!update)
                continue;
            // A move's events are the game's own, and may use any word.
            this.reach(update, !update.move && update.events.some((event) => event.type === "rematch"));
            yield { tell: update };
        }
    }
    /** The view once there is news since the `last`, or a long-poll has run out, or no news can come. */
    *poll(last) {
        const { host, givesShares, clock } = this.table;
        // A share that a failover has lost makes no update, so look in good time.
        const most = givesShares && clock ? clock / 4 : Infinity;
        const seconds = Math.max(1, Math.floor(Math.min(POLL_SECONDS, host.silence, most)));
        const shown = last && outlook(last);
        if (this.chunks)
            yield* this.hangUp(); // a socket has become usable
        this.backoff = undefined; // the stream's
        // After the game, only a long-poll tells when no more news can come.
        const wait = this.isOver ? { seconds } : { seconds, outlook: shown, mayFollow: !this.options.poll };
        for (let backoff;;) {
            const began = host.now();
            const view = yield* this.look(this.patience, wait);
            const isNews = view.updates.length || (shown && outlook(view) !== shown);
            if (isNews || this.isDone || host.now() - began > seconds / 2)
                return view;
            // An early answer with no news comes from a process that is stopping, or when there will be no more.
            this.isDone = !!backoff && view.status === "finished";
            if (this.isDone)
                return view;
            backoff ?? (backoff = new Backoff(host, this.patience, clock));
            yield* backoff.pauseOrThrow(setback("the service keeps ending long-polls early"));
        }
    }
    *look(patience, wait) {
        const view = yield* this.table.look(patience, this.after, wait);
        this.reach(view, view.rematch !== undefined);
        return view;
    }
    reach({ version, status }, rematch) {
        this.after = version;
        this.isOver = status === "finished";
        this.isDone = this.isOver && (rematch || !this.options.untilRematch);
    }
    streams() {
        return !this.polls && this.table.host.canStream();
    }
    /**
     * The stream's next update, which the caller must `reach`.
     * There is none at the end, or if polling must do, or when a broken stream is open again: that calls for a look.
     * So does each heartbeat while a move `isTimed`, since a stream says nothing of the store's outages.
     */
    *streamed(isTimed = false) {
        const { host } = this.table;
        while (!this.isDone && this.streams()) {
            try {
                const event = this.events.shift();
                const update = event ? yield* this.read(event) : yield* this.listen();
                if (update || (!event && (this.chunks === 1 ? this.backoff : isTimed && !this.events.length)))
                    return update;
            }
            catch (error) {
                // The service opens a stream at once, so something on the way is holding it back.
                this.polls = error instanceof Stop && error.problem.code === "timed_out" && !this.chunks;
                yield* this.hangUp();
                if (error instanceof Stop && error.attempt?.status === 401) {
                    this.polls = true; // a look tells a seat that was given up from a token that was revoked
                    return undefined;
                }
                this.backoff ?? (this.backoff = new Backoff(host, this.patience, this.table.clock));
                yield* this.backoff.pauseOrThrow(error);
            }
        }
        return undefined;
    }
    *hangUp() {
        this.events = [];
        this.chunks = 0;
        yield { hangUp: true };
    }
    *listen() {
        const events = yield this.table.listen(this.after);
        this.isDone = !events;
        this.events = (events ?? []);
        if (++this.chunks > 1)
            this.backoff = undefined; // the first is only the opening
        return undefined;
    }
    *read({ name, data }) {
        if (name === "reconnect")
            throw setback("the stream keeps closing");
        if (name || !data)
            return undefined;
        const update = objectIn$1(data);
        if (!isUpdate(update))
            return stop("bad_answer", "an event of the stream is not an update");
        yield* this.table.hear(update);
        if (update.version > this.after + 1)
            throw setback(`the stream skipped update ${this.after + 1}`);
        if (update.version <= this.after)
            return undefined;
        this.backoff = undefined;
        return update;
    }
}

/** A table as one caller sees it. A `patience` is the seconds for which each request is tried again. */
class Table {
    constructor(host, id, viewer = {}) {
        this.host = host;
        this.id = id;
        this.viewer = viewer;
        /** Whether this device must give a share for each throw. */
        this.givesShares = false;
    }
    /** What each look, follow and stream carries. */
    viewingToken() {
        return this.viewer.token || undefined;
    }
    listen(after) {
        return { listen: this.pathAfter("/events", after), token: this.viewingToken() };
    }
    /** The view, with every update `after` a version. With `wait`, once there is news or its seconds have gone. */
    *look(patience, after, wait) {
        const view = whole(yield* this.since(patience, after, wait));
        this.noteClock(view);
        return view;
    }
    /** A streamed update, even one that is a repeat. An onlooker keeps nothing. */
    *hear(_update) { }
    noteClock({ clock }) {
        const seconds = clock?.seconds;
        this.clock = typeof seconds === "number" && seconds >= 1 ? seconds : Infinity;
    }
    *since(patience, after, wait) {
        const atOnce = { method: "GET", path: this.pathAfter("", after), token: this.viewingToken() };
        const { seconds, outlook, mayFollow } = wait ?? {};
        const follow = outlook && mayFollow ? { after, outlook } : undefined;
        const request = wait ? { ...atOnce, path: `${atOnce.path}&wait=${seconds}`, wait: seconds, follow } : atOnce;
        const view = yield* send(this.host, request, patience, this.clock, outlook ? atOnce : undefined);
        return Array.isArray(view.updates) && view.version - view.updates.length === after ? view : whole(view, after);
    }
    send(patience, route, request) {
        return send(this.host, { method: "GET", path: sessionPath(this.id, route), ...request }, patience, this.clock);
    }
    pathAfter(route, after) {
        const { user } = this.viewer;
        return sessionPath(this.id, `${route}?after=${after}${user === undefined ? "" : `&user=${encodeURIComponent(user)}`}`);
    }
}
/** The answer, if it has what the driver relies on and its updates run from `after` to its version. */
function whole(view, after) {
    const defect = viewDefect(view, after);
    return defect ? stop("bad_answer", defect) : view;
}

/** From a player's token and a queue's name to a seat at a game that has started. */
/** A runner drops `leave` or `giveUp` after this long, since whoever cancels will not wait for a dead connection. */
const LEAVING_SECONDS = 3;
const seekPath = (queue) => `/v1/queues/${encodeURIComponent(queue)}/seek`;
/** One quick match. However `find` ends without a seat, its runner goes on to `leave` or `giveUp`. */
class Seeker {
    constructor(host, sought, join, 
    /** The client's. By a player's token, it has the ticket of a quick match that was cut short. */
    unsettled) {
        this.host = host;
        this.sought = sought;
        this.join = join;
        this.unsettled = unsettled;
        this.sitting = {};
        this.mayBeInQueue = false;
    }
    /** Tells each new `status`. A live seat that the `saved` ticket has, or that the last call left, is taken up first. */
    *find(patience, saved) {
        const { unsettled } = this;
        try {
            const player = (yield* this.takeUp(patience, saved)) ??
                (yield* this.takeUp(patience, unsettled.get(this.sought.token))) ??
                (yield* this.meet(patience));
            unsettled.delete(this.sought.token);
            return player;
        }
        catch (error) {
            if (!(error instanceof Stop))
                throw error;
            error.ticket ?? (error.ticket = this.ticket);
            // The service is out of reach, or has refused: any seek or match that is left may be another device's.
            if (error.attempt || error.problem.status)
                this.mayBeInQueue = false;
            throw error;
        }
    }
    /** Leave the queue, which ends a table that has not started. It never fails. */
    *leave() {
        const { token, queue } = this.sought;
        if (this.ticket)
            this.unsettled.set(token, this.ticket);
        if (!this.mayBeInQueue)
            return;
        yield* orNothing(send(this.host, { method: "DELETE", path: seekPath(queue), token }, LEAVING_SECONDS));
    }
    /** As `leave`, but it gives the seat if the game had started by then. */
    *giveUp() {
        yield* this.leave();
        return yield* orNothing(this.seatIfStarted());
    }
    get ticket() {
        return this.sitting.player?.kept.ticket ?? this.sitting.ticket;
    }
    *seatIfStarted() {
        const { ticket } = this;
        // A look first, since to resume a join that never arrived would take the seat.
        const table = ticket && (yield* this.look(LEAVING_SECONDS, ticket.session));
        if (!(table && hasStarted(table)))
            return undefined;
        const player = yield* this.joinAt(LEAVING_SECONDS, ticket, ticket);
        this.unsettled.delete(this.sought.token);
        return player;
    }
    *takeUp(patience, ticket) {
        if (!ticket || ticket.result || ticket.left)
            return undefined;
        // As an onlooker, so that nothing about a table that is over can stand in the way.
        const table = yield* this.look(patience, ticket.session);
        if (!table || table.status === "finished")
            return undefined;
        if (table.queue !== this.sought.queue) {
            stop("bad_ticket", "the ticket's table is not over, and is not this queue's; resume it, or save elsewhere", ticket);
        }
        this.mayBeInQueue = true;
        this.sitting = { ticket };
        try {
            return yield* this.sit(patience, ticket, ticket);
        }
        catch (error) {
            if (this.sitting.player || !isRefusal(error, 401, 409))
                throw error;
        }
        this.sitting = {}; // its join took no seat, and another device's has
        return undefined;
    }
    *meet(firstPatience) {
        const patience = forAThrow(firstPatience);
        const seconds = Math.max(1, Math.floor(Math.min(POLL_SECONDS, this.host.silence)));
        // A short first patience makes a wrong address an error, and not an endless wait.
        let match = yield* this.seek(this.mayBeInQueue ? patience : firstPatience);
        for (let dead, backoff;;) {
            if (match && match.session !== dead) {
                const player = yield* this.sit(patience, match);
                if (player)
                    return player;
                dead = match.session;
            }
            yield* this.tell("waiting");
            const began = this.host.now();
            match = yield* this.seek(patience, seconds);
            if ((match && match.session !== dead) || this.host.now() - began > seconds / 2) {
                backoff = undefined;
            }
            else {
                backoff ?? (backoff = new Backoff(this.host, patience));
                yield* backoff.pauseOrThrow(setback("the service keeps ending long-polls early"));
            }
        }
    }
    /** After a failure it does not wait, and so keeps the place of a caller who may hold no more long-polls. */
    *seek(patience, wait) {
        const atOnce = { method: "PUT", path: seekPath(this.sought.queue), token: this.sought.token };
        const request = wait ? { ...atOnce, path: `${atOnce.path}?wait=${wait}`, wait } : atOnce;
        this.mayBeInQueue = true;
        const seek = yield* send(this.host, request, patience, undefined, atOnce);
        if (seek.status === "waiting")
            return undefined;
        const isMatch = seek.status === "matched" && typeof seek.session === "string" && typeof seek.invite === "string";
        return isMatch ? seek : stop("bad_answer", "the answer to a seek is malformed");
    }
    /** The seat once its game has started. Nothing means that it never will, and only then is it safe to seek again. */
    *sit(patience, match, saved) {
        const lasting = forAThrow(patience);
        yield* this.tell("matched");
        try {
            const player = yield* this.joinAt(lasting, match, saved);
            this.sitting.player = player;
            while (player.latest.status === "waiting")
                yield* player.waitForNews(lasting);
            if (hasStarted(player.latest))
                return player;
        }
        catch (error) {
            if (!(isRefusal(error, 404) || (isRefusal(error, 409) && error.problem.code === "session_over")))
                throw error;
        }
        this.sitting = {};
        return undefined;
    }
    joinAt(patience, { session, invite }, saved) {
        const { keys, lockstep } = this.sought;
        return this.join(patience, { session, invite, keys, lockstep }, saved, this.sitting);
    }
    /** Nothing, if the table has gone. Where a key is needed for all but an app's tables, that is a 401. */
    *look(patience, session) {
        try {
            return whole(yield* send(this.host, { method: "GET", path: sessionPath(session) }, patience));
        }
        catch (error) {
            if (isRefusal(error, 401, 404) || (error instanceof Stop && error.problem.code === "session_damaged"))
                return undefined;
            throw error;
        }
    }
    *tell(status) {
        if (status === this.status)
            return;
        this.status = status;
        yield { tell: { status } };
    }
}
/** The last join starts a game, so a table that was abandoned before that has a free seat. */
const hasStarted = (table) => table.seats.every((seat) => seat.taken);
function* orNothing(task) {
    try {
        return yield* task;
    }
    catch (error) {
        if (!(error instanceof Stop))
            throw error;
        return undefined;
    }
}

/** A proof being checked: what several checks need to know of it, each worked out once. */
function openCase(proof, means) {
    const { transcript, unknown } = proof;
    const { setup, session, commitment } = transcript;
    const promise = readToken(transcript.promise, "promise");
    const parts = [session, transcript.promise, transcript.receipt, proof.promise, proof.receipt];
    const isSession = parts.some((part) => part !== undefined);
    const isRunning = isSession && !setup.seed && !transcript.result;
    const neverSawTheStart = proof.table && !(proof.playerSeeds.length || proof.seen?.length || proof.positions?.length);
    const mayHaveLeft = hasFreeSeat(proof.promise) && !!(proof.left || neverSawTheStart);
    const promises = [proof.promise, promise].filter((token) => token !== undefined);
    const facts = { ...writeSetup(setup), session, commitment, lockstep: transcript.lockstep || undefined };
    facts.hidden = transcript.hidden || undefined;
    const mayMask = transcript.hidden && !setup.seed && !transcript.result;
    const firstMasked = (mayMask && transcript.moves.findIndex(withholds) + 1) || undefined;
    const keptOptions = [...promises.map(({ claims }) => claims.options), proof.table?.facts.options];
    if (unknown)
        facts.options = optionsAmong(unknown, keptOptions);
    return {
        ...means,
        proof,
        transcript,
        seeds: setup.playerSeeds,
        facts,
        promise,
        receipt: readToken(transcript.receipt, "receipt"),
        promises,
        signedMoves: unknown?.signedMoves ?? transcript.moves,
        play: unknown ? undefined : play$1(proof, firstMasked),
        firstMasked,
        isSession,
        isRunning,
        isWaiting: isRunning && !transcript.moves.length && hasFreeSeat(promise),
        hasLeft: mayHaveLeft && (!proof.playerSeed || setup.playerSeeds[proof.seat ?? 0] !== proof.playerSeed),
    };
}
function promisedSeeds(token) {
    const seeds = token?.claims.player_seeds;
    return Array.isArray(seeds) ? seeds : [];
}
const hasFreeSeat = (token) => promisedSeeds(token).includes(FREE);
function play$1({ transcript, positions = [], seen = [] }, firstMasked) {
    const wanted = new Set(positions.map(({ made }) => made));
    for (const { number, events, toMove } of seen)
        if (events || toMove !== undefined)
            wanted.add(number);
    let last = new CheckedState(transcript.setup);
    const steps = new Map([[0, { state: last, rolls: [], events: [] }]]);
    try {
        for (const move of transcript.moves.slice(0, firstMasked && firstMasked - 1)) {
            const step = retrace(last, move);
            last = step.state;
            if (wanted.has(last.movesMade))
                steps.set(last.movesMade, step);
        }
    }
    catch (error) {
        if (!(error instanceof RulesError))
            throw error;
        return { last, error, steps };
    }
    return { last, steps };
}

/** What a check finds. */
const MOST_LISTED = 10;
const passed = (detail, proves) => ({ status: "passed", detail, proves });
const failed = (detail, move) => ({ status: "failed", detail, move });
const skipped = (detail, ...doubts) => ({ status: "skipped", detail, doubts });
/** As in "move 2" or "seats 0, 1 and 3". */
function naming(noun, numbers) {
    const words = numbers.slice(0, MOST_LISTED).map(String);
    if (numbers.length > MOST_LISTED)
        words.push(`${numbers.length - MOST_LISTED} more`);
    const last = words.pop();
    return words.length ? `${noun}s ${words.join(", ")} and ${last}` : `${noun} ${last}`;
}

/** The checks of a lockstep game: who gave shares, and whether anybody could foresee the dice. */
const STOPS = [
    "foresight",
    "That the house did not stop the game and blame a seat, rather than accept a roll: it sees the shares first.",
];
const DROPS = [
    "foresight",
    "That a drop is real: each seat that the house drops doubles the rolls that it can pick from.",
];
const NO_LOCKS = [
    "foresight",
    "That nobody could foresee the dice: only the locks that a player kept can show that.",
];
// Why a move's dice are not shown to have been unforeseen.
const UNKEPT = "you kept no lock";
const KNOWN = "your share was no secret";
const DROPPED = "a seat was dropped";
const OUT = "your seat was out";
const UNTHROWN = "locked, and not thrown in this transcript";
/** Each person gives a share to every throw, until out. A computer gives none. */
function wrongShare({ setup, moves, drops }) {
    const { players } = setup.game;
    const isComputer = (seat) => setup.playerSeeds[seat] === NO_PLAYER_SEED;
    const outAt = new Map();
    for (let number = 1; number <= moves.length; number++) {
        const { seat: mover, auto, rolls, shares = [] } = moves[number - 1];
        if (outAt.has(mover) && !auto) {
            return failed(`Seat ${mover} makes move ${number}, after a throw without its share.`, number);
        }
        if (shares.length !== (rolls.length && players)) {
            return failed(`Move ${number} must have one share for each seat if it throws, and none if not.`, number);
        }
        for (const seat of range(shares.length)) {
            const isIn = !(isComputer(seat) || outAt.has(seat));
            if (shares[seat] !== NO_SHARE && !isIn) {
                return failed(`Move ${number} has a share for seat ${seat}, which a computer plays.`, number);
            }
            if (shares[seat] === NO_SHARE && isIn) {
                if (players <= 2)
                    return failed(`Move ${number} lacks the share of seat ${seat}.`, number);
                outAt.set(seat, number);
            }
        }
    }
    for (const { move, seat } of inOrder(drops)) {
        const couldBe = players > 2 && seat >= 0 && seat < players && !isComputer(seat);
        // The last lock may never have been thrown.
        if (!couldBe || move !== (outAt.get(seat) ?? moves.length + 1)) {
            return failed(`Seat ${seat} is listed as dropped at move ${move}, which the shares do not bear out.`);
        }
    }
    return undefined;
}
/** The people whom the last throw did without. */
function seatsOut({ setup: { playerSeeds }, moves }) {
    const last = moves.filter((move) => move.shares).pop()?.shares ?? [];
    return range(playerSeeds.length).filter((seat) => last[seat] === NO_SHARE && playerSeeds[seat] !== NO_PLAYER_SEED);
}
function checkUnforeseen(it) {
    const { proof, transcript } = it;
    if (!transcript.lockstep) {
        const promised = proof.locks.length || proof.table?.facts.lockstep;
        return promised ? failed("The transcript is not of a lockstep game.") : undefined;
    }
    const lie = firstContradiction(it);
    if (lie)
        return lie;
    if (!proof.locks.length)
        return skipped("The proof holds no lock that a player kept.", NO_LOCKS);
    const throws = range(transcript.moves.length + 1).filter((number) => transcript.moves[number - 1]?.rolls.length);
    const gaps = Object.entries(gapsIn(it, throws)).filter(([, numbers]) => numbers.length);
    const covered = gaps.reduce((rest, [cause, { length }]) => (cause === UNTHROWN ? rest : rest - length), throws.length);
    const causes = gaps.map(([cause, numbers]) => `${naming("move", numbers)}: ${cause}.`);
    const detail = [`Your locks cover ${covered} of ${throws.length} throws.`, ...causes.map((it) => `M${it.slice(1)}`)];
    const doubts = causes.map((words) => ["foresight", `That nobody foresaw or picked the dice of ${words}`]);
    if (gaps.some(([cause]) => cause === DROPPED))
        doubts.push(DROPS);
    if (gaps.some(([cause]) => cause === UNTHROWN) && !it.isRunning)
        doubts.push(STOPS);
    if (!covered || gaps.some(([cause]) => cause !== OUT))
        return skipped(detail.join(" "), ...doubts);
    const which = gaps.length ? "the dice thrown while your seat was in" : "any of these dice";
    return { ...passed(detail.join(" "), `Nobody could foresee ${which}, the house included.`), doubts };
}
function firstContradiction({ transcript, proof, isRunning, signedMoves }) {
    const { moves, drops } = transcript;
    const hashes = [transcript.commitment ?? ""];
    for (const move of signedMoves)
        hashes.push(chain(hashes[hashes.length - 1], hashes.length, move));
    const firsts = new Map();
    function contradiction(lock) {
        const number = lock.move;
        if (!firsts.has(number))
            firsts.set(number, lock);
        if (!same(firsts.get(number), lock))
            return `Move ${number} was locked in two different ways.`;
        if (number > hashes.length && isRunning)
            return undefined;
        if (hashes[number - 1] !== lock.moves_hash) {
            return `The lock of move ${number} follows other moves than the transcript's.`;
        }
        const words = number <= moves.length && breach(lock, moves[number - 1], droppedAt(drops, number));
        return words ? `Move ${number} ${words}.` : undefined;
    }
    let first;
    for (const lock of proof.locks) {
        const words = contradiction(lock);
        if (words && lock.move < (first?.move ?? Infinity))
            first = failed(words, lock.move);
    }
    return first;
}
function gapsIn({ proof, transcript: { moves, drops }, seeds, hasLeft }, throws) {
    const { seat } = proof;
    const locked = new Set(proof.locks.map(({ move }) => move));
    const gaps = { [UNKEPT]: [], [KNOWN]: [], [DROPPED]: [], [OUT]: [] };
    const known = new Set(seeds);
    for (const number of throws) {
        const share = seat === undefined || hasLeft ? undefined : shareOf(moves[number - 1], seat);
        const dropped = droppedAt(drops, number);
        if (share === NO_SHARE && !dropped.includes(seat))
            gaps[OUT].push(number);
        else if (dropped.length)
            gaps[DROPPED].push(number);
        else if (!share || !locked.has(number))
            gaps[UNKEPT].push(number);
        else if (known.has(share))
            gaps[KNOWN].push(number);
        for (const given of moves[number - 1].shares ?? [])
            known.add(given);
    }
    gaps[UNTHROWN] = sorted([...locked].filter((number) => number > moves.length));
    return gaps;
}

/** The checks of a transcript against itself. */
const ENDINGS$1 = new Map([
    ["timeout", "a player ran out of time"],
    ["resigned", "a player resigned"],
    ["abandoned", "the table had to be abandoned"],
    ["cancelled", "the host cancelled the table"],
]);
function checkCommitment({ transcript: { setup, commitment } }) {
    if (!setup.key)
        return skipped("There is no seed to hash.");
    if (commitment === undefined)
        return failed("The transcript has a seed but no commitment.");
    if (commitment !== setup.key.commitment)
        return failed("The seed does not hash to the transcript's commitment.");
    return passed("The seed hashes to the transcript's commitment.");
}
function checkDice({ transcript }) {
    const { setup, moves, lockstep } = transcript;
    const wrong = (lockstep && wrongShare(transcript)) || firstWrongDie(setup.key, moves);
    if (wrong)
        return wrong;
    if (!lockstep) {
        return setup.key ? passed("The seeds give every roll.") : skipped("There is no seed to work the dice out from.");
    }
    if (!setup.key)
        return skipped("The shares give every roll, but there is no seed to work the house's shares out from.");
    return passed("The shares give every roll, and the seeds give the house's shares.");
}
/** With no `key`, only dice that come from shares can be checked. */
function firstWrongDie(key, moves) {
    for (let number = 1; number <= moves.length; number++) {
        const move = moves[number - 1];
        const { house_share = "", shares } = move;
        if (shares && key && house_share !== shareFrom(key, number)) {
            return failed(`The house's share of move ${number} is not the one that the seeds give.`, number);
        }
        const dice = shares ? sharedDice(house_share, shares, number) : key && new SeededDice(key, number);
        const wrong = dice && wrongDie(dice, number, move);
        if (wrong)
            return wrong;
    }
    return undefined;
}
function wrongDie(dice, number, move) {
    const { rolls, shares } = move;
    let index = 0;
    for (const roll of rolls) {
        index++;
        const face = 2 <= roll.sides && roll.sides <= 256 ? dice.throw(roll.sides) : "no such die";
        // A seat's own copy may lack it.
        if (face !== roll.face && !(roll.face === 0 && "seen_as" in move)) {
            const source = shares ? "shares" : "seeds";
            return failed(`Die ${index} of move ${number} shows ${roll.face}; the ${source} give ${face}.`, number);
        }
    }
    return undefined;
}
function checkMoves(it) {
    const { play, transcript, firstMasked } = it;
    if (!play)
        return impossibleMove(it) ?? lackingTheRules(it);
    if (hides(transcript.setup.game) !== transcript.hidden) {
        return failed("The transcript's format and the rules differ on whether dice are hidden.");
    }
    const number = play.last.movesMade + 1;
    if (play.error)
        return failed(`Move ${number} breaks the rules: ${play.error.detail}.`, number);
    if (!firstMasked)
        return passed("Every move is legal.");
    const doubt = "That the moves are legal: only the hidden dice can say, and they are shown at the end.";
    const unchecked = `Move ${firstMasked} has dice that are still hidden, so the moves from there on were not checked.`;
    return impossibleMove(it) ?? skipped(unchecked, ["rules", doubt]);
}
/** What holds in every game. */
function impossibleMove({ transcript: { setup, moves }, firstMasked }) {
    const lowest = firstMasked ? 0 : 1;
    for (let number = 1; number <= moves.length; number++) {
        const { seat, action, rolls } = moves[number - 1];
        if (seat < 0 || seat >= setup.game.players) {
            return failed(`Move ${number} is by seat ${seat}, and the table has no such seat.`, number);
        }
        if (rolls.some(({ sides, face }) => sides < 2 || sides > 256 || face < lowest || face > sides)) {
            return failed(`Move ${number} has a roll that no die can give.`, number);
        }
        if (rolls.some(({ seen_by }) => seen_by?.some((seer) => seer >= setup.game.players))) {
            return failed(`Move ${number} has a roll for a seat that the table lacks.`, number);
        }
        if (setup.tableDice ? !listsItsRolls(moves[number - 1]) : action.thrown?.length) {
            return failed(`Move ${number} lists faces as thrown that are not its table dice.`, number);
        }
    }
    return undefined;
}
function lackingTheRules({ transcript: { setup, hidden } }) {
    const hiding = ["rules", "That each roll was shown to the right seats: only the rules say who sees it."];
    const unchecked = "the moves' legality, the choice of dice and the result were not checked";
    return skipped(`This checker lacks the rules of ${quote(setup.id)}, so ${unchecked}.`, ["rules", "That the moves are legal: this checker lacks the game's rules. One that has them can say."], ["rules", "That each move threw the right dice: only the rules say how many, and of how many sides."], ...(hidden ? [hiding] : []));
}
function checkResult(it) {
    const { result: stated, lockstep } = it.transcript;
    if (!it.play) {
        const doubt = ["rules", "That the result follows from the moves: only the rules can say."];
        return skipped("Without the rules, the result was not checked.", doubt, ...housesWord(it));
    }
    if (it.play.error)
        return skipped("The moves do not lead to a result.");
    if (!same(stated, dueResult(it.play.last, stated, lockstep)))
        return failed("The result is not the one that the moves lead to.");
    if (!stated)
        return skipped("The game is not over.");
    return { ...passed("The result follows from the moves."), doubts: housesWord(it) };
}
function housesWord({ transcript: { result }, proof }) {
    if (!result || !ENDINGS$1.has(result.reason))
        return [];
    const ownDoing = result.reason === "resigned" && proof.resigned && !proof.isHearsay && result.seat === proof.seat;
    return ownDoing ? [] : [["ending", `That ${ENDINGS$1.get(result.reason)}: that is the house's word.`]];
}

/** The checks of a transcript against the game as the player lived it. */
const STALE = "You saw more of the game than this transcript has; fetch it again.";
const MASKED = "This transcript still hides dice, so not all that you saw was checked; fetch it after the end.";
const OWN_SECRETS = "Each hidden roll that you were shown is the one that was played.";
const least = (numbers) => numbers.reduce((one, other) => Math.min(one, other), Infinity);
function checkSeen(it) {
    const { seen, passedOver } = it.proof;
    const made = it.transcript.moves.length;
    if (!seen?.length)
        return seen || it.isSession ? skipped("The proof holds no move as a player saw it.") : undefined;
    const untrue = least(seen.filter((sighting) => !isRecorded(it, sighting)).map(({ number }) => number));
    if (untrue < Infinity && it.isRunning && untrue > made)
        return skipped(STALE);
    if (untrue < Infinity)
        return failed(`Move ${untrue} is not recorded as you saw it.`, untrue);
    if (it.firstMasked)
        return skipped(MASKED);
    const unseen = made - new Set(seen.map(({ number }) => number)).size;
    const notes = [
        unseen ? ` You did not see ${unseen} of the ${made}.` : "",
        passedOver ? ` Entries that are not moves were passed over: ${passedOver}.` : "",
    ];
    // Without the rules, a position could have shown other faces than the rolls did.
    const hasSecrets = it.play && seen.some(({ move }) => move.rolls.some((roll) => roll.seen_by));
    const proves = hasSecrets ? OWN_SECRETS : undefined;
    return passed(`Every move that you saw is recorded as you saw it.${notes.join("")}`, proves);
}
/** An app draws its dice from the position as often as from the rolls, so a lie could be told there too. */
function checkPositions(it) {
    const { proof, play, isSession, isRunning } = it;
    const shown = proof.positions;
    if (!shown?.length)
        return shown || isSession ? skipped("The proof holds no position as a player saw it.") : undefined;
    if (!play)
        return checkPositionsWithoutRules(it, shown);
    const { last, error, steps } = play;
    const untrue = least(shown.filter((each) => !follows(it, each, steps.get(each.made)?.state)).map(({ made }) => made));
    if (untrue === Infinity)
        return passed("Every position that you saw follows from the moves.");
    if (untrue > last.movesMade && it.firstMasked)
        return skipped(MASKED);
    if (untrue > last.movesMade && (error || isRunning)) {
        return skipped(error ? "The moves do not lead to every position that you saw." : STALE);
    }
    return failed(`The position after move ${untrue} is not the one that you saw.`, untrue || undefined);
}
function checkPositionsWithoutRules(it, shown) {
    const { transcript, isRunning } = it;
    const first = (isFalse) => least(shown.filter(isFalse).map(({ made }) => made));
    const foreign = first(({ seenAs }) => !views(it, seenAs).length);
    if (foreign < Infinity) {
        return failed(`You were shown another seat's position after move ${foreign}.`, foreign || undefined);
    }
    const subject = ({ made, seenAs }) => `${made} ${seenAs}`;
    const firsts = new Map(shown.map((each) => [subject(each), each.position]).reverse());
    const twice = first((each) => !alike(firsts.get(subject(each)), each.position));
    if (twice < Infinity)
        return failed(`You were shown two different positions after move ${twice}.`, twice || undefined);
    const later = first(({ made }) => made > transcript.moves.length);
    if (!isRunning && later < Infinity) {
        return failed(`You saw a position after move ${later}, which the transcript lacks.`, later);
    }
    const doubt = [
        "rules",
        "That the positions and events that you saw follow from the moves: only the rules can say.",
    ];
    return skipped("Without the rules, the positions that you saw were not checked.", doubt);
}
function checkEnding({ proof: { results }, transcript, isSession, isRunning }) {
    if (!results.length)
        return isSession ? skipped("The proof does not hold the result as a player saw it.") : undefined;
    if (isRunning)
        return skipped(STALE);
    if (results.some((result) => !same(result, transcript.result))) {
        return failed("The result is not the one that you were shown.");
    }
    return passed("The result is the one that you were shown.");
}
/** A move that this device did not send is no lie, since a seat can be played from two. */
function checkOwnMoves({ proof, transcript: { moves }, isSession, hasLeft }) {
    if (!isSession && !proof.sent)
        return undefined;
    if (proof.seat === undefined || hasLeft) {
        return skipped("The proof is of no seat.", [
            "moves",
            "That the players chose these moves: that is the house's word.",
        ]);
    }
    const mine = range(moves.length).flatMap((at) => (moves[at].seat === proof.seat ? [at + 1] : []));
    // `readAction` writes an action's fields in one order.
    const sent = new Set(proof.sent?.map(({ move, action }) => move + JSON.stringify(action)));
    const made = mine.filter((number) => moves[number - 1].auto);
    const unsent = mine.filter((n) => !moves[n - 1].auto && !sent.has(n + JSON.stringify(moves[n - 1].action)));
    const tried = new Map();
    for (const number of Array.from(sent, (key) => parseInt(key, 10)))
        tried.set(number, (tried.get(number) ?? 0) + 1);
    const rivalled = mine.filter((number) => (tried.get(number) ?? 0) > 1 && !moves[number - 1].auto);
    const causes = [];
    if (unsent.length && !proof.sent) {
        causes.push("the proof does not hold the moves that you sent");
    }
    else if (unsent.length) {
        causes.push(`this device has no record of sending ${naming("move", unsent)}, though another of yours may have`);
    }
    if (rivalled.length) {
        causes.push(`you sent more than one action for ${naming("move", rivalled)}, and the house could pick`);
    }
    if (made.length) {
        const why = proof.resigned ? "after you resigned" : "on its own word that you ran out of time or resigned";
        causes.push(`the house made ${naming("move", made)} for you, ${why}`);
    }
    if (causes.length) {
        const doubts = causes.map((cause) => ["moves", `That you chose all your seat's moves: ${cause}.`]);
        return skipped(`Not every move is known to be yours: ${causes.join("; ")}.`, ...doubts);
    }
    return passed("You sent every move of your seat.", mine.length ? "You chose every move of your seat." : undefined);
}
function checkCaught({ proof: { caught } }) {
    // A client knew whom it was talking to. Whoever reads its proof may not.
    const lie = caught[0]?.replace(/the server/g, "the house");
    return lie ? failed(`During play, your client found that ${lie}.`) : undefined;
}
function isRecorded(it, seen) {
    const [move, step] = [it.transcript.moves[seen.number - 1], it.play?.steps.get(seen.number)];
    if (!move)
        return false;
    if (it.firstMasked && seen.number >= it.firstMasked) {
        return same(moveAsSeen(seen.move, WATCHER), moveAsSeen(move, WATCHER));
    }
    return views(it, seen.seenAs).some((seenAs) => isTrueMove({ ...seen, seenAs }, move, step));
}
const follows = (it, seen, state) => !!state && views(it, seen.seenAs).some((seenAs) => isTruePosition({ ...seen, seenAs }, state));
/** Those in which the player may have been shown a thing. A plain copy of an update does not say whose it was. */
function views({ transcript, proof }, seenAs$1) {
    if (!transcript.hidden)
        return [undefined];
    const seats = proof.seat === undefined ? range(transcript.setup.game.players) : [proof.seat];
    return [undefined, ...seats.map(seenAs), WATCHER].filter((view) => !seenAs$1 || view === seenAs$1);
}

/** The checks of who could have chosen the dice: the commitment that was kept, and the players' seeds. */
const SLIPS = {
    spaces: /[ \u00a0\u200b\ufeff]/g,
    "quotation marks": /["']/g,
    capitals: /[A-Z]/g,
};
// So long a start is not shared by chance.
const LEAST_SHARED = 16;
const SAME = "nothing";
function checkKeptCommitment({ proof: { commitment, promise }, transcript }) {
    if (!commitment && !promise)
        return skipped("The proof holds no commitment from before the game.");
    if ((commitment ?? promise?.claims.commitment) !== (transcript.commitment ?? "")) {
        return failed("The commitment that you kept differs from the transcript's.");
    }
    return passed("The commitment is the one that you kept.");
}
function checkPlayerSeed({ proof, seeds, isWaiting, hasLeft }) {
    const { seat, playerSeed: kept } = proof;
    if (seat === undefined || !kept || kept === NO_PLAYER_SEED)
        return skipped("The proof holds no player's own seed.");
    if (seeds[seat] === kept)
        return passed(`Your seed stands at seat ${seat}.`);
    // None of these is a pass: a house that may alter a seed a little, or move it, can choose among several games.
    const slip = seeds[seat] && slipBetween(kept, seeds[seat]);
    let cause;
    if (isWaiting) {
        cause = "the transcript is from before the start";
    }
    else if (hasLeft) {
        cause = proof.left ? "the seat was given up before the start" : "you may have left before the start";
    }
    else if (seeds.includes(kept)) {
        cause = `it stands at seat ${seeds.indexOf(kept)}, not ${seat}, where the first seat is 0`;
    }
    else if (slip) {
        cause = `the seed at seat ${seat} is yours but for ${slip}. Give it exactly as you sent it`;
    }
    else {
        return failed(`Your seed ${quote(kept)} does not stand at seat ${seat}.`);
    }
    return skipped(`Your seed was not counted: ${cause}.`, [
        "last_seed",
        `That your own seed went into the dice: ${cause}.`,
    ]);
}
function checkTable(it) {
    const { table, playerSeeds: atStart } = it.proof;
    if (!table && !atStart.length) {
        return it.isSession ? skipped("The proof does not hold the table as a player saw it.") : undefined;
    }
    const lie = table && tableLie(it, table);
    if (lie)
        return failed(lie);
    if (atStart.length && it.isWaiting)
        return skipped("The transcript is from before the start; fetch it again.");
    if (atStart.length && !same(atStart, it.seeds)) {
        return failed("The player seeds are not those that you were shown at the start.");
    }
    const when = [table && "before you joined", atStart.length && "at the start"].filter(Boolean);
    return passed(`The table is as you saw it ${when.join(" and ")}.`);
}
/** Whoever gives the last seed and knows the house's can try seeds until the dice suit. */
function checkLastSeed(it) {
    const { proof, seeds } = it;
    // In lockstep the seeds give only the house's shares, so their order proves nothing.
    if (it.transcript.lockstep || (!proof.playerSeed && !proof.refusedJoins))
        return undefined;
    if (checkPlayerSeed(it).status !== "passed" || it.isWaiting) {
        return skipped("There is no seed of yours in the dice to compare the others with.");
    }
    const before = proof.table?.seats.seeds ?? [];
    const later = range(seeds.length).filter((seat) => seat !== proof.seat && seeds[seat] !== (before[seat] || NO_PLAYER_SEED));
    const causes = [];
    if (later.length && proof.table) {
        causes.push(`a seed came after yours at ${naming("seat", later)}, and the house could have picked it`);
    }
    else if (later.length) {
        causes.push("the proof does not show whether a seed came after yours, which the house could have picked");
    }
    else if (seeds.length > 1 && !(proof.pickedSeat || before.indexOf(FREE) === proof.seat)) {
        causes.push("the house could have picked your seat, and each seat gives other dice");
    }
    if (proof.refusedJoins) {
        causes.push(`the house turned down ${proof.refusedJoins} of your seeds before it took this one`);
    }
    if (causes.length) {
        const doubts = causes.map((cause) => ["last_seed", `That nobody picked the seeds: ${cause}.`]);
        return skipped(`Your seed may not have been the last word: ${causes.join("; ")}.`, ...doubts);
    }
    return passed("No seed came after yours.", "No seed came after yours, so if it was fresh nobody could pick the seeds.");
}
function tableLie({ proof: { promise, seat: mine }, facts, seeds }, table) {
    const words = firstDifference(facts, { ...facts, ...table.facts });
    if (words)
        return `The ${words} is not the one that you saw before you joined.`;
    const seat = seededComputer(table.seats, seeds);
    if (seat !== undefined)
        return `Seat ${seat} is a computer's, and must have no seed.`;
    const before = table.seats.seeds;
    // The join named these seeds, so it should have been refused if one had changed.
    const [changed] = changedSeats(before, promise ? promisedSeeds(promise) : seeds);
    if (changed === undefined)
        return undefined;
    if (promise)
        return `The seed of seat ${changed} was changed as you joined.`;
    const wasLast = before.every((seed, at) => at === mine || seed !== FREE);
    return wasLast ? `The seed of seat ${changed} was changed after you saw it.` : undefined;
}
/** How two seeds differ, if it is only as copying makes them. */
function slipBetween(kept, recorded) {
    const found = likeness(kept, recorded);
    if (!found)
        return undefined;
    const slips = Object.keys(SLIPS).filter((slip) => likeness(kept, recorded, slip) !== found);
    return [...slips, ...(found === SAME ? [] : [found])].join(" and ") || "spaces";
}
/** What is left of the difference, if little is, once every slip but the `counted` one is overlooked. */
function likeness(one, other, counted) {
    const plain = (letter) => (/[A-Z]/.test(letter) ? letter.toLowerCase() : "");
    for (const slip of Object.keys(SLIPS)) {
        if (slip !== counted)
            [one, other] = [one.replace(SLIPS[slip], plain), other.replace(SLIPS[slip], plain)];
    }
    const [ours, theirs] = [one, other].map((seed) => String.fromCharCode(...Array.from(toUtf8(seed))));
    const [short, long] = ours.length <= theirs.length ? [ours, theirs] : [theirs, ours];
    if (short === long || short.length < LEAST_SHARED)
        return short === long ? SAME : undefined;
    if (long.startsWith(short) || long.endsWith(short))
        return "a missing end";
    const at = short.split("").findIndex((letter, index) => letter !== long[index]);
    return [short.slice(at), short.slice(at + 1)].includes(long.slice(at + 1)) ? "one character" : undefined;
}

/** The checks of what a session's server signed: its promise before play, and its receipt after. */
// A computer that was still thinking at the deadline may end the game this much later.
const GRACE_SECONDS = 300;
function checkPromise(it) {
    const { transcript, promise, promises } = it;
    if (!it.isSession)
        return undefined;
    if (transcript.promise === undefined && !promises.length)
        return failed("The session has no promise.");
    if (transcript.promise !== undefined && !promise)
        return failed("The promise cannot be read.");
    for (const { claims } of promises) {
        const words = firstDifference(it.facts, claims);
        if (words)
            return failed(`The ${words} is not as promised.`);
    }
    if (promise && !same(forDice(promisedSeeds(promise)), it.seeds)) {
        return failed("The player seeds are not as promised.");
    }
    if (transcript.result?.reason === "cancelled" && !promises.every(hasFreeSeat)) {
        return failed("The table was full, and so could no longer be cancelled.");
    }
    return checkKeptSeeds(it);
}
function checkKeptSeeds({ proof: { promise: kept }, seeds, isWaiting, hasLeft }) {
    const promised = kept ? promisedSeeds(kept) : seeds;
    const changed = isWaiting ? [] : changedSeats(promised, seeds);
    const mine = changed.includes(kept?.claims.seat) && !hasLeft;
    // Until the last seat is taken, others may leave and be replaced. After that, nobody can.
    if (promised.length !== seeds.length || mine || (changed.length && !hasFreeSeat(kept))) {
        return failed("The player seeds are not as promised.");
    }
    if (changed.length)
        return passed(`All is as promised, but seat ${changed[0]} changed hands before the start.`);
    return passed("The game, options, commitment and player seeds are as promised.");
}
function checkReceipt(it) {
    const { transcript, receipt } = it;
    if (!it.isSession)
        return undefined;
    if (transcript.receipt === undefined) {
        if (it.isRunning)
            return skipped("The transcript is from before the end, so it has no receipt.");
        return failed("The session has ended, but its receipt is missing.");
    }
    if (!receipt)
        return failed("The receipt cannot be read.");
    if (!transcript.setup.seed)
        return failed("The session has ended, but its seed is missing.");
    const movesHash = hashOf(transcript.commitment ?? "", it.signedMoves);
    for (const token of [receipt, it.proof.receipt]) {
        const words = token && difference(it, token, movesHash);
        if (words)
            return failed(`The ${words} is not the one on the receipt${token === receipt ? "" : " that you kept"}.`);
    }
    const found = passed("The moves and the result are those on the receipt.");
    const { resigned } = receipt.claims;
    const playedOut = transcript.setup.game.players > 2 && Array.isArray(resigned) && resigned.includes(it.proof.seat);
    if (!playedOut || it.proof.resigned || it.hasLeft)
        return found;
    return { ...found, doubts: [["moves", "That you resigned, as the receipt says: this device has no record of it."]] };
}
function difference({ facts, seeds, transcript }, { claims }, movesHash) {
    const words = firstDifference(facts, claims);
    if (words)
        return words;
    if (!alike(claims.player_seeds, seeds))
        return "list of player seeds";
    if (claims.moves !== transcript.moves.length)
        return "number of moves";
    if (claims.moves_hash !== movesHash)
        return "list of moves";
    if (transcript.setup.game.players <= 2 && "resigned" in claims) {
        if (!alike(claims.resigned, loneResigner(transcript.result)))
            return "list of those who resigned";
    }
    if (transcript.lockstep) {
        const resigned = Array.isArray(claims.resigned) ? claims.resigned : [];
        const out = [...seatsOut(transcript), ...transcript.drops.map(({ seat }) => seat)];
        if (!out.every((seat) => resigned.includes(seat)))
            return "list of those who resigned";
        if (!alike(claims.drops, transcript.drops))
            return "list of drops";
    }
    try {
        return same(readResult(new Fields(claims.result)), transcript.result) ? undefined : "result";
    }
    catch {
        return "result";
    }
}
/** The seats that an app took for its users. */
function checkByApp({ transcript, receipt, proof }) {
    const lists = [receipt, proof.receipt].map((token) => token?.claims.by_app).filter(Array.isArray);
    const seats = range(transcript.setup.game.players).filter((seat) => lists.some((listed) => listed.includes(seat)));
    if (!seats.length)
        return undefined;
    const named = naming("seat", seats);
    return skipped(`An app played for ${named}, so those moves are the app's word.`, [
        "moves",
        `That a person chose the moves of ${named}: they are the word of the app that sent them.`,
    ]);
}
function checkDeadline({ promises, proof, receipt, transcript, now }) {
    if (!promises.length)
        return undefined;
    const { deadline } = promises[0].claims;
    const revealed = transcript.setup.seed;
    const when = revealed ? (proof.receipt ?? receipt)?.claims.iat : now;
    if (typeof deadline !== "number" || typeof when !== "number") {
        return skipped("The promise's deadline was not compared with the time.");
    }
    if (when <= deadline)
        return passed(revealed ? "The receipt is dated within the deadline." : "The seed is not due yet.");
    if (!revealed)
        return failed("The seed is overdue: the promise's deadline has passed, and this copy of the game lacks it.");
    // A table is abandoned at its deadline, and a server that was down then can only do so late.
    if (when <= deadline + GRACE_SECONDS || transcript.result?.reason === "abandoned") {
        const late = "the receipt is dated after the promise's deadline";
        return skipped(`The seed came late: ${late}.`, ["deadline", `That the seed was revealed in time: ${late}.`]);
    }
    return failed("The receipt is dated after the promise's deadline, when the table should have been abandoned.");
}
/** The server may move or resign for a seat only as the table's clock allows, or after a resignation. */
function checkClock(it) {
    const { table } = it.proof;
    if (!(it.isSession || table))
        return undefined;
    const clocks = it.promises.filter(({ claims }) => "clock" in claims).map(({ claims }) => claims.clock);
    if (table)
        clocks.push(table.clock);
    if (!clocks.length)
        return skipped("Nothing in the proof says whether the table had a clock.");
    if (!clocks.every((clock) => alike(clock, clocks[0])))
        return failed("The clock is not as promised.");
    if (it.transcript.result?.reason === "timeout" && !timesPlayersOut(clocks[0])) {
        return failed("The game ended on time, at a table with no clock that could end it.");
    }
    if (movesForPlayers(clocks[0])) {
        return passed("The table's clock lets the house move for a player who runs out of time.");
    }
    return checkPlayedOut(it);
}
/** With no clock that moves for a player, only a seat that resigned from a table of three or more is played. */
function checkPlayedOut({ transcript: { moves, setup }, proof, receipt }) {
    if (!moves.some((move) => move.auto))
        return passed("The house made no move for a player.");
    const firstMade = new Map();
    for (let number = 1; number <= moves.length; number++) {
        const { seat, auto } = moves[number - 1];
        const first = firstMade.get(seat);
        if (auto)
            firstMade.set(seat, first ?? number);
        else if (first)
            return failed(`The house made move ${first} for seat ${seat}, which had not resigned: it played on.`, first);
    }
    const signed = [proof.receipt, receipt].map((token) => token?.claims.resigned).filter(Array.isArray);
    const lists = setup.game.players > 2 ? signed : [[]];
    if (!lists.length)
        return skipped("The house moved for a player, and no receipt says who resigned.");
    const at = moves.findIndex(({ auto, seat }) => auto && !lists.every((seats) => seats.includes(seat)));
    if (at < 0)
        return passed("The house moved only for players that the receipt lists as resigned.");
    const made = `The house made move ${at + 1} for seat ${moves[at].seat}`;
    return failed(`${made}, with no clock or resignation to allow it.`, at + 1);
}

/** The check of who signed a session's promises and receipts. */
/** Nothing else may be called the server: anybody can make a key, and write it into a proof. */
const SERVERS = { given: "The server", this_server: "This server" };
const UNKNOWN = ["key", "Where this game was played: only the proof itself says whose key signed it."];
function checkSignatures(it) {
    const { proof, transcript, signed, knownKeys } = it;
    const recorded = [transcript.promise, transcript.receipt].filter((text) => text !== undefined);
    const tokens = [...it.promises, proof.receipt, it.receipt].filter((token) => token !== undefined);
    if (!(recorded.length || tokens.length)) {
        if (proof.keysGiven)
            return failed("Nothing is signed, so the keys that you gave did not sign this game.");
        return proof.keys.length || it.isSession ? skipped("There is nothing signed to check with the keys.") : undefined;
    }
    if (recorded.length > [it.promise, it.receipt].filter(Boolean).length) {
        return failed("A promise or the receipt has no signature that can be read.");
    }
    const carried = tokens.flatMap((token) => carriedKey(token) ?? []);
    const signers = tokens.map((token) => signerOf(token, proof.keys.length ? proof.keys : [...carried, ...knownKeys]));
    const areAmong = (keys) => signers.every((signer) => !!signer && keys.includes(signer));
    if (proof.keys.length && !areAmong(proof.keys)) {
        const whose = proof.keysGiven ? "you gave" : "the proof lists";
        return failed(`A promise or the receipt is not signed with a key that ${whose}.`);
    }
    if (signed && !tokens.every(({ text }) => asks(signed, text))) {
        return failed("A promise or the receipt is not signed with a key that you gave.");
    }
    if (proof.keysGiven || signed)
        return byAServer(it, lastOf(signers, "given"), "the keys that you gave");
    if (areAmong(knownKeys))
        return byAServer(it, lastOf(signers, "this_server"), "this server's own keys");
    return byAStranger(it, tokens, signers);
}
function byAServer({ receipt }, signedBy, keys) {
    const proves = receipt && `${SERVERS[signedBy.known]} signed these moves and this result.`;
    return { ...passed(`The signatures hold for ${keys}.`, proves), signedBy };
}
function byAStranger({ proof, receipt }, tokens, signers) {
    if (tokens.every((token) => !("jwk" in token.header) && isEddsa(token)) && !signers.some(Boolean)) {
        const unchecked = "Where this game was played: no key was at hand to check its signatures.";
        return skipped("No key was at hand to check the signatures.", ["key", unchecked]);
    }
    if (signers.includes(undefined))
        return failed("The signature of a promise or the receipt does not hold.");
    const isOne = signers.every((signer) => signer === signers[0]);
    if (!(isOne || proof.keys.length)) {
        return failed("The promises and the receipt are not signed with one key. If the house changed keys, give them.");
    }
    const found = proof.keys.length
        ? passed("The signatures hold, but only for keys that the proof itself lists.")
        : skipped("One key signed everything, but only the record itself says whose it is.");
    if (isOne && proof.promise && receipt) {
        found.proves = "Whoever signed the promise that you kept also signed these moves and this result.";
    }
    return { ...found, doubts: [UNKNOWN], signedBy: lastOf(signers, "proof") };
}
/** The `kid` is the key's own thumbprint (RFC 7638). The one in a token's header is whatever its signer likes. */
function lastOf(signers, known) {
    const x = signers[signers.length - 1];
    return present({ kid: x && toBase64url(hash$1(toUtf8(JSON.stringify({ crv: "Ed25519", kty: "OKP", x })))), known });
}
function asks(signed, token) {
    const answer = signed(token) ?? false;
    if (typeof answer !== "boolean")
        throw new TypeError("signed must return true or false at once, so it cannot be async");
    return answer;
}

/** What a verdict leaves on trust, and the one sentence that sums it up. */
/** Each code, gravest first, and what it takes on trust. A code that a verdict lacks names something that was checked. */
const ON_TRUST = {
    everything: "everything",
    key: "where the game was played",
    kept: "that you saved this proof yourself",
    ending: "how the game ended",
    rules: "that the rules were followed",
    dice: "where the dice came from",
    commitment: "that the seed was fixed before play",
    foresight: "that nobody looked ahead",
    secrets: "that the operator, who sees every cup, kept the secrets",
    last_seed: "that nobody picked the seeds",
    moves: "who chose the moves",
    joins: "that no join was turned away",
    deadline: "that the seed came in time",
    others: "the other players' moves",
};
const NOT_HERE = "This game was not played on this server";
const IF_OWN = "if you saved the proof yourself";
const ENDINGS = {
    timeout: "the house ended this game, on its own word that a player ran out of time",
    resigned: "only the house's word says that a player resigned",
};
const ENDED = "the house ended this game early, and only its own word says why";
function headline(gist) {
    const { trusts, signer, reason } = gist;
    const isHearsay = trusts("kept") && !trusts("commitment");
    const parts = [];
    if (!trusts("dice") && (isHearsay || trusts("commitment"))) {
        parts.push(signer ? `${signer} signed this game` : "anybody could have made up this record");
    }
    if (trusts("ending"))
        parts.push(ENDINGS[reason] ?? ENDED);
    // Players resign every day, and then what they want to know is still whether the dice were fair.
    if (!trusts("ending") || reason === "resigned") {
        parts.push(isHearsay ? `${IF_OWN}, ${ofTheDice(gist)}` : ofTheDice(gist));
    }
    if (trusts("rules")) {
        parts.push(gist.hasRules ? "the moves cannot be checked until the end" : "this checker lacks the game's rules");
    }
    if (trusts("secrets"))
        parts.push("the operator sees every cup");
    const text = parts.join("; ");
    return `${text[0].toUpperCase()}${text.slice(1)}.`;
}
const ifOwn = (sentence) => `I${IF_OWN.slice(1)}, ${sentence[0].toLowerCase()}${sentence.slice(1)}`;
function ofTheDice({ trusts, lockstep, unforeseen }) {
    if (trusts("dice")) {
        if (lockstep)
            return "the dice follow from their shares, but there is no seed to check the house's shares against";
        return "there is no seed, so the dice cannot be checked";
    }
    if (trusts("commitment"))
        return "the dice add up, but only a player's own proof can show that nobody picked them";
    if (unforeseen) {
        return `nobody could foresee the dice${trusts("foresight") ? " while your seat was in" : ", not even the house"}`;
    }
    if (lockstep)
        return "the dice add up, but it is not proved that nobody could foresee them";
    return "the dice were fixed before play, but whoever knew the seed could foresee them and steer the game";
}

/** The list of checks, and what they prove together. */
// A check gives nothing when it is about sessions, and the proof has nothing of one.
const CHECKS = {
    commitment: checkCommitment,
    dice: checkDice,
    moves: checkMoves,
    result: checkResult,
    kept_commitment: checkKeptCommitment,
    player_seed: checkPlayerSeed,
    table: checkTable,
    last_seed: checkLastSeed,
    promise: checkPromise,
    receipt: checkReceipt,
    signatures: checkSignatures,
    deadline: checkDeadline,
    clock: checkClock,
    seen: checkSeen,
    positions: checkPositions,
    ending: checkEnding,
    own_moves: checkOwnMoves,
    by_app: checkByApp,
    unforeseen: checkUnforeseen,
    caught: checkCaught,
};
// Each verdict: the check that it adds to those above it, what that proves, and what is in doubt without it.
const RUNGS = [
    ["unrevealed", "moves", "Every recorded move is legal.", ["rules", ""]],
    [
        "consistent",
        "dice",
        "The seeds give exactly these dice.",
        ["dice", "That the dice came from a seed: the transcript has none, so they could be anything."],
    ],
    [
        "committed",
        "kept_commitment",
        "The seed was fixed before you kept its commitment.",
        ["commitment", "That the seed was fixed before play: only what a player kept at the time can show that."],
    ],
    [
        "verified",
        "player_seed",
        "Your own seed went into the dice.",
        ["last_seed", "That the house did not pick a seed that suited it: only a player's own seed can show that."],
    ],
];
// The checks that prove something only to whoever kept what the proof says was kept.
const FROM_KEPT = ["kept_commitment", "player_seed", "last_seed", "seen", "own_moves", "unforeseen"];
const SHARED_DICE = "The shares give exactly these dice, and the seeds give the house's shares.";
const UNSIGNED = ["key", "Where this game was played: nobody signed it."];
const HEARSAY = [
    "kept",
    "What the proof says that you kept, sent and saw: that is the word of whoever wrote the file.",
];
const FORESIGHT = [
    "foresight",
    "That nobody looked ahead: whoever knew the seed could foresee every roll, and steer which rolls the others got.",
];
const SECRETS = [
    "secrets",
    "That the secrets were kept: the operator sees every cup and hand, and could tell anybody.",
];
const CHOICES = ["moves", "That the players chose these moves: nothing in the proof shows who did."];
const REFUSALS = ["joins", "That the house turned no join away until it liked the dice."];
const OTHERS = ["others", "That the other players chose their moves, and saw the same game."];
/**
 * Check a whole proof, or a transcript and whatever the player kept.
 * What is in `evidence` counts as your own knowledge, and what is only in the proof as its writer's word.
 * A game that is false gets the verdict `failed`; a proof that is malformed throws `InvalidRequest`.
 */
function verify(proof, evidence = {}) {
    const given = new Fields(evidence);
    const { now, signed, known_keys: _, ...kept } = evidence;
    const knownKeys = given.has("known_keys") ? readKeys(given, "known_keys") : [];
    const it = openCase(readProof(proof, new Fields(kept)), { now, signed, knownKeys });
    const findings = {};
    for (const name of Object.keys(CHECKS)) {
        const finding = CHECKS[name](it);
        if (finding)
            findings[name] = finding;
    }
    const checks = Object.entries(findings).map(([name, { status, detail, move }]) => present({ name, status, detail, move }));
    const failures = checks.filter((check) => check.status === "failed");
    const signedBy = findings.signatures?.signedBy;
    const found = present(failures.length ? refute(checks, failures, signedBy) : conclude(it, findings, checks, signedBy));
    if (!(knownKeys.length && signedBy?.known === "proof"))
        return found;
    const rest = failures.length ? "and its record does not hold up" : "so anybody could have made it up";
    return { ...found, headline: `${NOT_HERE}, ${rest}.`, summary: `${NOT_HERE}. ${found.summary}` };
}
/** Check a proof that was made just now from the caller's own ticket. */
function verifyOwn({ transcript, ...kept }, now) {
    return verify({ transcript }, { ...kept, now });
}
function refute(checks, failures, signedBy) {
    // Not by sorting, which Hermes does not keep stable.
    const first = failures.reduce((best, check) => ((check.move ?? 0) < (best.move ?? 0) ? check : best));
    const badMoves = failures.flatMap((check) => check.move ?? []);
    return {
        verdict: "failed",
        headline: "This record does not hold up.",
        on_trust: ["everything"],
        signed_by: signedBy,
        summary: first.detail,
        checks,
        first_bad_move: badMoves.length ? Math.min(...badMoves) : undefined,
        overdue: failures.some(({ name }) => name === "deadline") || undefined,
        proved: [],
        not_proved: ["Anything: a check failed."],
    };
}
function conclude(it, findings, checks, signedBy) {
    const [hasRules, isLegal] = [!!it.play, findings.moves.status === "passed"];
    const missed = RUNGS.slice(isLegal ? 0 : 1);
    const lockstep = findings.unforeseen;
    const proved = [];
    const prove = (check, words) => proved.push(it.proof.isHearsay && FROM_KEPT.includes(check) ? ifOwn(words) : words);
    let verdict = "unrevealed";
    for (; missed.length && findings[missed[0][1]].status === "passed"; missed.shift()) {
        const [name, check, proves] = missed[0];
        verdict = name;
        prove(check, check === "dice" && lockstep ? SHARED_DICE : proves);
    }
    const doubts = missed.length && !findings[missed[0][1]].doubts?.length ? [missed[0][3]] : [];
    // The order of the seeds proves nothing of dice that are not shown to be the player's, and the right ones.
    const isSettled = isLegal && !missed.length;
    for (const [name, finding] of Object.entries(findings)) {
        if (finding.proves && (name !== "last_seed" || isSettled))
            prove(name, finding.proves);
        doubts.push(...(finding.doubts ?? []));
    }
    doubts.push(...standingDoubts(it, findings));
    if (!lockstep && !missed.length)
        doubts.push(REFUSALS);
    const codes = [...doubts, ...missed.map((rung) => rung[3])].map(([code]) => code);
    const trusts = (code) => codes.includes(code);
    const onTrust = Object.keys(ON_TRUST).filter(trusts);
    const signer = signedBy && it.receipt && SERVERS[signedBy.known];
    const unforeseen = lockstep?.status === "passed";
    return {
        verdict: hasRules ? verdict : `dice_${verdict}`,
        headline: headline({
            trusts,
            signer,
            lockstep: !!lockstep,
            unforeseen,
            reason: it.transcript.result?.reason ?? "",
            hasRules,
        }),
        on_trust: onTrust,
        signed_by: signedBy,
        summary: [...proved, ...(isLegal ? [] : [findings.moves.detail])].join(" "),
        checks,
        proved,
        not_proved: onTrust.flatMap((code) => doubts.filter(([its]) => its === code).map(([, words]) => words)),
    };
}
/** Those that stand because no check speaks of them. */
function standingDoubts({ proof, promises, receipt, transcript }, findings) {
    const stand = [
        [UNSIGNED, !(promises.length || receipt || proof.receipt)],
        [HEARSAY, proof.isHearsay],
        [FORESIGHT, !findings.unforeseen],
        [SECRETS, transcript.hidden],
        [CHOICES, !findings.own_moves],
        [OTHERS, findings.own_moves && proof.seat !== undefined && transcript.setup.game.players > 1],
    ];
    return stand.filter(([, stands]) => stands).map(([doubt]) => doubt);
}

/** When a seat's ticket is saved. Its store may hold the app's next seat by then, whose only token must not be lost. */
// The seats that an app may think it has left. They are of the whole process, since it may go on with another client.
const leavers = new Set();
/** Before a join. Two functions may save to one place, so a seat that is leaving the same table gives way too. */
function takeOver(store, session) {
    for (const leaver of store ? Array.from(leavers) : []) {
        if (leaver.store === store) {
            leaver.isRetired = true;
            leaver.mayComeBack = false;
            leavers.delete(leaver);
        }
        else if (leaver.isLeaving && leaver.session === session) {
            leaver.isRetired = true;
            leaver.mayComeBack = true;
        }
    }
}
class Keeper {
    /** `store` stands for where the ticket is saved, if it is. */
    constructor(session, seat, store) {
        this.session = session;
        this.seat = seat;
        this.store = store;
        /** From the asking until the seat is known to be kept after all. The answer may be lost, and the app go on. */
        this.isLeaving = false;
        /** The seat was given up, or the app has asked for another in its place. */
        this.isRetired = false;
        /** It was retired for a seat that may well be another user's, with a store of its own. */
        this.mayComeBack = false;
        this.saved = 0;
    }
    /** Whether the store is surely this seat's. If not, a lock could not be saved, and so gets no share. */
    get holdsStore() {
        return !(this.isLeaving || this.isRetired || this.seat.hasLeft);
    }
    leave() {
        this.isLeaving = true;
        if (this.store)
            leavers.add(this);
    }
    /** The app knows how things stand, so it will not take the store for another seat. */
    stay() {
        this.isLeaving = false;
        leavers.delete(this);
    }
    /** The app is making a move, so it knows that it has this seat. */
    playOn() {
        if (this.isLeaving || this.seat.hasLeft)
            return;
        if (this.mayComeBack)
            this.isRetired = false;
        this.stay();
    }
    /** Save the ticket if it has changed, and only then tell the lie. */
    *settle(lie) {
        if (this.holdsStore || (lie && !this.isLeaving))
            yield* this.save();
        if (lie)
            stop("unfair", lie, this.seat.ticket);
    }
    /** Even for a seat that was left. That is only for a call which the app is waiting on, and never for a watcher. */
    *save() {
        const { changes } = this.seat;
        if (this.store && this.saved !== changes && !this.isRetired)
            yield { save: this.seat.ticket };
        this.saved = changes;
    }
    *claim() {
        for (const [claim, text] of this.seat.claims()) {
            const stored = yield { claim, text };
            yield* this.settle(this.claimed(claim, stored));
        }
    }
    claimed(name, stored) {
        try {
            return this.seat.claimed(name, stored);
        }
        catch (error) {
            if (!(error instanceof RulesError))
                throw error;
            return stop("bad_ticket", `\`claim\` returned a text that it was never given: ${error.message}`);
        }
    }
}

/** Following a game by its rules, to hold each view against the moves that were shown. It needs no seed. */
const FALSE = {
    turn: (made) => `the server's turn or result after move ${made} does not follow from the moves`,
    events: (made) => `the server's events of move ${made} are not what happened`,
    position: (made) => `the server's position after move ${made} does not follow from the moves`,
    legalMoves: (made) => `the server's legal moves after move ${made} are not those of the rules`,
    standings: "the server's standings do not follow from the result",
};
/** `moveAt` gives a move as it was first shown, if it has been. With a game that it lacks, it finds nothing. */
class Referee {
    constructor(setup, moveAt, lockstep) {
        this.moveAt = moveAt;
        this.lockstep = lockstep;
        this.waiting = [];
        this.steps = [];
        try {
            this.steps.push({ state: new CheckedState(readSetup(new Fields(setup))), rolls: [], events: [] });
        }
        catch (error) {
            if (!(error instanceof RulesError))
                throw error;
        }
    }
    get game() {
        return this.steps[0]?.state.setup.game;
    }
    lies(view) {
        const { steps } = this;
        const found = [];
        if (!steps.length)
            return found;
        for (let move = this.moveAt(steps.length); move; move = this.moveAt(steps.length)) {
            try {
                const { state } = steps[steps.length - 1];
                steps.push(this.step(state, readMove(new Fields(move), state.setup.game)));
            }
            catch (error) {
                if (!(error instanceof RulesError))
                    throw error;
                found.push(`the server's move ${steps.length} breaks the rules`);
                break;
            }
        }
        const views = [...this.waiting, view];
        this.waiting = views.filter(({ moment }) => moment.movesMade >= steps.length).slice(-64);
        for (const ready of views)
            if (ready.moment.movesMade < steps.length)
                found.push(...this.liesIn(ready));
        return found;
    }
    /** Whether a lock is for a legal move that throws, as far as `lies` has followed the game. */
    allows({ move, seat, action }) {
        const state = this.steps[move - 1]?.state;
        try {
            return !state || (seat === state.toMove && throwsDice(state, action));
        }
        catch (error) {
            if (!(error instanceof RulesError))
                throw error;
            return false;
        }
    }
    /** A move that was shown, with any dice that were hidden, if they can be worked out. */
    whole(move) {
        return move;
    }
    step(state, move) {
        return retrace(state, move);
    }
    *liesIn(view) {
        for (const { moment } of [...view.updates, view]) {
            if (!this.follows(moment, this.steps[moment.movesMade].state))
                yield FALSE.turn(moment.movesMade);
        }
        for (const { move, events } of view.updates) {
            if (move && !tells(events, this.steps[move.move].events))
                yield FALSE.events(move.move);
        }
        const { movesMade: made, status, result } = view.moment;
        let { state } = this.steps[made];
        const legal = status === "playing" && !view.lock ? state.legalMoves() : [];
        // An early ending clears the dice away.
        if (result && !state.result())
            state = new CheckedState(state.setup, made, state.setup.game.cutShort(state.position));
        if (!alike(view.state.position, state.write().position))
            yield FALSE.position(made);
        if (!offers(view, legal))
            yield FALSE.legalMoves(made);
        const due = dueResult(state, result, this.lockstep);
        const { players, lowWins } = state.setup.game;
        const places = due && view.resigned.length === players ? standings(due, view.resigned, lowWins) : undefined;
        if (!view.standings.every((told) => alike(told, places)))
            yield FALSE.standings;
    }
    follows({ result, toMove, status }, state) {
        const hasTurn = status === "playing" && !(this.lockstep && toMove === undefined);
        return same(result, dueResult(state, result, this.lockstep)) && toMove === (hasTurn ? state.toMove : undefined);
    }
}
/** Whether a view has just those legal moves, in any order. */
function offers(view, legal) {
    const offered = new Fields(view.document).list("legal_moves", {});
    if (offered.length !== legal.length)
        return false;
    return alike(offered, legal) || legal.every((move) => offered.some((it) => alike(move, it)));
}

/** Following a game that hides. During play a view can only be held to itself; at the end the seed gives the rest. */
/** It reads the seat's `ticket` and `moments` as they fill. */
class HiddenReferee extends Referee {
    constructor(setup, moveAt, ticket, moments) {
        super(setup, moveAt, false);
        this.ticket = ticket;
        this.moments = moments;
    }
    lies(view) {
        if (!this.steps.length)
            return [];
        if (!view.moment.result)
            return [...this.liesDuringPlay(view)];
        if (!view.seed)
            return [];
        this.key = keyOf(view.seed, view.playerSeeds);
        const atTheEnd = super.lies(view);
        return [...this.liesKept(), ...atTheEnd]; // in the order that they were told
    }
    whole(move) {
        return { ...move, rolls: (this.steps[move.move] ?? move).rolls };
    }
    /** On the seed's dice. `liesKept` holds the dice that were shown to them. */
    step(state, { seat, action }) {
        if (seat !== state.toMove)
            throw new IllegalAction("it was not that seat's turn");
        return makeMove(state, action, "", new SeededDice(this.key, state.movesMade + 1));
    }
    *liesDuringPlay(view) {
        const { state: start } = this.steps[0];
        const { movesMade: made, status, toMove } = view.moment;
        // Then it is nobody's view, which needs no rules to see.
        if (!view.seenAs || (viewerIn(view.seenAs) ?? 0) >= start.setup.game.players)
            return;
        const [viewer, isPlaying] = [viewerIn(view.seenAs), status === "playing"];
        const seen = isPlaying && made ? new CheckedState(start.setup, made, view.position, true, viewer) : start.seenBy(viewer);
        if (toMove !== (isPlaying ? seen.toMove : undefined) || seen.toMove === undefined)
            yield FALSE.turn(made);
        if (!alike(view.state.position, seen.write().position))
            yield FALSE.position(made);
        if (showsTooMuch(seen))
            yield `the server's position after move ${made} shows more than you may see`;
        if (!offers(view, isPlaying ? seen.legalMoves() : []))
            yield FALSE.legalMoves(made);
        if (!view.standings.every((told) => alike(told, undefined)))
            yield FALSE.standings;
    }
    *liesKept() {
        const { steps, ticket } = this;
        for (const told of ticket.seen.filter(({ move = 0 }) => move < steps.length)) {
            const seen = readSighting(new Fields(told), steps[0].state.setup.game);
            const step = steps[seen.number];
            const move = { ...seen.move, rolls: step.rolls };
            if (!same(seen.move, moveAsSeen(move, seen.seenAs))) {
                yield `the server's dice of move ${seen.number} are not those that you should have seen`;
            }
            else if (!isTrueMove(seen, move, step)) {
                yield FALSE.events(seen.number);
            }
        }
        for (const shown of ticket.positions.map((told) => readPosition(new Fields(told)))) {
            if (shown.made < steps.length && !isTruePosition(shown, steps[shown.made].state))
                yield FALSE.position(shown.made);
        }
        for (const moment of Array.from(this.moments.values())) {
            const made = moment.movesMade;
            if (made < steps.length && !this.follows(moment, steps[made].state))
                yield FALSE.turn(made);
        }
    }
}
function showsTooMuch(seen) {
    const due = new CheckedState(seen.setup, seen.movesMade, seen.position).seenBy(seen.viewer);
    return !same(due.write().position, seen.write().position);
}

/**
 * A seat's duties at a lockstep table: which locks it may answer, with which share, and what each roll must be.
 *
 * Nobody can foresee a roll because the seat's share is secret until the move is fixed. So all rests on one rule: a
 * share is given to one lock, and that lock is kept first.
 */
const TWO_LOCKS = "the server wants one of your shares for two different locks";
/** It reads the `ticket`, and leaves changing it to the seat. `moveAt` gives a move as it was first shown. */
class Lockstep {
    constructor(ticket, moveAt, referee) {
        this.ticket = ticket;
        this.moveAt = moveAt;
        this.referee = referee;
        this.used = [0];
        this.byShare = new Map();
        this.byMove = new Map();
        this.unclaimed = new Set();
        this.version = 0;
        this.hashes = [ticket.commitment];
        for (const lock of ticket.locks) {
            this.byShare.set(this.mine(lock), lock);
            this.byMove.set(lock.move, lock);
        }
    }
    *lies(view) {
        yield* this.follow();
        const disagrees = (made) => `the server's lock and its turn after move ${made} do not agree`;
        const { moment, lock } = view;
        if (!!lock !== (moment.status === "playing" && moment.toMove === undefined))
            yield disagrees(moment.movesMade);
        for (const { moment, lock, move } of view.updates) {
            const [isPlaying, hasTurn] = [moment.status === "playing", moment.toMove !== undefined];
            if ((lock && (hasTurn || !isPlaying)) || (move && isPlaying !== hasTurn))
                yield disagrees(moment.movesMade);
            if (lock)
                yield* this.lockLies(lock, view);
            if (move)
                yield* this.rollLies(move, view);
        }
        if (lock)
            yield* this.lockLies(lock, view);
        if (moment.version >= this.version) {
            this.version = moment.version;
            this.asked = lock && this.mayAnswer(lock, view) ? lock : undefined;
        }
    }
    claims() {
        const { asked } = this;
        const claims = [...this.unclaimed].map((name) => [name, ""]);
        if (asked && !this.byShare.has(this.mine(asked)))
            claims.push([this.mine(asked), JSON.stringify(asked)]);
        return claims;
    }
    /** Given the text that is `stored` under a claim's name: the lock to keep, and the lie that it shows. */
    claimed(name, stored) {
        const lock = stored ? readLock(new Fields(parsed(stored)), undefined, this.ticket.table.players) : undefined;
        new Fields({}).require(!lock || this.mine(lock) === name, "commitments", "is another share's");
        this.unclaimed.delete(name);
        const asked = this.asked && this.mine(this.asked) === name ? this.asked : undefined;
        if (!lock) {
            if (asked)
                this.asked = undefined;
            return {};
        }
        const isNew = first(this.byShare, name, lock) === lock;
        const agrees = alike(first(this.byMove, lock.move, lock), lock) && alike(asked ?? lock, lock);
        return { lock: isNew ? lock : undefined, lie: agrees ? undefined : TWO_LOCKS };
    }
    /** The body that answers the lock, once that very lock is kept. */
    request() {
        return this.answer(this.asked);
    }
    /** The share or the action that the seat has given once already, if the table waits for it again. */
    repeat({ lock, waitingFor, moment: { movesMade, toMove } }) {
        const { seat } = this.ticket;
        if (lock)
            return lock.move <= this.used.length && waitingFor.includes(seat) ? this.answer(lock) : undefined;
        const taken = this.byMove.get(movesMade + 1) ?? this.moveAt(movesMade + 1);
        return taken && toMove === seat && this.wasSent(taken)
            ? { moves_made: movesMade, action: taken.action }
            : undefined;
    }
    answer(lock) {
        if (!lock || !alike(this.byShare.get(this.mine(lock)), lock))
            return undefined;
        const number = this.used[lock.move - 1] + 1;
        return { move: lock.move, share: this.share(number), next_commitment: commitment(this.share(number + 1)) };
    }
    mine(lock) {
        return lock.commitments[this.ticket.seat] ?? "";
    }
    share(number) {
        return nthShare(this.ticket.share_secret, number);
    }
    *follow() {
        const { hashes, used } = this;
        for (let number = hashes.length; this.moveAt(number); number++) {
            const move = this.moveAt(number);
            const share = shareOf(move, this.ticket.seat);
            hashes.push(chain(hashes[number - 1], number, move));
            used.push(used[number - 1] + Number(share !== NO_SHARE));
            if (share === NO_SHARE)
                continue;
            if (share !== this.share(used[number])) {
                yield `the server's move ${number} has a share for your seat that is not yours`;
            }
            else if (!this.byShare.has(commitment(share))) {
                // Another tab or process gave it, and knows to which lock.
                this.unclaimed.add(commitment(share));
            }
        }
    }
    /** An action that this ticket did not send is no lie, since a seat can be played from two devices. */
    mayAnswer(lock, view) {
        const { seat } = this.ticket;
        if (lock.move !== this.hashes.length || !view.waitingFor.includes(seat) || this.mine(lock) === NO_SHARE)
            return false;
        return lock.seat !== seat || this.wasSent(lock);
    }
    wasSent(move) {
        const { seat, sent = [] } = this.ticket;
        // From the end, where it nearly always is.
        for (let at = sent.length - 1; at >= 0; at--) {
            if (sent[at].move === move.move && isAsSent(move, { ...sent[at], seat }))
                return true;
        }
        return false;
    }
    *lockLies(lock, view) {
        const number = lock.move;
        const mine = this.mine(lock);
        const its = `the server's lock of move ${number}`;
        if (!alike(this.byShare.get(mine) ?? lock, lock))
            yield TWO_LOCKS;
        if (!alike(first(this.byMove, number, lock), lock)) {
            yield `the server has locked move ${number} in two different ways`;
        }
        if (!fitsTheSeats(lock.commitments, view))
            yield `${its} does not have one commitment for each person who is in`;
        if (number > this.hashes.length)
            return; // the look that brings the missing moves brings this lock again
        if (lock.moves_hash !== this.hashes[number - 1])
            yield `${its} does not follow the moves that it showed`;
        if (mine !== NO_SHARE && mine !== commitment(this.share(this.used[number - 1] + 1))) {
            yield `${its} does not have your commitment`;
        }
        if (!this.referee.allows(lock))
            yield `${its} breaks the rules`;
    }
    *rollLies(move, view) {
        const { move: number, rolls, house_share = "", shares } = move;
        // A drop may be announced in an update that the ticket has yet to see.
        const dropped = this.ticket.version >= view.moment.version ? droppedAt(this.ticket.drops, number) : view.out;
        const lock = this.byMove.get(number);
        const words = lock && breach(lock, move, dropped);
        if (words)
            yield `the server's move ${number} ${words}`;
        if (!(rolls.length || shares))
            return;
        if (!(rolls.length && shares && fitsTheSeats(shares, view))) {
            yield `the server's move ${number} does not have one share for each person who is in`;
        }
        else if (wrongDie(sharedDice(house_share, shares, number), number, move)) {
            yield `the server's shares do not give the dice of move ${number}`;
        }
    }
}
/** Whether shares or commitments come from no computer, and from every person but those who are out. */
function fitsTheSeats(given, { seats: { computers }, out }) {
    const fits = (it, seat) => it === NO_SHARE
        ? computers[seat] !== undefined || (given.length > 2 && out.includes(seat))
        : computers[seat] === undefined;
    return given.length === computers.length && given.every(fits);
}
/** Keeps a lock unless the key has one, and gives the one that it has. */
function first(locks, key, lock) {
    return (locks.has(key) ? locks : locks.set(key, lock)).get(key);
}
function parsed(text) {
    try {
        return JSON.parse(text);
    }
    catch {
        return text;
    }
}

/** Each move and position, in every way that a seat was told it. */
class Tellings {
    constructor(kept) {
        this.disagree = false;
        this.bySubject = new Map();
        for (const telling of kept)
            this.add(telling);
    }
    has(telling) {
        return !!this.bySubject.get(subject(telling))?.some((known) => alike(telling, known));
    }
    /** The lie, if it was told otherwise before. */
    add(telling) {
        const about = subject(telling);
        const told = this.bySubject.get(about) ?? [];
        const agrees = told.every((known) => isPart(known, telling) || isPart(telling, known));
        told.push(telling);
        this.bySubject.set(about, told);
        if (agrees)
            return undefined;
        this.disagree = true;
        return `the server has told ${about} in two different ways`;
    }
    /** As it was first told whole, or else as it was first told. */
    move(number) {
        const told = this.bySubject.get(`move ${number}`);
        return told?.find((it) => !it.seen_as) ?? told?.[0];
    }
}
const subject = (telling) => "moves_made" in telling ? `the position after move ${telling.moves_made}` : `move ${telling.move}`;
/** A move that was told to one seat is told again after the end, with nothing hidden. */
function isPart(part, whole) {
    const { seen_as } = part;
    if (!seen_as || whole.seen_as || !("rolls" in whole))
        return alike(part, whole);
    const events = eventsAsSeen((whole.events ?? []), seen_as);
    return alike(part, { ...moveAsSeen(whole, seen_as), events, seen_as });
}

/** Reading a session's views and updates. A seat keeps nothing from one that is malformed. */
const STATUSES = ["waiting", "playing", "finished"];
/** Whether the table has an event of that type. Those of a move are the game's, which may use any word. */
const announces = ({ move, events }, type) => !move && events.some((event) => event.type === type);
const hasSeedOf = (ticket, { seats }) => seats.seeds[ticket.seat] === ticket.player_seed;
/** With the `game`, it refuses any move or position that a proof's reader would. */
function readView(document, game, lockstep, hidden) {
    const fields = new Fields(copy(new Fields(document).document)); // since the app may go on to change its own
    const state = fields.object("state");
    const isPartial = readFormat(state, hidden ? PARTIAL_FORMAT : FORMAT) === PARTIAL_FORMAT;
    const seenAs = hidden ? readSeenAs(state) : undefined;
    state.require(isPartial === !!seenAs, "seen_as", `must be there just when the format is ${PARTIAL_FORMAT}`);
    const shown = state.object("position");
    shown.isPartial = isPartial;
    fields.list("legal_moves", {});
    let made = state.integer("moves_made", 0, MOVE_LIMIT);
    const moment = readMoment(fields, made);
    let position;
    if (game && moment.status === "playing") {
        shown.only(Object.keys(game.start()));
        position = game.read(shown, made);
    }
    const seats = fields.objects("seats", MOST_SEATS, (seat) => seat);
    function lockIn(holder) {
        if (!(lockstep && holder.has("lock")))
            return undefined;
        holder.object("lock").integer("move", made + 1, made + 1);
        return readLock(holder.object("lock"), game, seats.length);
    }
    const lock = lockIn(fields);
    // Counted back from the view, the updates' numbers must leave no gap.
    const updates = [];
    const listed = entries(fields, "updates");
    for (const update of [...listed].reverse()) {
        const due = moment.version - updates.length;
        update.integer("version", due, due);
        const rolls = rollsOf(update, hidden);
        const move = shownMove(update, rolls, game, lockstep);
        update.require(!move || move.move === made, "move", `must be ${made}`);
        const seat = update.has("seat") ? update.integer("seat") : undefined;
        updates.push({
            moment: readMoment(update, made),
            seat,
            move,
            rolls,
            events: eventsOf(update, hidden),
            lock: lockIn(update),
        });
        if (move)
            made--;
    }
    const view = {
        document: fields.document,
        state: state.document,
        moment,
        updates: updates.reverse(),
        rolls: rollsOf(fields, hidden),
        events: eventsOf(fields, hidden),
        seats: readSeats(fields),
        resigned: seats.map((seat) => seat.has("resigned") && seat.boolean("resigned")),
        standings: [...listed, fields].filter((it) => it.has("standings")).map((it) => it.get("standings")),
        seed: state.has("seed") ? readSeed(state, "seed") : undefined,
        playerSeeds: readPlayerSeeds(state, MOST_SEATS),
        lock,
        waitingFor: lock ? fields.object("lock").integers("waiting_for", undefined, undefined, { most: MOST_SEATS }) : [],
        seenAs,
        position,
    };
    return { ...view, out: view.resigned.flatMap((isOut, seat) => (isOut ? [seat] : [])) };
}
/** Its move, if it has one, and the events that a seat keeps with it. */
const readStreamed = (update, game, lockstep, hidden) => ({
    move: shownMove(update, rollsOf(update, hidden), game, lockstep),
    events: hidden ? eventsOf(update, hidden) : [],
});
/** Without the `game`, the action is kept as it came, since it may have fields that these rules do not. */
function shownMove(update, rolls, game, lockstep) {
    // Dice with no move's number would be shown to a player, and never be checked.
    if (!(rolls.length || update.has("move") || update.has("action") || update.has("auto")))
        return undefined;
    const move = { move: update.integer("move", 1, MOVE_LIMIT), seat: update.integer("seat") };
    const action = update.object("action");
    action.text("type", game?.actions().map(({ type }) => type));
    if (game)
        readAction(action.document, action.pointer, game);
    // A lock has the hash of the moves before it, so each must be one that these rules can write down.
    if (lockstep)
        return { ...move, ...readMove(new Fields({ ...update.document, rolls }, update.pointer), game) };
    const auto = update.has("auto") && update.boolean("auto");
    return pick({ ...move, action: copy(pick(action.document)), rolls, auto: auto || undefined });
}
function readMoment(fields, movesMade) {
    return {
        version: fields.integer("version", 0),
        movesMade,
        status: fields.text("status", STATUSES),
        toMove: fields.has("to_move") ? fields.integer("to_move") : undefined,
        result: fields.has("result") ? resultOf(fields.object("result")) : undefined,
    };
}
/** Without the fields that a later service may add. */
const resultOf = ({ document, pointer }) => readResult(new Fields(pick(document, ["winners", "scores", "reason", "seat"]), pointer));
const rollsOf = (fields, hidden) => fields.objects("rolls", MOST_DICE, (it) => {
    const roll = { sides: it.integer("sides"), face: it.integer("face") };
    return hidden ? { ...roll, ...readMarks(it) } : roll;
});
const eventsOf = (fields, hidden) => entries(fields, "events").map((event) => (hidden ? readEvent(event) : event.document));

/** What is false in one view, by itself or beside what the ticket has kept. It needs no game's rules. */
/** Whose view a seat is due while a game that hides goes on. */
const ownView = ({ left, seat }) => (left ? WATCHER : seenAs(seat));
/** The ticket has `kept` what this view was the first to tell, and `moments` has each version as first shown. */
function liesIn(view, kept, promise, moments) {
    return [
        ...tableLies(view, kept, promise),
        ...seatLies(view, kept, promise),
        ...(saysHidden(promise) ? secretLies(view, kept) : []),
        ...updateLies(view, moments),
        ...endingLies(view, kept),
    ];
}
function* tableLies({ document: shown, state, seats }, { table }, { claims }) {
    const words = firstDifference(claims, {
        ...state,
        session: shown.id,
        commitment: shown.commitment,
        lockstep: shown.lockstep,
        hidden: shown.hidden,
    });
    if (words)
        yield `the server's ${words} is not as promised`;
    if ((state.table_dice ?? false) !== false)
        yield "the server's game is on table dice";
    const agrees = (promised) => !("clock" in promised) || alike(promised.clock, shown.clock);
    if (!agrees(table ? { clock: table.clock } : claims))
        yield "the server's clock is not as promised";
    const latest = readToken(shown.promise, "promise");
    if (!latest || isDamaged(latest) || firstDifference(claims, latest.claims)) {
        yield "the server's latest promise is false";
    }
    else if (!same(promisedSeeds(latest), seats.seeds) || !agrees(latest.claims)) {
        yield "the server's latest promise does not agree with its table";
    }
}
function* seatLies(view, kept, promise) {
    const { seats, playerSeeds } = view;
    const { status } = view.moment;
    if (kept.table && !alike(seats.computers, readSeats(new Fields(kept.table)).computers)) {
        yield "the server has changed which seats its computers play";
    }
    const seat = seededComputer(seats, seats.seeds);
    if (seat !== undefined)
        yield `the server gives a seed to the computer at seat ${seat}`;
    if (!(kept.left || hasSeedOf(kept, view)))
        yield `the server does not have your seed at seat ${kept.seat}`;
    if (status !== "finished" && seats.seeds.includes(FREE) !== (status === "waiting")) {
        yield "the server's status does not agree with its seats";
    }
    if (!same(playerSeeds, status === "waiting" ? [] : forDice(seats.seeds))) {
        yield "the server's player seeds are not those of its seats";
    }
    if (status !== "waiting" && playerSeeds.length && !alike(kept.player_seeds, playerSeeds)) {
        yield "the server has changed a player seed since the start";
    }
    if (!hasFreeSeat(promise) && !same(seats.seeds, promisedSeeds(promise))) {
        yield "the server's player seeds are not as promised";
    }
}
function secretLies({ moment, seenAs: seenAs$1, updates }, kept) {
    if (moment.result)
        return seenAs$1 ? ["the server still hides a part of the game, after its end"] : [];
    // Before the start, a view may cross with the seat's leaving.
    const due = moment.status === "waiting" ? [WATCHER, seenAs(kept.seat)] : [ownView(kept)];
    const found = due.includes(seenAs$1 ?? "") ? [] : [`the server's view after move ${moment.movesMade} is not yours`];
    for (const update of updates) {
        const named = `the server's update ${update.moment.version}`;
        if (!isOnlyFor(seenAs$1, [...update.rolls, ...update.events])) {
            found.push(`${named} has a roll or an event that is not for you`);
        }
        if (update.rolls.some((it) => it.face === 0 && it.seen_by))
            found.push(`${named} withholds a roll that is for you`);
    }
    return found;
}
function* updateLies(view, moments) {
    const { updates, seats, resigned } = view;
    const last = updates[updates.length - 1];
    if (!alike([view.rolls, view.events], [last?.rolls, last?.events])) {
        yield `the server has told update ${view.moment.version} in two different ways`;
    }
    for (const { moment } of [...updates, view]) {
        if (!same(moments.get(moment.version), moment)) {
            yield `the server has told update ${moment.version} in two different ways`;
        }
        if ((moment.status === "finished") !== !!moment.result) {
            yield `the server's status at update ${moment.version} does not agree with its result`;
        }
        if (moment.status === "waiting" && (moments.get(moment.version - 1) ?? moment).status !== "waiting") {
            yield `the server's table is waiting again at update ${moment.version}, after its start`;
        }
    }
    const timed = movesForPlayers(view.document.clock);
    for (const { move } of updates) {
        if (move?.auto && !(timed || (seats.seeds.length > 2 && resigned[move.seat]))) {
            yield `the server made move ${move.move} for a player, with no clock or resignation to allow it`;
        }
    }
}
function* endingLies({ moment: { result }, document, updates, seed, resigned, out }, kept) {
    const { receipt, clock } = document;
    const told = updates.flatMap(({ events }) => events.filter(({ type }) => type === "game_over"));
    if (!result) {
        if (told.length || seed || (receipt ?? null) !== null) {
            yield "the server shows an ending, a receipt or its seed while the game goes on";
        }
        return;
    }
    if (!seed || commitment(seed) !== kept.commitment) {
        yield "the server has not revealed the seed behind its commitment";
    }
    const figures = ({ winners, scores, reason }) => [winners, scores, reason];
    if (!(alike(kept.result, result) && told.every((event) => alike(figures(event), figures({ ...result }))))) {
        yield "the server has told the result in two different ways";
    }
    if (result.reason === "timeout" && !timesPlayersOut(clock)) {
        yield "the server ended the game on time, with no clock that could";
    }
    const token = readToken(receipt, "receipt");
    if (resigned.length <= 2 && !same(out, loneResigner(result))) {
        yield "the server's seats and its result differ on who resigned";
    }
    if (!token || isDamaged(token)) {
        yield "the server's receipt is missing, or is not signed";
    }
    else if (kept.receipt !== receipt) {
        yield "the server has given two different receipts";
    }
    else if (!alike(token.claims.result, document.result)) {
        yield "the server's receipt is not for the result that it showed";
    }
    else if (!alike(token.claims.hidden, document.hidden)) {
        yield "the server's receipt and its table differ on whether dice were hidden";
    }
    else if ("resigned" in token.claims && !alike(token.claims.resigned, out)) {
        yield "the server's receipt and its table differ on who resigned";
    }
}

/**
 * What a seat does with each answer: what it keeps, and what is a lie. It has no I/O, so a client only carries bytes.
 *
 * A lie comes back as a sentence, once, and stays in the ticket, so that the game's proof fails. An answer that is
 * malformed throws a `RulesError`, and changes nothing.
 */
const WORDING = ["text", "named_text"];
/** It fills the seated ticket that it is given. Save that whenever `changes` has gone up. */
class Seat {
    constructor(kept) {
        this.kept = kept;
        this.changes = 0;
        this.movesShown = 0;
        this.moments = new Map();
        this.promise = readToken(kept.promise, "promise");
        this.tellings = new Tellings([...kept.seen, ...kept.positions]);
        const setup = pick(this.promise.claims, ["game", "players", "options"]);
        const moveAt = (number) => this.tellings.move(number);
        this.isLockstep = !!kept.share_secret;
        this.isHidden = saysHidden(this.promise);
        this.referee = this.isHidden
            ? new HiddenReferee(setup, moveAt, kept, this.moments)
            : new Referee(setup, moveAt, this.isLockstep);
        if (this.isLockstep)
            this.lockstep = new Lockstep(kept, moveAt, this.referee);
        this.wasLiedTo = !!kept.caught?.length || this.tellings.disagree;
    }
    /** The ticket as it stands now. What is kept later does not change it. */
    get ticket() {
        const ticket = { ...this.kept };
        Object.keys(ticket).forEach((name) => {
            const value = ticket[name];
            if (Array.isArray(value))
                ticket[name] = value.concat(); // the only copy that Rhino makes in one go
        });
        return ticket;
    }
    /** Every update up to this one has been seen. */
    get version() {
        return this.kept.version;
    }
    get hasLeft() {
        return !!this.kept.left;
    }
    /** A seat that knows all that this one does, and goes on apart. */
    fork() {
        const other = new Seat(this.ticket);
        other.referee.waiting = [...this.referee.waiting];
        // Only the end can show one of those to be false.
        if (this.isHidden)
            for (const moment of Array.from(this.moments.values()))
                other.moments.set(moment.version, moment);
        return other;
    }
    /** Keep a move before it is posted, in case the answer is lost. A malformed one is the server's to refuse. */
    send(action, moves_made) {
        try {
            const sent = readSent(new Fields({ move: new Fields({ moves_made }).integer("moves_made") + 1, action }));
            this.add("sent", sent);
            return sent;
        }
        catch (error) {
            if (!(error instanceof RulesError))
                throw error;
            return undefined;
        }
    }
    /** Or the server could refuse a move, wait for another, and then record whichever suits it. */
    refused(sent) {
        this.set({ sent: this.kept.sent?.filter((other) => other !== sent) });
    }
    /** A streamed update, which a player's app gets only as a part of the next view. */
    hear(update) {
        const { move, events } = readStreamed(new Fields(update), this.referee.game, this.isLockstep, this.isHidden);
        if (!move)
            return undefined;
        // A stream does not say whose view it is, and shows everything once the game is over.
        const seenAs = ownView(this.kept);
        const isWhole = !(withholds(move) || isOnlyFor(seenAs, [...move.rolls, ...events]));
        return this.keep("seen", this.telling(move, copy(events), isWhole ? undefined : seenAs));
    }
    see(answer, { sent, resigned } = {}) {
        const view = this.read(answer);
        new Fields({}).require(view.updates.length || !sent, "updates", "must have the move that was sent");
        this.follow(view);
        const moves = view.updates.flatMap(({ move, events }) => (move ? this.telling(move, events, view.seenAs) : []));
        const found = [];
        if (sent) {
            const { lock, move, rolls, events } = view.updates[0];
            const mine = { ...sent, seat: this.kept.seat };
            if (lock && !isAsSent(lock, mine))
                found.push("the server has locked another action than the one that you sent");
            if (!lock && !isAsSent(move, mine))
                moves.push(this.telling({ ...mine, rolls }, events, view.seenAs));
        }
        const retold = moves.map((move) => this.keep("seen", move));
        const { moves_made, position } = view.state;
        const shown = pick({ moves_made, position, seen_as: view.seenAs });
        if (view.moment.status === "playing")
            retold.push(this.keep("positions", shown));
        if (resigned)
            this.set({ resigned });
        this.keepFirsts(view);
        found.push(...liesIn(view, this.kept, this.promise, this.moments));
        if (this.hasLeft && (sent || resigned))
            found.push("the server let you play a seat that it had shown as given up");
        const { game } = this.referee;
        if (game && hides(game) !== this.isHidden) {
            found.push("the server's promise and the rules differ on whether dice are hidden");
        }
        const lockstep = this.hasLeft ? undefined : this.lockstep;
        const all = [...found, ...this.referee.lies(view), ...(lockstep?.lies(view) ?? []), ...this.wholeGameLies(view)];
        // What was told in two ways is in the ticket already, and the other lies then only follow from it.
        return retold.find(Boolean) ?? this.note(all);
    }
    /** What a lockstep seat must have stored before it answers a lock. Report each outcome to `claimed`. */
    claims() {
        return this.lockstep && !this.wasLiedTo ? this.lockstep.claims() : [];
    }
    /** `stored` is the text that the store has under a claim's name, after the attempt. */
    claimed(name, stored) {
        const { lock, lie } = this.lockstep?.claimed(name, stored) ?? {};
        if (lock)
            this.add("locks", lock);
        return this.note(lie ? [lie] : []);
    }
    /** The body that answers the lock, if the seat is waited for and may. Save the ticket before sending it. */
    share() {
        return this.wasLiedTo ? undefined : this.lockstep?.request();
    }
    /** For a lockstep table that has lost updates: the body of a share or an action that it asks for again. */
    repeat(answer) {
        const view = this.read(answer);
        return this.wasLiedTo ? undefined : this.lockstep?.repeat(view);
    }
    read(answer) {
        return readView(answer, this.referee.game, this.isLockstep, this.isHidden);
    }
    /** In a game that hides, the events cannot be checked until the end, so their figures are kept too. */
    telling(move, events, seenAs) {
        if (!this.isHidden)
            return move;
        return pick({ ...move, events: events.map((event) => without(event, WORDING)), seen_as: seenAs });
    }
    keep(record, telling) {
        if (this.tellings.has(telling))
            return undefined;
        const lie = this.tellings.add(telling);
        this.add(record, telling);
        if (lie)
            this.wasLiedTo = true;
        // A checker may find nothing wrong with either, as with a watcher's view.
        if (lie && this.isHidden)
            this.note([lie]);
        return lie;
    }
    /** What is told once and for all is kept as it was first told. */
    keepFirsts(view) {
        const { kept, moments } = this;
        for (const { moment } of [...view.updates, view])
            if (!moments.has(moment.version))
                moments.set(moment.version, moment);
        const { status, result } = view.moment;
        const receipt = result && readToken(view.document.receipt, "receipt");
        const firsts = {
            player_seeds: status !== "waiting" && view.playerSeeds.length && view.playerSeeds,
            result,
            receipt: receipt && !isDamaged(receipt) && view.document.receipt,
        };
        for (const [name, value] of Object.entries(firsts))
            if (value && !(name in kept))
                this.set({ [name]: copy(value) });
        for (const update of this.lockstep ? view.updates : []) {
            const drop = { move: update.moment.movesMade + 1, seat: update.seat };
            const isDrop = update.seat !== undefined && announces(update, "dropped");
            if (isDrop && !kept.drops?.some((known) => alike(known, drop)))
                this.add("drops", drop);
        }
    }
    follow(view) {
        const { kept } = this;
        const { updates, moment } = view;
        if (hasFreeSeat(this.promise) && !(kept.player_seeds || kept.seen.length || kept.left)) {
            const news = updates.filter((it) => it.moment.version > kept.version && it.seat === kept.seat);
            const left = news.some((update) => announces(update, "left"));
            // A ticket with no `table` is from a client that kept no note of leaving.
            if (left || !(kept.table || hasSeedOf(kept, view)))
                this.set({ left: true });
        }
        if (updates.length && updates[0].moment.version - 1 <= kept.version && kept.version < moment.version) {
            this.set({ version: moment.version });
        }
    }
    /** Once the ticket has every update, it has the whole game: at the end, enough to check without a transcript. */
    *wholeGameLies({ moment, seed, playerSeeds, document }) {
        if (this.version < moment.version)
            return;
        while (this.tellings.move(this.movesShown + 1))
            this.movesShown++;
        const receipt = readToken(document.receipt, "receipt");
        if (this.movesShown < moment.movesMade) {
            yield `the server has not shown move ${this.movesShown + 1}`;
        }
        else if (seed && moment.result && receipt) {
            const shown = range(this.movesShown).map((at) => this.tellings.move(at + 1));
            const wrong = firstWrongDie(keyOf(seed, playerSeeds), shown);
            if (wrong)
                yield `the server's seed does not give the dice of move ${wrong.move}`;
            const moves = shown.map((move) => this.referee.whole(move));
            // A move cannot be written down with a field that this engine has never heard of, or with a hidden roll.
            const known = ["type", ...ACTION_FIELDS];
            const isLegible = moves.every(({ action }) => Object.keys(action).every((name) => known.includes(name))) &&
                !(this.isHidden && moves.some(withholds));
            const signed = receipt.claims.moves_hash === hashOf(this.kept.commitment, moves);
            if (!(receipt.claims.moves === moves.length && (signed || !isLegible))) {
                yield "the server's receipt is not for the moves that it showed";
            }
            if (this.lockstep && !alike(receipt.claims.drops, inOrder(this.kept.drops ?? []))) {
                yield "the server's receipt is not for the drops that it announced";
            }
        }
    }
    note(lies) {
        const { caught = [] } = this.kept;
        if (lies.length)
            this.wasLiedTo = true;
        const fresh = distinct(lies).filter((lie) => !caught.includes(lie));
        if (fresh.length && caught.length < MOST_CAUGHT)
            this.set({ caught: [...caught, ...fresh].slice(0, MOST_CAUGHT) });
        return fresh[0];
    }
    set(fields) {
        Object.assign(this.kept, fields);
        this.changes++;
    }
    add(record, entry) {
        var _a;
        (_a = this.kept)[record] ?? (_a[record] = []);
        this.kept[record].push(entry);
        this.changes++;
    }
}

/** A seat at a table. It carries each answer to the rules, which decide what to keep and what is a lie. */
class SeatDriver extends Table {
    constructor(host, ticket, store) {
        super(host, ticket.session);
        /** At a lockstep table, by version. */
        this.sinceAct = new Map();
        this.seat = ticket.seat;
        this.token = ticket.token;
        this.kept = new Seat(ticket);
        this.keeper = new Keeper(this.id, this.kept, store);
        this.givesShares = this.kept.isLockstep;
        this.noteClock(ticket.table ?? {});
    }
    get myTurn() {
        return this.latest.to_move === this.seat && !this.latest.seats[this.seat]?.resigned && !this.kept.hasLeft;
    }
    viewingToken() {
        return this.kept.isHidden && !this.kept.hasLeft ? this.token : undefined;
    }
    *look(patience, after = this.kept.version, wait) {
        // The caller may skip updates, but the ticket must not.
        if (after > this.kept.version)
            yield* this.look(patience);
        if (wait)
            yield* this.answerLocks(patience); // in case the last attempt failed
        return yield* this.see(patience, yield* this.fetch(patience, after, wait));
    }
    *refresh(patience) {
        return yield* this.see(forAThrow(patience), yield* this.fetch(patience, this.kept.version));
    }
    *hear(update) {
        yield* this.keeper.settle(readingAnAnswer(() => this.kept.hear(update)));
    }
    *see(patience, view, asked) {
        yield* this.take(view, asked);
        yield* this.answerLocks(patience);
        return view;
    }
    /** With `wait`, a locked move ends once it is made or the game is over, with every update from the lock on. */
    *act(patience, move, key, wait) {
        this.keeper.playOn();
        if (this.givesShares && this.keeper.isRetired && !this.kept.hasLeft) {
            stop("bad_ticket", "after `leave`, this seat's store went to another seat; resume its ticket to play on");
        }
        const sent = this.kept.send(move.action, move.moves_made);
        this.sinceAct.clear();
        yield* this.keeper.settle();
        let view;
        try {
            view = yield* this.postMove(patience, move, key);
        }
        catch (error) {
            // After any other failure, an earlier attempt may have been carried out.
            if (sent && isRefusal(error, 409, 422))
                this.kept.refused(sent);
            yield* this.keeper.settle();
            throw error;
        }
        yield* this.see(forAThrow(patience), view, { sent });
        return wait && this.givesShares && view.updates[0]?.lock ? yield* this.thrown(forAThrow(patience), view) : view;
    }
    *resign(patience, key) {
        return yield* this.see(patience, yield* this.post(patience, "/resign", undefined, key), { resigned: true });
    }
    *leave(patience, key) {
        var _a;
        const hadLeft = this.kept.hasLeft;
        if (this.latest.status === "waiting" && !hadLeft)
            this.keeper.leave();
        let view;
        try {
            view = yield* this.post(patience, "/leave", undefined, key);
        }
        catch (error) {
            if (isRefusal(error, 409))
                this.keeper.stay();
            throw error;
        }
        this.keeper.stay(); // the view now says how things stand
        yield* this.see(patience, view);
        if (!hadLeft)
            yield* this.keeper.save();
        (_a = this.keeper).isRetired || (_a.isRetired = this.kept.hasLeft);
        return view;
    }
    /** Tells the view whenever this seat is to move, until the game ends. If no move is made, it tells it again. */
    *turns(patience = Infinity) {
        while (this.latest.status !== "finished") {
            const view = this.latest;
            if (!this.myTurn) {
                yield* this.waitForNews(patience);
                continue;
            }
            yield { tell: view };
            if (this.latest === view)
                yield* this.look(patience);
        }
    }
    watch(options) {
        return new Follower(this, options).views();
    }
    /** The ticket first: a move that is seen meanwhile might not be in the transcript yet. */
    *evidence(patience) {
        let { ticket } = this.kept;
        if (!ticket.result || ticket.version < this.latest.version) {
            const seat = this.kept.fork(); // so that the app's next look still brings it those updates
            // A table that has gone back has no news, and the checks will judge it.
            const view = yield* unless(422, this.since(patience, seat.version));
            if (view)
                readingAnAnswer(() => seat.see(view));
            ticket = seat.ticket;
        }
        return [ticket, yield* this.send(patience, "/transcript")];
    }
    since(patience, after, wait) {
        const look = super.since(patience, after, wait);
        return this.viewingToken() ? this.orAsWatcher(look, patience, after) : look;
    }
    /** A seat that was given up goes on as a watcher, even if this device did not know. A revoked one cannot. */
    *orAsWatcher(look, patience, after) {
        try {
            return yield* look;
        }
        catch (error) {
            if (!isRefusal(error, 401))
                throw error;
            const view = yield* new Table(this.host, this.id).look(patience, after);
            const seat = this.kept.fork(); // a watcher's view must not reach the ticket of a seat that still plays
            readingAnAnswer(() => seat.see(view));
            if (!seat.hasLeft)
                throw error;
            return view;
        }
    }
    post(patience, route, body, key) {
        return this.send(patience, route, { method: "POST", body, key, token: this.token });
    }
    *postMove(patience, move, key) {
        try {
            return yield* this.post(patience, "/actions", move, key);
        }
        catch (error) {
            if (!(this.givesShares && isRefusal(error, 409)))
                throw error;
            const view = yield* this.catchUp(patience);
            if (view.to_move !== this.seat || view.state.moves_made !== move.moves_made)
                throw error;
            return yield* this.post(patience, "/actions", move, key);
        }
    }
    *thrown(patience, locked) {
        while (this.latest.status === "playing" && this.latest.state.moves_made <= locked.state.moves_made) {
            yield* this.waitForNews(patience);
        }
        const view = this.latest;
        const before = locked.updates[0].version - 1;
        const updates = range(view.version - before).flatMap((at) => this.sinceAct.get(before + at + 1) ?? []);
        if (before + updates.length < view.version)
            return yield* this.look(patience, before);
        const { rolls, events } = updates[updates.length - 1];
        return Object.assign({}, view, { updates, rolls, events });
    }
    waitForNews(patience) {
        return new Follower(this, { after: Math.min(this.kept.version, this.latest.version), patience }).poll(this.latest);
    }
    *fetch(patience, after, wait) {
        if (!this.givesShares)
            return yield* this.since(patience, after, wait);
        const view = yield* unless(422, this.since(patience, after, wait)); // the table is not as far as `after`
        if (view)
            return view;
        yield* this.catchUp(patience);
        return yield* this.since(patience, after);
    }
    /**
     * The table, once it has ended or is as far as it had been. A failover can set it back.
     * Meanwhile the seat gives again what it gave. The same locks throw the same dice, and anything else is a lie.
     */
    *catchUp(patience) {
        const { host, keeper } = this;
        const reached = Math.max(this.kept.version, this.latest?.version ?? 0);
        for (let deadline = host.now() + patience;;) {
            const view = whole(yield* this.send(patience, ""));
            if (view.version < reached)
                yield* this.take(view);
            yield* keeper.claim(); // for the locks that only the claims have
            const body = readingAnAnswer(() => this.kept.repeat(view));
            yield* keeper.settle();
            const route = body && "share" in body ? "/shares" : "/actions";
            if (body && keeper.holdsStore)
                yield* unless(409, this.post(patience, route, body));
            if (view.version >= reached || view.status === "finished")
                return view;
            const began = host.now();
            const news = yield* unless(422, this.since(patience, view.version, began < deadline ? { seconds: 1 } : undefined));
            if (news?.updates.length)
                deadline = host.now() + patience;
            else if (began >= deadline)
                stop("unreachable", `the table has gone back to version ${view.version}, from ${reached}`);
            else if (host.now() - began < 0.5)
                yield { pause: 0.5 }; // the service cut the long-poll short
        }
    }
    /** Claim each lock that waits for the seat, save it, and only then share. One share's answer may bring the next. */
    *answerLocks(patience) {
        for (let last = 0; this.givesShares && this.keeper.holdsStore;) {
            yield* this.keeper.claim();
            // Before the save, or a lock that came meanwhile could be answered unsaved.
            const share = this.kept.share();
            yield* this.keeper.settle();
            if (!share || share.move === last)
                return;
            last = share.move;
            const view = yield* unless(409, this.post(patience, "/shares", share)); // the table has gone on without it
            yield* this.take(view ?? (yield* this.fetch(patience, this.kept.version)));
        }
    }
    *take(view, asked) {
        const lie = readingAnAnswer(() => this.kept.see(view, asked));
        const defect = viewDefect(view);
        if (defect && !lie)
            stop("bad_answer", defect); // a lie is kept, whatever else is wrong
        if (!defect) {
            if (!this.latest || view.version >= this.latest.version)
                this.latest = view;
            if (this.givesShares)
                for (const update of view.updates)
                    this.sinceAct.set(update.version, update);
            // A game that has begun with this seat in it cannot be left any more.
            if (view.status === "playing" && this.kept.version >= view.version && !this.kept.hasLeft) {
                this.keeper.isLeaving = false;
            }
            this.noteClock(view);
        }
        yield* this.keeper.settle(lie);
    }
}

/** Opening a table, and taking a seat in the fair order: a look at the table, and only then a seed of one's own. */
// Each refusal lets the house turn down one set of dice, so they are few, and the proof counts them.
const MOST_REFUSALS = 5;
const MOST_REMEMBERED = 1000;
/** What one client remembers from table to table. A `store` stands for where a ticket is saved, if it is. */
class Lobby {
    constructor(host) {
        this.host = host;
        // So that a table which was opened as a lockstep one, or is the rematch of one, is never joined as another.
        this.lockstepTables = [];
    }
    *open(patience, table, key) {
        return this.opened(yield* this.post(patience, { path: "/v1/sessions", body: table, key }), table.lockstep);
    }
    *rematch(patience, id, token, rotate, lockstep) {
        const request = { path: sessionPath(id, "/rematch"), body: rotate ? { rotate } : undefined, token };
        return this.opened(yield* this.post(patience, request), lockstep || this.lockstepTables.includes(id));
    }
    /** A `saved` ticket for the table is taken up instead, or the new one would overwrite the only key to its seat. */
    *join(patience, wanted, store, saved, sitting = {}) {
        const lockstep = wanted.lockstep || this.lockstepTables.includes(wanted.session);
        takeOver(store, wanted.session);
        if (saved?.session === wanted.session && !saved.left) {
            insist(lockstep, saved);
            try {
                const player = yield* this.resume(patience, saved, store, sitting);
                if (!player.kept.hasLeft)
                    return player;
            }
            catch (error) {
                if (!(saved.joining && isRefusal(error, 401, 409, 422)))
                    throw error; // else that join took no seat
            }
        }
        const keys = yield* this.keys(patience, wanted.keys);
        const wish = { ...wanted, keys, lockstep, own_seed: wanted.player_seed ? true : undefined };
        // A repeat must send the very same body, whoever has sat down since.
        return yield* this.sitDown(patience, yield* this.lookAndDraw(patience, wish, store, !wanted.key), store, sitting);
    }
    /** Come back to a ticket's seat. If its join was never answered, that is sent again, and gets the same seat. */
    *resume(patience, ticket, store, sitting = {}) {
        const player = ticket.joining
            ? yield* this.sitDown(patience, ticket, store, sitting)
            : new SeatDriver(this.host, ticket, store);
        sitting.player = player;
        yield* player.refresh(patience);
        yield* player.keeper.save();
        this.opened(player.latest, player.givesShares);
        return player;
    }
    /** Take a player's seat over from another device, by the player's `token`. A lost answer is mended by asking again. */
    *reclaim(patience, session, token, store, pinned) {
        takeOver(store, session);
        const keys = yield* this.keys(patience, pinned);
        const key = this.host.fresh();
        const answer = yield* this.post(patience, { path: sessionPath(session, "/reclaim"), token, key });
        const drawn = readingAnAnswer(() => returningTicket(session, keys, answer));
        const player = yield* this.seated(patience, drawn, answer, store, {});
        yield* player.refresh(patience); // for the moves so far
        return player;
    }
    *keys(patience, pinned) {
        return pinned ?? (yield* this.get(patience, "/.well-known/jwks.json"));
    }
    *lookAndDraw(patience, wish, store, namingSeeds) {
        const view = yield* this.get(patience, sessionPath(wish.session));
        const { player_seed = this.host.fresh(), key = this.host.fresh() } = wish.own_seed ? wish : {};
        const drawn = { ...wish, player_seed, key, share_secret: this.host.fresh() };
        const ticket = readingAnAnswer(() => drawTicket(drawn, view, namingSeeds));
        if (store)
            yield { save: copy(ticket) };
        return ticket;
    }
    *sitDown(patience, drawn, store, sitting) {
        sitting.ticket = drawn;
        sitting.player = undefined;
        try {
            const key = drawn.joining?.key;
            const refused_joins = (drawn.refused_joins ?? 0) + 1;
            try {
                const request = { path: sessionPath(drawn.session, "/seats"), body: joinRequest(drawn), key };
                return yield* this.seated(patience, drawn, yield* this.post(patience, request), store, sitting);
            }
            catch (error) {
                if (refused_joins > MOST_REFUSALS || !isRefusal(error, 409) || error.problem.code !== "seeds_changed")
                    throw error;
            }
            // The caller's own seed is no secret any more, so a seed that is seen now may have been picked to suit it.
            const again = yield* this.lookAndDraw(patience, { ...drawn, key, refused_joins }, store, !drawn.own_seed);
            return yield* this.sitDown(patience, again, store, sitting);
        }
        catch (error) {
            if (error instanceof Stop)
                error.ticket ?? (error.ticket = drawn);
            throw error;
        }
    }
    *seated(patience, drawn, answer, store, sitting) {
        const { ticket, lie } = readingAnAnswer(() => takeSeat(drawn, answer));
        // Not saved: what is saved stays unanswered, so that resuming it is refused in the same way.
        if (lie)
            stop("unfair", lie, ticket);
        const player = new SeatDriver(this.host, ticket, store);
        sitting.player = player;
        // The token stays out of the view, which an app may well log or pass on.
        const { seat: _seat, token: _token, ...view } = answer;
        yield* player.see(forAThrow(patience), view);
        this.opened(view, player.givesShares);
        return player;
    }
    opened(table, lockstep) {
        insist(lockstep, table);
        if (lockstep)
            this.lockstepTables = [...this.lockstepTables.slice(1 - MOST_REMEMBERED), table.id];
        return table;
    }
    get(patience, path) {
        return send(this.host, { method: "GET", path }, patience);
    }
    post(patience, request) {
        return send(this.host, { method: "POST", ...request }, patience);
    }
}
function insist(lockstep, table) {
    if (lockstep && table.lockstep !== true)
        stop("not_lockstep", NOT_LOCKSTEP);
}

/** The server's signatures, for an app that checks a token by itself. `verify` needs only the `keys`. */
/** A `signed` for `verify`: whether a token is signed with one of these keys, whatever key it names. */
function signedBy(keySet) {
    if (!Array.isArray(keySet?.keys))
        throw new TypeError('signedBy takes a key set: {"keys": [...]}');
    const keys = keySet.keys.flatMap((jwk) => readKey(jwk) ?? []);
    return (text) => {
        const token = readJws(text);
        return !!token && keys.some((key) => holds(token, key));
    };
}
/**
 * The key that a token carries in its header, if it has one. Anyone can sign with a key of their own,
 * so it says who signed only when compared with a key that you kept or got from the server.
 */
function embeddedKey(text) {
    const token = readJws(text);
    const x = token && carriedKey(token);
    return x ? { kty: "OKP", crv: "Ed25519", x } : undefined;
}

/** Quick match on the `seat` route, whose runner has a ticket and a player for each table, and not for each seek. */
const MATCH_JOBS = ["match", "give_up", "withdraw"];
const LATEST_TABLES = "/v1/players/me/sessions?limit=10";
/** By the name of the task that began each. It outlives that task, which may be dropped at any step. */
const seekers = new Map();
// Both by a player's token.
const unsettled = new Map();
const lastTables = new Map();
const ticketOf = (text) => usingATicket(() => readTicket(JSON.parse(text)));
/** Steps that only this route has. Each is answered with that table's saved ticket, if there is one. */
function* ticketFor(step) {
    const text = yield step;
    return typeof text === "string" ? ticketOf(text) : undefined;
}
/** The seat, if the job ends with one. */
function* match(fields, patience, host, join) {
    const { do: job, another } = fields.document;
    const name = fields.text("task");
    if (job === "match") {
        const wishes = pick(fields.document, ["keys", "lockstep"]);
        const sought = { ...wishes, token: fields.text("token"), queue: fields.text("queue") };
        seekers.set(name, { sought, seeker: new Seeker(host, sought, join, unsettled) });
    }
    const { sought, seeker } = seekers.get(name) ?? fields.refuse("task", "has begun no match");
    if (job === "withdraw") {
        yield* seeker.leave();
        return undefined;
    }
    const saved = job === "match" && !another ? yield* liveTicket(host, sought, patience) : undefined;
    const player = yield* job === "match" ? seeker.find(patience, saved) : seeker.giveUp();
    if (player)
        lastTables.set(sought.token, { id: player.id, queue: sought.queue, status: player.latest.status });
    return player;
}
/** Of a game from this queue that may still be running. A store cannot list its tables, so the service is asked. */
function* liveTicket(host, { token, queue }, patience) {
    const { sessions } = yield* send(host, { method: "GET", path: LATEST_TABLES, token }, patience);
    if (!Array.isArray(sessions))
        stop("bad_answer", "the list of the player's tables is malformed");
    // The list may be a moment behind, and a second tap is quicker than that.
    for (const table of [lastTables.get(token), ...sessions]) {
        if (table?.queue !== queue || table.status === "finished")
            continue;
        const ticket = yield* ticketFor({ load: `${table.id}` });
        if (ticket && !ticket.result)
            return ticket;
    }
    return undefined;
}

/** The `seat` route: the driver's tasks, for a runner that has only `call`. docs/embedding.md has the protocol. */
const UNSEATED_JOBS = ["send", "open", "view", "onlook", "check"];
const SITTING_JOBS = ["join", "resume", "reclaim"];
const JOBS = [
    ...UNSEATED_JOBS,
    ...SITTING_JOBS,
    ...MATCH_JOBS,
    "look",
    "watch",
    "act",
    "resign",
    "leave",
    "rematch",
    "proof",
    "verify",
];
const tasks = new Map();
const players = new Map();
const saves = new Map();
// Those of the call in progress: a task outlives the call that began it.
let given;
let running;
const host = {
    now: () => running.seconds,
    chance: () => Math.random(),
    fresh: () => freshSeed(given.random),
    canStream: () => false,
    silence: Infinity,
};
const lobby = new Lobby(host);
const SEAT = {
    schema: {
        task: text,
        do: text,
        player: text,
        answer: text,
        problem: unread,
        attempt: (fields, name) => seconds(fields.object(name), "seconds"),
        forget: text,
        request: unread,
        table: unread,
        session: text,
        token: text,
        invite: text,
        name: text,
        seat: integer(),
        lockstep: boolean,
        player_seed: readSeed,
        key: text,
        rotate: boolean,
        keys: readKeys,
        ticket: text,
        transcript: unread,
        after: integer(0),
        wait: boolean,
        action: unread,
        moves_made: integer(0),
        patience: seconds,
        changes: boolean,
        whole: boolean,
        queue: text,
        another: boolean,
    },
    required: [],
    takesLongBodies: true,
    isTrusted: true,
    answer: takeStep,
};
function takeStep(body, beside) {
    const fields = new Fields(body);
    if (fields.has("forget")) {
        for (const named of [tasks, players, saves, seekers])
            named.delete(fields.text("forget"));
        return {};
    }
    const name = fields.text("task");
    const found = fields.has("do") ? start(fields, fields.text("do", JOBS)) : tasks.get(name);
    if (!found)
        throw new InvalidRequest("is not running", "/task");
    if (found.saving && body.whole)
        return found.saves.step(found.saving, false);
    if (found.saving)
        found.saves.done(found.saving);
    found.saving = undefined;
    if (found.isSitting)
        Object.assign(found, asPlayer(fields, true), { isSitting: false });
    given = beside;
    running = found;
    tasks.delete(name);
    try {
        const next = goOn(body);
        if (next.done)
            return next.value;
        tasks.set(name, running);
        return inText(next.value);
    }
    catch (error) {
        if (error instanceof Stop)
            return error.problem;
        throw error;
    }
}
function start(fields, job) {
    const own = asPlayer(fields, SITTING_JOBS.includes(job));
    const player = UNSEATED_JOBS.includes(job) ? undefined : own.player;
    return { ...own, player, task: begin(fields, job), seconds: 0, isUnread: job === "send" };
}
function asPlayer(fields, sits) {
    const player = fields.document.player;
    const own = saves.get(player) ?? new Saves();
    if (sits)
        saves.set(player, own);
    return { player, saves: own, takesChanges: !!fields.document.changes };
}
/** A runner that reports no `attempt` makes its own. Its problems are then final, and it is never asked to pause. */
function goOn({ answer, problem, attempt }) {
    const { task, wait, isUnread } = running;
    const tried = attempt ? pick(attempt) : undefined;
    running.seconds += tried?.seconds ?? wait ?? 0;
    running.wait = undefined;
    if (problem)
        return task.throw(new Stop(problem, tried));
    if (wait === undefined || isUnread)
        return task.next(answer);
    const document = objectIn$1(answer);
    return document
        ? task.next(document)
        : task.throw(new Stop({ code: "bad_answer", detail: "the answer is not JSON" }));
}
function inText(step) {
    if ("save" in step) {
        running.saving = step.save;
        if (running.replaces)
            running.replaces.keeper.isRetired = true;
        return running.saves.step(step.save, running.takesChanges);
    }
    if ("tell" in step)
        return { ...step, ...standing(players.get(running.player)) };
    if ("pause" in step)
        running.seconds += step.pause;
    if (!("request" in step))
        return step;
    const { body, wait = 0 } = step.request;
    running.wait = wait;
    return { request: { ...step.request, body: running.isUnread ? body : JSON.stringify(body) } };
}
function* begin(fields, job) {
    const patience = fields.has("patience") ? seconds(fields, "patience") : DEFAULT_PATIENCE;
    if (UNSEATED_JOBS.includes(job))
        return { done: yield* unseated(fields, job, patience) };
    if (MATCH_JOBS.includes(job)) {
        const matched = yield* match(fields, patience, host, joinMatch);
        return { done: matched?.latest ?? false, ...standing(matched) };
    }
    const name = fields.text("player");
    const sitting = SITTING_JOBS.includes(job);
    if (sitting)
        players.set(name, yield* sit(fields, job, patience, name));
    const player = players.get(name) ?? fields.refuse("player", "has no seat");
    const done = sitting ? player.latest : yield* play(fields, job, patience, player);
    return { done, ...standing(players.get(name) ?? player) }; // it may have joined again meanwhile
}
const standing = (player) => player && { seat: player.seat, view: player.latest, my_turn: player.myTurn };
function* unseated(fields, job, patience) {
    if (job === "send")
        return yield* send(host, fields.object("request").document, patience);
    if (job === "open")
        return yield* lobby.open(patience, fields.object("table").document, host.fresh());
    if (job === "view")
        return yield* look(fields, patience, tableIn(fields), 0);
    if (job === "onlook")
        return yield* watch(fields, patience, tableIn(fields));
    const ticket = ticketIn(fields);
    if (ticket.joining)
        stop("bad_ticket", "the ticket's join was never answered; resume it first");
    return check(proofOf(ticket, fields.get("transcript")));
}
/** One name has one store, so its player is taken up again, or else retired. */
function* takeUp(patience, name, lockstep) {
    const seated = players.get(name);
    if (seated && !seated.kept.hasLeft && !seated.keeper.isRetired) {
        insist(lockstep, { lockstep: seated.givesShares });
        yield* seated.refresh(patience);
        seated.keeper.stay();
        if (!seated.kept.hasLeft)
            return seated;
    }
    if (seated)
        seated.keeper.isRetired = true;
    return undefined;
}
function* joinMatch(patience, wanted, known, sitting) {
    running.isSitting = true;
    const saved = (yield* ticketFor({ sit: wanted.session })) ?? known; // the store's may be the newer
    const name = running.player;
    const seated = yield* takeUp(patience, name, wanted.lockstep);
    const player = seated ?? (yield* lobby.join(patience, wanted, name, saved, sitting));
    players.set(name, player);
    return player;
}
function* sit(fields, job, patience, name) {
    if (job === "reclaim") {
        running.replaces = players.get(name); // not yet retired, since a refusal leaves its seat as it was
        const keys = fields.document.keys;
        return yield* lobby.reclaim(patience, fields.text("session"), fields.text("token"), name, keys);
    }
    const seated = yield* takeUp(patience, name, fields.document.lockstep);
    if (seated)
        return seated;
    if (job === "resume")
        return yield* lobby.resume(patience, ticketIn(fields), name);
    fields.require(fields.has("player_seed") || !fields.has("key"), "key", "needs a player_seed of your own");
    const wishes = pick(fields.document, ["name", "seat", "keys", "lockstep", "player_seed", "key"]);
    const wanted = { ...wishes, session: fields.text("session"), invite: fields.text("invite") };
    return yield* lobby.join(patience, wanted, name, fields.has("ticket") ? ticketIn(fields) : undefined);
}
function* play(fields, job, patience, player) {
    const { wait, action, rotate } = fields.document;
    if (job === "look" && !wait && !fields.has("after"))
        return yield* player.refresh(patience);
    if (job === "look")
        return yield* look(fields, patience, player, player.kept.version, player.latest);
    if (job === "watch")
        return yield* watch(fields, patience, player);
    if (job === "resign")
        return yield* player.resign(patience, host.fresh());
    if (job === "leave")
        return yield* player.leave(patience, host.fresh());
    if (job === "rematch")
        return yield* lobby.rematch(patience, player.id, player.token, !!rotate, player.givesShares);
    if (job === "act") {
        const move = { action, moves_made: fields.integer("moves_made") };
        return yield* player.act(patience, move, host.fresh(), wait !== false);
    }
    const [ticket, transcript] = yield* player.evidence(patience);
    const proof = proofOf(ticket, transcript);
    return job === "proof" ? JSON.stringify(proof) : check(proof);
}
function look(fields, patience, table, seen, last) {
    const after = fields.has("after") ? fields.integer("after") : seen;
    return fields.document.wait ? new Follower(table, { after, patience }).poll(last) : table.look(patience, after);
}
/** Only the first look has a limit to its patience. */
function* watch(fields, patience, table) {
    yield* new Follower(table, { after: fields.document.after }).views(patience);
    return true;
}
const tableIn = (fields) => new Table(host, fields.text("session"), fields.has("token") ? { token: fields.text("token") } : {});
const ticketIn = (fields) => usingATicket(() => ticketOf(fields.text("ticket")));
const check = (proof) => usingATicket(() => verifyOwn(proof, given.now));

/** Every route: those that play, and those that show a state and check a proof. */
const CATALOGUE = { schema: {}, required: [], answer: () => ({ games: catalogue() }) };
const SIGNED = {
    schema: { token: text, keys: readKeys },
    required: ["token", "keys"],
    answer: (body) => ({ signed: signedBy(body.keys)(body.token) }),
};
const DESCRIBE = {
    schema: { state: unread, moves: unread, revealed: boolean },
    required: ["state"],
    answer: (body) => describe(body.state, body.moves, body),
};
const OBSERVE = {
    schema: { step: unread, seat: integer(0, MOST_SEATS - 1) },
    required: ["step"],
    answer: (body) => observe(body.step, body.seat),
};
const VERIFY = {
    schema: {
        format: integer(),
        transcript: unread,
        commitment: text,
        seat: integer(0, MOST_SEATS - 1),
        player_seed: readSeed,
        promise: text,
        seen: unread,
        keys: unread,
        table: unread,
        refused_joins: integer(0, 1000),
        picked_seat: boolean,
        left: boolean,
        player_seeds: unread,
        sent: unread,
        locks: unread,
        positions: unread,
        resigned: boolean,
        result: unread,
        receipt: text,
        caught: unread,
    },
    required: ["transcript"],
    takesLongBodies: true,
    answer: (proof, host) => verify(proof, pick(host, [...KEPT, "known_keys", "signed", "now"])),
};
const MORE = {
    catalogue: CATALOGUE,
    describe: DESCRIBE,
    observe: OBSERVE,
    verify: VERIFY,
    signed: SIGNED,
    seat: SEAT,
    socket: SOCKET,
};
const ROUTES = /* @__PURE__ */ Object.assign({}, PLAY_ROUTES, MORE);
/**
 * Answer as the service's stateless route of that name does: `start`, `step`, `legal-moves`, `replay`, `rolls`,
 * `describe`, `observe` or `verify`. `suggest` takes a `state` and answers an `action`, `catalogue` lists the `games`,
 * `signed` checks a `token` against `keys`, `seat` plays a seat at an online table, and `socket` carries its requests.
 * A refusal is a problem document, with a `code`.
 */
function call(name, jsonText, host) {
    return answerCall(ROUTES, name, jsonText, host);
}

export { DEFAULT_PATIENCE, Follower, LEAVING_SECONDS, Lobby, ON_TRUST, Seeker, Stop, Table, call, embeddedKey, pick, proofOf, readTicket, seekPath, send, sessionPath, signedBy, usingATicket, verify, verifyOwn };
