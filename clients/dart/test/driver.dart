// Lets tests/clients/native call the library: a line of JSON in for each call, and a line out when it ends.
import 'dart:async';
import 'dart:convert';
import 'dart:io';
import 'dart:math';

import 'package:dicewright/dicewright.dart';

final rigged = Rigged();
final clients = <String, Client>{};
final players = <String, Player>{};
// Of quick matches, by their `handle`.
final matching = <String, Completer<void>>{};
final told = <String, List<String>>{};
late Engine engine;

Future<Engine> open([String? script]) => Engine.open(
  runtime: withoutBigInt,
  random: rigged,
  clock: () => rigged.clock ? DateTime.now() : null,
  script: script,
);

/// The QuickJS that Flutter apps have on Android has none.
JsRuntime withoutBigInt() => JavaScriptCore()..evaluate("delete globalThis.BigInt; ''");

Future<void> main() async {
  engine = await open();
  await stdin.transform(utf8.decoder).transform(const LineSplitter()).forEach((line) async {
    final asked = Asked(jsonDecode(line) as Map<String, Object?>);
    final reply = {'call': asked['call']};
    final watch = Stopwatch()..start();
    try {
      reply['value'] = await switch (asked['on']) {
        'engine' => asked.ofEngine(),
        'client' => asked.ofClient(clients[asked['target']]!),
        _ => asked.ofPlayer(players[asked['target']]!),
      };
      reply['microseconds'] = watch.elapsedMicroseconds;
    } on DicewrightException catch (error) {
      final problem = error is RefusalException ? error.problem : null;
      reply['error'] = ['${error.runtimeType}', error.code, error.message, problem];
    } on Object catch (error) {
      reply['error'] = ['${error.runtimeType}', null, '$error', null];
    }
    stdout.add(utf8.encode('${jsonEncode(reply)}\n'));
  });
  await engine.close(); // and then it must end by itself
}

final class Rigged implements Random {
  final _real = Random.secure();
  String? hex;
  bool clock = true;
  String? broken;
  int _at = 0;

  @override
  int nextInt(int max) {
    final bytes = hex;
    if (bytes == null) return _real.nextInt(max);
    _at = (_at + 8) % bytes.length;
    final word = (bytes + bytes).substring(bytes.length + _at - 8, bytes.length + _at);
    return int.parse([6, 4, 2, 0].map((at) => word.substring(at, at + 2)).join(), radix: 16);
  }

  @override
  bool nextBool() => _real.nextBool();

  @override
  double nextDouble() => _real.nextDouble();
}

final class Breakable implements TicketStore {
  Breakable(this._real);

  static final _byPath = <String, Breakable>{};
  static Breakable at(String path) => _byPath[path] ??= Breakable(FileTicketStore(path));

  final TicketStore _real;

  @override
  Future<String?> load(String session) => _real.load(session);

  @override
  Future<void> save(String session, String ticket) =>
      ticket.contains(rigged.broken ?? '\n') ? throw const FileSystemException('broken') : _real.save(session, ticket);

  @override
  Future<String> claim(String session, String name, String text) =>
      rigged.broken == 'claim' ? throw const FileSystemException('broken') : _real.claim(session, name, text);
}

extension type Asked(Map<String, Object?> _asked) implements Map<String, Object?> {
  String text(String name) => this[name] as String;
  String? maybe(String name) => this[name] as String?;
  int? get limit => this['limit'] as int?;
  Duration seconds(String name) => const Duration(seconds: 1) * (this[name] as num);
  State get state => State.fromJson(this['state']);
  Action get action => Action.fromJson(this['action']);

  FutureOr<Object?> ofEngine() => switch (this['do']) {
    'call' => engine.call(text('route'), text('body'), beside: this['beside'] as String? ?? '{}'),
    'games' => engine.games(),
    'start' => engine.start(Setup.fromJson(this['setup'])),
    'step' => engine.step(state, action),
    'resume' => engine.resume(state),
    'suggest' => engine.suggest(state),
    'observe' => engine.observe(Step.fromJson(this['step']), seat: this['seat'] as int?),
    'describe' => engine.describe(state, revealed: this['revealed'] == true),
    'is_listed' => engine.resume(state).then((step) => step.legalMoves.toSet().contains(action)),
    'replay' => engine.replay(ReplayRequest.fromJson(this['request'])),
    'rolls' => engine.rolls(RollsRequest.fromJson(this['request'])),
    'verify' => engine.verify(text('proof'), keys: this['keys'] == null ? null : KeySet.fromJson(this['keys'])),
    'verify_ticket' => engine.verifyTicket(text('ticket'), Transcript.fromJson(this['transcript'])),
    'is_signed' => engine.isSigned(text('token'), KeySet.fromJson(this['keys'])),
    'load' => FileTicketStore(text('folder')).load(text('id')),
    'read_state' => state,
    'rig' => _rig(),
    'reopen' => _reopen(),
    _ => _connect(),
  };

  FutureOr<Object?> ofClient(Client client) => switch (this['do']) {
    'games' => client.games(),
    'start' => client.start(Setup.fromJson(this['setup'])),
    'step' => client.step(state, action),
    'observe' => client.observe(Step.fromJson(this['step']), seat: this['seat'] as int?),
    'advice' => client.advice(state),
    'create_session' => client.createSession(CreateSessionRequest.fromJson(this['table'])),
    'cancel_session' => client.cancelSession(text('id'), text('host_token')),
    'get_session' => client.getSession(text('id'), token: this['token'] as String?),
    'get_transcript' => client.getTranscript(text('id')),
    'watch' => _within(client.watch(text('id'), token: this['token'] as String?)),
    'close' => Future<Object?>.sync(() {
      client.close();
      return null;
    }),
    'release' => client.release(players[this['player']]!).then((_) => null),
    'create_player' => client.createPlayer(name: maybe('name'), app: maybe('app'), user: maybe('user')),
    'get_player' => client.getPlayer(text('token')),
    'rating' => _rating(client),
    'rename_player' => client.renamePlayer(text('token'), text('name')),
    'delete_player' => client.deletePlayer(text('token')).then((_) => null),
    'list_player_sessions' => client.listPlayerSessions(
      text('token'),
      status: maybe('status'),
      limit: limit,
      cursor: maybe('cursor'),
    ),
    'list_queues' => client.listQueues(app: maybe('app'), token: maybe('token')),
    'get_public_board' => client.getPublicBoard(
      text('app'),
      text('board'),
      user: maybe('user'),
      search: maybe('search'),
      limit: limit,
    ),
    'seek' => client.seek(text('token'), text('queue'), wait: this['wait'] as int?),
    'leave_queue' => client.leaveQueue(text('token'), text('queue')).then((_) => null),
    'cancel' => (matching[text('handle')]!..complete()).isCompleted,
    'told' => told[text('handle')],
    _ => _sit(client),
  };

  FutureOr<Object?> ofPlayer(Player player) => switch (this['do']) {
    'act' => player.act(action, movesMade: this['moves_made'] as int?, wait: this['wait'] != false),
    'refresh' => player.refresh(),
    'resign' => player.resign(),
    'leave' => player.leave(),
    'rematch' => player.rematch(),
    'proof' => player.proof(),
    'verify' => player.verify(),
    'watch' => player.watch().toList(),
    'play_out' => player.turns().asyncMap((view) => engine.suggest(view.state).then(player.act)).drain<Object?>(),
    _ => [player.seat, player.myTurn, player.view],
  };

  Future<Object?> _reopen() async {
    final old = engine;
    engine = await open(this['script'] as String?);
    await old.close();
    return null;
  }

  Object? _rig() {
    rigged
      ..hex = this['random'] as String?
      ..clock = this['clock'] != false
      ..broken = this['broken'] as String?;
    return null;
  }

  String _connect() {
    clients[text('call')] = Client(
      text('url'),
      engine,
      apiKey: this['api_key'] as String?,
      timeout: seconds('timeout'),
      patience: seconds('patience'),
      keys: this['keys'] == null ? null : KeySet.fromJson(this['keys']),
      http: containsKey('own_http') ? HttpClient() : null,
    );
    return text('call');
  }

  Future<List<View>?> _within(Stream<View> stream) async {
    final views = <View>[];
    final subscription = stream.listen(views.add);
    try {
      return await subscription.asFuture(views).timeout(seconds('seconds'));
    } on TimeoutException {
      await subscription.cancel();
      return null;
    }
  }

  Future<List<Object?>?> _rating(Client client) async {
    final plain = (await client.getPlayer(text('token'))).toJson(); // a map of documents must come back from this
    final rated = PlayerProfile.fromJson(plain).ratings[text('queue')];
    return rated == null ? null : [rated.rating, rated.change, rated.session];
  }

  Future<Player> _match(Client client, TicketStore tickets) {
    final handle = maybe('handle') ?? text('call');
    return client.quickMatch(
      text('token'),
      text('queue'),
      tickets,
      lockstep: containsKey('lockstep'),
      another: containsKey('another'),
      cancel: (matching[handle] = Completer()).future,
      onStatus: (told[handle] = []).add,
    );
  }

  Future<String?> _sit(Client client) async {
    final tickets = containsKey('own_store') ? Breakable.at(text('tickets')) : FileTicketStore(text('tickets'));
    final (name, seat, lockstep) = (this['name'] as String?, this['seat'] as int?, containsKey('lockstep'));
    final player = await switch (this['do']) {
      'resume' => client.resume(text('id'), tickets),
      'reclaim' => client.reclaim(text('id'), text('token'), tickets),
      'quick_match' => _match(client, tickets),
      _ => client.join(
        text('id'),
        text('invite'),
        tickets,
        name: name,
        seat: seat,
        lockstep: lockstep,
        playerSeed: this['player_seed'] as String?,
        idempotencyKey: this['idempotency_key'] as String?,
      ),
    };
    if (player == null) return null;
    players[text('call')] = player;
    return text('call');
  }
}
