import 'documents.g.dart';
import 'json.dart';
import 'link.dart';
import 'tasks.dart';
import 'waiting.dart';

/// A seat at a table, from `Client.join` or `Client.quickMatch`.
///
/// Each answer is checked, and a lie throws an `UnfairException`.
final class Player {
  Player._(this.id, this._tasks);

  /// The table's id.
  final String id;
  final Tasks _tasks;
  final _sitting = Mutex();
  late ({int seat, View view, bool myTurn}) _latest;

  int get seat => _latest.seat;

  /// The latest view that any call has brought.
  View get view => _latest.view;

  bool get myTurn => _latest.myTurn;

  /// Looks at the table. The view's `updates` are those that the ticket had not seen.
  Future<View> refresh() => run('look', View.fromJson);

  /// Makes a move in the position of [view], or in the one after [movesMade] moves.
  ///
  /// At a lockstep table the dice fall once everybody has answered, and this waits for that unless [wait] is false.
  Future<View> act(Action action, {int? movesMade, bool wait = true}) =>
      run('act', View.fromJson, {'action': action, 'moves_made': movesMade ?? view.state.movesMade, 'wait': wait});

  /// With two seats the other wins. With more, the computer plays this one out.
  Future<View> resign() => run('resign', View.fromJson);

  /// Gives the seat up before the start.
  Future<View> leave() => run('leave', View.fromJson);

  /// Opens a finished table's rematch, or gets its invite. With [rotate], everybody moves on by one seat.
  Future<OpenedSession> rematch({bool rotate = false}) => run('rematch', OpenedSession.fromJson, {'rotate': rotate});

  /// As `Client.watch`, while keeping [view] and the ticket up to date, and answering a lockstep table's locks.
  Stream<View> watch({int after = 0}) =>
      _tasks.follow('watch', {'after': after}, (it) => _read(it, 'tell', View.fromJson), patience: forEver);

  /// Each view in which this seat is to move, once, until the game ends.
  Stream<View> turns() => cancellable((hangup) async* {
    for (var told = -1; view.status != 'finished';) {
      final version = view.version;
      if (myTurn && version > told) {
        yield view;
      } else {
        await run('look', View.fromJson, {'after': version, 'wait': true}, forEver, hangup);
      }
      told = version;
    }
  });

  /// The transcript with all that the ticket kept, as JSON text. It holds no token, and every checker takes it.
  Future<String> proof() => run('proof', asText);

  /// Checks the game here, trusting nobody. A fair game that has ended is `verified`.
  Future<Verification> verify() => run('verify', Verification.fromJson);

  T _read<T>(Json reply, String result, Reader<T> reader) {
    final view = readAnswer(reply['view'], View.fromJson);
    _latest = (seat: asWhole(reply['seat']), view: view, myTurn: asFlag(reply['my_turn']));
    return readAnswer(reply[result], reader);
  }
}

/// What the client needs of a player, and an app does not.
extension Seating on Player {
  static Player unseated(String id, Tasks tasks) => Player._(id, tasks);

  Future<T> run<T>(
    String job,
    Reader<T> reader, [
    Json arguments = const {},
    Duration? patience,
    Hangup? hangup,
  ]) async => _read(await _tasks.run(job, arguments, patience: patience, hangup: hangup), 'done', reader);

  /// Carries on a quick match that has come to this table, and gives the reply at which it stops.
  Future<Json> sit(String task, String? ticket, Hangup hangup) async {
    final reply = await _tasks.goOn(task, {'answer': ticket}, hangup);
    if (reply['done'] is Json) _read(reply, 'done', View.fromJson);
    return reply;
  }

  Mutex get sitting => _sitting;

  Future<void> release() => _tasks.release();
}
