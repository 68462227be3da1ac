import 'dart:collection';
import 'dart:convert';

import 'errors.dart';

typedef Json = Map<String, Object?>;

/// Reads one type of JSON value, or throws a [FormatException].
typedef Reader<T> = T Function(Object? json);

/// A document of the API. Two are equal when their JSON is, whatever the order of its members.
abstract base class Document {
  const Document({this.more = const {}});

  /// The fields that this version does not know. They are kept, so a document goes back as it came.
  final Map<String, Object?> more;

  /// What `jsonEncode` writes, and the class's `fromJson` reads.
  Map<String, Object?> toJson();

  @override
  bool operator ==(Object other) => other is Document && other.runtimeType == runtimeType && other._key == _key;

  @override
  int get hashCode => _key.hashCode;

  String get _key => jsonEncode(_inOrder(toJson()));

  @override
  String toString() => jsonEncode(this);
}

Object? _inOrder(Object? json) => switch (json) {
  Json() => SplayTreeMap.of(json.map((name, value) => MapEntry(name, _inOrder(value)))),
  List<Object?>() => [...json.map(_inOrder)],
  _ => json,
};

T _as<T>(Object? json, String wanted) => json is T ? json : throw FormatException('must be $wanted');

Object asAny(Object? json) => _as(json, 'a value');

String asText(Object? json) => _as(json, 'text');

bool asFlag(Object? json) => _as(json, 'true or false');

double asNumber(Object? json) => _as<num>(json, 'a number').toDouble();

int asWhole(Object? json) => _as(json is double && json % 1 == 0 ? json.toInt() : json, 'a whole number');

Reader<List<T>> many<T>(Reader<T> item) =>
    (json) => List.unmodifiable(_as<List<Object?>>(json, 'a list').map(item));

Reader<Map<String, T>> named<T>(Reader<T> item) =>
    (json) => Members(json).rest().map((name, value) => MapEntry(name, item(value)));

Reader<T> member<T>(String name, Reader<T> reader) =>
    (json) => Members(json).need(name, reader);

/// The members of a JSON object that have not been read yet.
final class Members {
  Members(Object? json) : _unread = {..._as<Map<String, Object?>>(json, 'an object')};

  final Json _unread;

  T? may<T>(String name, Reader<T> reader) {
    final value = _unread.remove(name);
    try {
      return value == null ? null : reader(value);
    } on FormatException catch (error) {
      throw FormatException('$name: ${error.message}');
    }
  }

  T need<T>(String name, Reader<T> reader) => may(name, reader) ?? (throw FormatException('$name: is required'));

  Json rest() => _unread;
}

/// Plain JSON, without the members that are `null`.
Json jsonOf(Json members) => {
  for (final MapEntry(:key, :value) in members.entries)
    if (value != null) key: _plain(value),
};

Object? _plain(Object? value) => switch (value) {
  Document() => value.toJson(),
  Json() => value.map((name, member) => MapEntry(name, _plain(member))),
  List<Object?>() => [...value.map(_plain)],
  _ => value,
};

Json? objectIn(String text) {
  try {
    return _as(jsonDecode(text), 'an object');
  } on FormatException {
    return null;
  }
}

T readAnswer<T>(Object? json, Reader<T> reader) {
  try {
    return reader(json);
  } on FormatException catch (error) {
    throw BadAnswerException('the answer is malformed: ${error.message}');
  }
}
