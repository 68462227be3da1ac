package dicewright

import com.google.gson.JsonObject
import kotlinx.coroutines.flow.Flow
import kotlinx.coroutines.flow.flow
import kotlinx.coroutines.sync.Mutex
import kotlin.time.Duration

/** A seat at a table, from [Client.join] or [Client.quickMatch]. Each answer is checked, and a lie throws [UnfairException]. */
public class Player internal constructor(
    /** The table's id. */
    public val id: String,
    private val tasks: Tasks,
    private val patience: Duration,
) {
    private class Latest(val seat: Int, val view: View, val myTurn: Boolean)

    @Volatile private lateinit var latest: Latest

    internal val sitting = Mutex()

    public val seat: Int get() = latest.seat

    /** The latest view that any call has brought. */
    public val view: View get() = latest.view

    public val myTurn: Boolean get() = latest.myTurn

    /** Looks at the table. The view's `updates` are those that the ticket had not seen. */
    public suspend fun refresh(): View = run("look", View)

    /**
     * Makes a move in the position of [view], or in the one after [movesMade] moves.
     * At a lockstep table the dice fall once everybody has answered, and this waits for that unless [wait] is false.
     */
    public suspend fun act(action: Action, movesMade: Int = view.state.movesMade, wait: Boolean = true): View =
        run("act", View, "action" to action, "moves_made" to movesMade, "wait" to wait)

    /** With two seats the other wins. With more, the computer plays this one out. */
    public suspend fun resign(): View = run("resign", View)

    /** Gives the seat up before the start. */
    public suspend fun leave(): View = run("leave", View)

    /** Opens a finished table's rematch, or gets its invite. With [rotate], everybody moves on by one seat. */
    public suspend fun rematch(rotate: Boolean = false): OpenedSession =
        run("rematch", OpenedSession, "rotate" to rotate)

    /** As [Client.watch], while keeping [view] and the ticket up to date, and answering a lockstep table's locks. */
    public fun watch(after: Int = 0): Flow<View> =
        tasks.follow("watch", "after" to after, patience = Duration.INFINITE) { read(it, "tell", View) }

    /** Each view in which this seat is to move, once, until the game ends. */
    public fun turns(): Flow<View> = flow {
        var told = -1
        while (view.status != "finished") {
            val now = latest
            if (now.myTurn && now.view.version > told) emit(now.view) else waitForNews(now.view.version)
            told = now.view.version
        }
    }

    /** The transcript with all that the ticket kept, as JSON text. It holds no token, and every checker takes it. */
    public suspend fun proof(): String = run("proof", TEXT)

    /** Checks the game here, trusting nobody. A fair game that has ended is `verified`. */
    public suspend fun verify(): Verification = run("verify", Verification)

    internal suspend fun release() = tasks.release()

    internal suspend fun <T> run(
        job: String,
        reader: Reader<T>,
        vararg arguments: Pair<String, Any?>,
        patience: Duration = this.patience,
    ): T = tasks.run(job, *arguments, patience = patience) { read(it, "done", reader) }

    /** Carries on a quick match that has come to this table, and gives the reply at which it stops. */
    internal suspend fun sit(task: String, ticket: String?): JsonObject =
        tasks.goOn(task, "answer" to ticket) { it.apply { if (isSeated(it)) read(it, "done", View) } }

    private fun <T> read(reply: JsonObject, result: String, reader: Reader<T>): T {
        latest = Latest(reply["seat"].asInt, View.readAnswer(reply["view"]), reply["my_turn"].asBoolean)
        return reader.readAnswer(reply[result])
    }

    private suspend fun waitForNews(after: Int) =
        run("look", View, "after" to after, "wait" to true, patience = Duration.INFINITE)
}
