import 'dart:convert';
import 'dart:math';

import 'documents.g.dart';
import 'errors.dart';
import 'javascript_core.dart';
import 'js_runtime.dart';
import 'json.dart';
import 'script.g.dart';
import 'worker.dart';

// The most that one call draws: a join's seed, its key and its secret.
const _randomBytes = 96;
// It ends with a call, which fails if the script was not ours.
const _host = '''
  const hostOf = (now, bytes, beside) => ({ ...JSON.parse(beside), now, random: (count) => bytes.splice(0, count) });
  Dicewright.call('', '');''';

/// The rules and the checks, on the device, in a background isolate. Open one for the app.
final class Engine {
  Engine._(this._worker, this._random, this._clock);

  /// Loads the script into a new [runtime]. [random] must be secure.
  ///
  /// If [clock] gives `null`, `verify` skips a promise's deadline. To have the app's own games, give as [script] the
  /// text of the `dicewright.js` that `dicewright-script` wrote.
  static Future<Engine> open({
    JsRuntime Function() runtime = JavaScriptCore.new,
    Random? random,
    DateTime? Function() clock = DateTime.now,
    String? script,
  }) async {
    final worker = await Worker.spawn(runtime);
    try {
      await worker.evaluate('${script ?? builtInScript}\n$_host');
    } on Object catch (error) {
      await worker.close();
      if (script == null) rethrow;
      throw ArgumentError('the script does not load. Give the text of a dicewright.js: $error');
    }
    return Engine._(worker, random ?? Random.secure(), clock);
  }

  final Worker _worker;
  final Random _random;
  final DateTime? Function() _clock;
  final _onClose = <void Function()>{};

  /// Every game, with its players, options, actions and rules.
  Future<List<Game>> games() async => (await ask('catalogue', const <String, Object>{}, Catalogue.fromJson)).games;

  /// Begins a game. With no seed, a fresh one is drawn.
  Future<Step> start(Setup setup) => ask('start', setup, Step.fromJson);

  Future<Step> step(State state, Action action) => ask('step', {'state': state, 'action': action}, Step.fromJson);

  /// The step of a saved state, with no rolls or events.
  Future<Step> resume(State state) => ask('legal-moves', {'state': state}, Step.fromJson);

  /// The built-in player's move. It sees only what the seat to move does, and never the seed.
  Future<Action> suggest(State state) => ask('suggest', {'state': state}, member('action', Action.fromJson));

  /// The step as that seat sees it, or a watcher: without the seed, or the secrets of others.
  Future<Step> observe(Step step, {int? seat}) => ask('observe', {'step': step, 'seat': seat}, Step.fromJson);

  /// Labels for the legal moves, the dice in play and a table of scores: enough to draw any game.
  ///
  /// A whole state of a game that hides is described as the seat to move sees it, unless it is to be [revealed].
  Future<Description> describe(State state, {bool revealed = false}) =>
      ask('describe', {'state': state, 'revealed': revealed}, Description.fromJson);

  Future<Replay> replay(ReplayRequest request) => ask('replay', request, Replay.fromJson);

  /// The dice of one move, with the working.
  Future<Working> rolls(RollsRequest request) => ask('rolls', request, Working.fromJson);

  /// Checks a proof, as `Player.proof` gives it. Without the server's [keys], its signer may be anybody.
  Future<Verification> verify(String proof, {KeySet? keys}) async =>
      _read(await call('verify', proof, beside: jsonEncode({'keys': keys})), Verification.fromJson);

  /// Checks a transcript against all that a saved ticket holds, with no network.
  Future<Verification> verifyTicket(String ticket, Transcript transcript) {
    final body = {'task': 'check', 'do': 'check', 'ticket': ticket, 'transcript': transcript};
    return ask('seat', body, member('done', Verification.fromJson));
  }

  /// Whether a promise or a receipt is signed with one of these keys.
  Future<bool> isSigned(String token, KeySet keys) =>
      ask('signed', {'token': token, 'keys': keys}, member('signed', asFlag));

  /// Any route of the script, in JSON text. A refusal comes back as a problem document.
  ///
  /// [beside] is a JSON object with what `verify` is given beside the proof.
  Future<String> call(String route, String body, {String beside = '{}'}) {
    // Four bytes to a draw, since each secure draw is a system call.
    final words = [for (var at = 0; at < _randomBytes; at += 4) _random.nextInt(1 << 32)];
    final bytes = [for (var at = 0; at < _randomBytes; at++) (words[at ~/ 4] >> (at % 4 * 8)) & 255];
    final now = switch (_clock()) {
      final time? => time.millisecondsSinceEpoch / 1000,
      null => 'undefined',
    };
    final host = 'hostOf($now, $bytes, ${jsonEncode(beside)})';
    return _worker.evaluate('Dicewright.call(${jsonEncode(route)}, ${jsonEncode(body)}, $host)');
  }

  /// Ends the isolate, and its clients' own connections. A command-line program does not exit until this is done.
  Future<void> close() {
    for (final stop in [..._onClose]) {
      stop();
    }
    return _worker.close();
  }
}

extension Asking on Engine {
  Set<void Function()> get onClose => _onClose;

  Future<T> ask<T>(String route, Object body, Reader<T> reader) async =>
      _read(await call(route, jsonEncode(body)), reader);
}

T _read<T>(String text, Reader<T> reader) => switch (jsonDecode(text)) {
  {'code': _, 'status': _} && final problem => throw refusal(readAnswer(problem, Problem.fromJson)),
  {'code': 'unfair', 'detail': final String detail} => throw UnfairException(detail),
  {'code': 'bad_ticket', 'detail': final String detail} => throw BadTicketException(detail),
  {'code': 'not_lockstep', 'detail': final String detail} => throw NotLockstepException(detail),
  {'code': 'unreachable', 'detail': final String detail} => throw UnreachableException(detail),
  {'code': _, 'detail': final String detail} => throw BadAnswerException(detail),
  final answer => readAnswer(answer, reader),
};
