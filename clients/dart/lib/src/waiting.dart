import 'dart:async';

double secondsIn(Duration time) => time.inMicroseconds / Duration.microsecondsPerSecond;

/// Ends whatever a stream or a quick match is waiting for, once it has been cancelled.
final class Hangup {
  final _watchers = <void Function()>{};
  bool _done = false;

  void hangUp() {
    _done = true;
    for (final watcher in [..._watchers]) {
      watcher();
    }
  }

  /// What [work] gives, unless a hang-up comes first.
  Future<T> race<T>(Future<T> Function() work) async {
    if (_done) throw const HungUp();
    final hungUp = Completer<T>();
    void watcher() => hungUp.completeError(const HungUp());
    _watchers.add(watcher);
    try {
      return await Future.any([work(), hungUp.future]);
    } finally {
      _watchers.remove(watcher);
    }
  }

  Future<void> pause(Duration duration) {
    final rung = Completer<void>();
    final timer = Timer(duration, rung.complete);
    return race(() => rung.future).whenComplete(timer.cancel);
  }
}

final class HungUp implements Exception {
  const HungUp();
}

/// An `async*` function hears of a cancel only at its next `yield`, which at a quiet table might never come.
Stream<T> cancellable<T>(Stream<T> Function(Hangup) source) => Stream.multi((controller) {
  final hangup = Hangup();
  final subscription = source(
    hangup,
  ).listen(controller.addSync, onError: controller.addErrorSync, onDone: controller.closeSync);
  controller
    ..onPause = subscription.pause
    ..onResume = subscription.resume
    ..onCancel = () {
      hangup.hangUp();
      return subscription.cancel().onError<HungUp>((_, _) {});
    };
});

final class Mutex {
  Future<void> _free = Future.value();

  /// A [hangup] ends the wait for a turn, and not the [work].
  Future<T> hold<T>(Future<T> Function() work, [Hangup? hangup]) {
    final before = _free;
    final result = (hangup?.race(() => before) ?? before).then((_) => work());
    _free = result.then((_) {}, onError: (_) => before);
    return result;
  }
}
