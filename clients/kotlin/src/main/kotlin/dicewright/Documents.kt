// Written by `make openapi` from openapi.yaml. Do not edit.
@file:Suppress("ktlint")

package dicewright

import com.google.gson.JsonElement

/** What a seat does. Take one from `legal_moves`; an unknown field is refused. */
public data class Action(
    /** The kind of action, such as `roll`, `reroll`, `bank`, `throw` or `strike`. */
    val type: String,
    /** The faces of the dice that it picks: in Dice Pool, those to throw again. */
    val faces: List<Int>? = null,
    /** Throwing Sevens: how many of the last throw's pairs to throw again. */
    val rethrowPairs: Int? = null,
    /** The advanced duel: the die to add to the d20, 4 or 6. */
    val boost: Int? = null,
    /** Duels: the sides of the die to throw for damage, or to strike. */
    val die: Int? = null,
    /** On table dice: the faces that the real dice showed, in the order thrown. 0 is a d10's 10 and a d100's 100. */
    val thrown: List<Int>? = null,
    /** What it chooses by name, such as a category to score in: 1 to 40 of a-z, 0-9, `_` and `-`. */
    val choice: String? = null,
    /** The tray: what to roll, such as `4d6kh3`. Free text of up to 200 characters. */
    val notation: String? = null,
    /** The tray: what the roll is for. Free text of up to 100 characters; show it only as text. */
    val label: String? = null,
    /** Up to eight whole numbers, such as a bid's count and face. Names are as a `choice`'s. */
    val numbers: Map<String, Int>? = null,
    override val more: Map<String, JsonElement> = emptyMap(),
) : Document() {
    override fun members(): List<Pair<String, Any?>> = listOf(
        "type" to type,
        "faces" to faces,
        "rethrow_pairs" to rethrowPairs,
        "boost" to boost,
        "die" to die,
        "thrown" to thrown,
        "choice" to choice,
        "notation" to notation,
        "label" to label,
        "numbers" to numbers,
    )

    public companion object : Reader<Action>({
        Members(it).run {
            Action(
                need("type", TEXT),
                may("faces", many(WHOLE)),
                may("rethrow_pairs", WHOLE),
                may("boost", WHOLE),
                may("die", WHOLE),
                may("thrown", many(WHOLE)),
                may("choice", TEXT),
                may("notation", TEXT),
                may("label", TEXT),
                may("numbers", named(WHOLE)),
                rest(),
            )
        }
    })
}

/** What each move is worth to the seat to move. */
public data class Advice(
    /**
     * What the values measure: `win_probability`, with a shared win split evenly, or `expected_score` for a lone
     * player of a game that says which scores are good, or whose winning is not in doubt.
     */
    val objective: String,
    /** True where the values are scores and the lower is the better. Otherwise it is left out. */
    val lowWins: Boolean? = null,
    /** Whether the values are those of best play by all. If not, `estimate` says more. */
    val exact: Boolean,
    /** The seat to move. */
    val seat: Int,
    /** The position's worth, which is that of the best move. */
    val value: Double,
    /** Its worth to each seat. Chances add up to 1, less the chance that nobody wins. */
    val values: List<Double>? = null,
    /** A power of ten, such as 0.01. Round the values to it before you show them: the further digits are noise. */
    val precision: Double? = null,
    val best: Action,
    /** True where nothing could be worked out, so that no value or margin should be shown. */
    val guess: Boolean? = null,
    /**
     * True where `best` leads the built-in player's move by no more than the margin, which may be noise. Otherwise
     * it is left out.
     */
    val tossUp: Boolean? = null,
    /** For an estimate, how good it is, in plain words. Show it with the values. */
    val note: String? = null,
    /**
     * The moves, the highest valued first. A pool lists only a few of its rerolls, and no other is better than the
     * best of them.
     */
    val candidates: List<Candidate>,
    val estimate: Estimate? = null,
    override val more: Map<String, JsonElement> = emptyMap(),
) : Document() {
    override fun members(): List<Pair<String, Any?>> = listOf(
        "objective" to objective,
        "low_wins" to lowWins,
        "exact" to exact,
        "seat" to seat,
        "value" to value,
        "values" to values,
        "precision" to precision,
        "best" to best,
        "guess" to guess,
        "toss_up" to tossUp,
        "note" to note,
        "candidates" to candidates,
        "estimate" to estimate,
    )

    public companion object : Reader<Advice>({
        Members(it).run {
            Advice(
                need("objective", TEXT),
                may("low_wins", FLAG),
                need("exact", FLAG),
                need("seat", WHOLE),
                need("value", NUMBER),
                may("values", many(NUMBER)),
                may("precision", NUMBER),
                need("best", Action),
                may("guess", FLAG),
                may("toss_up", FLAG),
                may("note", TEXT),
                need("candidates", many(Candidate)),
                may("estimate", Estimate),
                rest(),
            )
        }
    })
}

/** One user's place on a leaderboard. */
public data class BoardEntry(
    /** From 1. Equals share a rank. Those with no score, or a provisional rating, come last. */
    val rank: Int,
    /** The app's id for the user. */
    val user: String,
    /** The name at the user's latest game that had one. */
    val name: String? = null,
    /** In a game of one, the best of those that ended by the rules. Otherwise, how many first places. */
    val score: Int? = null,
    /** How many games the user has begun, however they ended, or how many were rated. */
    val games: Int,
    /** In a game of one, the session that made the score. Its transcript is kept while this stands. */
    val session: String? = null,
    /** True if the app played a game behind the score for this user. Its moves are the app's word. */
    val byApp: Boolean? = null,
    /** On a rated board, in place of `score`. It starts at 1500. A lead of 150 points wins about 70% of games. */
    val rating: Int? = null,
    /** How far the rating may be off, as a standard deviation. It shrinks with play. */
    val deviation: Int? = null,
    /** True until 10 games have counted. */
    val provisional: Boolean? = null,
    override val more: Map<String, JsonElement> = emptyMap(),
) : Document() {
    override fun members(): List<Pair<String, Any?>> = listOf(
        "rank" to rank,
        "user" to user,
        "name" to name,
        "score" to score,
        "games" to games,
        "session" to session,
        "by_app" to byApp,
        "rating" to rating,
        "deviation" to deviation,
        "provisional" to provisional,
    )

    public companion object : Reader<BoardEntry>({
        Members(it).run {
            BoardEntry(
                need("rank", WHOLE),
                need("user", TEXT),
                may("name", TEXT),
                may("score", WHOLE),
                need("games", WHOLE),
                may("session", TEXT),
                may("by_app", FLAG),
                may("rating", WHOLE),
                may("deviation", WHOLE),
                may("provisional", FLAG),
                rest(),
            )
        }
    })
}

/** A leaderboard, with some of its entries. */
public data class BoardPage(
    /** Its name. */
    val board: String,
    /** The game's id. */
    val game: String,
    /** How many seats its tables have. */
    val players: Int,
    val options: Options,
    /** The computers' seats at its tables. */
    val computers: List<ComputerSeat>,
    /** The options that may differ from table to table. */
    val freeOptions: List<String>,
    /** How many games each user may begin. */
    val maxGamesPerUser: Int? = null,
    /** No table is opened for it after this. */
    val closesAt: String? = null,
    /** Whether anybody may read it. */
    val public: Boolean,
    /** `rating`, on a rated board. */
    val ranking: String? = null,
    /** On a rated board. It has the board's name. */
    val queue: BoardQueue? = null,
    /** The best first. */
    val entries: List<BoardEntry>,
    /** Present if there are entries above these. Send it as `cursor` for those just above. */
    val previousCursor: String? = null,
    /** Present if there is more. Send it as `cursor`, with the same filters. */
    val nextCursor: String? = null,
    override val more: Map<String, JsonElement> = emptyMap(),
) : Document() {
    override fun members(): List<Pair<String, Any?>> = listOf(
        "board" to board,
        "game" to game,
        "players" to players,
        "options" to options,
        "computers" to computers,
        "free_options" to freeOptions,
        "max_games_per_user" to maxGamesPerUser,
        "closes_at" to closesAt,
        "public" to public,
        "ranking" to ranking,
        "queue" to queue,
        "entries" to entries,
        "previous_cursor" to previousCursor,
        "next_cursor" to nextCursor,
    )

    public companion object : Reader<BoardPage>({
        Members(it).run {
            BoardPage(
                need("board", TEXT),
                need("game", TEXT),
                need("players", WHOLE),
                need("options", Options),
                need("computers", many(ComputerSeat)),
                need("free_options", many(TEXT)),
                may("max_games_per_user", WHOLE),
                may("closes_at", TEXT),
                need("public", FLAG),
                may("ranking", TEXT),
                may("queue", BoardQueue),
                need("entries", many(BoardEntry)),
                may("previous_cursor", TEXT),
                may("next_cursor", TEXT),
                rest(),
            )
        }
    })
}

/** How the tables of a rated board's queue are played. */
public data class BoardQueue(
    /** By default, 60 seconds. */
    val clock: QueueClock? = null,
    /** Whether every person gives a share of every throw. False by default. */
    val lockstep: Boolean? = null,
    /** How many seconds a player waits before `normal` computers take the empty seats. By default they never do. */
    val computerAfter: Int? = null,
    override val more: Map<String, JsonElement> = emptyMap(),
) : Document() {
    override fun members(): List<Pair<String, Any?>> = listOf(
        "clock" to clock,
        "lockstep" to lockstep,
        "computer_after" to computerAfter,
    )

    public companion object : Reader<BoardQueue>({
        Members(it).run {
            BoardQueue(
                may("clock", QueueClock),
                may("lockstep", FLAG),
                may("computer_after", WHOLE),
                rest(),
            )
        }
    })
}

/** A move, and its worth. */
public data class Candidate(
    val action: Action,
    /** The move in a few words. */
    val label: String? = null,
    /** Its worth to the seat to move, before its dice are thrown. */
    val value: Double,
    /**
     * `best`, `worse`, or `close` for each of several moves that an estimate cannot tell from the best. Do not
     * rank those that are `close`, or show their values side by side.
     */
    val standing: String? = null,
    override val more: Map<String, JsonElement> = emptyMap(),
) : Document() {
    override fun members(): List<Pair<String, Any?>> = listOf(
        "action" to action,
        "label" to label,
        "value" to value,
        "standing" to standing,
    )

    public companion object : Reader<Candidate>({
        Members(it).run {
            Candidate(
                need("action", Action),
                may("label", TEXT),
                need("value", NUMBER),
                may("standing", TEXT),
                rest(),
            )
        }
    })
}

/** Every game that this service plays. */
public data class Catalogue(
    /** The games. */
    val games: List<Game>,
    override val more: Map<String, JsonElement> = emptyMap(),
) : Document() {
    override fun members(): List<Pair<String, Any?>> = listOf(
        "games" to games,
    )

    public companion object : Reader<Catalogue>({
        Members(it).run {
            Catalogue(
                need("games", many(Game)),
                rest(),
            )
        }
    })
}

/** One finding. */
public data class Check(
    /** What was checked, such as `commitment`, `dice`, `moves`, `result` or `receipt`. */
    val name: String,
    /** `passed`, `failed` or `skipped`. */
    val status: String,
    /** The finding, in plain words. */
    val detail: String,
    /** The move at which it failed. */
    val move: Int? = null,
    override val more: Map<String, JsonElement> = emptyMap(),
) : Document() {
    override fun members(): List<Pair<String, Any?>> = listOf(
        "name" to name,
        "status" to status,
        "detail" to detail,
        "move" to move,
    )

    public companion object : Reader<Check>({
        Members(it).run {
            Check(
                need("name", TEXT),
                need("status", TEXT),
                need("detail", TEXT),
                may("move", WHOLE),
                rest(),
            )
        }
    })
}

/** A time limit on each move of a person. */
public data class Clock(
    /** The time for one move. */
    val seconds: Int,
    /**
     * Whether the server then makes the move, or the seat resigns, as it must at a lockstep table. One of `move`,
     * `resign`.
     */
    val onTimeout: String? = null,
    override val more: Map<String, JsonElement> = emptyMap(),
) : Document() {
    override fun members(): List<Pair<String, Any?>> = listOf(
        "seconds" to seconds,
        "on_timeout" to onTimeout,
    )

    public companion object : Reader<Clock>({
        Members(it).run {
            Clock(
                need("seconds", WHOLE),
                may("on_timeout", TEXT),
                rest(),
            )
        }
    })
}

/** A seat that the server plays. */
public data class ComputerSeat(
    /** Which seat. */
    val seat: Int,
    /** How well it plays. One of `easy`, `normal`, `best`. */
    val level: String? = null,
    override val more: Map<String, JsonElement> = emptyMap(),
) : Document() {
    override fun members(): List<Pair<String, Any?>> = listOf(
        "seat" to seat,
        "level" to level,
    )

    public companion object : Reader<ComputerSeat>({
        Members(it).run {
            ComputerSeat(
                need("seat", WHOLE),
                may("level", TEXT),
                rest(),
            )
        }
    })
}

/** A table to open. The server draws its seed. */
public data class CreateSessionRequest(
    /** The game's id. */
    val game: String,
    /** How many seats there are, computers included. The default is the game's. */
    val players: Int? = null,
    val options: Options? = null,
    val clock: Clock? = null,
    /** The computers' seats. One seat at least is left for a person. */
    val computers: List<ComputerSeat>? = null,
    /**
     * Whether each move is locked before its dice can be known, even to the server. Every person must then be
     * online for every throw. The clock is 60 seconds unless one is given, and a time-out resigns. A game that
     * hides is refused.
     */
    val lockstep: Boolean? = null,
    /**
     * With an app's key: pairs of text that only the app sees. At most 20 pairs, and 2,048 bytes of names and
     * values in UTF-8.
     */
    val metadata: Map<String, String>? = null,
    /** With an app's key: a label to list by, such as a channel. Only the app sees it. */
    val tag: String? = null,
    /** With an app's key: seats for its users, each with its own invite. */
    val reserved: List<ReservedSeat>? = null,
    /** With an app's key: the leaderboard that the game counts for. Every person's seat must be reserved. */
    val board: String? = null,
    /** With an app's key: how long the table waits for its players before it is abandoned. */
    val startSeconds: Int? = null,
    override val more: Map<String, JsonElement> = emptyMap(),
) : Document() {
    override fun members(): List<Pair<String, Any?>> = listOf(
        "game" to game,
        "players" to players,
        "options" to options,
        "clock" to clock,
        "computers" to computers,
        "lockstep" to lockstep,
        "metadata" to metadata,
        "tag" to tag,
        "reserved" to reserved,
        "board" to board,
        "start_seconds" to startSeconds,
    )

    public companion object : Reader<CreateSessionRequest>({
        Members(it).run {
            CreateSessionRequest(
                need("game", TEXT),
                may("players", WHOLE),
                may("options", Options),
                may("clock", Clock),
                may("computers", many(ComputerSeat)),
                may("lockstep", FLAG),
                may("metadata", named(TEXT)),
                may("tag", TEXT),
                may("reserved", many(ReservedSeat)),
                may("board", TEXT),
                may("start_seconds", WHOLE),
                rest(),
            )
        }
    })
}

/** A position that a frontend can draw without knowing the game. Its words are for people, and may change. */
public data class Description(
    /** Each legal move, in the order of `legal_moves`. */
    val labels: List<LabelledMove>,
    /** The dice in play. */
    val dice: List<ShownDie>,
    /** The table of scores. */
    val rows: List<ScoreRow>,
    /** Whatever else a player needs to see, in a few words each. */
    val notes: List<String>,
    /** Each seat's score. */
    val scores: List<Int>,
    /** Whether the lower score is the better. A game need not say. */
    val lowWins: Boolean? = null,
    /** Draw these in place of a button for each move that has `numbers`. */
    val pickers: List<Picker>? = null,
    override val more: Map<String, JsonElement> = emptyMap(),
) : Document() {
    override fun members(): List<Pair<String, Any?>> = listOf(
        "labels" to labels,
        "dice" to dice,
        "rows" to rows,
        "notes" to notes,
        "scores" to scores,
        "low_wins" to lowWins,
        "pickers" to pickers,
    )

    public companion object : Reader<Description>({
        Members(it).run {
            Description(
                need("labels", many(LabelledMove)),
                need("dice", many(ShownDie)),
                need("rows", many(ScoreRow)),
                need("notes", many(TEXT)),
                need("scores", many(WHOLE)),
                may("low_wins", FLAG),
                may("pickers", many(Picker)),
                rest(),
            )
        }
    })
}

/** A seat that was put out while a locked move waited for its share. */
public data class Drop(
    /** The locked move. */
    val move: Int,
    /** The seat. */
    val seat: Int,
    override val more: Map<String, JsonElement> = emptyMap(),
) : Document() {
    override fun members(): List<Pair<String, Any?>> = listOf(
        "move" to move,
        "seat" to seat,
    )

    public companion object : Reader<Drop>({
        Members(it).run {
            Drop(
                need("move", WHOLE),
                need("seat", WHOLE),
                rest(),
            )
        }
    })
}

/** How values that are not exact were made. */
public data class Estimate(
    /**
     * `turn_playouts`: this turn is played for what playouts of the later turns say each score is worth.
     * `turn_choices`: the same, with the later turns worked out for a stock of ways to play them. `turn_forecast`:
     * the same, with the turn's ends valued by the game's own forecast. `playouts`: each move is played out on the
     * game's own rules. `imagined_playouts`: the same for a game that hides, in positions imagined from what the
     * seat sees.
     */
    val method: String,
    /** The method in plain words, with how it assumes that the players go on. */
    val description: String,
    /** The level whose play the values stand for: `best` or `normal`. */
    val assumes: String? = null,
    /** How many playouts stand behind each value. With the method `playouts`, 0 means that it is a guess. */
    val playouts: Int,
    /**
     * How far any value may be from that of best play. It covers the method's bias and the sampling. With
     * `imagined_playouts` it covers only the sampling, and the values are those of the play that it `assumes`.
     */
    val margin: Double? = null,
    /** Half the `margin`, so that two of them cover the bias too. */
    val standardError: Double,
    override val more: Map<String, JsonElement> = emptyMap(),
) : Document() {
    override fun members(): List<Pair<String, Any?>> = listOf(
        "method" to method,
        "description" to description,
        "assumes" to assumes,
        "playouts" to playouts,
        "margin" to margin,
        "standard_error" to standardError,
    )

    public companion object : Reader<Estimate>({
        Members(it).run {
            Estimate(
                need("method", TEXT),
                need("description", TEXT),
                may("assumes", TEXT),
                need("playouts", WHOLE),
                may("margin", NUMBER),
                need("standard_error", NUMBER),
                rest(),
            )
        }
    })
}

/** Something that happened, with the figures behind it. Show `text` for a type that you do not know. */
public data class Event(
    /** What happened, such as `roll`, `turn_end`, `strike`, `joined` or `game_over`. */
    val type: String,
    /** The seat that it concerns. */
    val seat: Int,
    /** A line of English, in which each seat is written as `Seat N`. */
    val text: String,
    /** In a session: the same line, with the name of each seat that has one. It is only ever text. */
    val namedText: String? = null,
    /** The faces just thrown, in order. */
    val thrown: List<Int>? = null,
    /** The dice left: faces in pool and sevens, and the opponent's damage dice after a strike. */
    val dice: List<Int>? = null,
    /** The sum of `dice`. */
    val sum: Int? = null,
    /** How many dice showed a 1 and left the pool. */
    val lost: Int? = null,
    /** How many pairs the throw made. */
    val pairs: Int? = null,
    /** Their faces, two by two. */
    val paired: List<Int>? = null,
    /** What the turn scored. */
    val score: Int? = null,
    /** The seat's total, or that of a tray's roll. */
    val total: Int? = null,
    /** The terms of a tray's roll, from left to right. */
    val terms: List<TrayTerm>? = null,
    /** If a tray's roll compares two totals: the left one. `total` is then 1 if it passes, or 0. */
    val compared: Int? = null,
    /** A tray's roll in one line, such as `4d6kh3: 6 5 3 (1) = 14`. */
    val line: String? = null,
    /** The label of a tray's roll. It is a player's own words, so show it only as text. */
    val label: String? = null,
    /** The record. */
    val record: Int? = null,
    /** The seat's misses. */
    val misses: Int? = null,
    /** How often the other seats may throw in this round. */
    val throwLimit: Int? = null,
    /** What a duel's die showed. */
    val face: Int? = null,
    /** The sides of the boost die. */
    val boost: Int? = null,
    /** What the boost die showed. */
    val bonus: Int? = null,
    /** The lowest total that hits. */
    val need: Int? = null,
    /** Whether the roll hit. */
    val hit: Boolean? = null,
    /** Whether the critical hit or fumble was confirmed. */
    val stands: Boolean? = null,
    /** How many damage rolls the attack has. */
    val damageRolls: Int? = null,
    /** How many d20 rolls the seat has. */
    val rollsLeft: Int? = null,
    /** The sides of the damage die, or of the struck die. */
    val die: Int? = null,
    /** The seat's held points. */
    val held: Int? = null,
    /** The winning seats. */
    val winners: List<Int>? = null,
    /** Each seat's final score. */
    val scores: List<Int>? = null,
    /** Why the game ended. */
    val reason: String? = null,
    /** The name of the player who joined. */
    val name: String? = null,
    /** The id of the rematch. */
    val session: String? = null,
    /** In a game that hides: the only seats that see it, ascending. Absent if everybody does. */
    val seenBy: List<Int>? = null,
    /** True if `seen_by` is empty. Without this, an empty `seen_by` counts as left out. */
    val seenByNobody: Boolean? = null,
    override val more: Map<String, JsonElement> = emptyMap(),
) : Document() {
    override fun members(): List<Pair<String, Any?>> = listOf(
        "type" to type,
        "seat" to seat,
        "text" to text,
        "named_text" to namedText,
        "thrown" to thrown,
        "dice" to dice,
        "sum" to sum,
        "lost" to lost,
        "pairs" to pairs,
        "paired" to paired,
        "score" to score,
        "total" to total,
        "terms" to terms,
        "compared" to compared,
        "line" to line,
        "label" to label,
        "record" to record,
        "misses" to misses,
        "throw_limit" to throwLimit,
        "face" to face,
        "boost" to boost,
        "bonus" to bonus,
        "need" to need,
        "hit" to hit,
        "stands" to stands,
        "damage_rolls" to damageRolls,
        "rolls_left" to rollsLeft,
        "die" to die,
        "held" to held,
        "winners" to winners,
        "scores" to scores,
        "reason" to reason,
        "name" to name,
        "session" to session,
        "seen_by" to seenBy,
        "seen_by_nobody" to seenByNobody,
    )

    public companion object : Reader<Event>({
        Members(it).run {
            Event(
                need("type", TEXT),
                need("seat", WHOLE),
                need("text", TEXT),
                may("named_text", TEXT),
                may("thrown", many(WHOLE)),
                may("dice", many(WHOLE)),
                may("sum", WHOLE),
                may("lost", WHOLE),
                may("pairs", WHOLE),
                may("paired", many(WHOLE)),
                may("score", WHOLE),
                may("total", WHOLE),
                may("terms", many(TrayTerm)),
                may("compared", WHOLE),
                may("line", TEXT),
                may("label", TEXT),
                may("record", WHOLE),
                may("misses", WHOLE),
                may("throw_limit", WHOLE),
                may("face", WHOLE),
                may("boost", WHOLE),
                may("bonus", WHOLE),
                may("need", WHOLE),
                may("hit", FLAG),
                may("stands", FLAG),
                may("damage_rolls", WHOLE),
                may("rolls_left", WHOLE),
                may("die", WHOLE),
                may("held", WHOLE),
                may("winners", many(WHOLE)),
                may("scores", many(WHOLE)),
                may("reason", TEXT),
                may("name", TEXT),
                may("session", TEXT),
                may("seen_by", many(WHOLE)),
                may("seen_by_nobody", FLAG),
                rest(),
            )
        }
    })
}

/** What is wrong with one field. */
public data class FieldError(
    /** The field, as a JSON pointer into the body. */
    val pointer: String,
    /** What is wrong with it. */
    val detail: String,
    override val more: Map<String, JsonElement> = emptyMap(),
) : Document() {
    override fun members(): List<Pair<String, Any?>> = listOf(
        "pointer" to pointer,
        "detail" to detail,
    )

    public companion object : Reader<FieldError>({
        Members(it).run {
            FieldError(
                need("pointer", TEXT),
                need("detail", TEXT),
                rest(),
            )
        }
    })
}

/** One ruleset. */
public data class Game(
    /** What a setup names as `game`. */
    val id: String,
    /** Its name for people. */
    val name: String,
    val players: PlayerRange,
    /** Its options, with their ranges. */
    val options: List<GameOption>,
    val defaults: Options,
    /** The kinds of action that it has. */
    val actions: List<GameAction>,
    /** Whether the lower score is the better, with the default options. A game need not say. */
    val lowWins: Boolean? = null,
    /** The rules, as paragraphs of plain text. */
    val rules: String,
    /** True if the game keeps dice, cards or anything else from some seats. */
    val hidden: Boolean? = null,
    /** False if there is no advice for it. Absent otherwise. */
    val advice: Boolean? = null,
    override val more: Map<String, JsonElement> = emptyMap(),
) : Document() {
    override fun members(): List<Pair<String, Any?>> = listOf(
        "id" to id,
        "name" to name,
        "players" to players,
        "options" to options,
        "defaults" to defaults,
        "actions" to actions,
        "low_wins" to lowWins,
        "rules" to rules,
        "hidden" to hidden,
        "advice" to advice,
    )

    public companion object : Reader<Game>({
        Members(it).run {
            Game(
                need("id", TEXT),
                need("name", TEXT),
                need("players", PlayerRange),
                need("options", many(GameOption)),
                need("defaults", Options),
                need("actions", many(GameAction)),
                may("low_wins", FLAG),
                need("rules", TEXT),
                may("hidden", FLAG),
                may("advice", FLAG),
                rest(),
            )
        }
    })
}

/** One kind of action. */
public data class GameAction(
    /** The action's `type`. */
    val type: String,
    /** What it does. */
    val description: String,
    /** The other fields that it can have. */
    val fields: List<String>,
    /** A list field of which `legal_moves` shows the whole, while any non-empty part is legal too. */
    val anyPart: String? = null,
    /** The fields that take text of your own. `legal_moves` shows only an example of them. */
    val freeText: List<String>? = null,
    override val more: Map<String, JsonElement> = emptyMap(),
) : Document() {
    override fun members(): List<Pair<String, Any?>> = listOf(
        "type" to type,
        "description" to description,
        "fields" to fields,
        "any_part" to anyPart,
        "free_text" to freeText,
    )

    public companion object : Reader<GameAction>({
        Members(it).run {
            GameAction(
                need("type", TEXT),
                need("description", TEXT),
                need("fields", many(TEXT)),
                may("any_part", TEXT),
                may("free_text", many(TEXT)),
                rest(),
            )
        }
    })
}

/** One option of a game. Its default is in the game's `defaults`. */
public data class GameOption(
    /** Its name in `options`. */
    val name: String,
    /** `integer` or `boolean`. */
    val type: String,
    /** What it does. */
    val description: String,
    /** The lowest value of an integer. */
    val min: Int? = null,
    /** The highest value of an integer. */
    val max: Int? = null,
    override val more: Map<String, JsonElement> = emptyMap(),
) : Document() {
    override fun members(): List<Pair<String, Any?>> = listOf(
        "name" to name,
        "type" to type,
        "description" to description,
        "min" to min,
        "max" to max,
    )

    public companion object : Reader<GameOption>({
        Members(it).run {
            GameOption(
                need("name", TEXT),
                need("type", TEXT),
                need("description", TEXT),
                may("min", WHOLE),
                may("max", WHOLE),
                rest(),
            )
        }
    })
}

/** The keys that sign promises and receipts, as a JWKS. */
public data class KeySet(
    /** The current key, then the retired ones. */
    val keys: List<PublicKey>,
    override val more: Map<String, JsonElement> = emptyMap(),
) : Document() {
    override fun members(): List<Pair<String, Any?>> = listOf(
        "keys" to keys,
    )

    public companion object : Reader<KeySet>({
        Members(it).run {
            KeySet(
                need("keys", many(PublicKey)),
                rest(),
            )
        }
    })
}

/** A legal move, and what to call it. */
public data class LabelledMove(
    val action: Action,
    /** The move in a few words. */
    val label: String,
    override val more: Map<String, JsonElement> = emptyMap(),
) : Document() {
    override fun members(): List<Pair<String, Any?>> = listOf(
        "action" to action,
        "label" to label,
    )

    public companion object : Reader<LabelledMove>({
        Members(it).run {
            LabelledMove(
                need("action", Action),
                need("label", TEXT),
                rest(),
            )
        }
    })
}

/** A move that is chosen and not yet thrown. It never changes, though `waiting_for` does. */
public data class Lock(
    /** The move's number. The first is 1. */
    val move: Int,
    /** The seat that moves. */
    val seat: Int,
    val action: Action,
    /** The receipt's hash of the moves before it. */
    val movesHash: String,
    /** The commitment of the house's share. */
    val houseCommitment: String,
    /** Of each seat's share, by seat: `-` for a computer or a seat that is out. */
    val commitments: List<String>,
    /** Only in a view: the seats whose shares have not come. It is no part of the lock. */
    val waitingFor: List<Int>? = null,
    override val more: Map<String, JsonElement> = emptyMap(),
) : Document() {
    override fun members(): List<Pair<String, Any?>> = listOf(
        "move" to move,
        "seat" to seat,
        "action" to action,
        "moves_hash" to movesHash,
        "house_commitment" to houseCommitment,
        "commitments" to commitments,
        "waiting_for" to waitingFor,
    )

    public companion object : Reader<Lock>({
        Members(it).run {
            Lock(
                need("move", WHOLE),
                need("seat", WHOLE),
                need("action", Action),
                need("moves_hash", TEXT),
                need("house_commitment", TEXT),
                need("commitments", many(TEXT)),
                may("waiting_for", many(WHOLE)),
                rest(),
            )
        }
    })
}

/** One move of a transcript. */
public data class Move(
    /** At a lockstep table, for a move that threw: the house's share, which is its dice's seed. */
    val houseShare: String? = null,
    /** With `house_share`: each seat's share, as the player seeds. `-` is a seat that gave none. */
    val shares: List<String>? = null,
    /** The seat that moved. */
    val seat: Int,
    val action: Action,
    /** The dice that it threw, in order. */
    val rolls: List<Roll>,
    /** True if the server moved for a player who ran out of time or resigned. */
    val auto: Boolean? = null,
    override val more: Map<String, JsonElement> = emptyMap(),
) : Document() {
    override fun members(): List<Pair<String, Any?>> = listOf(
        "house_share" to houseShare,
        "shares" to shares,
        "seat" to seat,
        "action" to action,
        "rolls" to rolls,
        "auto" to auto,
    )

    public companion object : Reader<Move>({
        Members(it).run {
            Move(
                may("house_share", TEXT),
                may("shares", many(TEXT)),
                need("seat", WHOLE),
                need("action", Action),
                need("rolls", many(Roll)),
                may("auto", FLAG),
                rest(),
            )
        }
    })
}

/** A player, with their secret. */
public data class NewPlayer(
    /** The player's id in the app, as tables and boards show it. */
    val user: String,
    /** The player's name, if they have one. */
    val name: String? = null,
    /** Acts for the player, as `Authorization: Bearer TOKEN`. It is never shown again. */
    val token: String,
    override val more: Map<String, JsonElement> = emptyMap(),
) : Document() {
    override fun members(): List<Pair<String, Any?>> = listOf(
        "user" to user,
        "name" to name,
        "token" to token,
    )

    public companion object : Reader<NewPlayer>({
        Members(it).run {
            NewPlayer(
                need("user", TEXT),
                may("name", TEXT),
                need("token", TEXT),
                rest(),
            )
        }
    })
}

/** One meaning of a roll that can be read in several ways. */
public data class NotationChoice(
    /** The actions to post to a tray, in order. */
    val rolls: List<Action>,
    /** The rolls in plain words, to show to the person. It never holds their label. */
    val reading: String,
    /** The tools that read it so. `dicewright` is the tray's own notation. */
    val dialects: List<String>,
    /**
     * Present if the doubt is about the wording, which no tool settles: a text that says this plainly. Ask the
     * person even if you know their tool. `dialects` is then for this text, and is empty if it needs none.
     */
    val text: String? = null,
    override val more: Map<String, JsonElement> = emptyMap(),
) : Document() {
    override fun members(): List<Pair<String, Any?>> = listOf(
        "rolls" to rolls,
        "reading" to reading,
        "dialects" to dialects,
        "text" to text,
    )

    public companion object : Reader<NotationChoice>({
        Members(it).run {
            NotationChoice(
                need("rolls", many(Action)),
                need("reading", TEXT),
                need("dialects", many(TEXT)),
                may("text", TEXT),
                rest(),
            )
        }
    })
}

/** A new table, with its secrets. */
public data class OpenedSession(
    val state: State,
    /** The seat to move. Absent when nobody is. */
    val toMove: Int? = null,
    /**
     * Every legal action, ready to post back. Any non-empty part of a `reroll`'s faces is legal too. A tray lists
     * one example of a roll.
     */
    val legalMoves: List<Action>,
    /** The dice that this move threw, in order. */
    val rolls: List<Roll>,
    /** What happened, in order. */
    val events: List<Event>,
    val result: Result? = null,
    /** The hash that pins the seed. */
    val commitment: String,
    /** Whoever has it can watch. */
    val id: String,
    /** `waiting`, `playing` or `finished`. */
    val status: String,
    /** How many updates there have been. */
    val version: Int,
    /** Every seat. */
    val seats: List<Seat>,
    /**
     * Once there is a winner: each seat's place, by seat, from 1. Seats that resigned or ran out of time come
     * after all that stayed, and equals share a place.
     */
    val standings: List<Int>? = null,
    val clock: Clock? = null,
    /** True at a lockstep table. */
    val lockstep: Boolean? = null,
    val lock: Lock? = null,
    /** When the clock runs out for the seat to move, or for the shares of a lock. */
    val moveDeadline: String? = null,
    /** When the session is abandoned if nothing happens or, once it has ended, deleted. */
    val expiresAt: String,
    /** Everything after the version asked for, or all that this request caused. */
    val updates: List<Update>,
    /** The server's latest promise, as a JWS. Keep the one that you got on joining. */
    val promise: String,
    /** Once it has ended: the server's signed word on the moves and the result, as a JWS. */
    val receipt: String? = null,
    /** The id of its latest rematch, once one has been opened. */
    val rematch: String? = null,
    /** The leaderboard that the game counts for. */
    val board: String? = null,
    /** How long the table waits for its players, if its app said. */
    val startSeconds: Int? = null,
    /** For the table's own app alone: what it gave. At most 20 pairs, and 2,048 bytes of names and values in UTF-8. */
    val metadata: Map<String, String>? = null,
    /** For the table's own app alone: its label. */
    val tag: String? = null,
    /**
     * True if the game hides. Until it ends, the view has only what the caller's seat or a watcher sees, and
     * `legal_moves` is empty but for the seat to move.
     */
    val hidden: Boolean? = null,
    /** The queue that made the table. The game counts for a rating only if there is a `board` too. */
    val queue: String? = null,
    /** Whoever has it can take a seat. */
    val invite: String,
    /** For the app: the invite of each reserved seat. */
    val invites: List<SeatInvite>? = null,
    /** Cancels the table. At a rematch, only the player who opened it gets one. */
    val hostToken: String? = null,
    /** At a rematch that is rotated or has reserved seats: the seat that `invite` leads to. */
    val seat: Int? = null,
    override val more: Map<String, JsonElement> = emptyMap(),
) : Document() {
    override fun members(): List<Pair<String, Any?>> = listOf(
        "state" to state,
        "to_move" to toMove,
        "legal_moves" to legalMoves,
        "rolls" to rolls,
        "events" to events,
        "result" to result,
        "commitment" to commitment,
        "id" to id,
        "status" to status,
        "version" to version,
        "seats" to seats,
        "standings" to standings,
        "clock" to clock,
        "lockstep" to lockstep,
        "lock" to lock,
        "move_deadline" to moveDeadline,
        "expires_at" to expiresAt,
        "updates" to updates,
        "promise" to promise,
        "receipt" to receipt,
        "rematch" to rematch,
        "board" to board,
        "start_seconds" to startSeconds,
        "metadata" to metadata,
        "tag" to tag,
        "hidden" to hidden,
        "queue" to queue,
        "invite" to invite,
        "invites" to invites,
        "host_token" to hostToken,
        "seat" to seat,
    )

    public companion object : Reader<OpenedSession>({
        Members(it).run {
            OpenedSession(
                need("state", State),
                may("to_move", WHOLE),
                need("legal_moves", many(Action)),
                need("rolls", many(Roll)),
                need("events", many(Event)),
                may("result", Result),
                need("commitment", TEXT),
                need("id", TEXT),
                need("status", TEXT),
                need("version", WHOLE),
                need("seats", many(Seat)),
                may("standings", many(WHOLE)),
                may("clock", Clock),
                may("lockstep", FLAG),
                may("lock", Lock),
                may("move_deadline", TEXT),
                need("expires_at", TEXT),
                need("updates", many(Update)),
                need("promise", TEXT),
                may("receipt", TEXT),
                may("rematch", TEXT),
                may("board", TEXT),
                may("start_seconds", WHOLE),
                may("metadata", named(TEXT)),
                may("tag", TEXT),
                may("hidden", FLAG),
                may("queue", TEXT),
                need("invite", TEXT),
                may("invites", many(SeatInvite)),
                may("host_token", TEXT),
                may("seat", WHOLE),
                rest(),
            )
        }
    })
}

/** A game's options. `GET /v1/games` has their meanings, ranges and defaults. */
public data class Options(
    /** An option of `pool-challenge`, `pool-race`. */
    val dice: Int? = null,
    /** An option of `pool-challenge`. */
    val record: Int? = null,
    /** An option of `pool-challenge`. */
    val attempts: Int? = null,
    /** An option of `pool-race`, `sevens`. */
    val target: Int? = null,
    /** An option of `pool-race`. */
    val finishRound: Boolean? = null,
    /** An option of `duel-quick`, `duel-traditional`, `duel-advanced`. */
    val confirmCrits: Boolean? = null,
    /** An option of `duel-traditional`, `duel-advanced`. */
    val fumbleRolls: Int? = null,
    /** An option of `duel-advanced`. */
    val easyBoosts: Boolean? = null,
    override val more: Map<String, JsonElement> = emptyMap(),
) : Document() {
    override fun members(): List<Pair<String, Any?>> = listOf(
        "dice" to dice,
        "record" to record,
        "attempts" to attempts,
        "target" to target,
        "finish_round" to finishRound,
        "confirm_crits" to confirmCrits,
        "fumble_rolls" to fumbleRolls,
        "easy_boosts" to easyBoosts,
    )

    public companion object : Reader<Options>({
        Members(it).run {
            Options(
                may("dice", WHOLE),
                may("record", WHOLE),
                may("attempts", WHOLE),
                may("target", WHOLE),
                may("finish_round", FLAG),
                may("confirm_crits", FLAG),
                may("fumble_rolls", WHOLE),
                may("easy_boosts", FLAG),
                rest(),
            )
        }
    })
}

/** One of a move's `numbers`. */
public data class PickedNumber(
    /** Its name. */
    val name: String,
    /** Each value that it has in some legal move, ascending. */
    val values: List<Int>,
    override val more: Map<String, JsonElement> = emptyMap(),
) : Document() {
    override fun members(): List<Pair<String, Any?>> = listOf(
        "name" to name,
        "values" to values,
    )

    public companion object : Reader<PickedNumber>({
        Members(it).run {
            PickedNumber(
                need("name", TEXT),
                need("values", many(WHOLE)),
                rest(),
            )
        }
    })
}

/**
 * The legal moves that differ only in their `numbers`. `labels` has each, and so says which values go
 * together.
 */
public data class Picker(
    val action: Action,
    /** What they have in common, in a few words. */
    val label: String,
    /** What there is to pick, sorted by name. */
    val numbers: List<PickedNumber>,
    override val more: Map<String, JsonElement> = emptyMap(),
) : Document() {
    override fun members(): List<Pair<String, Any?>> = listOf(
        "action" to action,
        "label" to label,
        "numbers" to numbers,
    )

    public companion object : Reader<Picker>({
        Members(it).run {
            Picker(
                need("action", Action),
                need("label", TEXT),
                need("numbers", many(PickedNumber)),
                rest(),
            )
        }
    })
}

/** A player, with their ratings. */
public data class PlayerProfile(
    /** The player's id in the app, as tables and boards show it. */
    val user: String,
    /** The player's name, if they have one. */
    val name: String? = null,
    /** By queue, for each in which the player has had a game that counts. */
    val ratings: Map<String, PlayerRating>,
    override val more: Map<String, JsonElement> = emptyMap(),
) : Document() {
    override fun members(): List<Pair<String, Any?>> = listOf(
        "user" to user,
        "name" to name,
        "ratings" to ratings,
    )

    public companion object : Reader<PlayerProfile>({
        Members(it).run {
            PlayerProfile(
                need("user", TEXT),
                may("name", TEXT),
                need("ratings", named(PlayerRating)),
                rest(),
            )
        }
    })
}

/** How many can play. */
public data class PlayerRange(
    /** The fewest. */
    val min: Int,
    /** The most. */
    val max: Int,
    /** How many do if the setup does not say. */
    val default: Int,
    override val more: Map<String, JsonElement> = emptyMap(),
) : Document() {
    override fun members(): List<Pair<String, Any?>> = listOf(
        "min" to min,
        "max" to max,
        "default" to default,
    )

    public companion object : Reader<PlayerRange>({
        Members(it).run {
            PlayerRange(
                need("min", WHOLE),
                need("max", WHOLE),
                need("default", WHOLE),
                rest(),
            )
        }
    })
}

/** A player's rating in one queue. */
public data class PlayerRating(
    /** It starts at 1500. A lead of 150 points wins about 70% of games. */
    val rating: Int,
    /** How far the rating may be off, as a standard deviation. It shrinks with play. */
    val deviation: Int,
    /** True until 10 games have counted. */
    val provisional: Boolean,
    /** How many games have counted. */
    val games: Int,
    /** The last game that counted. */
    val session: String? = null,
    /** By how many points that game moved the rating. */
    val change: Int? = null,
    override val more: Map<String, JsonElement> = emptyMap(),
) : Document() {
    override fun members(): List<Pair<String, Any?>> = listOf(
        "rating" to rating,
        "deviation" to deviation,
        "provisional" to provisional,
        "games" to games,
        "session" to session,
        "change" to change,
    )

    public companion object : Reader<PlayerRating>({
        Members(it).run {
            PlayerRating(
                need("rating", WHOLE),
                need("deviation", WHOLE),
                need("provisional", FLAG),
                need("games", WHOLE),
                may("session", TEXT),
                may("change", WHOLE),
                rest(),
            )
        }
    })
}

/** Where the game stands. Which fields it has depends on the game, and another package's may add more. */
public data class Position(
    /** The seat to move while the game runs. */
    val seat: Int,
    /** Pool and sevens: each seat's score. */
    val scores: List<Int>? = null,
    /** Pool and sevens: the faces in play, ascending; in sevens, the unpaired ones. */
    val dice: List<Int>? = null,
    /** `pool-challenge`: the score to beat. */
    val record: Int? = null,
    /** `pool-challenge`: the seat that holds the record, if any does. */
    val holder: Int? = null,
    /** `pool-challenge`: each seat's misses since the record last fell. */
    val misses: List<Int>? = null,
    /** Sevens: how many pairs the last throw made. */
    val pairs: Int? = null,
    /** Sevens: how often the seat has thrown in this turn. */
    val throws: Int? = null,
    /** Sevens: how often it may. */
    val throwLimit: Int? = null,
    /** Sevens: the seat that leads this round. */
    val leader: Int? = null,
    /** Duels: what comes next: `roll`, `damage` or `strike`. */
    val phase: String? = null,
    /** Duels: for each seat, the sides of the dice that it has left, ascending. */
    val damageDice: List<List<Int>>? = null,
    /** Duels: each seat's held points. */
    val held: List<Int>? = null,
    /** `duel-quick`: seat 0's d20, until seat 1 has rolled. */
    val firstRoll: Int? = null,
    /** `duel-quick`: whether that is a critical hit or a fumble that stands. */
    val firstStands: Boolean? = null,
    /** `duel-quick`: whether another damage roll follows this one. */
    val secondDamage: Boolean? = null,
    /** `duel-quick`: the die that the second damage roll must name. */
    val sameDie: Int? = null,
    /** The other duels: the d20 rolls still to come in this turn. */
    val rollsLeft: Int? = null,
    /** `duel-advanced`: each seat's unspent d4 boosts. */
    val d4Boosts: List<Int>? = null,
    /** `duel-advanced`: each seat's unspent d6 boosts. */
    val d6Boosts: List<Int>? = null,
    /** The tray: whether it has been ended. */
    val ended: Boolean? = null,
    override val more: Map<String, JsonElement> = emptyMap(),
) : Document() {
    override fun members(): List<Pair<String, Any?>> = listOf(
        "seat" to seat,
        "scores" to scores,
        "dice" to dice,
        "record" to record,
        "holder" to holder,
        "misses" to misses,
        "pairs" to pairs,
        "throws" to throws,
        "throw_limit" to throwLimit,
        "leader" to leader,
        "phase" to phase,
        "damage_dice" to damageDice,
        "held" to held,
        "first_roll" to firstRoll,
        "first_stands" to firstStands,
        "second_damage" to secondDamage,
        "same_die" to sameDie,
        "rolls_left" to rollsLeft,
        "d4_boosts" to d4Boosts,
        "d6_boosts" to d6Boosts,
        "ended" to ended,
    )

    public companion object : Reader<Position>({
        Members(it).run {
            Position(
                need("seat", WHOLE),
                may("scores", many(WHOLE)),
                may("dice", many(WHOLE)),
                may("record", WHOLE),
                may("holder", WHOLE),
                may("misses", many(WHOLE)),
                may("pairs", WHOLE),
                may("throws", WHOLE),
                may("throw_limit", WHOLE),
                may("leader", WHOLE),
                may("phase", TEXT),
                may("damage_dice", many(many(WHOLE))),
                may("held", many(WHOLE)),
                may("first_roll", WHOLE),
                may("first_stands", FLAG),
                may("second_damage", FLAG),
                may("same_die", WHOLE),
                may("rolls_left", WHOLE),
                may("d4_boosts", many(WHOLE)),
                may("d6_boosts", many(WHOLE)),
                may("ended", FLAG),
                rest(),
            )
        }
    })
}

/** An error, as in RFC 9457. */
public data class Problem(
    /** Always `about:blank`: `code` tells problems apart. */
    val type: String,
    /** The name of the status. */
    val title: String,
    /** The HTTP status. */
    val status: Int,
    /** What went wrong, for programs. A code never changes, and new ones may appear. */
    val code: String,
    /** What went wrong, for people. */
    val detail: String,
    /** The fields at fault. */
    val errors: List<FieldError>? = null,
    val sheet: SheetReading? = null,
    /** With `illegal_action`: what the seat may do. */
    val legalMoves: List<Action>? = null,
    /** With `more_dice_needed`: the sides of the next die. */
    val sides: Int? = null,
    /** With `stale_move`: how many moves have been made. */
    val movesMade: Int? = null,
    /** With `no_games_left`: the seat whose user has none. */
    val seat: Int? = null,
    /** With `ambiguous_notation`: each reading of the text. */
    val choices: List<NotationChoice>? = null,
    override val more: Map<String, JsonElement> = emptyMap(),
) : Document() {
    override fun members(): List<Pair<String, Any?>> = listOf(
        "type" to type,
        "title" to title,
        "status" to status,
        "code" to code,
        "detail" to detail,
        "errors" to errors,
        "sheet" to sheet,
        "legal_moves" to legalMoves,
        "sides" to sides,
        "moves_made" to movesMade,
        "seat" to seat,
        "choices" to choices,
    )

    public companion object : Reader<Problem>({
        Members(it).run {
            Problem(
                need("type", TEXT),
                need("title", TEXT),
                need("status", WHOLE),
                need("code", TEXT),
                need("detail", TEXT),
                may("errors", many(FieldError)),
                may("sheet", SheetReading),
                may("legal_moves", many(Action)),
                may("sides", WHOLE),
                may("moves_made", WHOLE),
                may("seat", WHOLE),
                may("choices", many(NotationChoice)),
                rest(),
            )
        }
    })
}

/** An Ed25519 public key, as a JWK. */
public data class PublicKey(
    /** `OKP`. */
    val kty: String,
    /** `Ed25519`. */
    val crv: String,
    /** The key, in base64url. */
    val x: String,
    /** Its RFC 7638 thumbprint. */
    val kid: String? = null,
    /** `EdDSA`. */
    val alg: String? = null,
    /** `sig`. */
    val use: String? = null,
    override val more: Map<String, JsonElement> = emptyMap(),
) : Document() {
    override fun members(): List<Pair<String, Any?>> = listOf(
        "kty" to kty,
        "crv" to crv,
        "x" to x,
        "kid" to kid,
        "alg" to alg,
        "use" to use,
    )

    public companion object : Reader<PublicKey>({
        Members(it).run {
            PublicKey(
                need("kty", TEXT),
                need("crv", TEXT),
                need("x", TEXT),
                may("kid", TEXT),
                may("alg", TEXT),
                may("use", TEXT),
                rest(),
            )
        }
    })
}

/** A place to meet strangers, and the set-up of the tables that it makes. */
public data class Queue(
    /** Its name, which is its board's too. */
    val queue: String,
    /** The game's id. */
    val game: String,
    /** How many seats its tables have. */
    val players: Int,
    val options: Options,
    val clock: Clock,
    /** Whether its tables are in lockstep. */
    val lockstep: Boolean,
    /** Seconds of waiting, after which computers take the empty seats. Without it, none do. */
    val computerAfter: Int? = null,
    /** How many players are waiting in it. */
    val waiting: Int,
    override val more: Map<String, JsonElement> = emptyMap(),
) : Document() {
    override fun members(): List<Pair<String, Any?>> = listOf(
        "queue" to queue,
        "game" to game,
        "players" to players,
        "options" to options,
        "clock" to clock,
        "lockstep" to lockstep,
        "computer_after" to computerAfter,
        "waiting" to waiting,
    )

    public companion object : Reader<Queue>({
        Members(it).run {
            Queue(
                need("queue", TEXT),
                need("game", TEXT),
                need("players", WHOLE),
                need("options", Options),
                need("clock", Clock),
                need("lockstep", FLAG),
                may("computer_after", WHOLE),
                need("waiting", WHOLE),
                rest(),
            )
        }
    })
}

/** A time limit on each move of a person at a queue's tables. */
public data class QueueClock(
    /** The time for one move. */
    val seconds: Int,
    /** Always `resign`, which is the default. */
    val onTimeout: String? = null,
    override val more: Map<String, JsonElement> = emptyMap(),
) : Document() {
    override fun members(): List<Pair<String, Any?>> = listOf(
        "seconds" to seconds,
        "on_timeout" to onTimeout,
    )

    public companion object : Reader<QueueClock>({
        Members(it).run {
            QueueClock(
                need("seconds", WHOLE),
                may("on_timeout", TEXT),
                rest(),
            )
        }
    })
}

/** An app's queues. */
public data class QueueList(
    /** All of them, by name. */
    val queues: List<Queue>,
    override val more: Map<String, JsonElement> = emptyMap(),
) : Document() {
    override fun members(): List<Pair<String, Any?>> = listOf(
        "queues" to queues,
    )

    public companion object : Reader<QueueList>({
        Members(it).run {
            QueueList(
                need("queues", many(Queue)),
                rest(),
            )
        }
    })
}

/** The last step of a replay, with the whole game. */
public data class Replay(
    val state: State,
    /** The seat to move. Absent when nobody is. */
    val toMove: Int? = null,
    /**
     * Every legal action, ready to post back. Any non-empty part of a `reroll`'s faces is legal too. A tray lists
     * one example of a roll.
     */
    val legalMoves: List<Action>,
    /** The dice that this move threw, in order. */
    val rolls: List<Roll>,
    /** What happened, in order. */
    val events: List<Event>,
    val result: Result? = null,
    /** The hash that pins the seed, in a seeded game. */
    val commitment: String? = null,
    val transcript: Transcript,
    override val more: Map<String, JsonElement> = emptyMap(),
) : Document() {
    override fun members(): List<Pair<String, Any?>> = listOf(
        "state" to state,
        "to_move" to toMove,
        "legal_moves" to legalMoves,
        "rolls" to rolls,
        "events" to events,
        "result" to result,
        "commitment" to commitment,
        "transcript" to transcript,
    )

    public companion object : Reader<Replay>({
        Members(it).run {
            Replay(
                need("state", State),
                may("to_move", WHOLE),
                need("legal_moves", many(Action)),
                need("rolls", many(Roll)),
                need("events", many(Event)),
                may("result", Result),
                may("commitment", TEXT),
                need("transcript", Transcript),
                rest(),
            )
        }
    })
}

/** A setup, and the actions to play from its start. */
public data class ReplayRequest(
    /** The game's id. */
    val game: String,
    /** How many seats there are. The default is the game's. */
    val players: Int? = null,
    val options: Options? = null,
    /** 1 to 256 bytes of text with no control character. Whoever knows it knows the dice. */
    val seed: String? = null,
    /** None, or one for each seat, in seat order. */
    val playerSeeds: List<String>? = null,
    /** The players throw real dice and list them in each action. Such a game has no seed. */
    val tableDice: Boolean? = null,
    /** The actions, in order. */
    val actions: List<Action>,
    override val more: Map<String, JsonElement> = emptyMap(),
) : Document() {
    override fun members(): List<Pair<String, Any?>> = listOf(
        "game" to game,
        "players" to players,
        "options" to options,
        "seed" to seed,
        "player_seeds" to playerSeeds,
        "table_dice" to tableDice,
        "actions" to actions,
    )

    public companion object : Reader<ReplayRequest>({
        Members(it).run {
            ReplayRequest(
                need("game", TEXT),
                may("players", WHOLE),
                may("options", Options),
                may("seed", TEXT),
                may("player_seeds", many(TEXT)),
                may("table_dice", FLAG),
                need("actions", many(Action)),
                rest(),
            )
        }
    })
}

/** A seat that an app keeps for one of its users. */
public data class ReservedSeat(
    /** Which seat. */
    val seat: Int,
    /** The app's id for the player. Everybody sees it and the receipt signs it, so make it opaque. */
    val user: String,
    /** What to call the player, who cannot change it. */
    val name: String? = null,
    override val more: Map<String, JsonElement> = emptyMap(),
) : Document() {
    override fun members(): List<Pair<String, Any?>> = listOf(
        "seat" to seat,
        "user" to user,
        "name" to name,
    )

    public companion object : Reader<ReservedSeat>({
        Members(it).run {
            ReservedSeat(
                need("seat", WHOLE),
                need("user", TEXT),
                may("name", TEXT),
                rest(),
            )
        }
    })
}

/** How a game ended. */
public data class Result(
    /** The winning seats, ascending. There may be none, or several. */
    val winners: List<Int>,
    /** Each seat's score. */
    val scores: List<Int>,
    /** `finished` or `move_limit`; in a session also `resigned`, `timeout`, `abandoned` or `cancelled`. */
    val reason: String,
    /** The seat that resigned or ran out of time. */
    val seat: Int? = null,
    override val more: Map<String, JsonElement> = emptyMap(),
) : Document() {
    override fun members(): List<Pair<String, Any?>> = listOf(
        "winners" to winners,
        "scores" to scores,
        "reason" to reason,
        "seat" to seat,
    )

    public companion object : Reader<Result>({
        Members(it).run {
            Result(
                need("winners", many(WHOLE)),
                need("scores", many(WHOLE)),
                need("reason", TEXT),
                may("seat", WHOLE),
                rest(),
            )
        }
    })
}

/** One die, as thrown. */
public data class Roll(
    /** How many sides the die has. */
    val sides: Int,
    /** What it showed, or 0 if you may not see that. */
    val face: Int,
    /** In a game that hides: the only seats that see it, ascending. Absent if everybody does. */
    val seenBy: List<Int>? = null,
    /** True if `seen_by` is empty. Without this, an empty `seen_by` counts as left out. */
    val seenByNobody: Boolean? = null,
    override val more: Map<String, JsonElement> = emptyMap(),
) : Document() {
    override fun members(): List<Pair<String, Any?>> = listOf(
        "sides" to sides,
        "face" to face,
        "seen_by" to seenBy,
        "seen_by_nobody" to seenByNobody,
    )

    public companion object : Reader<Roll>({
        Members(it).run {
            Roll(
                need("sides", WHOLE),
                need("face", WHOLE),
                may("seen_by", many(WHOLE)),
                may("seen_by_nobody", FLAG),
                rest(),
            )
        }
    })
}

/** The dice of one move. */
public data class RollsRequest(
    /** The game's seed. */
    val seed: String,
    /** The game's player seeds, in seat order. */
    val playerSeeds: List<String>? = null,
    /** The move's number. The first is 1. */
    val move: Int,
    /** The sides of each die, in order. */
    val sides: List<Int>,
    override val more: Map<String, JsonElement> = emptyMap(),
) : Document() {
    override fun members(): List<Pair<String, Any?>> = listOf(
        "seed" to seed,
        "player_seeds" to playerSeeds,
        "move" to move,
        "sides" to sides,
    )

    public companion object : Reader<RollsRequest>({
        Members(it).run {
            RollsRequest(
                need("seed", TEXT),
                may("player_seeds", many(TEXT)),
                need("move", WHOLE),
                need("sides", many(WHOLE)),
                rest(),
            )
        }
    })
}

/** A line of the table of scores. */
public data class ScoreRow(
    /** What it counts. */
    val name: String,
    /** What stands there for each seat. An empty cell is empty text. */
    val cells: List<String>,
    val action: Action? = null,
    /** With `action`, a legal move that fills this line: what it would put in the mover's cell. */
    val offer: String? = null,
    override val more: Map<String, JsonElement> = emptyMap(),
) : Document() {
    override fun members(): List<Pair<String, Any?>> = listOf(
        "name" to name,
        "cells" to cells,
        "action" to action,
        "offer" to offer,
    )

    public companion object : Reader<ScoreRow>({
        Members(it).run {
            ScoreRow(
                need("name", TEXT),
                need("cells", many(TEXT)),
                may("action", Action),
                may("offer", TEXT),
                rest(),
            )
        }
    })
}

/** One seat at a table. */
public data class Seat(
    /** Its number, from 0. */
    val seat: Int,
    /** Whether a person or a computer has it. */
    val taken: Boolean,
    /** The player's name, if one was given. */
    val name: String? = null,
    /** The player's seed, if one was given. */
    val playerSeed: String? = null,
    /** The level of the computer that has it. */
    val computer: String? = null,
    /** True if its player has resigned, or is out for running out of time. */
    val resigned: Boolean? = null,
    /** At an app's table, the app's id for the player. */
    val user: String? = null,
    /** True if the app took the seat for its user. Its moves are then the app's word. */
    val byApp: Boolean? = null,
    override val more: Map<String, JsonElement> = emptyMap(),
) : Document() {
    override fun members(): List<Pair<String, Any?>> = listOf(
        "seat" to seat,
        "taken" to taken,
        "name" to name,
        "player_seed" to playerSeed,
        "computer" to computer,
        "resigned" to resigned,
        "user" to user,
        "by_app" to byApp,
    )

    public companion object : Reader<Seat>({
        Members(it).run {
            Seat(
                need("seat", WHOLE),
                need("taken", FLAG),
                may("name", TEXT),
                may("player_seed", TEXT),
                may("computer", TEXT),
                may("resigned", FLAG),
                may("user", TEXT),
                may("by_app", FLAG),
                rest(),
            )
        }
    })
}

/** The way into one reserved seat. */
public data class SeatInvite(
    /** Which seat. */
    val seat: Int,
    /** Takes that seat, and no other. */
    val invite: String,
    override val more: Map<String, JsonElement> = emptyMap(),
) : Document() {
    override fun members(): List<Pair<String, Any?>> = listOf(
        "seat" to seat,
        "invite" to invite,
    )

    public companion object : Reader<SeatInvite>({
        Members(it).run {
            SeatInvite(
                need("seat", WHOLE),
                need("invite", TEXT),
                rest(),
            )
        }
    })
}

/** How a player's search for a game stands. */
public data class Seek(
    /** `waiting` or `matched`. */
    val status: String,
    /** Once matched: the table's id. */
    val session: String? = null,
    /** Once matched: the invite of the player's own seat there. */
    val invite: String? = null,
    override val more: Map<String, JsonElement> = emptyMap(),
) : Document() {
    override fun members(): List<Pair<String, Any?>> = listOf(
        "status" to status,
        "session" to session,
        "invite" to invite,
    )

    public companion object : Reader<Seek>({
        Members(it).run {
            Seek(
                need("status", TEXT),
                may("session", TEXT),
                may("invite", TEXT),
                rest(),
            )
        }
    })
}

/** Some of an app's tables, newest first. */
public data class SessionPage(
    /** The tables. */
    val sessions: List<SessionSummary>,
    /** Present if there is more. Send it as `cursor`, with the same filters. */
    val nextCursor: String? = null,
    override val more: Map<String, JsonElement> = emptyMap(),
) : Document() {
    override fun members(): List<Pair<String, Any?>> = listOf(
        "sessions" to sessions,
        "next_cursor" to nextCursor,
    )

    public companion object : Reader<SessionPage>({
        Members(it).run {
            SessionPage(
                need("sessions", many(SessionSummary)),
                may("next_cursor", TEXT),
                rest(),
            )
        }
    })
}

/** One of an app's tables. */
public data class SessionSummary(
    /** Whoever has it can watch. */
    val id: String,
    /** The game's id. */
    val game: String,
    /** How many seats there are. */
    val players: Int,
    val options: Options,
    /** `waiting`, `playing` or `finished`. */
    val status: String,
    /** How many updates there have been. */
    val version: Int,
    /** What the next move must give as its `moves_made`. */
    val movesMade: Int,
    /** Every seat. */
    val seats: List<Seat>,
    /** The seat to move. */
    val toMove: Int? = null,
    val result: Result? = null,
    /**
     * Once there is a winner: each seat's place, by seat, from 1. Seats that resigned or ran out of time come
     * after all that stayed, and equals share a place.
     */
    val standings: List<Int>? = null,
    /** The hash that pins the seed. */
    val commitment: String,
    /** What the app gave. At most 20 pairs, and 2,048 bytes of names and values in UTF-8. */
    val metadata: Map<String, String>? = null,
    /** Its label. */
    val tag: String? = null,
    /** The leaderboard that it counts for. */
    val board: String? = null,
    /** When it was opened. */
    val createdAt: String,
    /** When it last had an update. */
    val updatedAt: String,
    /** When it ended. */
    val endedAt: String? = null,
    /** When the clock runs out. */
    val moveDeadline: String? = null,
    /** When it is abandoned if nothing happens or, once it has ended, deleted. */
    val expiresAt: String,
    /** The queue that made the table. The game counts for a rating only if there is a `board` too. */
    val queue: String? = null,
    override val more: Map<String, JsonElement> = emptyMap(),
) : Document() {
    override fun members(): List<Pair<String, Any?>> = listOf(
        "id" to id,
        "game" to game,
        "players" to players,
        "options" to options,
        "status" to status,
        "version" to version,
        "moves_made" to movesMade,
        "seats" to seats,
        "to_move" to toMove,
        "result" to result,
        "standings" to standings,
        "commitment" to commitment,
        "metadata" to metadata,
        "tag" to tag,
        "board" to board,
        "created_at" to createdAt,
        "updated_at" to updatedAt,
        "ended_at" to endedAt,
        "move_deadline" to moveDeadline,
        "expires_at" to expiresAt,
        "queue" to queue,
    )

    public companion object : Reader<SessionSummary>({
        Members(it).run {
            SessionSummary(
                need("id", TEXT),
                need("game", TEXT),
                need("players", WHOLE),
                need("options", Options),
                need("status", TEXT),
                need("version", WHOLE),
                need("moves_made", WHOLE),
                need("seats", many(Seat)),
                may("to_move", WHOLE),
                may("result", Result),
                may("standings", many(WHOLE)),
                need("commitment", TEXT),
                may("metadata", named(TEXT)),
                may("tag", TEXT),
                may("board", TEXT),
                need("created_at", TEXT),
                need("updated_at", TEXT),
                may("ended_at", TEXT),
                may("move_deadline", TEXT),
                need("expires_at", TEXT),
                may("queue", TEXT),
                rest(),
            )
        }
    })
}

/** A game to start. With no seed, a fresh one is drawn. */
public data class Setup(
    /** The game's id. */
    val game: String,
    /** How many seats there are. The default is the game's. */
    val players: Int? = null,
    val options: Options? = null,
    /** 1 to 256 bytes of text with no control character. Whoever knows it knows the dice. */
    val seed: String? = null,
    /** None, or one for each seat, in seat order. */
    val playerSeeds: List<String>? = null,
    /** The players throw real dice and list them in each action. Such a game has no seed. */
    val tableDice: Boolean? = null,
    override val more: Map<String, JsonElement> = emptyMap(),
) : Document() {
    override fun members(): List<Pair<String, Any?>> = listOf(
        "game" to game,
        "players" to players,
        "options" to options,
        "seed" to seed,
        "player_seeds" to playerSeeds,
        "table_dice" to tableDice,
    )

    public companion object : Reader<Setup>({
        Members(it).run {
            Setup(
                need("game", TEXT),
                may("players", WHOLE),
                may("options", Options),
                may("seed", TEXT),
                may("player_seeds", many(TEXT)),
                may("table_dice", FLAG),
                rest(),
            )
        }
    })
}

/** How to read a sheet: all of its fields but `text`. Lines and dice are numbered from 1. */
public data class SheetAnswer(
    /** The sides of each die whose name does not give them, as `d20` does. */
    val sides: Int? = null,
    /** Whether the figures are one die's rolls, counts, or a die in each column. One of `list`, `tally`, `columns`. */
    val layout: String? = null,
    /**
     * Each column's role, from the left: `rolls`, `faces`, `counts`, `name` for the die of each line, `none`, or
     * `auto` where it is not settled.
     */
    val columns: List<String>? = null,
    /** Each die's sides, in the order in which they were read. 0 goes by the sheet. */
    val sizes: List<Int>? = null,
    /** Lines to leave out. */
    val skipLines: List<Int>? = null,
    /** Lines to read although they are unlike the rest. One with no figure names a die. */
    val keepLines: List<Int>? = null,
    /** Dice whose cells are left out where they are no face of that die. */
    val skipOdd: List<Int>? = null,
    /** Dice whose figures are single rolls of one die of that size, however unlike that they look. */
    val confirm: List<Int>? = null,
    override val more: Map<String, JsonElement> = emptyMap(),
) : Document() {
    override fun members(): List<Pair<String, Any?>> = listOf(
        "sides" to sides,
        "layout" to layout,
        "columns" to columns,
        "sizes" to sizes,
        "skip_lines" to skipLines,
        "keep_lines" to keepLines,
        "skip_odd" to skipOdd,
        "confirm" to confirm,
    )

    public companion object : Reader<SheetAnswer>({
        Members(it).run {
            SheetAnswer(
                may("sides", WHOLE),
                may("layout", TEXT),
                may("columns", many(TEXT)),
                may("sizes", many(WHOLE)),
                may("skip_lines", many(WHOLE)),
                may("keep_lines", many(WHOLE)),
                may("skip_odd", many(WHOLE)),
                may("confirm", many(WHOLE)),
                rest(),
            )
        }
    })
}

/**
 * One way to settle a doubt. Send the same `text` again with the fields of `answer`, which has earlier ones
 * too.
 */
public data class SheetChoice(
    /** The choice in plain words. */
    val label: String,
    val answer: SheetAnswer,
    override val more: Map<String, JsonElement> = emptyMap(),
) : Document() {
    override fun members(): List<Pair<String, Any?>> = listOf(
        "label" to label,
        "answer" to answer,
    )

    public companion object : Reader<SheetChoice>({
        Members(it).run {
            SheetChoice(
                need("label", TEXT),
                need("answer", SheetAnswer),
                rest(),
            )
        }
    })
}

/** A column of a sheet's grid. */
public data class SheetColumn(
    /** Its heading, which may be empty. */
    val heading: String,
    /**
     * How it was read: `rolls`, `faces`, `counts`, `name` for the die of each line, `none`, or `auto` where it is
     * not settled.
     */
    val role: String,
    /** Its first few cells. */
    val cells: List<String>,
    override val more: Map<String, JsonElement> = emptyMap(),
) : Document() {
    override fun members(): List<Pair<String, Any?>> = listOf(
        "heading" to heading,
        "role" to role,
        "cells" to cells,
    )

    public companion object : Reader<SheetColumn>({
        Members(it).run {
            SheetColumn(
                need("heading", TEXT),
                need("role", TEXT),
                need("cells", many(TEXT)),
                rest(),
            )
        }
    })
}

/** A die that was found in a sheet. */
public data class SheetDie(
    /** What it is called. */
    val name: String,
    /** Its sides, once they are settled. */
    val sides: Int? = null,
    override val more: Map<String, JsonElement> = emptyMap(),
) : Document() {
    override fun members(): List<Pair<String, Any?>> = listOf(
        "name" to name,
        "sides" to sides,
    )

    public companion object : Reader<SheetDie>({
        Members(it).run {
            SheetDie(
                need("name", TEXT),
                may("sides", WHOLE),
                rest(),
            )
        }
    })
}

/** How a sheet was read, or in a problem, how far it was read and what is in doubt. */
public data class SheetReading(
    /** The grid. A lone line, or a line of faces with counts below, is a column. */
    val columns: List<SheetColumn>,
    /** The dice, in the order of `sizes`. */
    val dice: List<SheetDie>,
    /** In a problem: what was read and what is in doubt, in plain words. */
    val question: String? = null,
    /** In a problem: the ways to go on. With none, the text or a field must change. */
    val choices: List<SheetChoice>? = null,
    override val more: Map<String, JsonElement> = emptyMap(),
) : Document() {
    override fun members(): List<Pair<String, Any?>> = listOf(
        "columns" to columns,
        "dice" to dice,
        "question" to question,
        "choices" to choices,
    )

    public companion object : Reader<SheetReading>({
        Members(it).run {
            SheetReading(
                need("columns", many(SheetColumn)),
                need("dice", many(SheetDie)),
                may("question", TEXT),
                may("choices", many(SheetChoice)),
                rest(),
            )
        }
    })
}

/** A die in play. */
public data class ShownDie(
    /** What it shows. */
    val face: Int,
    /** How many sides it has, if the game says. */
    val sides: Int? = null,
    /** Whether it may be among the `faces` of a move of which any part is legal. */
    val pickable: Boolean,
    /** The seat that holds it, if the game says. */
    val seat: Int? = null,
    /** True if it lies face down. Its `face` is then 0. */
    val hidden: Boolean? = null,
    override val more: Map<String, JsonElement> = emptyMap(),
) : Document() {
    override fun members(): List<Pair<String, Any?>> = listOf(
        "face" to face,
        "sides" to sides,
        "pickable" to pickable,
        "seat" to seat,
        "hidden" to hidden,
    )

    public companion object : Reader<ShownDie>({
        Members(it).run {
            ShownDie(
                need("face", WHOLE),
                may("sides", WHOLE),
                need("pickable", FLAG),
                may("seat", WHOLE),
                may("hidden", FLAG),
                rest(),
            )
        }
    })
}

/** The key that signed a game. It is left out unless the signatures hold. */
public data class SignedBy(
    /** The key's RFC 7638 thumbprint, as `/.well-known/jwks.json` lists it. */
    val kid: String? = null,
    /**
     * `this_server` for a key of the service that checks, `given` for one given beside the proof to an embedded
     * checker, or `proof` if only the proof vouches for it, so that it may be anybody's.
     */
    val known: String,
    override val more: Map<String, JsonElement> = emptyMap(),
) : Document() {
    override fun members(): List<Pair<String, Any?>> = listOf(
        "kid" to kid,
        "known" to known,
    )

    public companion object : Reader<SignedBy>({
        Members(it).run {
            SignedBy(
                may("kid", TEXT),
                need("known", TEXT),
                rest(),
            )
        }
    })
}

/** All that is needed to go on with a game. Hand it back as you got it. */
public data class State(
    /** The game's id. */
    val game: String,
    /** How many seats there are. */
    val players: Int,
    val options: Options,
    /** 1 to 256 bytes of text with no control character. Whoever knows it knows the dice. */
    val seed: String? = null,
    /** None, or one for each seat, in seat order. */
    val playerSeeds: List<String>? = null,
    /** The players throw real dice and list them in each action. Such a game has no seed. */
    val tableDice: Boolean? = null,
    /** Pins the dice and the rules. It is 1, or 2 with `seen_as`. */
    val format: Int,
    /** How many moves have been made. */
    val movesMade: Int,
    val position: Position,
    /**
     * `seat N` or `watcher`, if this is only what one of those sees of a running game that hides. Each hidden face
     * is then 0, and no move can be made on it.
     */
    val seenAs: String? = null,
    override val more: Map<String, JsonElement> = emptyMap(),
) : Document() {
    override fun members(): List<Pair<String, Any?>> = listOf(
        "game" to game,
        "players" to players,
        "options" to options,
        "seed" to seed,
        "player_seeds" to playerSeeds,
        "table_dice" to tableDice,
        "format" to format,
        "moves_made" to movesMade,
        "position" to position,
        "seen_as" to seenAs,
    )

    public companion object : Reader<State>({
        Members(it).run {
            State(
                need("game", TEXT),
                need("players", WHOLE),
                need("options", Options),
                may("seed", TEXT),
                may("player_seeds", many(TEXT)),
                may("table_dice", FLAG),
                need("format", WHOLE),
                need("moves_made", WHOLE),
                need("position", Position),
                may("seen_as", TEXT),
                rest(),
            )
        }
    })
}

/** A state, and what the move that led to it did. */
public data class Step(
    val state: State,
    /** The seat to move. Absent when nobody is. */
    val toMove: Int? = null,
    /**
     * Every legal action, ready to post back. Any non-empty part of a `reroll`'s faces is legal too. A tray lists
     * one example of a roll.
     */
    val legalMoves: List<Action>,
    /** The dice that this move threw, in order. */
    val rolls: List<Roll>,
    /** What happened, in order. */
    val events: List<Event>,
    val result: Result? = null,
    /** The hash that pins the seed, in a seeded game. */
    val commitment: String? = null,
    override val more: Map<String, JsonElement> = emptyMap(),
) : Document() {
    override fun members(): List<Pair<String, Any?>> = listOf(
        "state" to state,
        "to_move" to toMove,
        "legal_moves" to legalMoves,
        "rolls" to rolls,
        "events" to events,
        "result" to result,
        "commitment" to commitment,
    )

    public companion object : Reader<Step>({
        Members(it).run {
            Step(
                need("state", State),
                may("to_move", WHOLE),
                need("legal_moves", many(Action)),
                need("rolls", many(Roll)),
                need("events", many(Event)),
                may("result", Result),
                may("commitment", TEXT),
                rest(),
            )
        }
    })
}

/** A whole game, as far as it has gone. */
public data class Transcript(
    /** The game's id. */
    val game: String,
    /** How many seats there are. The default is the game's. */
    val players: Int? = null,
    val options: Options? = null,
    /** 1 to 256 bytes of text with no control character. Whoever knows it knows the dice. */
    val seed: String? = null,
    /** None, or one for each seat, in seat order. */
    val playerSeeds: List<String>? = null,
    /** The players throw real dice and list them in each action. Such a game has no seed. */
    val tableDice: Boolean? = null,
    /** Pins the dice and the rules. It is 1, or 2 for a lockstep table, or 3 for a game that hides. */
    val format: Int,
    /** The hash that pins the seed, in a seeded game. */
    val commitment: String? = null,
    /** Every move, in order. */
    val moves: List<Move>,
    /** At a lockstep table: the seats that were dropped, if any were. */
    val drops: List<Drop>? = null,
    val result: Result? = null,
    /** The id of the session that it was played in. */
    val session: String? = null,
    /** The session's last promise, as a JWS. */
    val promise: String? = null,
    /** The server's signed word on the moves and the result, as a JWS. */
    val receipt: String? = null,
    override val more: Map<String, JsonElement> = emptyMap(),
) : Document() {
    override fun members(): List<Pair<String, Any?>> = listOf(
        "game" to game,
        "players" to players,
        "options" to options,
        "seed" to seed,
        "player_seeds" to playerSeeds,
        "table_dice" to tableDice,
        "format" to format,
        "commitment" to commitment,
        "moves" to moves,
        "drops" to drops,
        "result" to result,
        "session" to session,
        "promise" to promise,
        "receipt" to receipt,
    )

    public companion object : Reader<Transcript>({
        Members(it).run {
            Transcript(
                need("game", TEXT),
                may("players", WHOLE),
                may("options", Options),
                may("seed", TEXT),
                may("player_seeds", many(TEXT)),
                may("table_dice", FLAG),
                need("format", WHOLE),
                may("commitment", TEXT),
                need("moves", many(Move)),
                may("drops", many(Drop)),
                may("result", Result),
                may("session", TEXT),
                may("promise", TEXT),
                may("receipt", TEXT),
                rest(),
            )
        }
    })
}

/** One die of a tray's roll. */
public data class TrayDie(
    /** What it shows. A Fate die shows -1, 0 or 1, and digits the number that they make. */
    val face: Int,
    /** `kept`, `dropped` or `rerolled`. Only a kept die counts. */
    val status: String,
    /** What it counts in place of its face, after compounding, penetrating, `min` or `max`. */
    val value: Int? = null,
    /** The faces that compounding added to it, in order. */
    val added: List<Int>? = null,
    /** If it is read as digits: the face of each, in order. A 10 is read as 0. */
    val digits: List<Int>? = null,
    /** True if it made another die be thrown. */
    val exploded: Boolean? = null,
    /** True if it counts as a success. */
    val success: Boolean? = null,
    /** True if it takes a success away. */
    val failure: Boolean? = null,
    override val more: Map<String, JsonElement> = emptyMap(),
) : Document() {
    override fun members(): List<Pair<String, Any?>> = listOf(
        "face" to face,
        "status" to status,
        "value" to value,
        "added" to added,
        "digits" to digits,
        "exploded" to exploded,
        "success" to success,
        "failure" to failure,
    )

    public companion object : Reader<TrayDie>({
        Members(it).run {
            TrayDie(
                need("face", WHOLE),
                need("status", TEXT),
                may("value", WHOLE),
                may("added", many(WHOLE)),
                may("digits", many(WHOLE)),
                may("exploded", FLAG),
                may("success", FLAG),
                may("failure", FLAG),
                rest(),
            )
        }
    })
}

/** Some dice, a whole number, or a sign such as `*`, `(` or `}kh1`, in a term of a tray's roll. */
public data class TrayPart(
    /** The part, without spaces. */
    val notation: String,
    /** What the dice or the number came to, before any group kept or dropped them. A sign has none. */
    val value: Int? = null,
    /** The sides of its dice. For digits, how many numbers they can make. */
    val sides: Int? = null,
    /** If its dice are read as digits: the sides of each digit's die. */
    val digitSides: List<Int>? = null,
    /** Its dice, in the order thrown. */
    val dice: List<TrayDie>? = null,
    /** True if it is in a member that a group dropped. */
    val dropped: Boolean? = null,
    override val more: Map<String, JsonElement> = emptyMap(),
) : Document() {
    override fun members(): List<Pair<String, Any?>> = listOf(
        "notation" to notation,
        "value" to value,
        "sides" to sides,
        "digit_sides" to digitSides,
        "dice" to dice,
        "dropped" to dropped,
    )

    public companion object : Reader<TrayPart>({
        Members(it).run {
            TrayPart(
                need("notation", TEXT),
                may("value", WHOLE),
                may("sides", WHOLE),
                may("digit_sides", many(WHOLE)),
                may("dice", many(TrayDie)),
                may("dropped", FLAG),
                rest(),
            )
        }
    })
}

/** What a tray's roll adds or subtracts: some dice, a whole number, or something made of `parts`. */
public data class TrayTerm(
    /** The term, without spaces or a sign. */
    val notation: String,
    /** 1 if it is added, and -1 if it is subtracted. */
    val sign: Int,
    /** What it comes to, such as the sum of the kept dice or the count of successes. */
    val value: Int,
    /** The sides of its dice. For digits, how many numbers they can make. */
    val sides: Int? = null,
    /** If its dice are read as digits: the sides of each digit's die. */
    val digitSides: List<Int>? = null,
    /** Its dice, in the order thrown, unless it has `parts`. */
    val dice: List<TrayDie>? = null,
    /** The parts of a product, a group or a comparison, from left to right. */
    val parts: List<TrayPart>? = null,
    override val more: Map<String, JsonElement> = emptyMap(),
) : Document() {
    override fun members(): List<Pair<String, Any?>> = listOf(
        "notation" to notation,
        "sign" to sign,
        "value" to value,
        "sides" to sides,
        "digit_sides" to digitSides,
        "dice" to dice,
        "parts" to parts,
    )

    public companion object : Reader<TrayTerm>({
        Members(it).run {
            TrayTerm(
                need("notation", TEXT),
                need("sign", WHOLE),
                need("value", WHOLE),
                may("sides", WHOLE),
                may("digit_sides", many(WHOLE)),
                may("dice", many(TrayDie)),
                may("parts", many(TrayPart)),
                rest(),
            )
        }
    })
}

/** One thing that happened at a table: a move, a lock, a join, a resignation and so on. */
public data class Update(
    /** At a lockstep table, for a move that threw: the house's share, which is its dice's seed. */
    val houseShare: String? = null,
    /** With `house_share`: each seat's share, as the player seeds. `-` is a seat that gave none. */
    val shares: List<String>? = null,
    /** The session's version after it. The first is 1, and none is skipped. */
    val version: Int,
    /** If it is a move, its number. The first is 1. */
    val move: Int? = null,
    /** The seat that did it, if one did. */
    val seat: Int? = null,
    val action: Action? = null,
    /** True if the server moved for a player who ran out of time or resigned. */
    val auto: Boolean? = null,
    val lock: Lock? = null,
    /** The dice that it threw, in order. */
    val rolls: List<Roll>,
    /** What happened, in order. */
    val events: List<Event>,
    /** The session's status after it. */
    val status: String,
    /** The seat to move after it. */
    val toMove: Int? = null,
    val result: Result? = null,
    /**
     * Once there is a winner: each seat's place, by seat, from 1. Seats that resigned or ran out of time come
     * after all that stayed, and equals share a place.
     */
    val standings: List<Int>? = null,
    /** When a roll in dice notation was made. It is the server's word, and is not signed. */
    val rolledAt: String? = null,
    override val more: Map<String, JsonElement> = emptyMap(),
) : Document() {
    override fun members(): List<Pair<String, Any?>> = listOf(
        "house_share" to houseShare,
        "shares" to shares,
        "version" to version,
        "move" to move,
        "seat" to seat,
        "action" to action,
        "auto" to auto,
        "lock" to lock,
        "rolls" to rolls,
        "events" to events,
        "status" to status,
        "to_move" to toMove,
        "result" to result,
        "standings" to standings,
        "rolled_at" to rolledAt,
    )

    public companion object : Reader<Update>({
        Members(it).run {
            Update(
                may("house_share", TEXT),
                may("shares", many(TEXT)),
                need("version", WHOLE),
                may("move", WHOLE),
                may("seat", WHOLE),
                may("action", Action),
                may("auto", FLAG),
                may("lock", Lock),
                need("rolls", many(Roll)),
                need("events", many(Event)),
                need("status", TEXT),
                may("to_move", WHOLE),
                may("result", Result),
                may("standings", many(WHOLE)),
                may("rolled_at", TEXT),
                rest(),
            )
        }
    })
}

/** What a proof shows. */
public data class Verification(
    /**
     * `failed`, `unrevealed`, `consistent`, `committed` or `verified`, each proving more. For a game whose rules
     * the service lacks, all but `failed` have `dice_` in front.
     */
    val verdict: String,
    /** One sentence that says what the verdict comes to. Show this. */
    val headline: String,
    /**
     * Open codes for what is still somebody's word, gravest first: `everything`, `key`, `kept`, `ending`, `rules`,
     * `dice`, `commitment`, `foresight`, `secrets`, `last_seed`, `moves`, `joins`, `deadline`, `others`.
     */
    val onTrust: List<String>,
    val signedBy: SignedBy? = null,
    /** The first failure, or what is proved, in plain words. */
    val summary: String,
    /** Every check. */
    val checks: List<Check>,
    /** The first move that is wrong. The first move is 1. */
    val firstBadMove: Int? = null,
    /** True if the transcript has no seed though it is due, or its receipt is dated too late. */
    val overdue: Boolean? = null,
    /** What is proved, in plain words. */
    val proved: List<String>,
    /** What is not. */
    val notProved: List<String>,
    override val more: Map<String, JsonElement> = emptyMap(),
) : Document() {
    override fun members(): List<Pair<String, Any?>> = listOf(
        "verdict" to verdict,
        "headline" to headline,
        "on_trust" to onTrust,
        "signed_by" to signedBy,
        "summary" to summary,
        "checks" to checks,
        "first_bad_move" to firstBadMove,
        "overdue" to overdue,
        "proved" to proved,
        "not_proved" to notProved,
    )

    public companion object : Reader<Verification>({
        Members(it).run {
            Verification(
                need("verdict", TEXT),
                need("headline", TEXT),
                need("on_trust", many(TEXT)),
                may("signed_by", SignedBy),
                need("summary", TEXT),
                need("checks", many(Check)),
                may("first_bad_move", WHOLE),
                may("overdue", FLAG),
                need("proved", many(TEXT)),
                need("not_proved", many(TEXT)),
                rest(),
            )
        }
    })
}

/** A session, as a step whose state has no seed until the end. `rolls` and `events` are its last update's. */
public data class View(
    val state: State,
    /** The seat to move. Absent when nobody is. */
    val toMove: Int? = null,
    /**
     * Every legal action, ready to post back. Any non-empty part of a `reroll`'s faces is legal too. A tray lists
     * one example of a roll.
     */
    val legalMoves: List<Action>,
    /** The dice that this move threw, in order. */
    val rolls: List<Roll>,
    /** What happened, in order. */
    val events: List<Event>,
    val result: Result? = null,
    /** The hash that pins the seed. */
    val commitment: String,
    /** Whoever has it can watch. */
    val id: String,
    /** `waiting`, `playing` or `finished`. */
    val status: String,
    /** How many updates there have been. */
    val version: Int,
    /** Every seat. */
    val seats: List<Seat>,
    /**
     * Once there is a winner: each seat's place, by seat, from 1. Seats that resigned or ran out of time come
     * after all that stayed, and equals share a place.
     */
    val standings: List<Int>? = null,
    val clock: Clock? = null,
    /** True at a lockstep table. */
    val lockstep: Boolean? = null,
    val lock: Lock? = null,
    /** When the clock runs out for the seat to move, or for the shares of a lock. */
    val moveDeadline: String? = null,
    /** When the session is abandoned if nothing happens or, once it has ended, deleted. */
    val expiresAt: String,
    /** Everything after the version asked for, or all that this request caused. */
    val updates: List<Update>,
    /** The server's latest promise, as a JWS. Keep the one that you got on joining. */
    val promise: String,
    /** Once it has ended: the server's signed word on the moves and the result, as a JWS. */
    val receipt: String? = null,
    /** The id of its latest rematch, once one has been opened. */
    val rematch: String? = null,
    /** The leaderboard that the game counts for. */
    val board: String? = null,
    /** How long the table waits for its players, if its app said. */
    val startSeconds: Int? = null,
    /** For the table's own app alone: what it gave. At most 20 pairs, and 2,048 bytes of names and values in UTF-8. */
    val metadata: Map<String, String>? = null,
    /** For the table's own app alone: its label. */
    val tag: String? = null,
    /**
     * True if the game hides. Until it ends, the view has only what the caller's seat or a watcher sees, and
     * `legal_moves` is empty but for the seat to move.
     */
    val hidden: Boolean? = null,
    /** The queue that made the table. The game counts for a rating only if there is a `board` too. */
    val queue: String? = null,
    override val more: Map<String, JsonElement> = emptyMap(),
) : Document() {
    override fun members(): List<Pair<String, Any?>> = listOf(
        "state" to state,
        "to_move" to toMove,
        "legal_moves" to legalMoves,
        "rolls" to rolls,
        "events" to events,
        "result" to result,
        "commitment" to commitment,
        "id" to id,
        "status" to status,
        "version" to version,
        "seats" to seats,
        "standings" to standings,
        "clock" to clock,
        "lockstep" to lockstep,
        "lock" to lock,
        "move_deadline" to moveDeadline,
        "expires_at" to expiresAt,
        "updates" to updates,
        "promise" to promise,
        "receipt" to receipt,
        "rematch" to rematch,
        "board" to board,
        "start_seconds" to startSeconds,
        "metadata" to metadata,
        "tag" to tag,
        "hidden" to hidden,
        "queue" to queue,
    )

    public companion object : Reader<View>({
        Members(it).run {
            View(
                need("state", State),
                may("to_move", WHOLE),
                need("legal_moves", many(Action)),
                need("rolls", many(Roll)),
                need("events", many(Event)),
                may("result", Result),
                need("commitment", TEXT),
                need("id", TEXT),
                need("status", TEXT),
                need("version", WHOLE),
                need("seats", many(Seat)),
                may("standings", many(WHOLE)),
                may("clock", Clock),
                may("lockstep", FLAG),
                may("lock", Lock),
                may("move_deadline", TEXT),
                need("expires_at", TEXT),
                need("updates", many(Update)),
                need("promise", TEXT),
                may("receipt", TEXT),
                may("rematch", TEXT),
                may("board", TEXT),
                may("start_seconds", WHOLE),
                may("metadata", named(TEXT)),
                may("tag", TEXT),
                may("hidden", FLAG),
                may("queue", TEXT),
                rest(),
            )
        }
    })
}

/** A move's dice, and how they follow from the seeds. */
public data class Working(
    /** The dice. */
    val rolls: List<Roll>,
    /** The seed's commitment. */
    val commitment: String,
    /** The HMAC key that the seeds give, in hex. */
    val key: String,
    /** The HMAC blocks of this move that were needed, in hex. */
    val blocks: List<String>,
    /** The bytes taken from them, in order. */
    val bytes: List<Int>,
    /** The places in `bytes`, from 0, of those skipped to keep the faces even. */
    val skipped: List<Int>,
    override val more: Map<String, JsonElement> = emptyMap(),
) : Document() {
    override fun members(): List<Pair<String, Any?>> = listOf(
        "rolls" to rolls,
        "commitment" to commitment,
        "key" to key,
        "blocks" to blocks,
        "bytes" to bytes,
        "skipped" to skipped,
    )

    public companion object : Reader<Working>({
        Members(it).run {
            Working(
                need("rolls", many(Roll)),
                need("commitment", TEXT),
                need("key", TEXT),
                need("blocks", many(TEXT)),
                need("bytes", many(WHOLE)),
                need("skipped", many(WHOLE)),
                rest(),
            )
        }
    })
}

/** The body is not JSON, or has duplicate keys, NaN, lone surrogates or deep nesting. */
public class MalformedJsonException(problem: Problem) : RefusalException(problem)

/** The request is not valid HTTP, or its line or headers are too long. */
public class MalformedRequestException(problem: Problem) : RefusalException(problem)

/** The token, invite or API key is missing, wrong, or not one that may do this. */
public class UnauthorizedException(problem: Problem) : RefusalException(problem)

/** There is no such route, game, session, board, app or queue. */
public class NotFoundException(problem: Problem) : RefusalException(problem)

/** The route does not take this method. */
public class MethodNotAllowedException(problem: Problem) : RefusalException(problem)

/** The game has moved on since `moves_made`, or a share is not for the locked move. */
public class StaleMoveException(problem: Problem) : RefusalException(problem)

/** Another seat is to move. */
public class NotYourTurnException(problem: Problem) : RefusalException(problem)

/** The next move is already chosen, and waits for its shares. */
public class MoveLockedException(problem: Problem) : RefusalException(problem)

/** The table is still waiting for players. */
public class NotStartedException(problem: Problem) : RefusalException(problem)

/** The game has begun. */
public class AlreadyStartedException(problem: Problem) : RefusalException(problem)

/** The game is still going on. */
public class NotFinishedException(problem: Problem) : RefusalException(problem)

/** Every seat is taken. */
public class TableFullException(problem: Problem) : RefusalException(problem)

/** That seat is taken, though others are free. */
public class SeatTakenException(problem: Problem) : RefusalException(problem)

/** The seat has resigned, and the computer is playing it out. */
public class SeatResignedException(problem: Problem) : RefusalException(problem)

/** The session has ended. */
public class SessionOverException(problem: Problem) : RefusalException(problem)

/** The commitment that the player saw is not this session's. */
public class WrongCommitmentException(problem: Problem) : RefusalException(problem)

/** A seat no longer has the seed that the player saw there. */
public class SeedsChangedException(problem: Problem) : RefusalException(problem)

/** A user has had all the games that the board allows; `seat` says which user. */
public class NoGamesLeftException(problem: Problem) : RefusalException(problem)

/** The board's `closes_at` has passed. */
public class BoardClosedException(problem: Problem) : RefusalException(problem)

/** The board has a game, so its set-up cannot change. */
public class BoardInUseException(problem: Problem) : RefusalException(problem)

/** The app has as many boards as it may. */
public class TooManyBoardsException(problem: Problem) : RefusalException(problem)

/** The player has a match in another queue, `queue`, that has not started. */
public class AlreadyMatchedException(problem: Problem) : RefusalException(problem)

/** While this request waited, another left the queue or moved the player to another. */
public class SeekEndedException(problem: Problem) : RefusalException(problem)

/** The seat is at a lockstep table, or is one that the app plays. */
public class CannotReclaimException(problem: Problem) : RefusalException(problem)

/** The store has lost a part of the session, so it can be neither shown nor played. */
public class SessionDamagedException(problem: Problem) : RefusalException(problem)

/** The body, or the work that it asks for, is over the route's limit. */
public class TooLargeException(problem: Problem) : RefusalException(problem)

/** A field, parameter or header is missing, unknown or wrong. */
public class InvalidRequestException(problem: Problem) : RefusalException(problem)

/** The state is malformed, or its position breaks the game's invariants. */
public class InvalidStateException(problem: Problem) : RefusalException(problem)

/** The state or transcript is in a format that this service does not know. */
public class UnsupportedFormatException(problem: Problem) : RefusalException(problem)

/** The position does not allow the action; `legal_moves` lists what it does. */
public class IllegalActionException(problem: Problem) : RefusalException(problem)

/** The game has ended. */
public class GameOverException(problem: Problem) : RefusalException(problem)

/** On table dice, `thrown` is too short; the next die has `sides` sides. */
public class MoreDiceNeededException(problem: Problem) : RefusalException(problem)

/** Dice tools read the text differently; `choices` has each reading. */
public class AmbiguousNotationException(problem: Problem) : RefusalException(problem)

/** The share is not the one that the seat committed to. */
public class WrongShareException(problem: Problem) : RefusalException(problem)

/** The `Idempotency-Key` was first used with another body. */
public class IdempotencyKeyReusedException(problem: Problem) : RefusalException(problem)

/** The caller is over a limit. Try again after `Retry-After` seconds. */
public class RateLimitedException(problem: Problem) : RefusalException(problem)

/** A fault in the service. */
public class InternalErrorException(problem: Problem) : RefusalException(problem)

/** The session store is down or slow. Try again after `Retry-After` seconds. */
public class StoreUnavailableException(problem: Problem) : RefusalException(problem)

/** The service has too much work waiting. Try again after `Retry-After` seconds. */
public class BusyException(problem: Problem) : RefusalException(problem)

internal fun refusal(problem: Problem): RefusalException = when (problem.code) {
    "malformed_json" -> MalformedJsonException(problem)
    "malformed_request" -> MalformedRequestException(problem)
    "unauthorized" -> UnauthorizedException(problem)
    "not_found" -> NotFoundException(problem)
    "method_not_allowed" -> MethodNotAllowedException(problem)
    "stale_move" -> StaleMoveException(problem)
    "not_your_turn" -> NotYourTurnException(problem)
    "move_locked" -> MoveLockedException(problem)
    "not_started" -> NotStartedException(problem)
    "already_started" -> AlreadyStartedException(problem)
    "not_finished" -> NotFinishedException(problem)
    "table_full" -> TableFullException(problem)
    "seat_taken" -> SeatTakenException(problem)
    "seat_resigned" -> SeatResignedException(problem)
    "session_over" -> SessionOverException(problem)
    "wrong_commitment" -> WrongCommitmentException(problem)
    "seeds_changed" -> SeedsChangedException(problem)
    "no_games_left" -> NoGamesLeftException(problem)
    "board_closed" -> BoardClosedException(problem)
    "board_in_use" -> BoardInUseException(problem)
    "too_many_boards" -> TooManyBoardsException(problem)
    "already_matched" -> AlreadyMatchedException(problem)
    "seek_ended" -> SeekEndedException(problem)
    "cannot_reclaim" -> CannotReclaimException(problem)
    "session_damaged" -> SessionDamagedException(problem)
    "too_large" -> TooLargeException(problem)
    "invalid_request" -> InvalidRequestException(problem)
    "invalid_state" -> InvalidStateException(problem)
    "unsupported_format" -> UnsupportedFormatException(problem)
    "illegal_action" -> IllegalActionException(problem)
    "game_over" -> GameOverException(problem)
    "more_dice_needed" -> MoreDiceNeededException(problem)
    "ambiguous_notation" -> AmbiguousNotationException(problem)
    "wrong_share" -> WrongShareException(problem)
    "idempotency_key_reused" -> IdempotencyKeyReusedException(problem)
    "rate_limited" -> RateLimitedException(problem)
    "internal_error" -> InternalErrorException(problem)
    "store_unavailable" -> StoreUnavailableException(problem)
    "busy" -> BusyException(problem)
    else -> RefusalException(problem)
}
