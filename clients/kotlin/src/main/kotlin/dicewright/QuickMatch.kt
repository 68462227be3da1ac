package dicewright

import com.google.gson.JsonObject
import kotlinx.coroutines.CancellationException
import kotlinx.coroutines.NonCancellable
import kotlinx.coroutines.withContext
import kotlinx.coroutines.withTimeoutOrNull
import kotlin.time.Duration.Companion.seconds

/** Runs one quick match. Its task begins [unseated], and goes on as the player of each table that it comes to. */
internal class QuickMatch(
    private val seats: Seats,
    private val unseated: Tasks,
    private val tickets: TicketStore,
    private val onStatus: (String) -> Unit,
) {
    private val task = freshName()

    /** The player whose ticket this match has made. */
    private var newcomer: Player? = null

    suspend fun find(vararg wish: Pair<String, Any?>): Player = try {
        checkNotNull(run("match", *wish))
    } catch (error: Throwable) {
        leave(if (error is CancellationException) "give_up" else "withdraw") ?: throw error
    } finally {
        unseated.forget(task)
    }

    /** It never fails, since the caller has the first error to throw. */
    private suspend fun leave(job: String): Player? =
        withContext(NonCancellable) { runCatching { withTimeoutOrNull(LEAVING) { run(job) } }.getOrNull() }

    private suspend fun run(job: String, vararg wish: Pair<String, Any?>): Player? {
        var reply = unseated.goOn(task, "do" to job, *wish) { it }
        while (!reply.has("done")) {
            if (reply.has("tell")) {
                tell(reply["tell"].asJsonObject["status"].asString)
                reply = unseated.goOn(task) { it }
            } else {
                val (player, next) = sit(reply["sit"].asString)
                if (isSeated(next)) return player
                reply = next
            }
        }
        return null
    }

    private suspend fun sit(id: String) = seats.sitting(id, tickets) { player ->
        val ticket = tickets.load(id)
        newcomer = player.takeIf { ticket == null }
        player to player.sit(task, ticket)
    }

    private suspend fun tell(status: String) {
        // Its table never started. The app has not heard of it, and so could not clear it away.
        newcomer?.takeIf { status == "waiting" }?.let {
            newcomer = null
            seats.release(it)
            (tickets as? FileTicketStore)?.forget(it.id)
        }
        onStatus(status)
    }
}

internal fun isSeated(reply: JsonObject) = reply["done"] is JsonObject

// Whoever cancels will not wait for a dead connection.
private val LEAVING = 3.seconds
