import 'dart:async';
import 'dart:convert';
import 'dart:io';
import 'dart:math';

import 'documents.g.dart';
import 'engine.dart';
import 'errors.dart';
import 'json.dart';
import 'setup_faults.dart';
import 'sockets.dart';
import 'waiting.dart';

const forEver = Duration(days: 100000);

/// As the script gave it.
extension type Request(Json json) {
  String get method => json['method'] as String;
  String get path => json['path'] as String;
  String? get body => json['body'] as String?;
  String? get token => json['token'] as String?;

  /// Every attempt has the same idempotency key, so the request is carried out once.
  String? get key => json['key'] as String?;

  /// The seconds for which the service may hold a long-poll.
  int get wait => json['wait'] as int? ?? 0;

  String get what => '$method $path';
}

/// It is `hopeless` if no later attempt would fare better.
typedef Outcome = ({String text, DicewrightException? error, int? status, int? retryAfter, bool hopeless});

/// Single attempts at a request, by the socket or by HTTP: time-outs, and turning what comes back into JSON text or an error.
final class Link {
  Link(String url, this._engine, HttpClient? http, this._apiKey, this._timeout, this.patience)
    : _http = http ?? HttpClient(),
      _url = url.replaceFirst(RegExp(r'/+$'), '') {
    if (!RegExp(r'^https?://\S+$', caseSensitive: false).hasMatch(url)) {
      throw ArgumentError("the service's URL must start with http:// or https://");
    }
    if (_timeout <= Duration.zero || patience.isNegative) {
      throw ArgumentError('timeout must be above 0, and patience 0 or more');
    }
    checkHeader('the API key', _apiKey);
    if (http != null) return;
    _sockets = Sockets(_engine, freshName(), _http, Uri.parse('$_url/v1/socket'), _apiKey, _timeout);
    _engine.onClose.add(close); // or the socket would keep the program from ending
  }

  final String _url;
  final Engine _engine;
  final HttpClient _http;
  final String? _apiKey;
  final Duration _timeout;
  final Duration patience;
  Sockets? _sockets;

  // From then on the setup is known to be right. A bad certificate is then more likely a hotel's Wi-Fi, and may pass.
  var _hasWorked = false;

  void close() {
    _engine.onClose.remove(close);
    _sockets?.close();
    _http.close(force: true);
  }

  Future<Outcome> attempt(Request request, Hangup hangup) async {
    checkHeader('the token', request.token);
    return switch (await _sockets?.ask(request.json, hangup)) {
      {'status': final int status, 'text': final String text} && final step => _answered(
        request,
        status,
        text,
        '${step['retry_after']}',
      ),
      {'code': 'timed_out'} => _timedOut(request),
      {'code': _} => _unreachable(request, 'did not get through: the socket was lost'),
      _ => await _byHttp(request, hangup),
    };
  }

  Future<Outcome> _byHttp(Request request, Hangup hangup) async {
    final opening = _http.openUrl(request.method, Uri.parse(_url + request.path));
    final exchange = opening.then((opened) => _exchange(opened, request))..ignore();
    try {
      return await hangup.race(() => exchange.timeout(_limit(request)));
    } on TimeoutException {
      return _timedOut(request);
    } on IOException catch (error) {
      final fault = await setupFault(error);
      if (fault == null) return _unreachable(request, 'did not get through: $error');
      return _unreachable(request, 'did not get through: $fault ($error)', hopeless: !_hasWorked);
    } finally {
      opening.then((opened) => opened.abort()).ignore(); // does nothing to one that was answered
    }
  }

  Future<Outcome> _exchange(HttpClientRequest opened, Request request) async {
    opened.followRedirects = false; // a redirect would carry the API key elsewhere
    if (_apiKey case final key?) opened.headers.set('X-API-Key', key);
    if (request.token case final token?) opened.headers.set('Authorization', 'Bearer $token');
    if (request.key case final key?) opened.headers.set('Idempotency-Key', key);
    if (const {'POST', 'PUT', 'PATCH'}.contains(request.method)) {
      final body = utf8.encode(request.body ?? '');
      opened
        ..headers.contentType = ContentType.json
        ..contentLength = body.length
        ..add(body);
    }
    final answer = await opened.close();
    final text = await const Utf8Decoder(allowMalformed: true).bind(answer).join();
    return _answered(request, answer.statusCode, text, answer.headers['Retry-After']?.first ?? '');
  }

  Outcome _answered(Request request, int status, String text, String retryAfter) {
    final error = status ~/ 100 == 2 && objectIn(text) != null ? null : _errorOf(request.what, status, text);
    _hasWorked |= error == null;
    final seconds = int.tryParse(retryAfter)?.clamp(0, 1 << 31);
    return (text: text, error: error, status: status, retryAfter: seconds, hopeless: false);
  }

  Duration _limit(Request request) => _timeout + Duration(seconds: request.wait);

  Outcome _timedOut(Request request) =>
      _unreachable(request, 'was not answered within ${_limit(request).inMilliseconds / 1000} seconds');
}

Outcome _unreachable(Request request, String why, {bool hopeless = false}) =>
    (text: '', error: UnreachableException('${request.what} $why'), status: null, retryAfter: null, hopeless: hopeless);

/// Left to `HttpClient`, the message would repeat the secret.
void checkHeader(String what, String? text) {
  if (text != null && !RegExp(r'^[!-~]([ -~]*[!-~])?$').hasMatch(text)) {
    throw ArgumentError('$what must be printable ASCII, with no space around it');
  }
}

DicewrightException _errorOf(String what, int status, String text) {
  try {
    return refusal(Problem.fromJson(jsonDecode(text)));
  } on FormatException {
    final start = RegExp('[ -~]{0,120}').stringMatch(text);
    return BadAnswerException("$what got a $status that is not the service's JSON: $start");
  }
}

/// For an idempotency key, or a name in the script.
String freshName() => [for (var at = 0; at < 4; at++) Random.secure().nextInt(1 << 32)].join('-');
