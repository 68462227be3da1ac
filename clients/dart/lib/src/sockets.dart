import 'dart:async';
import 'dart:io';

import 'engine.dart';
import 'json.dart';
import 'socket_line.dart';
import 'waiting.dart';

/// A client's side of the script's `socket` route. The script decides everything, and this carries the bytes.
final class Sockets {
  Sockets(this._engine, this._name, this._http, this._url, this._apiKey, this._timeout);

  final Engine _engine;
  final String _name;
  final HttpClient _http;
  final Uri _url;
  final String? _apiKey;
  final Duration _timeout;

  final _clock = Stopwatch()..start();
  final _calls = <int, Completer<Json>>{};
  final _lines = <int, SocketLine>{};
  var _lastCall = 0;
  Timer? _timer;
  Object? _end;

  /// The step that ends the call: `answer`, `fail` or `divert`.
  Future<Json> ask(Json request, Hangup hangup) async {
    if (_end case final error?) throw error;
    final call = ++_lastCall;
    try {
      return await hangup.race(() {
        _report({'ask': call, 'request': request});
        return (_calls[call] = Completer()).future;
      });
    } finally {
      if (_calls.remove(call) != null) _report({'forget': call});
    }
  }

  void close() {
    _report({'end': true});
    _stop(StateError('the client or its engine is closed'));
  }

  /// The engine answers in the order in which it is asked, so the steps are taken in order too.
  void _report(Json event) {
    if (_end != null) return;
    final client = {'client': _name, 'now': secondsIn(_clock.elapsed), 'timeout': secondsIn(_timeout)};
    _engine.ask('socket', {...client, ...event}, _steps).then(_takeAll).catchError(_stop);
  }

  void _takeAll(List<Json> steps) {
    if (_end == null) steps.forEach(_take);
  }

  void _take(Json step) {
    switch (step) {
      case {'open': final int socket}:
        _lines[socket] = SocketLine(
          _http,
          _url,
          _apiKey,
          onOpened: () => _report({'opened': socket}),
          onText: (text) => _report({'heard': socket, 'text': text}),
          onLost: () => _report({'lost': socket}),
        );
      case {'send': final int socket, 'text': final String text}:
        _lines[socket]?.send(text);
      case {'close': final int socket}:
        _lines.remove(socket)?.close();
      case {'wake': final num seconds}:
        _timer?.cancel();
        // Rounded up, since a timer counts whole milliseconds.
        _timer = Timer(Duration(milliseconds: (seconds * 1000).ceil()), () => _report({'tick': true}));
      case {'answer': final int call} || {'fail': final int call} || {'divert': final int call}:
        _calls.remove(call)?.complete(step);
    }
  }

  void _stop(Object error) {
    _end ??= error;
    _timer?.cancel();
    for (final line in _lines.values) {
      line.close();
    }
    for (final call in _calls.values) {
      call.completeError(error);
    }
    _lines.clear();
    _calls.clear();
  }
}

final _steps = member('steps', many((step) => step as Json));
