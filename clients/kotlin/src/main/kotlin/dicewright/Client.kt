package dicewright

import kotlinx.coroutines.flow.Flow
import kotlinx.coroutines.sync.Mutex
import kotlinx.coroutines.sync.withLock
import java.util.concurrent.ConcurrentHashMap
import kotlin.time.Duration
import kotlin.time.Duration.Companion.seconds

/**
 * The service. Any thread may call it, and none is blocked.
 *
 * @param timeout for one attempt at a request
 * @param patience for going on with further attempts
 * @param keys pins the server's signing keys, which are otherwise fetched before each join
 */
public class Client(
    url: String,
    private val engine: Engine,
    apiKey: String? = null,
    timeout: Duration = 15.seconds,
    patience: Duration = 30.seconds,
    private val keys: KeySet? = null,
) {
    private val link = Link(url, apiKey, timeout, patience)
    private val seats = Seats(engine, link)

    // By token and queue. A second tap waits for the first, and so does one that follows a cancel.
    private val seeking = ConcurrentHashMap<Pair<String, String>, Mutex>()

    /** The service's games, which may be more than the engine's. */
    public suspend fun games(): List<Game> = get("/v1/games", Catalogue).games

    public suspend fun start(setup: Setup): Step = post("/v1/start", setup.toJson(), Step)

    /** Makes a move on the server. The state may be the engine's, and the answer's may go back to it. */
    public suspend fun step(state: State, action: Action): Step =
        post("/v1/step", jsonOf("state" to state, "action" to action), Step)

    /** The step as that seat sees it, or else a watcher. It has no seed, so it is safe to send to them. */
    public suspend fun observe(step: Step, seat: Int? = null): Step =
        post("/v1/observe", jsonOf("step" to step, "seat" to seat), Step)

    public suspend fun advice(state: State): Advice = post("/v1/advice", jsonOf("state" to state), Advice)

    /** Opens a table. The host takes no seat by this, and joins with the invite like anybody else. */
    public suspend fun createSession(table: CreateSessionRequest): OpenedSession =
        Tasks(engine, link).run("open", "table" to table) { OpenedSession.readAnswer(it["done"]) }

    public suspend fun cancelSession(id: String, hostToken: String): View =
        send(View, "method" to "POST", "path" to sessionPath(id, "/cancel"), "token" to hostToken, "key" to freshName())

    /** Where the game has secrets, this is a watcher's view, or that of the seat whose [token] you give. */
    public suspend fun getSession(id: String, token: String? = null): View = get(sessionPath(id), View, token)

    public suspend fun getTranscript(id: String): Transcript = get(sessionPath(id, "/transcript"), Transcript)

    /**
     * The table's view at once, and again whenever it changes, until the game ends. Between them, the views' `updates`
     * have every update since version [after], once and in order. A lost connection is made again for ever.
     * A seat's [token] shows that seat's secrets.
     */
    public fun watch(id: String, after: Int = 0, token: String? = null): Flow<View> =
        Tasks(engine, link).follow("onlook", "session" to id, "after" to after, "token" to token) {
            View.readAnswer(it["tell"])
        }

    /**
     * Takes a seat, with a fresh seed of your own and a checked promise. If [tickets] has a seat at this table, that is
     * taken up instead. With [lockstep], any other kind of table throws [NotLockstepException].
     * A [playerSeed] of your own must be random, secret, and for this table alone. An [idempotencyKey] needs one.
     */
    public suspend fun join(
        id: String,
        invite: String,
        tickets: TicketStore,
        name: String? = null,
        seat: Int? = null,
        lockstep: Boolean = false,
        playerSeed: String? = null,
        idempotencyKey: String? = null,
    ): Player = seats.sitting(id, tickets) { player ->
        require(isHeader(idempotencyKey)) { "the idempotency key must be printable ASCII, with no space around it" }
        val wish = arrayOf(
            "invite" to invite,
            "name" to name,
            "seat" to seat,
            "lockstep" to lockstep,
            "player_seed" to playerSeed,
            "key" to idempotencyKey,
            "keys" to keys,
        )
        player.apply { run("join", View, "session" to id, "ticket" to tickets.load(id), *wish) }
    }

    /** Comes back to a seat, or gives `null` if [tickets] has none at this table. Its view has the updates that were missed. */
    public suspend fun resume(id: String, tickets: TicketStore): Player? = seats.sitting(id, tickets) { player ->
        tickets.load(id)?.let { ticket -> player.apply { run("resume", View, "ticket" to ticket) } }
    }

    /** Frees a player, whose calls then throw [IllegalStateException]. Its ticket stays, for [resume]. */
    public suspend fun release(player: Player): Unit = seats.release(player)

    /**
     * Makes a guest of that [app], or else of the service itself. With an app's key, a token for its [user].
     * Keep the `token` as you would a password: it is the player, and is never shown again.
     */
    public suspend fun createPlayer(name: String? = null, app: String? = null, user: String? = null): NewPlayer =
        post("/v1/players", jsonOf("name" to name, "app" to app, "user" to user), NewPlayer)

    /** The player's name and ratings. A game that has ended is already counted. */
    public suspend fun getPlayer(token: String): PlayerProfile = get(ME, PlayerProfile, token)

    /** An empty [name] takes the name away. */
    public suspend fun renamePlayer(token: String, name: String): PlayerProfile {
        val body = "${jsonOf("name" to name)}"
        // The JVM's connection has no PATCH.
        return send(PlayerProfile, "method" to "PUT", "path" to ME, "body" to body, "token" to token)
    }

    /** Erases the player. The token stops working. */
    public suspend fun deletePlayer(token: String): Unit = delete(ME, token)

    /** One page of the player's tables, newest first. For the next, give its `nextCursor`. */
    public suspend fun listPlayerSessions(
        token: String,
        status: String? = null,
        limit: Int? = null,
        cursor: String? = null,
    ): SessionPage =
        get("$ME/sessions" + query("status" to status, "limit" to limit, "cursor" to cursor), SessionPage, token)

    /** The queues of that [app], or else of the service itself. An app with no guests wants a player's [token]. */
    public suspend fun listQueues(app: String? = null, token: String? = null): List<Queue> =
        get("/v1/queues" + query("app" to app), QueueList, token).queues

    /**
     * One page of a public board, such as a queue's ladder. The service's own app is `~house`.
     * With [user], the entries round that user's. With [search], those whose name or user holds it.
     */
    public suspend fun getPublicBoard(
        app: String,
        board: String,
        user: String? = null,
        search: String? = null,
        limit: Int? = null,
        cursor: String? = null,
    ): BoardPage {
        val query = query("user" to user, "search" to search, "limit" to limit, "cursor" to cursor)
        return get("/v1/apps/${escaped(app)}/boards/${escaped(board)}$query", BoardPage)
    }

    /** One request for a match, which may [wait] some seconds for it. [quickMatch] does all the rest too. */
    public suspend fun seek(token: String, queue: String, wait: Int? = null): Seek {
        val path = seekPath(queue) + query("wait" to wait)
        return send(Seek, "method" to "PUT", "path" to path, "token" to token, "wait" to wait)
    }

    public suspend fun leaveQueue(token: String, queue: String): Unit = delete(seekPath(queue), token)

    /**
     * Waits in a queue for as long as it takes, and joins fairly. The player's game has started.
     * If [tickets] has a seat at a game from this queue that is not over, that is taken up, unless you want [another].
     *
     * Cancelling leaves the queue, and then throws. If the game had started by then, you get the player after all.
     *
     * @param lockstep makes any other kind of table throw [NotLockstepException]
     * @param onStatus hears `waiting` and `matched`, and `waiting` again after a match that came to nothing
     */
    public suspend fun quickMatch(
        token: String,
        queue: String,
        tickets: TicketStore,
        lockstep: Boolean = false,
        another: Boolean = false,
        onStatus: (String) -> Unit = {},
    ): Player = seeking.getOrPut(token to queue, ::Mutex).withLock {
        QuickMatch(seats, Tasks(engine, link, tickets = tickets), tickets, onStatus)
            .find("token" to token, "queue" to queue, "lockstep" to lockstep, "another" to another, "keys" to keys)
    }

    /**
     * Takes a seat over from a lost device, by the player's [token]. Its proof begins here, so at best it is
     * `consistent`: try [resume] first. A lockstep seat is refused, since its secret stayed behind.
     */
    public suspend fun reclaim(id: String, token: String, tickets: TicketStore): Player = seats.sitting(id, tickets) {
        it.apply { run("reclaim", View, "session" to id, "token" to token, "keys" to keys) }
    }

    private suspend fun <T> get(path: String, reader: Reader<T>, token: String? = null) =
        send(reader, "method" to "GET", "path" to path, "token" to token)

    private suspend fun delete(path: String, token: String) {
        send(ANY, "method" to "DELETE", "path" to path, "token" to token)
    }

    private suspend fun <T> post(path: String, body: Any, reader: Reader<T>) =
        send(reader, "method" to "POST", "path" to path, "body" to "$body")

    private suspend fun <T> send(reader: Reader<T>, vararg request: Pair<String, Any?>): T =
        Tasks(engine, link).run("send", "request" to jsonOf(*request)) {
            reader.readAnswer(checkNotNull(objectIn(it["done"].asString)))
        }
}

private const val ME = "/v1/players/me"

private fun sessionPath(id: String, route: String = "") = "/v1/sessions/${escaped(id)}$route"

private fun seekPath(queue: String) = "/v1/queues/${escaped(queue)}/seek"

/** A field that is `null` is left out. */
private fun query(vararg fields: Pair<String, Any?>) = fields.mapNotNull { (name, value) ->
    value?.let { "$name=${escaped("$it")}" }
}.joinToString("&", "?").removeSuffix("?")
