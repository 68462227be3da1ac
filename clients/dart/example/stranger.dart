import 'package:dicewright/dicewright.dart';

Future<void> main(List<String> args) async {
  final [url, app, queue] = args;
  final engine = await Engine.open();
  final client = Client(url, engine);
  final token = (await client.createPlayer(name: 'Ada', app: app)).token; // once, and then keep it

  final player = await client.quickMatch(token, queue, const FileTicketStore('tickets'), onStatus: print);
  await for (final view in player.turns()) {
    await player.act(await engine.suggest(view.state));
  }
  print((await player.verify()).verdict);

  final rated = (await client.getPlayer(token)).ratings[queue];
  print(rated == null || rated.session != player.id ? 'Not rated' : 'Rating ${rated.rating} (${rated.change})');
  await engine.close();
}
