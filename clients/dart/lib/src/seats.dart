import 'engine.dart';
import 'link.dart';
import 'player.dart';
import 'tasks.dart';
import 'ticket_store.dart';

/// A client's players. It has one for each ticket, or a double tap could take two seats and keep the key to only one.
final class Seats {
  Seats(this._engine, this._link);

  final Engine _engine;
  final Link _link;
  final _players = <(TicketStore, String), Player>{};

  /// Joins for one ticket take turns. Those for other tickets do not wait.
  Future<T> sitting<T>(String id, TicketStore tickets, Future<T> Function(Player) sit) {
    final player = _players[(tickets, id)] ??= Seating.unseated(id, Tasks(_engine, _link, id, tickets));
    return player.sitting.hold(() => _players[(tickets, id)] == player ? sit(player) : sitting(id, tickets, sit));
  }

  Future<void> release(Player player) => player.sitting.hold(() async {
    await player.release();
    _players.removeWhere((_, it) => it == player);
  });
}
