import 'dart:convert';
import 'dart:io';

import 'documents.g.dart';
import 'engine.dart';
import 'errors.dart';
import 'json.dart';
import 'link.dart';
import 'player.dart';
import 'quick_match.dart';
import 'seats.dart';
import 'tasks.dart';
import 'ticket_store.dart';
import 'waiting.dart';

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
  late final _seats = Seats(_engine, _link);

  // By token and queue. A second tap waits for the first, and so does one that follows a cancel.
  final _seeking = <(String, String), Mutex>{};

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
  Future<View> getSession(String id, {String? token}) => _get(_sessionPath(id), View.fromJson, token);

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
  }) => _seats.sitting(id, tickets, (player) async {
    checkHeader('the idempotency key', idempotencyKey);
    final wish = {'session': id, 'invite': invite, 'name': name, 'seat': seat, 'lockstep': lockstep, 'keys': _keys};
    final own = {'player_seed': playerSeed, 'key': idempotencyKey};
    await player.run('join', View.fromJson, {'ticket': await tickets.load(id), ...wish, ...own});
    return player;
  });

  /// Comes back to a seat, or gives `null` if [tickets] has none at this table. Its view has the updates that were missed.
  Future<Player?> resume(String id, TicketStore tickets) => _seats.sitting(id, tickets, (player) async {
    final ticket = await tickets.load(id);
    if (ticket == null) return null;
    await player.run('resume', View.fromJson, {'ticket': ticket});
    return player;
  });

  /// Frees a player, whose calls then throw a [StateError]. Its ticket stays, for [resume].
  Future<void> release(Player player) => _seats.release(player);

  /// Makes a guest of that [app], or else of the service itself. With an app's key, a token for its [user].
  ///
  /// Keep the `token` as you would a password: it is the player, and is never shown again.
  Future<NewPlayer> createPlayer({String? name, String? app, String? user}) =>
      _post('/v1/players', jsonOf({'name': name, 'app': app, 'user': user}), NewPlayer.fromJson);

  /// The player's name and ratings. A game that has ended is already counted.
  Future<PlayerProfile> getPlayer(String token) => _get(_me, PlayerProfile.fromJson, token);

  /// An empty [name] takes the name away.
  Future<PlayerProfile> renamePlayer(String token, String name) {
    final body = jsonEncode({'name': name});
    return _send({'method': 'PATCH', 'path': _me, 'body': body, 'token': token}, PlayerProfile.fromJson);
  }

  /// Erases the player. The token stops working.
  Future<void> deletePlayer(String token) => _delete(_me, token);

  /// One page of the player's tables, newest first. For the next, give its `nextCursor`.
  Future<SessionPage> listPlayerSessions(String token, {String? status, int? limit, String? cursor}) =>
      _get('$_me/sessions${_query({'status': status, 'limit': limit, 'cursor': cursor})}', SessionPage.fromJson, token);

  /// The queues of that [app], or else of the service itself. An app with no guests wants a player's [token].
  Future<List<Queue>> listQueues({String? app, String? token}) async =>
      (await _get('/v1/queues${_query({'app': app})}', QueueList.fromJson, token)).queues;

  /// One page of a public board, such as a queue's ladder. The service's own app is `~house`.
  ///
  /// With [user], the entries round that user's. With [search], those whose name or user holds it.
  Future<BoardPage> getPublicBoard(
    String app,
    String board, {
    String? user,
    String? search,
    int? limit,
    String? cursor,
  }) {
    final query = _query({'user': user, 'search': search, 'limit': limit, 'cursor': cursor});
    return _get('/v1/apps/${Uri.encodeComponent(app)}/boards/${Uri.encodeComponent(board)}$query', BoardPage.fromJson);
  }

  /// One request for a match, which may [wait] some seconds for it. [quickMatch] does all the rest too.
  Future<Seek> seek(String token, String queue, {int? wait}) {
    final path = _seekPath(queue) + _query({'wait': wait});
    return _send({'method': 'PUT', 'path': path, 'token': token, 'wait': wait}, Seek.fromJson);
  }

  Future<void> leaveQueue(String token, String queue) => _delete(_seekPath(queue), token);

  /// Waits in a queue for as long as it takes, and joins fairly. The player's game has started.
  ///
  /// If [tickets] has a seat at a game from this queue that is not over, that is taken up, unless you want [another].
  /// With [lockstep], any other kind of table throws a `NotLockstepException`. [onStatus] hears `waiting` and
  /// `matched`, and `waiting` again after a match that came to nothing.
  ///
  /// When [cancel] completes, this leaves the queue and throws a [CancelledException]. If the game had started by then,
  /// you get the player after all.
  Future<Player> quickMatch(
    String token,
    String queue,
    TicketStore tickets, {
    bool lockstep = false,
    bool another = false,
    Future<void>? cancel,
    void Function(String status)? onStatus,
  }) {
    final hangup = Hangup();
    cancel?.whenComplete(hangup.hangUp).ignore();
    final match = QuickMatch(_seats, Tasks(_engine, _link, '', tickets), tickets, onStatus);
    final wish = {'token': token, 'queue': queue, 'lockstep': lockstep, 'another': another, 'keys': _keys};
    return (_seeking[(token, queue)] ??= Mutex())
        .hold(() => match.find(wish, hangup), hangup)
        .onError<HungUp>((_, _) => throw const CancelledException());
  }

  /// Takes a seat over from a lost device, by the player's [token].
  ///
  /// Its proof begins here, so at best it is `consistent`: try [resume] first. A lockstep seat is refused, since its
  /// secret stayed behind.
  Future<Player> reclaim(String id, String token, TicketStore tickets) => _seats.sitting(id, tickets, (player) async {
    await player.run('reclaim', View.fromJson, {'session': id, 'token': token, 'keys': _keys});
    return player;
  });

  /// Closes the connections. A request that is under way ends with a [StateError].
  void close() => _link.close();

  Future<T> _get<T>(String path, Reader<T> reader, [String? token]) =>
      _send({'method': 'GET', 'path': path, 'token': token}, reader);

  Future<void> _delete(String path, String token) => _send({'method': 'DELETE', 'path': path, 'token': token}, asAny);

  Future<T> _post<T>(String path, Object body, Reader<T> reader) =>
      _send({'method': 'POST', 'path': path, 'body': jsonEncode(body)}, reader);

  Future<T> _send<T>(Json request, Reader<T> reader) async {
    final reply = await Tasks(_engine, _link).run('send', {'request': jsonOf(request)});
    return readAnswer(jsonDecode(asText(reply['done'])), reader);
  }
}

const _me = '/v1/players/me';

String _sessionPath(String id, [String route = '']) => '/v1/sessions/${Uri.encodeComponent(id)}$route';

String _seekPath(String queue) => '/v1/queues/${Uri.encodeComponent(queue)}/seek';

/// A field that is `null` is left out.
String _query(Json fields) {
  final given = jsonOf(fields).entries.map((it) => '${it.key}=${Uri.encodeComponent('${it.value}')}');
  return given.isEmpty ? '' : '?${given.join('&')}';
}
