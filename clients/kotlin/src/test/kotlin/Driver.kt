import com.google.gson.JsonArray
import com.google.gson.JsonElement
import com.google.gson.JsonNull
import com.google.gson.JsonObject
import com.google.gson.JsonParser
import com.google.gson.JsonPrimitive
import dicewright.Action
import dicewright.Client
import dicewright.CreateSessionRequest
import dicewright.DicewrightException
import dicewright.Document
import dicewright.Engine
import dicewright.FileTicketStore
import dicewright.KeySet
import dicewright.Player
import dicewright.Reader
import dicewright.RefusalException
import dicewright.ReplayRequest
import dicewright.RollsRequest
import dicewright.Setup
import dicewright.State
import dicewright.Step
import dicewright.TicketStore
import dicewright.Transcript
import kotlinx.coroutines.Dispatchers
import kotlinx.coroutines.Job
import kotlinx.coroutines.currentCoroutineContext
import kotlinx.coroutines.flow.toList
import kotlinx.coroutines.job
import kotlinx.coroutines.launch
import kotlinx.coroutines.runBlocking
import kotlinx.coroutines.withTimeoutOrNull
import java.io.File
import java.io.IOException
import java.net.HttpURLConnection
import java.net.URL
import java.net.URLStreamHandler
import java.security.SecureRandom
import java.util.concurrent.ConcurrentHashMap
import java.util.concurrent.CopyOnWriteArrayList
import kotlin.system.exitProcess
import kotlin.time.Duration.Companion.seconds
import kotlin.time.measureTimedValue

/** Lets tests/clients/native call the library: a line of JSON in for each call, and a line out when it ends. */
fun main(): Unit = runBlocking {
    if (System.getenv("NO_CLEARTEXT") != null) URL.setURLStreamHandlerFactory { NoCleartext }
    val driver = Driver(open(script = null))
    val output = System.out.writer()
    System.`in`.reader().forEachLine { line ->
        launch(Dispatchers.Default) {
            val asked = JsonParser.parseString(line).asJsonObject
            val reply = JsonObject().apply { add("call", asked["call"]) }
            try {
                val (value, time) = measureTimedValue { driver.answer(asked) }
                reply.add("value", jsonOf(value))
                reply.addProperty("microseconds", time.inWholeMicroseconds)
            } catch (error: Throwable) {
                val code = (error as? DicewrightException)?.code
                val problem = (error as? RefusalException)?.problem
                reply.add("error", jsonOf(listOf(error.javaClass.simpleName, code, error.message, problem)))
            }
            synchronized(output) { output.append("$reply\n").flush() }
        }
    }
    exitProcess(0)
}

private suspend fun open(script: String?) =
    Engine.open(random = Rigged, clock = { System.currentTimeMillis().takeIf { Rigged.clock } }, script = script)

/** Refuses as Android's own connection does, in its words. */
private object NoCleartext : URLStreamHandler() {
    override fun openConnection(to: URL) = object : HttpURLConnection(to) {
        override fun connect() = throw IOException("Cleartext HTTP traffic to ${to.host} not permitted")

        override fun getInputStream() = connect()

        override fun disconnect() = Unit

        override fun usingProxy() = false
    }
}

private object Rigged : SecureRandom() {
    @Volatile var bytes: ByteArray? = null

    @Volatile var clock = true

    @Volatile var broken: String? = null

    override fun nextBytes(into: ByteArray) {
        bytes?.copyInto(into) ?: super.nextBytes(into)
    }
}

private data class Breakable(val real: TicketStore) : TicketStore by real {
    override suspend fun save(session: String, ticket: String) =
        if (Rigged.broken?.let { it in ticket } == true) throw IOException("broken") else real.save(session, ticket)

    override suspend fun claim(session: String, name: String, text: String) =
        if (Rigged.broken == "claim") throw IOException("broken") else real.claim(session, name, text)
}

private class Driver(@Volatile private var engine: Engine) {
    private val clients = ConcurrentHashMap<String, Client>()
    private val players = ConcurrentHashMap<String, Player>()

    // Of quick matches, by their `handle`.
    private val matching = ConcurrentHashMap<String, Job>()
    private val told = ConcurrentHashMap<String, MutableList<String>>()

    suspend fun answer(asked: JsonObject): Any? = with(asked) {
        when (text("on")) {
            "engine" -> askEngine()
            "client" -> ask(clients.getValue(text("target")))
            else -> ask(players.getValue(text("target")))
        }
    }

    private suspend fun JsonObject.askEngine(): Any? = when (text("do")) {
        "call" -> engine.call(text("route"), text("body"), if (has("beside")) text("beside") else "{}")
        "games" -> engine.games()
        "start" -> engine.start(read("setup", Setup))
        "step" -> engine.step(read("state", State), read("action", Action))
        "resume" -> engine.resume(read("state", State))
        "suggest" -> engine.suggest(read("state", State))
        "observe" -> engine.observe(read("step", Step), get("seat")?.asInt)
        "describe" -> engine.describe(read("state", State), has("revealed"))
        "is_listed" -> read("action", Action) in engine.resume(read("state", State)).legalMoves.toSet()
        "replay" -> engine.replay(read("request", ReplayRequest))
        "rolls" -> engine.rolls(read("request", RollsRequest))
        "verify" -> engine.verify(text("proof"), if (has("keys")) read("keys", KeySet) else null)
        "verify_ticket" -> engine.verifyTicket(text("ticket"), read("transcript", Transcript))
        "is_signed" -> engine.isSigned(text("token"), read("keys", KeySet))
        "load" -> FileTicketStore(File(text("folder"))).load(text("id"))
        "read_state" -> read("state", State)
        "rig" -> rig()
        "reopen" -> reopen(get("script")?.asString)
        else -> connect()
    }

    private suspend fun reopen(script: String?) {
        engine = open(script).also { engine.close() }
    }

    private fun JsonObject.rig() {
        Rigged.bytes = get("random")?.asString?.hexToByteArray()
        Rigged.clock = get("clock")?.asBoolean ?: true
        Rigged.broken = get("broken")?.asString
    }

    private fun JsonObject.connect() = text("call").also {
        val (timeout, patience) = listOf("timeout", "patience").map { name -> get(name).asDouble.seconds }
        val keys = get("keys")?.let { read("keys", KeySet) }
        clients[it] = Client(text("url"), engine, get("api_key")?.asString, timeout, patience, keys)
    }

    private suspend fun JsonObject.ask(client: Client): Any? = when (text("do")) {
        "games" -> client.games()
        "start" -> client.start(read("setup", Setup))
        "step" -> client.step(read("state", State), read("action", Action))
        "observe" -> client.observe(read("step", Step), get("seat")?.asInt)
        "advice" -> client.advice(read("state", State))
        "create_session" -> client.createSession(read("table", CreateSessionRequest))
        "cancel_session" -> client.cancelSession(text("id"), text("host_token"))
        "get_session" -> client.getSession(text("id"), get("token")?.asString)
        "get_transcript" -> client.getTranscript(text("id"))
        "watch" -> watch(client)
        "release" -> client.release(players.getValue(text("player")))
        "create_player" -> client.createPlayer(maybe("name"), maybe("app"), maybe("user"))
        "get_player" -> client.getPlayer(text("token"))
        "rating" -> client.getPlayer(text("token")).ratings[text("queue")]?.run { listOf(rating, change, session) }
        "rename_player" -> client.renamePlayer(text("token"), text("name"))
        "delete_player" -> client.deletePlayer(text("token"))
        "list_player_sessions" -> client.listPlayerSessions(text("token"), maybe("status"), limit, maybe("cursor"))
        "list_queues" -> client.listQueues(maybe("app"), maybe("token"))
        "get_public_board" -> client.getPublicBoard(text("app"), text("board"), maybe("user"), maybe("search"), limit)
        "seek" -> client.seek(text("token"), text("queue"), get("wait")?.asInt)
        "leave_queue" -> client.leaveQueue(text("token"), text("queue"))
        "cancel" -> matching.getValue(text("handle")).cancel()
        "told" -> told[text("handle")]
        else -> sit(client)?.let { player -> text("call").also { players[it] = player } }
    }

    private suspend fun JsonObject.watch(client: Client) = withTimeoutOrNull(get("seconds").asDouble.seconds) {
        client.watch(text("id"), token = get("token")?.asString).toList()
    }

    private suspend fun JsonObject.sit(client: Client): Player? {
        val tickets = FileTicketStore(File(text("tickets"))).let { if (has("own_store")) Breakable(it) else it }
        if (text("do") == "resume") return client.resume(text("id"), tickets)
        if (text("do") == "reclaim") return client.reclaim(text("id"), text("token"), tickets)
        if (text("do") == "quick_match") return match(client, tickets)
        val (name, seat) = get("name")?.asString to get("seat")?.asInt
        val (seed, key) = get("player_seed")?.asString to get("idempotency_key")?.asString
        return client.join(text("id"), text("invite"), tickets, name, seat, has("lockstep"), seed, key)
    }

    private suspend fun JsonObject.match(client: Client, tickets: TicketStore): Player {
        val (handle, statuses) = (maybe("handle") ?: text("call")) to CopyOnWriteArrayList<String>()
        matching[handle] = currentCoroutineContext().job
        told[handle] = statuses
        return client.quickMatch(text("token"), text("queue"), tickets, has("lockstep"), has("another"), statuses::add)
    }

    private suspend fun JsonObject.ask(player: Player): Any? = when (text("do")) {
        "act" -> player.act(read("action", Action), movesMade(player), wait = !has("wait"))
        "refresh" -> player.refresh()
        "resign" -> player.resign()
        "leave" -> player.leave()
        "rematch" -> player.rematch()
        "proof" -> player.proof()
        "verify" -> player.verify()
        "watch" -> player.watch().toList()
        "play_out" -> player.turns().collect { player.act(engine.suggest(it.state)) }
        else -> listOf(player.seat, player.myTurn, player.view)
    }
}

private fun JsonObject.text(name: String): String = get(name).asString

private fun JsonObject.maybe(name: String): String? = get(name)?.asString

private val JsonObject.limit get() = get("limit")?.asInt

private fun JsonObject.movesMade(player: Player) = get("moves_made")?.asInt ?: player.view.state.movesMade

private fun <T> JsonObject.read(name: String, reader: Reader<T>) = reader.fromJson("${get(name)}")

private fun jsonOf(value: Any?): JsonElement = when (value) {
    is Document -> JsonParser.parseString(value.toJson())
    is List<*> -> JsonArray().apply { value.forEach { add(jsonOf(it)) } }
    is String -> JsonPrimitive(value)
    is Number -> JsonPrimitive(value)
    is Boolean -> JsonPrimitive(value)
    else -> JsonNull.INSTANCE
}
