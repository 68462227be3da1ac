package dicewright

import com.google.gson.JsonElement
import com.google.gson.JsonObject
import kotlinx.coroutines.Dispatchers
import kotlinx.coroutines.NonCancellable
import kotlinx.coroutines.delay
import kotlinx.coroutines.flow.Flow
import kotlinx.coroutines.flow.flow
import kotlinx.coroutines.sync.Mutex
import kotlinx.coroutines.sync.withLock
import kotlinx.coroutines.withContext
import java.util.UUID
import kotlin.time.Duration
import kotlin.time.Duration.Companion.seconds
import kotlin.time.DurationUnit
import kotlin.time.measureTimedValue

/** Runs the tasks of the script's `seat` route. The script decides everything, and this does what each step asks. */
internal class Tasks(
    private val engine: Engine,
    private val link: Link,
    private val session: String = "",
    private val tickets: TicketStore? = null,
) {
    private val player = freshName()
    private val log = (tickets as? FileTicketStore)?.let { TicketLog(it, session) }

    // Held from each step to the end of its save, so that an older ticket never overwrites a newer one.
    private val stepping = Mutex()
    private var isReleased = false

    /** Gives what [finish] makes of the task's last reply. */
    suspend fun <T> run(
        job: String,
        vararg arguments: Pair<String, Any?>,
        patience: Duration = link.patience,
        finish: (JsonObject) -> T,
    ): T {
        val task = freshName()
        try {
            return goOn(task, "do" to job, *arguments, patience = patience, finish = finish)
        } catch (error: Throwable) {
            forget(task)
            throw error
        }
    }

    /** Carries a task on as this player's, until it is `done`, has something to `tell`, or must `sit` at a table. */
    suspend fun <T> goOn(
        task: String,
        vararg arguments: Pair<String, Any?>,
        patience: Duration = link.patience,
        finish: (JsonObject) -> T,
    ): T = withContext(Dispatchers.Default) {
        carryOut("task" to task, first("task" to task, arguments, patience), finish)
    }

    /** Gives what [read] makes of each reply that has something to `tell`. */
    fun <T : Any> follow(
        job: String,
        vararg arguments: Pair<String, Any?>,
        patience: Duration = link.patience,
        read: (JsonObject) -> T,
    ): Flow<T> = flow {
        val task = "task" to freshName()
        var next = first(task, arrayOf("do" to job, *arguments), patience)
        try {
            while (true) {
                val told =
                    withContext(Dispatchers.Default) { carryOut(task, next) { if (it.has("tell")) read(it) else null } }
                emit(told ?: break)
                next = jsonOf(task)
            }
        } finally {
            forget(task.second)
        }
    }

    /** A task that is under way takes no further step, since its ticket may be another player's by then. */
    suspend fun release() = withContext(NonCancellable) {
        stepping.withLock { isReleased = true }
        forget(player)
    }

    private fun first(
        task: Pair<String, String>,
        arguments: Array<out Pair<String, Any?>>,
        patience: Duration,
    ): JsonElement {
        val seconds = "patience" to patience.toDouble(DurationUnit.SECONDS).coerceAtMost(FOR_EVER)
        return jsonOf(task, "player" to player, "changes" to (log != null), seconds, *arguments)
    }

    suspend fun forget(name: String) {
        // A closed engine has forgotten everything.
        withContext(NonCancellable) { runCatching { engine.call("seat", "${jsonOf("forget" to name)}") } }
    }

    private suspend fun <T> carryOut(task: Pair<String, String>, first: JsonElement, finish: (JsonObject) -> T): T {
        var next = first
        var failure: DicewrightException? = null
        while (true) {
            val step =
                stepping.withLock {
                    check(!isReleased) { "the player was released" }
                    val reply =
                        try {
                            // A store may go on writing once it is cancelled, and a lie that was seen must be saved.
                            withContext(NonCancellable) { untilWait(task, next) }
                        } catch (error: DicewrightException) {
                            throw failure?.takeIf { it.message == error.message } ?: error // ours has the cause
                        }
                    if (reply.has("done") || reply.has("tell") || reply.has("sit")) return finish(reply)
                    reply
                }
            if (step.has("pause")) {
                delay(step["pause"].asDouble.seconds)
                next = jsonOf(task)
            } else {
                val (outcome, time) = measureTimedValue { link.attempt(REQUEST.read(step["request"])) }
                failure = outcome.error
                next = replyWith(task, outcome, time)
            }
        }
    }

    private suspend fun untilWait(task: Pair<String, String>, body: JsonElement): JsonObject {
        var reply = engine.ask("seat", body, REPLY)
        while (reply.has("save") || reply.has("change") || reply.has("claim") || reply.has("load")) {
            reply = engine.ask("seat", jsonOf(task, store(reply)), REPLY)
        }
        return reply
    }

    private suspend fun store(step: JsonObject): Pair<String, Any?> {
        checkNotNull(tickets)
        if (step.has("load")) return "answer" to tickets.load(step["load"].asString)
        if (step.has("claim")) return "answer" to tickets.claim(session, step["claim"].asString, step["text"].asString)
        if (step.has("change")) return "whole" to !checkNotNull(log).add(step["change"].asString)
        log?.save(step["save"].asString) ?: tickets.save(session, step["save"].asString)
        return "whole" to false
    }
}

private fun replyWith(task: Pair<String, String>, outcome: Outcome, time: Duration): JsonElement = with(outcome) {
    val took = "seconds" to time.toDouble(DurationUnit.SECONDS)
    val attempt = "attempt" to jsonOf(took, "status" to status, "retry_after" to retryAfter, "hopeless" to isHopeless)
    when (error) {
        null -> jsonOf(task, attempt, "answer" to text)
        is RefusalException -> jsonOf(task, attempt, "problem" to error.problem)
        else -> jsonOf(task, attempt, "problem" to jsonOf("code" to error.code, "detail" to error.message))
    }
}

// JSON has no infinity.
private const val FOR_EVER = 1e9

internal fun freshName() = UUID.randomUUID().toString()

private val REPLY = Reader { it.asJsonObject }
private val REQUEST =
    Reader {
        with(Members(it)) {
            Request(
                need("method", TEXT),
                need("path", TEXT),
                may("body", TEXT),
                may("token", TEXT),
                may("key", TEXT),
                may("wait", WHOLE),
            )
        }
    }
