import dicewright.Engine
import dicewright.Setup
import java.io.File

suspend fun main(args: Array<String>) = Engine.open(script = File(args[0]).readText()).use { engine ->
    var game = engine.start(Setup("liars-dice", players = 3, seed = "demo"))
    var seen = engine.observe(game, seat = 0)
    while (game.result == null) {
        val picker = engine.describe(seen.state).pickers?.first() // only in seat 0's turn
        val highest = picker?.action?.copy(numbers = picker.numbers.associate { it.name to it.values.last() })
        game = engine.step(game.state, highest ?: engine.suggest(game.state))
        seen = engine.observe(game, seat = 0)
        for (event in seen.events) println(event.text)
    }
}
