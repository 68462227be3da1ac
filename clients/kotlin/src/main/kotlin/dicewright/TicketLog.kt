package dicewright

import com.google.gson.JsonArray
import java.util.UUID

/**
 * One player's saves to a [FileTicketStore]: a whole ticket and then its changes, so that no move writes the whole game.
 *
 * Each ends with the player's own mark. So a write that a crash cut short is told from a whole one, and nobody adds to
 * a ticket that another has saved. The mark is a line of blanks, which leaves a ticket with no changes plain JSON.
 */
internal class TicketLog(private val store: FileTicketStore, private val session: String) {
    private val mark = UUID.randomUUID().leastSignificantBits.let { bits ->
        (0..<MARK_BITS).joinToString("", "\n", "\n") { if (bits ushr it and 1 == 0L) " " else "\t" }
    }

    suspend fun save(ticket: String) = store.save(session, ticket + mark)

    /** Gives false if the ticket must be saved whole. */
    suspend fun add(change: String): Boolean = store.append(session, mark, change + mark)
}

private const val MARK_BITS = 48
private val MARK = Regex("\n[ \t]{$MARK_BITS}\n")

/** The ticket in a file's text. A damaged text is given as it is, for the script to refuse. */
internal fun withChanges(text: String): String {
    val parts = text.split(MARK).dropLast(1)
    if (parts.size <= 1) return parts.firstOrNull() ?: text
    return parts.map { objectIn(it) ?: return text }.reduce { ticket, change ->
        for ((name, value) in change.entrySet()) {
            val list = ticket[name]
            if (list is JsonArray && value is JsonArray) list.addAll(value) else ticket.add(name, value)
        }
        ticket
    }.toString()
}
