import 'dart:convert';

import 'engine.dart';
import 'errors.dart';
import 'json.dart';
import 'link.dart';
import 'ticket_store.dart';
import 'waiting.dart';

/// Runs the tasks of the script's `seat` route. The script decides everything, and this does what each step asks.
final class Tasks {
  Tasks(this._engine, this._link, [this._session = '', this._tickets])
    : _log = _tickets is FileTicketStore ? TicketLog(_tickets, _session) : null;

  final Engine _engine;
  final Link _link;
  final String _session;
  final TicketStore? _tickets;
  final TicketLog? _log;
  final _player = freshName();

  // Held from each step to the end of its save, so that an older ticket never overwrites a newer one.
  final _stepping = Mutex();
  var _isReleased = false;

  /// Gives the task's last reply.
  Future<Json> run(String job, Json arguments, {Duration? patience, Hangup? hangup}) async {
    final task = freshName();
    try {
      return await goOn(task, {'do': job, ...arguments}, hangup ?? Hangup(), patience);
    } on Object {
      forget(task);
      rethrow;
    }
  }

  /// Carries a task on as this player's, until it is `done`, has something to `tell`, or must `sit` at a table.
  Future<Json> goOn(String task, Json arguments, Hangup hangup, [Duration? patience]) {
    final own = {'player': _player, 'patience': secondsIn(patience ?? _link.patience), 'changes': _log != null};
    return _untilResult(task, jsonOf({...own, ...arguments}), hangup);
  }

  /// It cannot fail, since a closed engine has forgotten everything.
  void forget(String task) => _forget(task).ignore();

  /// Gives what [read] makes of each reply that has something to `tell`.
  Stream<T> follow<T>(String job, Json arguments, T Function(Json) read, {Duration? patience}) =>
      cancellable((hangup) async* {
        final task = freshName();
        try {
          var reply = await goOn(task, {'do': job, ...arguments}, hangup, patience);
          for (; reply.containsKey('tell'); reply = await _untilResult(task, {}, hangup)) {
            yield read(reply);
          }
        } finally {
          forget(task);
        }
      });

  /// A task that is under way takes no further step, since its ticket may be another player's by then.
  Future<void> release() => _stepping.hold(() {
    _isReleased = true;
    return _forget(_player);
  });

  Future<Json> _untilResult(String task, Json next, Hangup hangup) async {
    while (true) {
      switch (await _stepping.hold(() => _untilWait(task, next))) {
        case {'request': final Json request}:
          next = await _attempt(Request(request), hangup);
        case {'pause': final num seconds}:
          await hangup.pause(const Duration(seconds: 1) * seconds);
          next = {};
        case final reply:
          return reply;
      }
    }
  }

  Future<Json> _attempt(Request request, Hangup hangup) async {
    final watch = Stopwatch()..start();
    final (:text, :error, :status, :retryAfter, :hopeless) = await _link.attempt(request, hangup);
    final attempt = {
      'seconds': secondsIn(watch.elapsed),
      'status': status,
      'retry_after': retryAfter,
      'hopeless': hopeless,
    };
    return switch (error) {
      null => {'attempt': attempt, 'answer': text},
      RefusalException(:final problem) => {'attempt': attempt, 'problem': problem},
      DicewrightException(:final code, :final message) => {
        'attempt': attempt,
        'problem': {'code': code, 'detail': message},
      },
    };
  }

  Future<void> _forget(String name) => _engine.call('seat', jsonEncode({'forget': name}));

  Future<Json> _untilWait(String task, Json body) async {
    if (_isReleased) throw StateError('the player was released');
    while (true) {
      final reply = await _engine.ask('seat', {'task': task, ...body}, (json) => json as Json);
      switch (reply) {
        case {'save': final String ticket}:
          await (_log?.save(ticket) ?? _tickets!.save(_session, ticket));
          body = {};
        case {'change': final String change}:
          body = {'whole': !await _log!.add(change)};
        case {'claim': final String name, 'text': final String text}:
          body = {'answer': await _tickets!.claim(_session, name, text)};
        case {'load': final String session}:
          body = jsonOf({'answer': await _tickets!.load(session)});
        default:
          return reply;
      }
    }
  }
}
