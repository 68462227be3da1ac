package dicewright

import kotlinx.coroutines.flow.Flow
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

    // One player for each ticket, or a double tap could take two seats and keep the key to only one.
    private val players = ConcurrentHashMap<Pair<TicketStore, String>, Player>()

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
    public suspend fun getSession(id: String, token: String? = null): View =
        send(View, "method" to "GET", "path" to sessionPath(id), "token" to token)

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
    ): Player = sitting(id, tickets) { player ->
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
    public suspend fun resume(id: String, tickets: TicketStore): Player? = sitting(id, tickets) { player ->
        tickets.load(id)?.let { ticket -> player.apply { run("resume", View, "ticket" to ticket) } }
    }

    /** Frees a player, whose calls then throw [IllegalStateException]. Its ticket stays, for [resume]. */
    public suspend fun release(player: Player): Unit = player.sitting.withLock {
        player.release()
        players.values.remove(player)
    }

    /** Joins for one ticket take turns. Those for other tickets do not wait. */
    private suspend fun <T> sitting(id: String, tickets: TicketStore, sit: suspend (Player) -> T): T {
        while (true) {
            val player = players.getOrPut(tickets to id) { Player(id, Tasks(engine, link, id, tickets), link.patience) }
            player.sitting.withLock { if (players[tickets to id] === player) return sit(player) }
        }
    }

    private suspend fun <T> get(path: String, reader: Reader<T>) = send(reader, "method" to "GET", "path" to path)

    private suspend fun <T> post(path: String, body: Any, reader: Reader<T>) =
        send(reader, "method" to "POST", "path" to path, "body" to "$body")

    private suspend fun <T> send(reader: Reader<T>, vararg request: Pair<String, String?>): T =
        Tasks(engine, link).run("send", "request" to jsonOf(*request)) {
            reader.readAnswer(checkNotNull(objectIn(it["done"].asString)))
        }
}

private fun sessionPath(id: String, route: String = "") = "/v1/sessions/${escaped(id)}$route"
