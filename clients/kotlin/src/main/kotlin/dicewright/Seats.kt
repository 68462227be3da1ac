package dicewright

import kotlinx.coroutines.sync.withLock
import java.util.concurrent.ConcurrentHashMap

/** A client's players. It has one for each ticket, or a double tap could take two seats and keep the key to only one. */
internal class Seats(private val engine: Engine, private val link: Link) {
    private val players = ConcurrentHashMap<Pair<TicketStore, String>, Player>()

    /** Joins for one ticket take turns. Those for other tickets do not wait. */
    suspend fun <T> sitting(id: String, tickets: TicketStore, sit: suspend (Player) -> T): T {
        while (true) {
            val player = players.getOrPut(tickets to id) { Player(id, Tasks(engine, link, id, tickets), link.patience) }
            player.sitting.withLock { if (players[tickets to id] === player) return sit(player) }
        }
    }

    suspend fun release(player: Player): Unit = player.sitting.withLock {
        player.release()
        players.values.remove(player)
    }
}
