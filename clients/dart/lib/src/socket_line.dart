import 'dart:async';
import 'dart:convert';
import 'dart:io';
import 'dart:math';

const _goodbye = Duration(milliseconds: 200);

/// One WebSocket, from its upgrade to its end. It fails only by calling `onLost`.
final class SocketLine {
  SocketLine(
    HttpClient http,
    Uri url,
    String? apiKey, {
    required void Function() onOpened,
    required void Function(String) onText,
    required void Function() onLost,
  }) {
    Future<void> run() async {
      final socket = await _connect(http, url, apiKey);
      if (_isClosed) return close();
      onOpened();
      await socket.forEach((message) => onText(message is String ? message : ''));
    }

    run().whenComplete(onLost).ignore();
  }

  HttpClientRequest? _upgrade;
  Socket? _connection;
  WebSocket? _socket;
  var _isClosed = false;

  void send(String text) {
    if (_socket?.readyState == WebSocket.open) _socket?.add(text);
  }

  /// A silent peer is not waited for, since that would keep the program from ending.
  void close() {
    _isClosed = true;
    _upgrade?.abort();
    _socket?.close(WebSocketStatus.normalClosure).timeout(_goodbye).whenComplete(_connection!.destroy).ignore();
  }

  /// Not `WebSocket.connect`, which cannot be stopped, and follows a redirect with the API key.
  Future<WebSocket> _connect(HttpClient http, Uri url, String? apiKey) async {
    final upgrade = _upgrade = await http.getUrl(url);
    if (_isClosed) upgrade.abort();
    final random = Random.secure();
    upgrade
      ..followRedirects = false
      ..headers.set('Connection', 'Upgrade')
      ..headers.set('Upgrade', 'websocket')
      ..headers.set('Sec-WebSocket-Version', '13')
      ..headers.set('Sec-WebSocket-Key', base64.encode([for (var at = 0; at < 16; at++) random.nextInt(256)]));
    if (apiKey != null) upgrade.headers.set('X-API-Key', apiKey);
    final answer = await upgrade.close();
    final connection = _connection = await answer.detachSocket();
    if (answer.statusCode != HttpStatus.switchingProtocols) {
      connection.destroy();
      throw const WebSocketException('the upgrade was refused');
    }
    const compression = CompressionOptions.compressionOff;
    return _socket = WebSocket.fromUpgradedSocket(connection, serverSide: false, compression: compression);
  }
}
