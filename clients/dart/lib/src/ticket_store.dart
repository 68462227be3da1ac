import 'dart:convert';
import 'dart:io';
import 'dart:math';

import 'json.dart';
import 'link.dart';

part 'ticket_log.dart';

/// Where an app keeps its seats, one for each table.
///
/// A ticket holds the seat's token, so keep it as you would a password. A method must throw if it could not store, and
/// then nothing is sent.
abstract interface class TicketStore {
  /// The last ticket that was saved for a table, if any.
  Future<String?> load(String session);

  Future<void> save(String session, String ticket);

  /// Stores a text under a name unless one is there, in one atomic step, and gives the text that is there afterwards.
  ///
  /// This keeps a lockstep share from going to two different locks. The text may be empty.
  Future<String> claim(String session, String name, String text);
}

/// Keeps each table in a folder of its own. Give it a [path] that only the app can read.
final class FileTicketStore implements TicketStore {
  const FileTicketStore(this.path);

  final String path;

  @override
  Future<String?> load(String session) async {
    final file = _file(session, 'ticket.json');
    return await file.exists() ? _withChanges(utf8.decode(await file.readAsBytes(), allowMalformed: true)) : null;
  }

  @override
  Future<void> save(String session, String ticket) async {
    // Renamed into place, so that a crash leaves the old ticket or the new one.
    final draft = await _file(session, 'ticket-${freshName()}').create(recursive: true);
    try {
      await draft.writeAsString(ticket, flush: true);
      await draft.rename(_file(session, 'ticket.json').path);
    } on FileSystemException {
      await draft.delete();
      rethrow;
    }
  }

  @override
  Future<String> claim(String session, String name, String text) async {
    final file = _file(session, 'claim-${Uri.encodeQueryComponent(name)}');
    try {
      await file.create(recursive: true, exclusive: true);
    } on PathExistsException {
      // Whoever reads it before the winner has written finds it empty, which sends no share.
      return file.readAsString();
    }
    await file.writeAsString(text, flush: true);
    return text;
  }

  /// Deletes all that is kept of a table.
  Future<void> forget(String session) async {
    final folder = _file(session, 'ticket.json').parent;
    if (await folder.exists()) await folder.delete(recursive: true);
  }

  @override
  bool operator ==(Object other) => other is FileTicketStore && other.path == path;

  @override
  int get hashCode => path.hashCode;

  File _file(String session, String name) => File('$path/table-${Uri.encodeQueryComponent(session)}/$name');
}
