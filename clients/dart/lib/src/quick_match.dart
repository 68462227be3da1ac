import 'dart:async';

import 'json.dart';
import 'link.dart';
import 'player.dart';
import 'seats.dart';
import 'tasks.dart';
import 'ticket_store.dart';
import 'waiting.dart';

// Whoever cancels will not wait for a dead connection.
const _leaving = Duration(seconds: 3);

/// Runs one quick match. Its task begins unseated, and goes on as the player of each table that it comes to.
final class QuickMatch {
  QuickMatch(this._seats, this._unseated, this._tickets, this._onStatus);

  final Seats _seats;
  final Tasks _unseated;
  final TicketStore _tickets;
  final void Function(String)? _onStatus;
  final _task = freshName();

  /// The player whose ticket this match has made.
  Player? _newcomer;

  Future<Player> find(Json wish, Hangup hangup) async {
    try {
      return (await _run({'do': 'match', ...wish}, hangup))!;
    } on Object catch (error) {
      if (await _leave(error is HungUp ? 'give_up' : 'withdraw') case final started?) return started;
      rethrow;
    } finally {
      _unseated.forget(_task);
    }
  }

  Future<Player?> _leave(String job) async {
    final limit = Hangup();
    final timer = Timer(_leaving, limit.hangUp);
    try {
      return await _run({'do': job}, limit);
    } on Object {
      return null; // the caller has the first error to throw
    } finally {
      timer.cancel();
    }
  }

  Future<Player?> _run(Json job, Hangup hangup) async {
    for (var reply = await _unseated.goOn(_task, job, hangup); ;) {
      switch (reply) {
        case {'tell': {'status': final String status}}:
          await _tell(status);
          reply = await _unseated.goOn(_task, {}, hangup);
        case {'sit': final String id}:
          final (player, next) = await _sit(id, hangup);
          if (next['done'] is Json) return player;
          reply = next;
        default:
          return null;
      }
    }
  }

  Future<(Player, Json)> _sit(String id, Hangup hangup) => _seats.sitting(id, _tickets, (player) async {
    final ticket = await _tickets.load(id);
    _newcomer = ticket == null ? player : null;
    return (player, await player.sit(_task, ticket, hangup));
  });

  Future<void> _tell(String status) async {
    // Its table never started. The app has not heard of it, and so could not clear it away.
    if (_newcomer case final player? when status == 'waiting') {
      _newcomer = null;
      await _seats.release(player);
      if (_tickets case final FileTicketStore files) await files.forget(player.id);
    }
    _onStatus?.call(status);
  }
}
