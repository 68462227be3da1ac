import 'dart:convert';
import 'dart:io';

import 'documents.g.dart';
import 'engine.dart';
import 'json.dart';
import 'link.dart';
import 'player.dart';
import 'tasks.dart';
import 'ticket_store.dart';

/// The service.
final class Client {
  /// [timeout] is for one attempt at a request, and [patience] for going on with further attempts.
  /// [keys] pins the server's signing keys, which are otherwise fetched before each join.
  /// All tables share one WebSocket, unless it is blocked or you give an [http] of your own.
  Client(
    String url,
    this._engine, {
    String? apiKey,
    Duration timeout = const Duration(seconds: 15),
    Duration patience = const Duration(seconds: 30),
    KeySet? keys,
    HttpClient? http,
  }) : _link = Link(url, _engine, http, apiKey, timeout, patience),
       _keys = keys;

  final Engine _engine;
  final Link _link;
  final KeySet? _keys;

  // One player for each ticket, or a double tap could take two seats and keep the key to only one.
  final _players = <(TicketStore, String), Player>{};

  /// The service's games, which may be more than the engine's.
  Future<List<Game>> games() async => (await _get('/v1/games', Catalogue.fromJson)).games;

  Future<Step> start(Setup setup) => _post('/v1/start', setup, Step.fromJson);

  /// Makes a move on the server. The state may be the engine's, and the answer's may go back to it.
  Future<Step> step(State state, Action action) => _post('/v1/step', {'state': state, 'action': action}, Step.fromJson);

  /// The step as that seat sees it, or else a watcher. It has no seed, so it is safe to send to them.
  Future<Step> observe(Step step, {int? seat}) => _post('/v1/observe', {'step': step, 'seat': seat}, Step.fromJson);

  Future<Advice> advice(State state) => _post('/v1/advice', {'state': state}, Advice.fromJson);

  /// Opens a table. The host takes no seat by this, and joins with the invite like anybody else.
  Future<OpenedSession> createSession(CreateSessionRequest table) async =>
      readAnswer((await Tasks(_engine, _link).run('open', {'table': table}))['done'], OpenedSession.fromJson);

  Future<View> cancelSession(String id, String hostToken) => _send({
    'method': 'POST',
    'path': _sessionPath(id, '/cancel'),
    'token': hostToken,
    'key': freshName(),
  }, View.fromJson);

  /// Where the game has secrets, this is a watcher's view, or that of the seat whose [token] you give.
  Future<View> getSession(String id, {String? token}) =>
      _send(jsonOf({'method': 'GET', 'path': _sessionPath(id), 'token': token}), View.fromJson);

  Future<Transcript> getTranscript(String id) => _get(_sessionPath(id, '/transcript'), Transcript.fromJson);

  /// The table's view at once, and again whenever it changes, until the game ends.
  ///
  /// Between them, the views' `updates` have every update since version [after], once and in order. A lost connection
  /// is made again for ever. A seat's [token] shows that seat's secrets.
  Stream<View> watch(String id, {int after = 0, String? token}) => Tasks(
    _engine,
    _link,
  ).follow('onlook', {'session': id, 'after': after, 'token': token}, (it) => readAnswer(it['tell'], View.fromJson));

  /// Takes a seat, with a fresh seed of your own and a checked promise.
  ///
  /// If [tickets] has a seat at this table, that is taken up instead. With [lockstep], any other kind of table throws a
  /// `NotLockstepException`. A [playerSeed] of your own must be random, secret, and for this table alone. An
  /// [idempotencyKey] needs one.
  Future<Player> join(
    String id,
    String invite,
    TicketStore tickets, {
    String? name,
    int? seat,
    bool lockstep = false,
    String? playerSeed,
    String? idempotencyKey,
  }) => _sitting(id, tickets, (player) async {
    checkHeader('the idempotency key', idempotencyKey);
    final wish = {'session': id, 'invite': invite, 'name': name, 'seat': seat, 'lockstep': lockstep, 'keys': _keys};
    final own = {'player_seed': playerSeed, 'key': idempotencyKey};
    await player.run('join', View.fromJson, {'ticket': await tickets.load(id), ...wish, ...own});
    return player;
  });

  /// Comes back to a seat, or gives `null` if [tickets] has none at this table. Its view has the updates that were missed.
  Future<Player?> resume(String id, TicketStore tickets) => _sitting(id, tickets, (player) async {
    final ticket = await tickets.load(id);
    if (ticket == null) return null;
    await player.run('resume', View.fromJson, {'ticket': ticket});
    return player;
  });

  /// Frees a player, whose calls then throw a [StateError]. Its ticket stays, for [resume].
  Future<void> release(Player player) => player.sitting.hold(() async {
    await player.release();
    _players.removeWhere((_, it) => it == player);
  });

  /// Closes the connections. A request that is under way ends with a [StateError].
  void close() => _link.close();

  /// Joins for one ticket take turns. Those for other tickets do not wait.
  Future<T> _sitting<T>(String id, TicketStore tickets, Future<T> Function(Player) sit) {
    final player = _players[(tickets, id)] ??= Seating.unseated(id, Tasks(_engine, _link, id, tickets));
    return player.sitting.hold(() => _players[(tickets, id)] == player ? sit(player) : _sitting(id, tickets, sit));
  }

  Future<T> _get<T>(String path, Reader<T> reader) => _send({'method': 'GET', 'path': path}, reader);

  Future<T> _post<T>(String path, Object body, Reader<T> reader) =>
      _send({'method': 'POST', 'path': path, 'body': jsonEncode(body)}, reader);

  Future<T> _send<T>(Json request, Reader<T> reader) async {
    final reply = await Tasks(_engine, _link).run('send', {'request': request});
    return readAnswer(jsonDecode(asText(reply['done'])), reader);
  }
}

String _sessionPath(String id, [String route = '']) => '/v1/sessions/${Uri.encodeComponent(id)}$route';
