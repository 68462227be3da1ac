package dicewright

import com.google.gson.JsonElement
import com.google.gson.JsonObject
import com.google.gson.JsonParser
import com.google.gson.JsonPrimitive
import kotlinx.coroutines.CancellationException
import kotlinx.coroutines.Dispatchers
import kotlinx.coroutines.Dispatchers.Default
import kotlinx.coroutines.withContext
import java.io.Closeable
import java.security.SecureRandom

/** The rules and the checks, on the device. Open one for the app. Any thread may call it, and none is blocked. */
public class Engine private constructor(
    private val runtime: JsRuntime,
    private val random: SecureRandom,
    private val clock: () -> Long?,
) : Closeable {
    /** Every game, with its players, options, actions and rules. */
    public suspend fun games(): List<Game> = ask("catalogue", jsonOf(), Catalogue).games

    /** Begins a game. With no seed, a fresh one is drawn. */
    public suspend fun start(setup: Setup): Step = ask("start", setup.toJson(), Step)

    public suspend fun step(state: State, action: Action): Step =
        ask("step", jsonOf("state" to state, "action" to action), Step)

    /** The step of a saved state, with no rolls or events. */
    public suspend fun resume(state: State): Step = ask("legal-moves", jsonOf("state" to state), Step)

    /** The built-in player's move. It sees only what the seat to move does, and never the seed. */
    public suspend fun suggest(state: State): Action =
        ask("suggest", jsonOf("state" to state), member("action", Action))

    /** The step as that seat sees it, or a watcher: without the seed, or the secrets of others. */
    public suspend fun observe(step: Step, seat: Int? = null): Step =
        ask("observe", jsonOf("step" to step, "seat" to seat), Step)

    /**
     * Labels for the legal moves, the dice in play and a table of scores: enough to draw any game.
     *
     * A whole state of a game that hides is described as the seat to move sees it, unless it is to be [revealed].
     */
    public suspend fun describe(state: State, revealed: Boolean = false): Description =
        ask("describe", jsonOf("state" to state, "revealed" to revealed), Description)

    public suspend fun replay(request: ReplayRequest): Replay = ask("replay", request.toJson(), Replay)

    /** The dice of one move, with the working. */
    public suspend fun rolls(request: RollsRequest): Working = ask("rolls", request.toJson(), Working)

    /** Checks a proof, as [Player.proof] gives it. Without the server's [keys], its signer may be anybody. */
    public suspend fun verify(proof: String, keys: KeySet? = null): Verification =
        ask("verify", proof, Verification, jsonOf("keys" to keys))

    /** Checks a transcript against all that a saved ticket holds, with no network. */
    public suspend fun verifyTicket(ticket: String, transcript: Transcript): Verification {
        val body = jsonOf("task" to "check", "do" to "check", "ticket" to ticket, "transcript" to transcript)
        return ask("seat", body, member("done", Verification))
    }

    /** Whether a promise or a receipt is signed with one of these keys. */
    public suspend fun isSigned(token: String, keys: KeySet): Boolean =
        ask("signed", jsonOf("token" to token, "keys" to keys), member("signed", FLAG))

    /**
     * Any route of the script, in JSON text. A refusal comes back as a problem document.
     *
     * @param beside a JSON object with what `verify` is given beside the proof
     */
    public suspend fun call(route: String, body: String, beside: String = "{}"): String = withContext(Default) {
        val bytes = ByteArray(RANDOM_BYTES).also(random::nextBytes).map { it.toUByte() }
        val now = clock()?.let { it / 1000.0 } ?: "undefined"
        val host = "hostOf($now, $bytes, ${JsonPrimitive(beside)})"
        runtime.evaluate("Dicewright.call(${JsonPrimitive(route)}, ${JsonPrimitive(body)}, $host)")
    }

    override fun close(): Unit = runtime.close()

    internal suspend fun <T> ask(route: String, body: Any, reader: Reader<T>, beside: Any = "{}"): T =
        withContext(Default) {
            val answer = JsonParser.parseString(call(route, "$body", "$beside")).asJsonObject
            if (answer.has("code")) throw errorOf(answer)
            reader.readAnswer(answer)
        }

    public companion object {
        /**
         * Loads the script.
         *
         * @param clock gives milliseconds since 1970; without one, `verify` skips a promise's deadline
         * @param script the text that `dicewright-script` wrote, with the app's own games, in place of the library's
         */
        public suspend fun open(
            runtime: JsRuntime = RhinoRuntime(),
            random: SecureRandom = SecureRandom(),
            clock: () -> Long? = System::currentTimeMillis,
            script: String? = null,
        ): Engine = withContext(Dispatchers.IO) {
            try {
                runtime.evaluate("${script ?: runtime.script}\n$HOST")
            } catch (error: Exception) {
                runtime.close()
                if (script == null || error is CancellationException) throw error
                throw IllegalArgumentException("$WRONG_SCRIPT: ${error.message}", error)
            }
            Engine(runtime, random, clock)
        }
    }
}

// The most that one call draws: a join's seed, its key and its secret.
private const val RANDOM_BYTES = 96

// It ends with a call, which fails if the script was not ours.
private const val HOST = """
    function hostOf(now, bytes, beside) {
      return Object.assign(JSON.parse(beside), { now: now, random: function (n) { return bytes.splice(0, n); } });
    }
    Dicewright.call('', '');"""
private const val WRONG_SCRIPT =
    "the script does not load. Rhino needs dicewright-rhino.js, and any other runtime dicewright.js"

internal fun <T> member(name: String, reader: Reader<T>) =
    Reader { json: JsonElement -> Members(json).need(name, reader) }

private fun errorOf(problem: JsonObject): DicewrightException {
    if (problem.has("status")) return refusal(Problem.readAnswer(problem))
    val detail = problem["detail"].asString
    return when (problem["code"].asString) {
        "unfair" -> UnfairException(detail)
        "bad_ticket" -> BadTicketException(detail)
        "not_lockstep" -> NotLockstepException(detail)
        "unreachable" -> UnreachableException(detail, null)
        else -> BadAnswerException(detail)
    }
}
