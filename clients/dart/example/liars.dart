import 'dart:io';

import 'package:dicewright/dicewright.dart';

Future<void> main(List<String> args) async {
  final engine = await Engine.open(script: await File(args[0]).readAsString());
  var game = await engine.start(const Setup(game: 'liars-dice', players: 3, seed: 'demo'));
  var seen = await engine.observe(game, seat: 0);
  while (game.result == null) {
    final picker = (await engine.describe(seen.state)).pickers?.first; // only in seat 0's turn
    final action = picker == null
        ? await engine.suggest(game.state)
        : Action(type: picker.action.type, numbers: {for (final it in picker.numbers) it.name: it.values.last});
    game = await engine.step(game.state, action);
    seen = await engine.observe(game, seat: 0);
    for (final event in seen.events) {
      print(event.text);
    }
  }
  await engine.close();
}
