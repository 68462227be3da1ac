import dicewright.Client
import dicewright.Engine
import dicewright.FileTicketStore
import java.io.File

suspend fun main(args: Array<String>) = Engine.open().use { engine ->
    val (url, app, queue) = args
    val client = Client(url, engine)
    val token = client.createPlayer(name = "Ada", app = app).token // once, and then keep it

    val player = client.quickMatch(token, queue, FileTicketStore(File("tickets"))) { status -> println(status) }
    player.turns().collect { view -> player.act(engine.suggest(view.state)) }
    println(player.verify().verdict)

    val rated = client.getPlayer(token).ratings[queue]?.takeIf { it.session == player.id }
    println(if (rated == null) "Not rated" else "Rating ${rated.rating} (${rated.change})")
}
