import 'documents.g.dart';

/// Any error of this library. [code] is stable, and each code has a class.
sealed class DicewrightException implements Exception {
  const DicewrightException(this.code, this.message);

  final String code;
  final String message;

  @override
  String toString() => '$code: $message';
}

/// A refusal by the rules or by the service. A code that this version does not know comes as this class itself.
base class RefusalException extends DicewrightException {
  RefusalException(this.problem) : super(problem.code, problem.detail);

  final Problem problem;
}

/// No answer came. The request may or may not have been carried out.
final class UnreachableException extends DicewrightException {
  const UnreachableException(String message) : super('unreachable', message);
}

/// An answer that is not the service's, such as a proxy's error page.
final class BadAnswerException extends DicewrightException {
  const BadAnswerException(String message) : super('bad_answer', message);
}

/// A saved ticket that is damaged, or of a format that this version does not know.
final class BadTicketException extends DicewrightException {
  const BadTicketException(String message) : super('bad_ticket', message);
}

/// Lockstep was asked for, and the table is an ordinary one.
final class NotLockstepException extends DicewrightException {
  const NotLockstepException(String message) : super('not_lockstep', message);
}

/// The server was caught out: its promise is false, or an answer breaks it or the rules. The ticket keeps that.
final class UnfairException extends DicewrightException {
  const UnfairException(String message) : super('unfair', message);
}

/// You cancelled a quick match. That is no failure, so this is not a [DicewrightException].
final class CancelledException implements Exception {
  const CancelledException();

  @override
  String toString() => 'the quick match was cancelled';
}
