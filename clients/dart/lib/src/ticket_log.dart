part of 'ticket_store.dart';

const _markBits = 48;
final _anyMark = RegExp('\n[ \t]{$_markBits}\n');

/// One player's saves to a [FileTicketStore]: a whole ticket and then its changes, so that no move writes the whole game.
///
/// Each ends with the player's own mark. So a write that a crash cut short is told from a whole one, and nobody adds to
/// a ticket that another has saved. The mark is a line of blanks, which leaves a ticket with no changes plain JSON.
final class TicketLog {
  TicketLog(this._store, this._session);

  final FileTicketStore _store;
  final String _session;
  late final _mark = '\n${[for (var at = 0; at < _markBits; at++) Random.secure().nextBool() ? ' ' : '\t'].join()}\n';

  Future<void> save(String ticket) => _store.save(_session, ticket + _mark);

  /// Gives false if the ticket must be saved whole.
  Future<bool> add(String change) async {
    final path = _store._file(_session, 'ticket.json');
    if (!await path.exists()) return false;
    final file = await path.open(mode: FileMode.append);
    try {
      // These two do not wait for the disk.
      file.setPositionSync(max(0, file.positionSync() - _mark.length));
      if (String.fromCharCodes(await file.read(_mark.length)) != _mark) return false;
      await file.writeString(change + _mark);
      await file.flush();
      return true;
    } finally {
      await file.close();
    }
  }
}

/// The ticket in a file's text. A damaged text is given as it is, for the script to refuse.
String _withChanges(String text) {
  final parts = text.split(_anyMark)..removeLast();
  if (parts.length <= 1) return parts.firstOrNull ?? text;
  final ticket = <String, Object?>{};
  for (final change in parts.map(objectIn)) {
    if (change == null) return text;
    for (final MapEntry(:key, :value) in change.entries) {
      final list = ticket[key];
      list is List<Object?> && value is List<Object?> ? list.addAll(value) : ticket[key] = value;
    }
  }
  return jsonEncode(ticket);
}
