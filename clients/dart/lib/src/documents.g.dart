// Written by `make openapi` from openapi.yaml. Do not edit.
// dart format off

import 'errors.dart';
import 'json.dart';

/// What a seat does. Take one from `legal_moves`; an unknown field is refused.
final class Action extends Document {
  const Action({
    required this.type,
    this.faces,
    this.rethrowPairs,
    this.boost,
    this.die,
    this.thrown,
    this.choice,
    this.notation,
    this.label,
    this.numbers,
    super.more,
  });

  factory Action.fromJson(Object? json) {
    final it = Members(json);
    return Action(
      type: it.need('type', asText),
      faces: it.may('faces', many(asWhole)),
      rethrowPairs: it.may('rethrow_pairs', asWhole),
      boost: it.may('boost', asWhole),
      die: it.may('die', asWhole),
      thrown: it.may('thrown', many(asWhole)),
      choice: it.may('choice', asText),
      notation: it.may('notation', asText),
      label: it.may('label', asText),
      numbers: it.may('numbers', named(asWhole)),
      more: it.rest(),
    );
  }

  /// The kind of action, such as `roll`, `reroll`, `bank`, `throw` or `strike`.
  final String type;

  /// The faces of the dice that it picks: in Dice Pool, those to throw again.
  final List<int>? faces;

  /// Throwing Sevens: how many of the last throw's pairs to throw again.
  final int? rethrowPairs;

  /// The advanced duel: the die to add to the d20, 4 or 6.
  final int? boost;

  /// Duels: the sides of the die to throw for damage, or to strike.
  final int? die;

  /// On table dice: the faces that the real dice showed, in the order thrown. 0 is a d10's 10 and a d100's 100.
  final List<int>? thrown;

  /// What it chooses by name, such as a category to score in: 1 to 40 of a-z, 0-9, `_` and `-`.
  final String? choice;

  /// The tray: what to roll, such as `4d6kh3`. Free text of up to 200 characters.
  final String? notation;

  /// The tray: what the roll is for. Free text of up to 100 characters; show it only as text.
  final String? label;

  /// Up to eight whole numbers, such as a bid's count and face. Names are as a `choice`'s.
  final Map<String, int>? numbers;

  @override
  Map<String, Object?> toJson() => jsonOf({
    'type': type,
    'faces': faces,
    'rethrow_pairs': rethrowPairs,
    'boost': boost,
    'die': die,
    'thrown': thrown,
    'choice': choice,
    'notation': notation,
    'label': label,
    'numbers': numbers,
  })..addAll(more);
}

/// What each move is worth to the seat to move.
final class Advice extends Document {
  const Advice({
    required this.objective,
    this.lowWins,
    required this.exact,
    required this.seat,
    required this.value,
    this.values,
    this.precision,
    required this.best,
    this.guess,
    this.tossUp,
    this.note,
    required this.candidates,
    this.estimate,
    super.more,
  });

  factory Advice.fromJson(Object? json) {
    final it = Members(json);
    return Advice(
      objective: it.need('objective', asText),
      lowWins: it.may('low_wins', asFlag),
      exact: it.need('exact', asFlag),
      seat: it.need('seat', asWhole),
      value: it.need('value', asNumber),
      values: it.may('values', many(asNumber)),
      precision: it.may('precision', asNumber),
      best: it.need('best', Action.fromJson),
      guess: it.may('guess', asFlag),
      tossUp: it.may('toss_up', asFlag),
      note: it.may('note', asText),
      candidates: it.need('candidates', many(Candidate.fromJson)),
      estimate: it.may('estimate', Estimate.fromJson),
      more: it.rest(),
    );
  }

  /// What the values measure: `win_probability`, with a shared win split evenly, or `expected_score` for a lone
  /// player of a game that says which scores are good, or whose winning is not in doubt.
  final String objective;

  /// True where the values are scores and the lower is the better. Otherwise it is left out.
  final bool? lowWins;

  /// Whether the values are those of best play by all. If not, `estimate` says more.
  final bool exact;

  /// The seat to move.
  final int seat;

  /// The position's worth, which is that of the best move.
  final double value;

  /// Its worth to each seat. Chances add up to 1, less the chance that nobody wins.
  final List<double>? values;

  /// A power of ten, such as 0.01. Round the values to it before you show them: the further digits are noise.
  final double? precision;

  final Action best;

  /// True where nothing could be worked out, so that no value or margin should be shown.
  final bool? guess;

  /// True where `best` leads the built-in player's move by no more than the margin, which may be noise. Otherwise it
  /// is left out.
  final bool? tossUp;

  /// For an estimate, how good it is, in plain words. Show it with the values.
  final String? note;

  /// The moves, the highest valued first. A pool lists only a few of its rerolls, and no other is better than the
  /// best of them.
  final List<Candidate> candidates;

  final Estimate? estimate;

  @override
  Map<String, Object?> toJson() => jsonOf({
    'objective': objective,
    'low_wins': lowWins,
    'exact': exact,
    'seat': seat,
    'value': value,
    'values': values,
    'precision': precision,
    'best': best,
    'guess': guess,
    'toss_up': tossUp,
    'note': note,
    'candidates': candidates,
    'estimate': estimate,
  })..addAll(more);
}

/// One user's place on a leaderboard.
final class BoardEntry extends Document {
  const BoardEntry({
    required this.rank,
    required this.user,
    this.name,
    this.score,
    required this.games,
    this.session,
    this.byApp,
    this.rating,
    this.deviation,
    this.provisional,
    super.more,
  });

  factory BoardEntry.fromJson(Object? json) {
    final it = Members(json);
    return BoardEntry(
      rank: it.need('rank', asWhole),
      user: it.need('user', asText),
      name: it.may('name', asText),
      score: it.may('score', asWhole),
      games: it.need('games', asWhole),
      session: it.may('session', asText),
      byApp: it.may('by_app', asFlag),
      rating: it.may('rating', asWhole),
      deviation: it.may('deviation', asWhole),
      provisional: it.may('provisional', asFlag),
      more: it.rest(),
    );
  }

  /// From 1. Equals share a rank. Those with no score, or a provisional rating, come last.
  final int rank;

  /// The app's id for the user.
  final String user;

  /// The name at the user's latest game that had one.
  final String? name;

  /// In a game of one, the best of those that ended by the rules. Otherwise, how many first places.
  final int? score;

  /// How many games the user has begun, however they ended, or how many were rated.
  final int games;

  /// In a game of one, the session that made the score. Its transcript is kept while this stands.
  final String? session;

  /// True if the app played a game behind the score for this user. Its moves are the app's word.
  final bool? byApp;

  /// On a rated board, in place of `score`. It starts at 1500. A lead of 150 points wins about 70% of games.
  final int? rating;

  /// How far the rating may be off, as a standard deviation. It shrinks with play.
  final int? deviation;

  /// True until 10 games have counted.
  final bool? provisional;

  @override
  Map<String, Object?> toJson() => jsonOf({
    'rank': rank,
    'user': user,
    'name': name,
    'score': score,
    'games': games,
    'session': session,
    'by_app': byApp,
    'rating': rating,
    'deviation': deviation,
    'provisional': provisional,
  })..addAll(more);
}

/// A leaderboard, with some of its entries.
final class BoardPage extends Document {
  const BoardPage({
    required this.board,
    required this.game,
    required this.players,
    required this.options,
    required this.computers,
    required this.freeOptions,
    this.maxGamesPerUser,
    this.closesAt,
    required this.public,
    this.ranking,
    this.queue,
    required this.entries,
    this.previousCursor,
    this.nextCursor,
    super.more,
  });

  factory BoardPage.fromJson(Object? json) {
    final it = Members(json);
    return BoardPage(
      board: it.need('board', asText),
      game: it.need('game', asText),
      players: it.need('players', asWhole),
      options: it.need('options', Options.fromJson),
      computers: it.need('computers', many(ComputerSeat.fromJson)),
      freeOptions: it.need('free_options', many(asText)),
      maxGamesPerUser: it.may('max_games_per_user', asWhole),
      closesAt: it.may('closes_at', asText),
      public: it.need('public', asFlag),
      ranking: it.may('ranking', asText),
      queue: it.may('queue', BoardQueue.fromJson),
      entries: it.need('entries', many(BoardEntry.fromJson)),
      previousCursor: it.may('previous_cursor', asText),
      nextCursor: it.may('next_cursor', asText),
      more: it.rest(),
    );
  }

  /// Its name.
  final String board;

  /// The game's id.
  final String game;

  /// How many seats its tables have.
  final int players;

  final Options options;

  /// The computers' seats at its tables.
  final List<ComputerSeat> computers;

  /// The options that may differ from table to table.
  final List<String> freeOptions;

  /// How many games each user may begin.
  final int? maxGamesPerUser;

  /// No table is opened for it after this.
  final String? closesAt;

  /// Whether anybody may read it.
  final bool public;

  /// `rating`, on a rated board.
  final String? ranking;

  /// On a rated board. It has the board's name.
  final BoardQueue? queue;

  /// The best first.
  final List<BoardEntry> entries;

  /// Present if there are entries above these. Send it as `cursor` for those just above.
  final String? previousCursor;

  /// Present if there is more. Send it as `cursor`, with the same filters.
  final String? nextCursor;

  @override
  Map<String, Object?> toJson() => jsonOf({
    'board': board,
    'game': game,
    'players': players,
    'options': options,
    'computers': computers,
    'free_options': freeOptions,
    'max_games_per_user': maxGamesPerUser,
    'closes_at': closesAt,
    'public': public,
    'ranking': ranking,
    'queue': queue,
    'entries': entries,
    'previous_cursor': previousCursor,
    'next_cursor': nextCursor,
  })..addAll(more);
}

/// How the tables of a rated board's queue are played.
final class BoardQueue extends Document {
  const BoardQueue({
    this.clock,
    this.lockstep,
    this.computerAfter,
    super.more,
  });

  factory BoardQueue.fromJson(Object? json) {
    final it = Members(json);
    return BoardQueue(
      clock: it.may('clock', QueueClock.fromJson),
      lockstep: it.may('lockstep', asFlag),
      computerAfter: it.may('computer_after', asWhole),
      more: it.rest(),
    );
  }

  /// By default, 60 seconds.
  final QueueClock? clock;

  /// Whether every person gives a share of every throw. False by default.
  final bool? lockstep;

  /// How many seconds a player waits before `normal` computers take the empty seats. By default they never do.
  final int? computerAfter;

  @override
  Map<String, Object?> toJson() => jsonOf({
    'clock': clock,
    'lockstep': lockstep,
    'computer_after': computerAfter,
  })..addAll(more);
}

/// A move, and its worth.
final class Candidate extends Document {
  const Candidate({
    required this.action,
    this.label,
    required this.value,
    this.standing,
    super.more,
  });

  factory Candidate.fromJson(Object? json) {
    final it = Members(json);
    return Candidate(
      action: it.need('action', Action.fromJson),
      label: it.may('label', asText),
      value: it.need('value', asNumber),
      standing: it.may('standing', asText),
      more: it.rest(),
    );
  }

  final Action action;

  /// The move in a few words.
  final String? label;

  /// Its worth to the seat to move, before its dice are thrown.
  final double value;

  /// `best`, `worse`, or `close` for each of several moves that an estimate cannot tell from the best. Do not rank
  /// those that are `close`, or show their values side by side.
  final String? standing;

  @override
  Map<String, Object?> toJson() => jsonOf({
    'action': action,
    'label': label,
    'value': value,
    'standing': standing,
  })..addAll(more);
}

/// Every game that this service plays.
final class Catalogue extends Document {
  const Catalogue({
    required this.games,
    super.more,
  });

  factory Catalogue.fromJson(Object? json) {
    final it = Members(json);
    return Catalogue(
      games: it.need('games', many(Game.fromJson)),
      more: it.rest(),
    );
  }

  /// The games.
  final List<Game> games;

  @override
  Map<String, Object?> toJson() => jsonOf({
    'games': games,
  })..addAll(more);
}

/// One finding.
final class Check extends Document {
  const Check({
    required this.name,
    required this.status,
    required this.detail,
    this.move,
    super.more,
  });

  factory Check.fromJson(Object? json) {
    final it = Members(json);
    return Check(
      name: it.need('name', asText),
      status: it.need('status', asText),
      detail: it.need('detail', asText),
      move: it.may('move', asWhole),
      more: it.rest(),
    );
  }

  /// What was checked, such as `commitment`, `dice`, `moves`, `result` or `receipt`.
  final String name;

  /// `passed`, `failed` or `skipped`.
  final String status;

  /// The finding, in plain words.
  final String detail;

  /// The move at which it failed.
  final int? move;

  @override
  Map<String, Object?> toJson() => jsonOf({
    'name': name,
    'status': status,
    'detail': detail,
    'move': move,
  })..addAll(more);
}

/// A time limit on each move of a person.
final class Clock extends Document {
  const Clock({
    required this.seconds,
    this.onTimeout,
    super.more,
  });

  factory Clock.fromJson(Object? json) {
    final it = Members(json);
    return Clock(
      seconds: it.need('seconds', asWhole),
      onTimeout: it.may('on_timeout', asText),
      more: it.rest(),
    );
  }

  /// The time for one move.
  final int seconds;

  /// Whether the server then makes the move, or the seat resigns, as it must at a lockstep table. One of `move`,
  /// `resign`.
  final String? onTimeout;

  @override
  Map<String, Object?> toJson() => jsonOf({
    'seconds': seconds,
    'on_timeout': onTimeout,
  })..addAll(more);
}

/// A seat that the server plays.
final class ComputerSeat extends Document {
  const ComputerSeat({
    required this.seat,
    this.level,
    super.more,
  });

  factory ComputerSeat.fromJson(Object? json) {
    final it = Members(json);
    return ComputerSeat(
      seat: it.need('seat', asWhole),
      level: it.may('level', asText),
      more: it.rest(),
    );
  }

  /// Which seat.
  final int seat;

  /// How well it plays. One of `easy`, `normal`, `best`.
  final String? level;

  @override
  Map<String, Object?> toJson() => jsonOf({
    'seat': seat,
    'level': level,
  })..addAll(more);
}

/// A table to open. The server draws its seed.
final class CreateSessionRequest extends Document {
  const CreateSessionRequest({
    required this.game,
    this.players,
    this.options,
    this.clock,
    this.computers,
    this.lockstep,
    this.metadata,
    this.tag,
    this.reserved,
    this.board,
    this.startSeconds,
    super.more,
  });

  factory CreateSessionRequest.fromJson(Object? json) {
    final it = Members(json);
    return CreateSessionRequest(
      game: it.need('game', asText),
      players: it.may('players', asWhole),
      options: it.may('options', Options.fromJson),
      clock: it.may('clock', Clock.fromJson),
      computers: it.may('computers', many(ComputerSeat.fromJson)),
      lockstep: it.may('lockstep', asFlag),
      metadata: it.may('metadata', named(asText)),
      tag: it.may('tag', asText),
      reserved: it.may('reserved', many(ReservedSeat.fromJson)),
      board: it.may('board', asText),
      startSeconds: it.may('start_seconds', asWhole),
      more: it.rest(),
    );
  }

  /// The game's id.
  final String game;

  /// How many seats there are, computers included. The default is the game's.
  final int? players;

  final Options? options;

  final Clock? clock;

  /// The computers' seats. One seat at least is left for a person.
  final List<ComputerSeat>? computers;

  /// Whether each move is locked before its dice can be known, even to the server. Every person must then be online
  /// for every throw. The clock is 60 seconds unless one is given, and a time-out resigns. A game that hides is
  /// refused.
  final bool? lockstep;

  /// With an app's key: pairs of text that only the app sees. At most 20 pairs, and 2,048 bytes of names and values
  /// in UTF-8.
  final Map<String, String>? metadata;

  /// With an app's key: a label to list by, such as a channel. Only the app sees it.
  final String? tag;

  /// With an app's key: seats for its users, each with its own invite.
  final List<ReservedSeat>? reserved;

  /// With an app's key: the leaderboard that the game counts for. Every person's seat must be reserved.
  final String? board;

  /// With an app's key: how long the table waits for its players before it is abandoned.
  final int? startSeconds;

  @override
  Map<String, Object?> toJson() => jsonOf({
    'game': game,
    'players': players,
    'options': options,
    'clock': clock,
    'computers': computers,
    'lockstep': lockstep,
    'metadata': metadata,
    'tag': tag,
    'reserved': reserved,
    'board': board,
    'start_seconds': startSeconds,
  })..addAll(more);
}

/// A position that a frontend can draw without knowing the game. Its words are for people, and may change.
final class Description extends Document {
  const Description({
    required this.labels,
    required this.dice,
    required this.rows,
    required this.notes,
    required this.scores,
    this.lowWins,
    this.pickers,
    super.more,
  });

  factory Description.fromJson(Object? json) {
    final it = Members(json);
    return Description(
      labels: it.need('labels', many(LabelledMove.fromJson)),
      dice: it.need('dice', many(ShownDie.fromJson)),
      rows: it.need('rows', many(ScoreRow.fromJson)),
      notes: it.need('notes', many(asText)),
      scores: it.need('scores', many(asWhole)),
      lowWins: it.may('low_wins', asFlag),
      pickers: it.may('pickers', many(Picker.fromJson)),
      more: it.rest(),
    );
  }

  /// Each legal move, in the order of `legal_moves`.
  final List<LabelledMove> labels;

  /// The dice in play.
  final List<ShownDie> dice;

  /// The table of scores.
  final List<ScoreRow> rows;

  /// Whatever else a player needs to see, in a few words each.
  final List<String> notes;

  /// Each seat's score.
  final List<int> scores;

  /// Whether the lower score is the better. A game need not say.
  final bool? lowWins;

  /// Draw these in place of a button for each move that has `numbers`.
  final List<Picker>? pickers;

  @override
  Map<String, Object?> toJson() => jsonOf({
    'labels': labels,
    'dice': dice,
    'rows': rows,
    'notes': notes,
    'scores': scores,
    'low_wins': lowWins,
    'pickers': pickers,
  })..addAll(more);
}

/// A seat that was put out while a locked move waited for its share.
final class Drop extends Document {
  const Drop({
    required this.move,
    required this.seat,
    super.more,
  });

  factory Drop.fromJson(Object? json) {
    final it = Members(json);
    return Drop(
      move: it.need('move', asWhole),
      seat: it.need('seat', asWhole),
      more: it.rest(),
    );
  }

  /// The locked move.
  final int move;

  /// The seat.
  final int seat;

  @override
  Map<String, Object?> toJson() => jsonOf({
    'move': move,
    'seat': seat,
  })..addAll(more);
}

/// How values that are not exact were made.
final class Estimate extends Document {
  const Estimate({
    required this.method,
    required this.description,
    this.assumes,
    required this.playouts,
    this.margin,
    required this.standardError,
    super.more,
  });

  factory Estimate.fromJson(Object? json) {
    final it = Members(json);
    return Estimate(
      method: it.need('method', asText),
      description: it.need('description', asText),
      assumes: it.may('assumes', asText),
      playouts: it.need('playouts', asWhole),
      margin: it.may('margin', asNumber),
      standardError: it.need('standard_error', asNumber),
      more: it.rest(),
    );
  }

  /// `turn_playouts`: this turn is played for what playouts of the later turns say each score is worth.
  /// `turn_choices`: the same, with the later turns worked out for a stock of ways to play them. `turn_forecast`: the
  /// same, with the turn's ends valued by the game's own forecast. `playouts`: each move is played out on the game's
  /// own rules. `imagined_playouts`: the same for a game that hides, in positions imagined from what the seat sees.
  final String method;

  /// The method in plain words, with how it assumes that the players go on.
  final String description;

  /// The level whose play the values stand for: `best` or `normal`.
  final String? assumes;

  /// How many playouts stand behind each value. With the method `playouts`, 0 means that it is a guess.
  final int playouts;

  /// How far any value may be from that of best play. It covers the method's bias and the sampling. With
  /// `imagined_playouts` it covers only the sampling, and the values are those of the play that it `assumes`.
  final double? margin;

  /// Half the `margin`, so that two of them cover the bias too.
  final double standardError;

  @override
  Map<String, Object?> toJson() => jsonOf({
    'method': method,
    'description': description,
    'assumes': assumes,
    'playouts': playouts,
    'margin': margin,
    'standard_error': standardError,
  })..addAll(more);
}

/// Something that happened, with the figures behind it. Show `text` for a type that you do not know.
final class Event extends Document {
  const Event({
    required this.type,
    required this.seat,
    required this.text,
    this.namedText,
    this.thrown,
    this.dice,
    this.sum,
    this.lost,
    this.pairs,
    this.paired,
    this.score,
    this.total,
    this.terms,
    this.compared,
    this.line,
    this.label,
    this.record,
    this.misses,
    this.throwLimit,
    this.face,
    this.boost,
    this.bonus,
    this.need,
    this.hit,
    this.stands,
    this.damageRolls,
    this.rollsLeft,
    this.die,
    this.held,
    this.winners,
    this.scores,
    this.reason,
    this.name,
    this.session,
    this.seenBy,
    this.seenByNobody,
    super.more,
  });

  factory Event.fromJson(Object? json) {
    final it = Members(json);
    return Event(
      type: it.need('type', asText),
      seat: it.need('seat', asWhole),
      text: it.need('text', asText),
      namedText: it.may('named_text', asText),
      thrown: it.may('thrown', many(asWhole)),
      dice: it.may('dice', many(asWhole)),
      sum: it.may('sum', asWhole),
      lost: it.may('lost', asWhole),
      pairs: it.may('pairs', asWhole),
      paired: it.may('paired', many(asWhole)),
      score: it.may('score', asWhole),
      total: it.may('total', asWhole),
      terms: it.may('terms', many(TrayTerm.fromJson)),
      compared: it.may('compared', asWhole),
      line: it.may('line', asText),
      label: it.may('label', asText),
      record: it.may('record', asWhole),
      misses: it.may('misses', asWhole),
      throwLimit: it.may('throw_limit', asWhole),
      face: it.may('face', asWhole),
      boost: it.may('boost', asWhole),
      bonus: it.may('bonus', asWhole),
      need: it.may('need', asWhole),
      hit: it.may('hit', asFlag),
      stands: it.may('stands', asFlag),
      damageRolls: it.may('damage_rolls', asWhole),
      rollsLeft: it.may('rolls_left', asWhole),
      die: it.may('die', asWhole),
      held: it.may('held', asWhole),
      winners: it.may('winners', many(asWhole)),
      scores: it.may('scores', many(asWhole)),
      reason: it.may('reason', asText),
      name: it.may('name', asText),
      session: it.may('session', asText),
      seenBy: it.may('seen_by', many(asWhole)),
      seenByNobody: it.may('seen_by_nobody', asFlag),
      more: it.rest(),
    );
  }

  /// What happened, such as `roll`, `turn_end`, `strike`, `joined` or `game_over`.
  final String type;

  /// The seat that it concerns.
  final int seat;

  /// A line of English, in which each seat is written as `Seat N`.
  final String text;

  /// In a session: the same line, with the name of each seat that has one. It is only ever text.
  final String? namedText;

  /// The faces just thrown, in order.
  final List<int>? thrown;

  /// The dice left: faces in pool and sevens, and the opponent's damage dice after a strike.
  final List<int>? dice;

  /// The sum of `dice`.
  final int? sum;

  /// How many dice showed a 1 and left the pool.
  final int? lost;

  /// How many pairs the throw made.
  final int? pairs;

  /// Their faces, two by two.
  final List<int>? paired;

  /// What the turn scored.
  final int? score;

  /// The seat's total, or that of a tray's roll.
  final int? total;

  /// The terms of a tray's roll, from left to right.
  final List<TrayTerm>? terms;

  /// If a tray's roll compares two totals: the left one. `total` is then 1 if it passes, or 0.
  final int? compared;

  /// A tray's roll in one line, such as `4d6kh3: 6 5 3 (1) = 14`.
  final String? line;

  /// The label of a tray's roll. It is a player's own words, so show it only as text.
  final String? label;

  /// The record.
  final int? record;

  /// The seat's misses.
  final int? misses;

  /// How often the other seats may throw in this round.
  final int? throwLimit;

  /// What a duel's die showed.
  final int? face;

  /// The sides of the boost die.
  final int? boost;

  /// What the boost die showed.
  final int? bonus;

  /// The lowest total that hits.
  final int? need;

  /// Whether the roll hit.
  final bool? hit;

  /// Whether the critical hit or fumble was confirmed.
  final bool? stands;

  /// How many damage rolls the attack has.
  final int? damageRolls;

  /// How many d20 rolls the seat has.
  final int? rollsLeft;

  /// The sides of the damage die, or of the struck die.
  final int? die;

  /// The seat's held points.
  final int? held;

  /// The winning seats.
  final List<int>? winners;

  /// Each seat's final score.
  final List<int>? scores;

  /// Why the game ended.
  final String? reason;

  /// The name of the player who joined.
  final String? name;

  /// The id of the rematch.
  final String? session;

  /// In a game that hides: the only seats that see it, ascending. Absent if everybody does.
  final List<int>? seenBy;

  /// True if `seen_by` is empty. Without this, an empty `seen_by` counts as left out.
  final bool? seenByNobody;

  @override
  Map<String, Object?> toJson() => jsonOf({
    'type': type,
    'seat': seat,
    'text': text,
    'named_text': namedText,
    'thrown': thrown,
    'dice': dice,
    'sum': sum,
    'lost': lost,
    'pairs': pairs,
    'paired': paired,
    'score': score,
    'total': total,
    'terms': terms,
    'compared': compared,
    'line': line,
    'label': label,
    'record': record,
    'misses': misses,
    'throw_limit': throwLimit,
    'face': face,
    'boost': boost,
    'bonus': bonus,
    'need': need,
    'hit': hit,
    'stands': stands,
    'damage_rolls': damageRolls,
    'rolls_left': rollsLeft,
    'die': die,
    'held': held,
    'winners': winners,
    'scores': scores,
    'reason': reason,
    'name': name,
    'session': session,
    'seen_by': seenBy,
    'seen_by_nobody': seenByNobody,
  })..addAll(more);
}

/// What is wrong with one field.
final class FieldError extends Document {
  const FieldError({
    required this.pointer,
    required this.detail,
    super.more,
  });

  factory FieldError.fromJson(Object? json) {
    final it = Members(json);
    return FieldError(
      pointer: it.need('pointer', asText),
      detail: it.need('detail', asText),
      more: it.rest(),
    );
  }

  /// The field, as a JSON pointer into the body.
  final String pointer;

  /// What is wrong with it.
  final String detail;

  @override
  Map<String, Object?> toJson() => jsonOf({
    'pointer': pointer,
    'detail': detail,
  })..addAll(more);
}

/// One ruleset.
final class Game extends Document {
  const Game({
    required this.id,
    required this.name,
    required this.players,
    required this.options,
    required this.defaults,
    required this.actions,
    this.lowWins,
    required this.rules,
    this.hidden,
    this.advice,
    super.more,
  });

  factory Game.fromJson(Object? json) {
    final it = Members(json);
    return Game(
      id: it.need('id', asText),
      name: it.need('name', asText),
      players: it.need('players', PlayerRange.fromJson),
      options: it.need('options', many(GameOption.fromJson)),
      defaults: it.need('defaults', Options.fromJson),
      actions: it.need('actions', many(GameAction.fromJson)),
      lowWins: it.may('low_wins', asFlag),
      rules: it.need('rules', asText),
      hidden: it.may('hidden', asFlag),
      advice: it.may('advice', asFlag),
      more: it.rest(),
    );
  }

  /// What a setup names as `game`.
  final String id;

  /// Its name for people.
  final String name;

  final PlayerRange players;

  /// Its options, with their ranges.
  final List<GameOption> options;

  final Options defaults;

  /// The kinds of action that it has.
  final List<GameAction> actions;

  /// Whether the lower score is the better, with the default options. A game need not say.
  final bool? lowWins;

  /// The rules, as paragraphs of plain text.
  final String rules;

  /// True if the game keeps dice, cards or anything else from some seats.
  final bool? hidden;

  /// False if there is no advice for it. Absent otherwise.
  final bool? advice;

  @override
  Map<String, Object?> toJson() => jsonOf({
    'id': id,
    'name': name,
    'players': players,
    'options': options,
    'defaults': defaults,
    'actions': actions,
    'low_wins': lowWins,
    'rules': rules,
    'hidden': hidden,
    'advice': advice,
  })..addAll(more);
}

/// One kind of action.
final class GameAction extends Document {
  const GameAction({
    required this.type,
    required this.description,
    required this.fields,
    this.anyPart,
    this.freeText,
    super.more,
  });

  factory GameAction.fromJson(Object? json) {
    final it = Members(json);
    return GameAction(
      type: it.need('type', asText),
      description: it.need('description', asText),
      fields: it.need('fields', many(asText)),
      anyPart: it.may('any_part', asText),
      freeText: it.may('free_text', many(asText)),
      more: it.rest(),
    );
  }

  /// The action's `type`.
  final String type;

  /// What it does.
  final String description;

  /// The other fields that it can have.
  final List<String> fields;

  /// A list field of which `legal_moves` shows the whole, while any non-empty part is legal too.
  final String? anyPart;

  /// The fields that take text of your own. `legal_moves` shows only an example of them.
  final List<String>? freeText;

  @override
  Map<String, Object?> toJson() => jsonOf({
    'type': type,
    'description': description,
    'fields': fields,
    'any_part': anyPart,
    'free_text': freeText,
  })..addAll(more);
}

/// One option of a game. Its default is in the game's `defaults`.
final class GameOption extends Document {
  const GameOption({
    required this.name,
    required this.type,
    required this.description,
    this.min,
    this.max,
    super.more,
  });

  factory GameOption.fromJson(Object? json) {
    final it = Members(json);
    return GameOption(
      name: it.need('name', asText),
      type: it.need('type', asText),
      description: it.need('description', asText),
      min: it.may('min', asWhole),
      max: it.may('max', asWhole),
      more: it.rest(),
    );
  }

  /// Its name in `options`.
  final String name;

  /// `integer` or `boolean`.
  final String type;

  /// What it does.
  final String description;

  /// The lowest value of an integer.
  final int? min;

  /// The highest value of an integer.
  final int? max;

  @override
  Map<String, Object?> toJson() => jsonOf({
    'name': name,
    'type': type,
    'description': description,
    'min': min,
    'max': max,
  })..addAll(more);
}

/// The keys that sign promises and receipts, as a JWKS.
final class KeySet extends Document {
  const KeySet({
    required this.keys,
    super.more,
  });

  factory KeySet.fromJson(Object? json) {
    final it = Members(json);
    return KeySet(
      keys: it.need('keys', many(PublicKey.fromJson)),
      more: it.rest(),
    );
  }

  /// The current key, then the retired ones.
  final List<PublicKey> keys;

  @override
  Map<String, Object?> toJson() => jsonOf({
    'keys': keys,
  })..addAll(more);
}

/// A legal move, and what to call it.
final class LabelledMove extends Document {
  const LabelledMove({
    required this.action,
    required this.label,
    super.more,
  });

  factory LabelledMove.fromJson(Object? json) {
    final it = Members(json);
    return LabelledMove(
      action: it.need('action', Action.fromJson),
      label: it.need('label', asText),
      more: it.rest(),
    );
  }

  final Action action;

  /// The move in a few words.
  final String label;

  @override
  Map<String, Object?> toJson() => jsonOf({
    'action': action,
    'label': label,
  })..addAll(more);
}

/// A move that is chosen and not yet thrown. It never changes, though `waiting_for` does.
final class Lock extends Document {
  const Lock({
    required this.move,
    required this.seat,
    required this.action,
    required this.movesHash,
    required this.houseCommitment,
    required this.commitments,
    this.waitingFor,
    super.more,
  });

  factory Lock.fromJson(Object? json) {
    final it = Members(json);
    return Lock(
      move: it.need('move', asWhole),
      seat: it.need('seat', asWhole),
      action: it.need('action', Action.fromJson),
      movesHash: it.need('moves_hash', asText),
      houseCommitment: it.need('house_commitment', asText),
      commitments: it.need('commitments', many(asText)),
      waitingFor: it.may('waiting_for', many(asWhole)),
      more: it.rest(),
    );
  }

  /// The move's number. The first is 1.
  final int move;

  /// The seat that moves.
  final int seat;

  final Action action;

  /// The receipt's hash of the moves before it.
  final String movesHash;

  /// The commitment of the house's share.
  final String houseCommitment;

  /// Of each seat's share, by seat: `-` for a computer or a seat that is out.
  final List<String> commitments;

  /// Only in a view: the seats whose shares have not come. It is no part of the lock.
  final List<int>? waitingFor;

  @override
  Map<String, Object?> toJson() => jsonOf({
    'move': move,
    'seat': seat,
    'action': action,
    'moves_hash': movesHash,
    'house_commitment': houseCommitment,
    'commitments': commitments,
    'waiting_for': waitingFor,
  })..addAll(more);
}

/// One move of a transcript.
final class Move extends Document {
  const Move({
    this.houseShare,
    this.shares,
    required this.seat,
    required this.action,
    required this.rolls,
    this.auto,
    super.more,
  });

  factory Move.fromJson(Object? json) {
    final it = Members(json);
    return Move(
      houseShare: it.may('house_share', asText),
      shares: it.may('shares', many(asText)),
      seat: it.need('seat', asWhole),
      action: it.need('action', Action.fromJson),
      rolls: it.need('rolls', many(Roll.fromJson)),
      auto: it.may('auto', asFlag),
      more: it.rest(),
    );
  }

  /// At a lockstep table, for a move that threw: the house's share, which is its dice's seed.
  final String? houseShare;

  /// With `house_share`: each seat's share, as the player seeds. `-` is a seat that gave none.
  final List<String>? shares;

  /// The seat that moved.
  final int seat;

  final Action action;

  /// The dice that it threw, in order.
  final List<Roll> rolls;

  /// True if the server moved for a player who ran out of time or resigned.
  final bool? auto;

  @override
  Map<String, Object?> toJson() => jsonOf({
    'house_share': houseShare,
    'shares': shares,
    'seat': seat,
    'action': action,
    'rolls': rolls,
    'auto': auto,
  })..addAll(more);
}

/// A player, with their secret.
final class NewPlayer extends Document {
  const NewPlayer({
    required this.user,
    this.name,
    required this.token,
    super.more,
  });

  factory NewPlayer.fromJson(Object? json) {
    final it = Members(json);
    return NewPlayer(
      user: it.need('user', asText),
      name: it.may('name', asText),
      token: it.need('token', asText),
      more: it.rest(),
    );
  }

  /// The player's id in the app, as tables and boards show it.
  final String user;

  /// The player's name, if they have one.
  final String? name;

  /// Acts for the player, as `Authorization: Bearer TOKEN`. It is never shown again.
  final String token;

  @override
  Map<String, Object?> toJson() => jsonOf({
    'user': user,
    'name': name,
    'token': token,
  })..addAll(more);
}

/// One meaning of a roll that can be read in several ways.
final class NotationChoice extends Document {
  const NotationChoice({
    required this.rolls,
    required this.reading,
    required this.dialects,
    this.text,
    super.more,
  });

  factory NotationChoice.fromJson(Object? json) {
    final it = Members(json);
    return NotationChoice(
      rolls: it.need('rolls', many(Action.fromJson)),
      reading: it.need('reading', asText),
      dialects: it.need('dialects', many(asText)),
      text: it.may('text', asText),
      more: it.rest(),
    );
  }

  /// The actions to post to a tray, in order.
  final List<Action> rolls;

  /// The rolls in plain words, to show to the person. It never holds their label.
  final String reading;

  /// The tools that read it so. `dicewright` is the tray's own notation.
  final List<String> dialects;

  /// Present if the doubt is about the wording, which no tool settles: a text that says this plainly. Ask the person
  /// even if you know their tool. `dialects` is then for this text, and is empty if it needs none.
  final String? text;

  @override
  Map<String, Object?> toJson() => jsonOf({
    'rolls': rolls,
    'reading': reading,
    'dialects': dialects,
    'text': text,
  })..addAll(more);
}

/// A new table, with its secrets.
final class OpenedSession extends Document {
  const OpenedSession({
    required this.state,
    this.toMove,
    required this.legalMoves,
    required this.rolls,
    required this.events,
    this.result,
    required this.commitment,
    required this.id,
    required this.status,
    required this.version,
    required this.seats,
    this.standings,
    this.clock,
    this.lockstep,
    this.lock,
    this.moveDeadline,
    required this.expiresAt,
    required this.updates,
    required this.promise,
    this.receipt,
    this.rematch,
    this.board,
    this.startSeconds,
    this.metadata,
    this.tag,
    this.hidden,
    this.queue,
    required this.invite,
    this.invites,
    this.hostToken,
    this.seat,
    super.more,
  });

  factory OpenedSession.fromJson(Object? json) {
    final it = Members(json);
    return OpenedSession(
      state: it.need('state', State.fromJson),
      toMove: it.may('to_move', asWhole),
      legalMoves: it.need('legal_moves', many(Action.fromJson)),
      rolls: it.need('rolls', many(Roll.fromJson)),
      events: it.need('events', many(Event.fromJson)),
      result: it.may('result', Result.fromJson),
      commitment: it.need('commitment', asText),
      id: it.need('id', asText),
      status: it.need('status', asText),
      version: it.need('version', asWhole),
      seats: it.need('seats', many(Seat.fromJson)),
      standings: it.may('standings', many(asWhole)),
      clock: it.may('clock', Clock.fromJson),
      lockstep: it.may('lockstep', asFlag),
      lock: it.may('lock', Lock.fromJson),
      moveDeadline: it.may('move_deadline', asText),
      expiresAt: it.need('expires_at', asText),
      updates: it.need('updates', many(Update.fromJson)),
      promise: it.need('promise', asText),
      receipt: it.may('receipt', asText),
      rematch: it.may('rematch', asText),
      board: it.may('board', asText),
      startSeconds: it.may('start_seconds', asWhole),
      metadata: it.may('metadata', named(asText)),
      tag: it.may('tag', asText),
      hidden: it.may('hidden', asFlag),
      queue: it.may('queue', asText),
      invite: it.need('invite', asText),
      invites: it.may('invites', many(SeatInvite.fromJson)),
      hostToken: it.may('host_token', asText),
      seat: it.may('seat', asWhole),
      more: it.rest(),
    );
  }

  final State state;

  /// The seat to move. Absent when nobody is.
  final int? toMove;

  /// Every legal action, ready to post back. Any non-empty part of a `reroll`'s faces is legal too. A tray lists one
  /// example of a roll.
  final List<Action> legalMoves;

  /// The dice that this move threw, in order.
  final List<Roll> rolls;

  /// What happened, in order.
  final List<Event> events;

  final Result? result;

  /// The hash that pins the seed.
  final String commitment;

  /// Whoever has it can watch.
  final String id;

  /// `waiting`, `playing` or `finished`.
  final String status;

  /// How many updates there have been.
  final int version;

  /// Every seat.
  final List<Seat> seats;

  /// Once there is a winner: each seat's place, by seat, from 1. Seats that resigned or ran out of time come after
  /// all that stayed, and equals share a place.
  final List<int>? standings;

  final Clock? clock;

  /// True at a lockstep table.
  final bool? lockstep;

  final Lock? lock;

  /// When the clock runs out for the seat to move, or for the shares of a lock.
  final String? moveDeadline;

  /// When the session is abandoned if nothing happens or, once it has ended, deleted.
  final String expiresAt;

  /// Everything after the version asked for, or all that this request caused.
  final List<Update> updates;

  /// The server's latest promise, as a JWS. Keep the one that you got on joining.
  final String promise;

  /// Once it has ended: the server's signed word on the moves and the result, as a JWS.
  final String? receipt;

  /// The id of its latest rematch, once one has been opened.
  final String? rematch;

  /// The leaderboard that the game counts for.
  final String? board;

  /// How long the table waits for its players, if its app said.
  final int? startSeconds;

  /// For the table's own app alone: what it gave. At most 20 pairs, and 2,048 bytes of names and values in UTF-8.
  final Map<String, String>? metadata;

  /// For the table's own app alone: its label.
  final String? tag;

  /// True if the game hides. Until it ends, the view has only what the caller's seat or a watcher sees, and
  /// `legal_moves` is empty but for the seat to move.
  final bool? hidden;

  /// The queue that made the table. The game counts for a rating only if there is a `board` too.
  final String? queue;

  /// Whoever has it can take a seat.
  final String invite;

  /// For the app: the invite of each reserved seat.
  final List<SeatInvite>? invites;

  /// Cancels the table. At a rematch, only the player who opened it gets one.
  final String? hostToken;

  /// At a rematch that is rotated or has reserved seats: the seat that `invite` leads to.
  final int? seat;

  @override
  Map<String, Object?> toJson() => jsonOf({
    'state': state,
    'to_move': toMove,
    'legal_moves': legalMoves,
    'rolls': rolls,
    'events': events,
    'result': result,
    'commitment': commitment,
    'id': id,
    'status': status,
    'version': version,
    'seats': seats,
    'standings': standings,
    'clock': clock,
    'lockstep': lockstep,
    'lock': lock,
    'move_deadline': moveDeadline,
    'expires_at': expiresAt,
    'updates': updates,
    'promise': promise,
    'receipt': receipt,
    'rematch': rematch,
    'board': board,
    'start_seconds': startSeconds,
    'metadata': metadata,
    'tag': tag,
    'hidden': hidden,
    'queue': queue,
    'invite': invite,
    'invites': invites,
    'host_token': hostToken,
    'seat': seat,
  })..addAll(more);
}

/// A game's options. `GET /v1/games` has their meanings, ranges and defaults.
final class Options extends Document {
  const Options({
    this.dice,
    this.record,
    this.attempts,
    this.target,
    this.finishRound,
    this.confirmCrits,
    this.fumbleRolls,
    this.easyBoosts,
    super.more,
  });

  factory Options.fromJson(Object? json) {
    final it = Members(json);
    return Options(
      dice: it.may('dice', asWhole),
      record: it.may('record', asWhole),
      attempts: it.may('attempts', asWhole),
      target: it.may('target', asWhole),
      finishRound: it.may('finish_round', asFlag),
      confirmCrits: it.may('confirm_crits', asFlag),
      fumbleRolls: it.may('fumble_rolls', asWhole),
      easyBoosts: it.may('easy_boosts', asFlag),
      more: it.rest(),
    );
  }

  /// An option of `pool-challenge`, `pool-race`.
  final int? dice;

  /// An option of `pool-challenge`.
  final int? record;

  /// An option of `pool-challenge`.
  final int? attempts;

  /// An option of `pool-race`, `sevens`.
  final int? target;

  /// An option of `pool-race`.
  final bool? finishRound;

  /// An option of `duel-quick`, `duel-traditional`, `duel-advanced`.
  final bool? confirmCrits;

  /// An option of `duel-traditional`, `duel-advanced`.
  final int? fumbleRolls;

  /// An option of `duel-advanced`.
  final bool? easyBoosts;

  @override
  Map<String, Object?> toJson() => jsonOf({
    'dice': dice,
    'record': record,
    'attempts': attempts,
    'target': target,
    'finish_round': finishRound,
    'confirm_crits': confirmCrits,
    'fumble_rolls': fumbleRolls,
    'easy_boosts': easyBoosts,
  })..addAll(more);
}

/// One of a move's `numbers`.
final class PickedNumber extends Document {
  const PickedNumber({
    required this.name,
    required this.values,
    super.more,
  });

  factory PickedNumber.fromJson(Object? json) {
    final it = Members(json);
    return PickedNumber(
      name: it.need('name', asText),
      values: it.need('values', many(asWhole)),
      more: it.rest(),
    );
  }

  /// Its name.
  final String name;

  /// Each value that it has in some legal move, ascending.
  final List<int> values;

  @override
  Map<String, Object?> toJson() => jsonOf({
    'name': name,
    'values': values,
  })..addAll(more);
}

/// The legal moves that differ only in their `numbers`. `labels` has each, and so says which values go together.
final class Picker extends Document {
  const Picker({
    required this.action,
    required this.label,
    required this.numbers,
    super.more,
  });

  factory Picker.fromJson(Object? json) {
    final it = Members(json);
    return Picker(
      action: it.need('action', Action.fromJson),
      label: it.need('label', asText),
      numbers: it.need('numbers', many(PickedNumber.fromJson)),
      more: it.rest(),
    );
  }

  final Action action;

  /// What they have in common, in a few words.
  final String label;

  /// What there is to pick, sorted by name.
  final List<PickedNumber> numbers;

  @override
  Map<String, Object?> toJson() => jsonOf({
    'action': action,
    'label': label,
    'numbers': numbers,
  })..addAll(more);
}

/// A player, with their ratings.
final class PlayerProfile extends Document {
  const PlayerProfile({
    required this.user,
    this.name,
    required this.ratings,
    super.more,
  });

  factory PlayerProfile.fromJson(Object? json) {
    final it = Members(json);
    return PlayerProfile(
      user: it.need('user', asText),
      name: it.may('name', asText),
      ratings: it.need('ratings', named(PlayerRating.fromJson)),
      more: it.rest(),
    );
  }

  /// The player's id in the app, as tables and boards show it.
  final String user;

  /// The player's name, if they have one.
  final String? name;

  /// By queue, for each in which the player has had a game that counts.
  final Map<String, PlayerRating> ratings;

  @override
  Map<String, Object?> toJson() => jsonOf({
    'user': user,
    'name': name,
    'ratings': ratings,
  })..addAll(more);
}

/// How many can play.
final class PlayerRange extends Document {
  const PlayerRange({
    required this.min,
    required this.max,
    required this.defaultValue,
    super.more,
  });

  factory PlayerRange.fromJson(Object? json) {
    final it = Members(json);
    return PlayerRange(
      min: it.need('min', asWhole),
      max: it.need('max', asWhole),
      defaultValue: it.need('default', asWhole),
      more: it.rest(),
    );
  }

  /// The fewest.
  final int min;

  /// The most.
  final int max;

  /// How many do if the setup does not say.
  final int defaultValue;

  @override
  Map<String, Object?> toJson() => jsonOf({
    'min': min,
    'max': max,
    'default': defaultValue,
  })..addAll(more);
}

/// A player's rating in one queue.
final class PlayerRating extends Document {
  const PlayerRating({
    required this.rating,
    required this.deviation,
    required this.provisional,
    required this.games,
    this.session,
    this.change,
    super.more,
  });

  factory PlayerRating.fromJson(Object? json) {
    final it = Members(json);
    return PlayerRating(
      rating: it.need('rating', asWhole),
      deviation: it.need('deviation', asWhole),
      provisional: it.need('provisional', asFlag),
      games: it.need('games', asWhole),
      session: it.may('session', asText),
      change: it.may('change', asWhole),
      more: it.rest(),
    );
  }

  /// It starts at 1500. A lead of 150 points wins about 70% of games.
  final int rating;

  /// How far the rating may be off, as a standard deviation. It shrinks with play.
  final int deviation;

  /// True until 10 games have counted.
  final bool provisional;

  /// How many games have counted.
  final int games;

  /// The last game that counted.
  final String? session;

  /// By how many points that game moved the rating.
  final int? change;

  @override
  Map<String, Object?> toJson() => jsonOf({
    'rating': rating,
    'deviation': deviation,
    'provisional': provisional,
    'games': games,
    'session': session,
    'change': change,
  })..addAll(more);
}

/// Where the game stands. Which fields it has depends on the game, and another package's may add more.
final class Position extends Document {
  const Position({
    required this.seat,
    this.scores,
    this.dice,
    this.record,
    this.holder,
    this.misses,
    this.pairs,
    this.throws,
    this.throwLimit,
    this.leader,
    this.phase,
    this.damageDice,
    this.held,
    this.firstRoll,
    this.firstStands,
    this.secondDamage,
    this.sameDie,
    this.rollsLeft,
    this.d4Boosts,
    this.d6Boosts,
    this.ended,
    super.more,
  });

  factory Position.fromJson(Object? json) {
    final it = Members(json);
    return Position(
      seat: it.need('seat', asWhole),
      scores: it.may('scores', many(asWhole)),
      dice: it.may('dice', many(asWhole)),
      record: it.may('record', asWhole),
      holder: it.may('holder', asWhole),
      misses: it.may('misses', many(asWhole)),
      pairs: it.may('pairs', asWhole),
      throws: it.may('throws', asWhole),
      throwLimit: it.may('throw_limit', asWhole),
      leader: it.may('leader', asWhole),
      phase: it.may('phase', asText),
      damageDice: it.may('damage_dice', many(many(asWhole))),
      held: it.may('held', many(asWhole)),
      firstRoll: it.may('first_roll', asWhole),
      firstStands: it.may('first_stands', asFlag),
      secondDamage: it.may('second_damage', asFlag),
      sameDie: it.may('same_die', asWhole),
      rollsLeft: it.may('rolls_left', asWhole),
      d4Boosts: it.may('d4_boosts', many(asWhole)),
      d6Boosts: it.may('d6_boosts', many(asWhole)),
      ended: it.may('ended', asFlag),
      more: it.rest(),
    );
  }

  /// The seat to move while the game runs.
  final int seat;

  /// Pool and sevens: each seat's score.
  final List<int>? scores;

  /// Pool and sevens: the faces in play, ascending; in sevens, the unpaired ones.
  final List<int>? dice;

  /// `pool-challenge`: the score to beat.
  final int? record;

  /// `pool-challenge`: the seat that holds the record, if any does.
  final int? holder;

  /// `pool-challenge`: each seat's misses since the record last fell.
  final List<int>? misses;

  /// Sevens: how many pairs the last throw made.
  final int? pairs;

  /// Sevens: how often the seat has thrown in this turn.
  final int? throws;

  /// Sevens: how often it may.
  final int? throwLimit;

  /// Sevens: the seat that leads this round.
  final int? leader;

  /// Duels: what comes next: `roll`, `damage` or `strike`.
  final String? phase;

  /// Duels: for each seat, the sides of the dice that it has left, ascending.
  final List<List<int>>? damageDice;

  /// Duels: each seat's held points.
  final List<int>? held;

  /// `duel-quick`: seat 0's d20, until seat 1 has rolled.
  final int? firstRoll;

  /// `duel-quick`: whether that is a critical hit or a fumble that stands.
  final bool? firstStands;

  /// `duel-quick`: whether another damage roll follows this one.
  final bool? secondDamage;

  /// `duel-quick`: the die that the second damage roll must name.
  final int? sameDie;

  /// The other duels: the d20 rolls still to come in this turn.
  final int? rollsLeft;

  /// `duel-advanced`: each seat's unspent d4 boosts.
  final List<int>? d4Boosts;

  /// `duel-advanced`: each seat's unspent d6 boosts.
  final List<int>? d6Boosts;

  /// The tray: whether it has been ended.
  final bool? ended;

  @override
  Map<String, Object?> toJson() => jsonOf({
    'seat': seat,
    'scores': scores,
    'dice': dice,
    'record': record,
    'holder': holder,
    'misses': misses,
    'pairs': pairs,
    'throws': throws,
    'throw_limit': throwLimit,
    'leader': leader,
    'phase': phase,
    'damage_dice': damageDice,
    'held': held,
    'first_roll': firstRoll,
    'first_stands': firstStands,
    'second_damage': secondDamage,
    'same_die': sameDie,
    'rolls_left': rollsLeft,
    'd4_boosts': d4Boosts,
    'd6_boosts': d6Boosts,
    'ended': ended,
  })..addAll(more);
}

/// An error, as in RFC 9457.
final class Problem extends Document {
  const Problem({
    required this.type,
    required this.title,
    required this.status,
    required this.code,
    required this.detail,
    this.errors,
    this.sheet,
    this.legalMoves,
    this.sides,
    this.movesMade,
    this.seat,
    this.choices,
    super.more,
  });

  factory Problem.fromJson(Object? json) {
    final it = Members(json);
    return Problem(
      type: it.need('type', asText),
      title: it.need('title', asText),
      status: it.need('status', asWhole),
      code: it.need('code', asText),
      detail: it.need('detail', asText),
      errors: it.may('errors', many(FieldError.fromJson)),
      sheet: it.may('sheet', SheetReading.fromJson),
      legalMoves: it.may('legal_moves', many(Action.fromJson)),
      sides: it.may('sides', asWhole),
      movesMade: it.may('moves_made', asWhole),
      seat: it.may('seat', asWhole),
      choices: it.may('choices', many(NotationChoice.fromJson)),
      more: it.rest(),
    );
  }

  /// Always `about:blank`: `code` tells problems apart.
  final String type;

  /// The name of the status.
  final String title;

  /// The HTTP status.
  final int status;

  /// What went wrong, for programs. A code never changes, and new ones may appear.
  final String code;

  /// What went wrong, for people.
  final String detail;

  /// The fields at fault.
  final List<FieldError>? errors;

  final SheetReading? sheet;

  /// With `illegal_action`: what the seat may do.
  final List<Action>? legalMoves;

  /// With `more_dice_needed`: the sides of the next die.
  final int? sides;

  /// With `stale_move`: how many moves have been made.
  final int? movesMade;

  /// With `no_games_left`: the seat whose user has none.
  final int? seat;

  /// With `ambiguous_notation`: each reading of the text.
  final List<NotationChoice>? choices;

  @override
  Map<String, Object?> toJson() => jsonOf({
    'type': type,
    'title': title,
    'status': status,
    'code': code,
    'detail': detail,
    'errors': errors,
    'sheet': sheet,
    'legal_moves': legalMoves,
    'sides': sides,
    'moves_made': movesMade,
    'seat': seat,
    'choices': choices,
  })..addAll(more);
}

/// An Ed25519 public key, as a JWK.
final class PublicKey extends Document {
  const PublicKey({
    required this.kty,
    required this.crv,
    required this.x,
    this.kid,
    this.alg,
    this.use,
    super.more,
  });

  factory PublicKey.fromJson(Object? json) {
    final it = Members(json);
    return PublicKey(
      kty: it.need('kty', asText),
      crv: it.need('crv', asText),
      x: it.need('x', asText),
      kid: it.may('kid', asText),
      alg: it.may('alg', asText),
      use: it.may('use', asText),
      more: it.rest(),
    );
  }

  /// `OKP`.
  final String kty;

  /// `Ed25519`.
  final String crv;

  /// The key, in base64url.
  final String x;

  /// Its RFC 7638 thumbprint.
  final String? kid;

  /// `EdDSA`.
  final String? alg;

  /// `sig`.
  final String? use;

  @override
  Map<String, Object?> toJson() => jsonOf({
    'kty': kty,
    'crv': crv,
    'x': x,
    'kid': kid,
    'alg': alg,
    'use': use,
  })..addAll(more);
}

/// A place to meet strangers, and the set-up of the tables that it makes.
final class Queue extends Document {
  const Queue({
    required this.queue,
    required this.game,
    required this.players,
    required this.options,
    required this.clock,
    required this.lockstep,
    this.computerAfter,
    required this.waiting,
    super.more,
  });

  factory Queue.fromJson(Object? json) {
    final it = Members(json);
    return Queue(
      queue: it.need('queue', asText),
      game: it.need('game', asText),
      players: it.need('players', asWhole),
      options: it.need('options', Options.fromJson),
      clock: it.need('clock', Clock.fromJson),
      lockstep: it.need('lockstep', asFlag),
      computerAfter: it.may('computer_after', asWhole),
      waiting: it.need('waiting', asWhole),
      more: it.rest(),
    );
  }

  /// Its name, which is its board's too.
  final String queue;

  /// The game's id.
  final String game;

  /// How many seats its tables have.
  final int players;

  final Options options;

  final Clock clock;

  /// Whether its tables are in lockstep.
  final bool lockstep;

  /// Seconds of waiting, after which computers take the empty seats. Without it, none do.
  final int? computerAfter;

  /// How many players are waiting in it.
  final int waiting;

  @override
  Map<String, Object?> toJson() => jsonOf({
    'queue': queue,
    'game': game,
    'players': players,
    'options': options,
    'clock': clock,
    'lockstep': lockstep,
    'computer_after': computerAfter,
    'waiting': waiting,
  })..addAll(more);
}

/// A time limit on each move of a person at a queue's tables.
final class QueueClock extends Document {
  const QueueClock({
    required this.seconds,
    this.onTimeout,
    super.more,
  });

  factory QueueClock.fromJson(Object? json) {
    final it = Members(json);
    return QueueClock(
      seconds: it.need('seconds', asWhole),
      onTimeout: it.may('on_timeout', asText),
      more: it.rest(),
    );
  }

  /// The time for one move.
  final int seconds;

  /// Always `resign`, which is the default.
  final String? onTimeout;

  @override
  Map<String, Object?> toJson() => jsonOf({
    'seconds': seconds,
    'on_timeout': onTimeout,
  })..addAll(more);
}

/// An app's queues.
final class QueueList extends Document {
  const QueueList({
    required this.queues,
    super.more,
  });

  factory QueueList.fromJson(Object? json) {
    final it = Members(json);
    return QueueList(
      queues: it.need('queues', many(Queue.fromJson)),
      more: it.rest(),
    );
  }

  /// All of them, by name.
  final List<Queue> queues;

  @override
  Map<String, Object?> toJson() => jsonOf({
    'queues': queues,
  })..addAll(more);
}

/// The last step of a replay, with the whole game.
final class Replay extends Document {
  const Replay({
    required this.state,
    this.toMove,
    required this.legalMoves,
    required this.rolls,
    required this.events,
    this.result,
    this.commitment,
    required this.transcript,
    super.more,
  });

  factory Replay.fromJson(Object? json) {
    final it = Members(json);
    return Replay(
      state: it.need('state', State.fromJson),
      toMove: it.may('to_move', asWhole),
      legalMoves: it.need('legal_moves', many(Action.fromJson)),
      rolls: it.need('rolls', many(Roll.fromJson)),
      events: it.need('events', many(Event.fromJson)),
      result: it.may('result', Result.fromJson),
      commitment: it.may('commitment', asText),
      transcript: it.need('transcript', Transcript.fromJson),
      more: it.rest(),
    );
  }

  final State state;

  /// The seat to move. Absent when nobody is.
  final int? toMove;

  /// Every legal action, ready to post back. Any non-empty part of a `reroll`'s faces is legal too. A tray lists one
  /// example of a roll.
  final List<Action> legalMoves;

  /// The dice that this move threw, in order.
  final List<Roll> rolls;

  /// What happened, in order.
  final List<Event> events;

  final Result? result;

  /// The hash that pins the seed, in a seeded game.
  final String? commitment;

  final Transcript transcript;

  @override
  Map<String, Object?> toJson() => jsonOf({
    'state': state,
    'to_move': toMove,
    'legal_moves': legalMoves,
    'rolls': rolls,
    'events': events,
    'result': result,
    'commitment': commitment,
    'transcript': transcript,
  })..addAll(more);
}

/// A setup, and the actions to play from its start.
final class ReplayRequest extends Document {
  const ReplayRequest({
    required this.game,
    this.players,
    this.options,
    this.seed,
    this.playerSeeds,
    this.tableDice,
    required this.actions,
    super.more,
  });

  factory ReplayRequest.fromJson(Object? json) {
    final it = Members(json);
    return ReplayRequest(
      game: it.need('game', asText),
      players: it.may('players', asWhole),
      options: it.may('options', Options.fromJson),
      seed: it.may('seed', asText),
      playerSeeds: it.may('player_seeds', many(asText)),
      tableDice: it.may('table_dice', asFlag),
      actions: it.need('actions', many(Action.fromJson)),
      more: it.rest(),
    );
  }

  /// The game's id.
  final String game;

  /// How many seats there are. The default is the game's.
  final int? players;

  final Options? options;

  /// 1 to 256 bytes of text with no control character. Whoever knows it knows the dice.
  final String? seed;

  /// None, or one for each seat, in seat order.
  final List<String>? playerSeeds;

  /// The players throw real dice and list them in each action. Such a game has no seed.
  final bool? tableDice;

  /// The actions, in order.
  final List<Action> actions;

  @override
  Map<String, Object?> toJson() => jsonOf({
    'game': game,
    'players': players,
    'options': options,
    'seed': seed,
    'player_seeds': playerSeeds,
    'table_dice': tableDice,
    'actions': actions,
  })..addAll(more);
}

/// A seat that an app keeps for one of its users.
final class ReservedSeat extends Document {
  const ReservedSeat({
    required this.seat,
    required this.user,
    this.name,
    super.more,
  });

  factory ReservedSeat.fromJson(Object? json) {
    final it = Members(json);
    return ReservedSeat(
      seat: it.need('seat', asWhole),
      user: it.need('user', asText),
      name: it.may('name', asText),
      more: it.rest(),
    );
  }

  /// Which seat.
  final int seat;

  /// The app's id for the player. Everybody sees it and the receipt signs it, so make it opaque.
  final String user;

  /// What to call the player, who cannot change it.
  final String? name;

  @override
  Map<String, Object?> toJson() => jsonOf({
    'seat': seat,
    'user': user,
    'name': name,
  })..addAll(more);
}

/// How a game ended.
final class Result extends Document {
  const Result({
    required this.winners,
    required this.scores,
    required this.reason,
    this.seat,
    super.more,
  });

  factory Result.fromJson(Object? json) {
    final it = Members(json);
    return Result(
      winners: it.need('winners', many(asWhole)),
      scores: it.need('scores', many(asWhole)),
      reason: it.need('reason', asText),
      seat: it.may('seat', asWhole),
      more: it.rest(),
    );
  }

  /// The winning seats, ascending. There may be none, or several.
  final List<int> winners;

  /// Each seat's score.
  final List<int> scores;

  /// `finished` or `move_limit`; in a session also `resigned`, `timeout`, `abandoned` or `cancelled`.
  final String reason;

  /// The seat that resigned or ran out of time.
  final int? seat;

  @override
  Map<String, Object?> toJson() => jsonOf({
    'winners': winners,
    'scores': scores,
    'reason': reason,
    'seat': seat,
  })..addAll(more);
}

/// One die, as thrown.
final class Roll extends Document {
  const Roll({
    required this.sides,
    required this.face,
    this.seenBy,
    this.seenByNobody,
    super.more,
  });

  factory Roll.fromJson(Object? json) {
    final it = Members(json);
    return Roll(
      sides: it.need('sides', asWhole),
      face: it.need('face', asWhole),
      seenBy: it.may('seen_by', many(asWhole)),
      seenByNobody: it.may('seen_by_nobody', asFlag),
      more: it.rest(),
    );
  }

  /// How many sides the die has.
  final int sides;

  /// What it showed, or 0 if you may not see that.
  final int face;

  /// In a game that hides: the only seats that see it, ascending. Absent if everybody does.
  final List<int>? seenBy;

  /// True if `seen_by` is empty. Without this, an empty `seen_by` counts as left out.
  final bool? seenByNobody;

  @override
  Map<String, Object?> toJson() => jsonOf({
    'sides': sides,
    'face': face,
    'seen_by': seenBy,
    'seen_by_nobody': seenByNobody,
  })..addAll(more);
}

/// The dice of one move.
final class RollsRequest extends Document {
  const RollsRequest({
    required this.seed,
    this.playerSeeds,
    required this.move,
    required this.sides,
    super.more,
  });

  factory RollsRequest.fromJson(Object? json) {
    final it = Members(json);
    return RollsRequest(
      seed: it.need('seed', asText),
      playerSeeds: it.may('player_seeds', many(asText)),
      move: it.need('move', asWhole),
      sides: it.need('sides', many(asWhole)),
      more: it.rest(),
    );
  }

  /// The game's seed.
  final String seed;

  /// The game's player seeds, in seat order.
  final List<String>? playerSeeds;

  /// The move's number. The first is 1.
  final int move;

  /// The sides of each die, in order.
  final List<int> sides;

  @override
  Map<String, Object?> toJson() => jsonOf({
    'seed': seed,
    'player_seeds': playerSeeds,
    'move': move,
    'sides': sides,
  })..addAll(more);
}

/// A line of the table of scores.
final class ScoreRow extends Document {
  const ScoreRow({
    required this.name,
    required this.cells,
    this.action,
    this.offer,
    super.more,
  });

  factory ScoreRow.fromJson(Object? json) {
    final it = Members(json);
    return ScoreRow(
      name: it.need('name', asText),
      cells: it.need('cells', many(asText)),
      action: it.may('action', Action.fromJson),
      offer: it.may('offer', asText),
      more: it.rest(),
    );
  }

  /// What it counts.
  final String name;

  /// What stands there for each seat. An empty cell is empty text.
  final List<String> cells;

  final Action? action;

  /// With `action`, a legal move that fills this line: what it would put in the mover's cell.
  final String? offer;

  @override
  Map<String, Object?> toJson() => jsonOf({
    'name': name,
    'cells': cells,
    'action': action,
    'offer': offer,
  })..addAll(more);
}

/// One seat at a table.
final class Seat extends Document {
  const Seat({
    required this.seat,
    required this.taken,
    this.name,
    this.playerSeed,
    this.computer,
    this.resigned,
    this.user,
    this.byApp,
    super.more,
  });

  factory Seat.fromJson(Object? json) {
    final it = Members(json);
    return Seat(
      seat: it.need('seat', asWhole),
      taken: it.need('taken', asFlag),
      name: it.may('name', asText),
      playerSeed: it.may('player_seed', asText),
      computer: it.may('computer', asText),
      resigned: it.may('resigned', asFlag),
      user: it.may('user', asText),
      byApp: it.may('by_app', asFlag),
      more: it.rest(),
    );
  }

  /// Its number, from 0.
  final int seat;

  /// Whether a person or a computer has it.
  final bool taken;

  /// The player's name, if one was given.
  final String? name;

  /// The player's seed, if one was given.
  final String? playerSeed;

  /// The level of the computer that has it.
  final String? computer;

  /// True if its player has resigned, or is out for running out of time.
  final bool? resigned;

  /// At an app's table, the app's id for the player.
  final String? user;

  /// True if the app took the seat for its user. Its moves are then the app's word.
  final bool? byApp;

  @override
  Map<String, Object?> toJson() => jsonOf({
    'seat': seat,
    'taken': taken,
    'name': name,
    'player_seed': playerSeed,
    'computer': computer,
    'resigned': resigned,
    'user': user,
    'by_app': byApp,
  })..addAll(more);
}

/// The way into one reserved seat.
final class SeatInvite extends Document {
  const SeatInvite({
    required this.seat,
    required this.invite,
    super.more,
  });

  factory SeatInvite.fromJson(Object? json) {
    final it = Members(json);
    return SeatInvite(
      seat: it.need('seat', asWhole),
      invite: it.need('invite', asText),
      more: it.rest(),
    );
  }

  /// Which seat.
  final int seat;

  /// Takes that seat, and no other.
  final String invite;

  @override
  Map<String, Object?> toJson() => jsonOf({
    'seat': seat,
    'invite': invite,
  })..addAll(more);
}

/// How a player's search for a game stands.
final class Seek extends Document {
  const Seek({
    required this.status,
    this.session,
    this.invite,
    super.more,
  });

  factory Seek.fromJson(Object? json) {
    final it = Members(json);
    return Seek(
      status: it.need('status', asText),
      session: it.may('session', asText),
      invite: it.may('invite', asText),
      more: it.rest(),
    );
  }

  /// `waiting` or `matched`.
  final String status;

  /// Once matched: the table's id.
  final String? session;

  /// Once matched: the invite of the player's own seat there.
  final String? invite;

  @override
  Map<String, Object?> toJson() => jsonOf({
    'status': status,
    'session': session,
    'invite': invite,
  })..addAll(more);
}

/// Some of an app's tables, newest first.
final class SessionPage extends Document {
  const SessionPage({
    required this.sessions,
    this.nextCursor,
    super.more,
  });

  factory SessionPage.fromJson(Object? json) {
    final it = Members(json);
    return SessionPage(
      sessions: it.need('sessions', many(SessionSummary.fromJson)),
      nextCursor: it.may('next_cursor', asText),
      more: it.rest(),
    );
  }

  /// The tables.
  final List<SessionSummary> sessions;

  /// Present if there is more. Send it as `cursor`, with the same filters.
  final String? nextCursor;

  @override
  Map<String, Object?> toJson() => jsonOf({
    'sessions': sessions,
    'next_cursor': nextCursor,
  })..addAll(more);
}

/// One of an app's tables.
final class SessionSummary extends Document {
  const SessionSummary({
    required this.id,
    required this.game,
    required this.players,
    required this.options,
    required this.status,
    required this.version,
    required this.movesMade,
    required this.seats,
    this.toMove,
    this.result,
    this.standings,
    required this.commitment,
    this.metadata,
    this.tag,
    this.board,
    required this.createdAt,
    required this.updatedAt,
    this.endedAt,
    this.moveDeadline,
    required this.expiresAt,
    this.queue,
    super.more,
  });

  factory SessionSummary.fromJson(Object? json) {
    final it = Members(json);
    return SessionSummary(
      id: it.need('id', asText),
      game: it.need('game', asText),
      players: it.need('players', asWhole),
      options: it.need('options', Options.fromJson),
      status: it.need('status', asText),
      version: it.need('version', asWhole),
      movesMade: it.need('moves_made', asWhole),
      seats: it.need('seats', many(Seat.fromJson)),
      toMove: it.may('to_move', asWhole),
      result: it.may('result', Result.fromJson),
      standings: it.may('standings', many(asWhole)),
      commitment: it.need('commitment', asText),
      metadata: it.may('metadata', named(asText)),
      tag: it.may('tag', asText),
      board: it.may('board', asText),
      createdAt: it.need('created_at', asText),
      updatedAt: it.need('updated_at', asText),
      endedAt: it.may('ended_at', asText),
      moveDeadline: it.may('move_deadline', asText),
      expiresAt: it.need('expires_at', asText),
      queue: it.may('queue', asText),
      more: it.rest(),
    );
  }

  /// Whoever has it can watch.
  final String id;

  /// The game's id.
  final String game;

  /// How many seats there are.
  final int players;

  final Options options;

  /// `waiting`, `playing` or `finished`.
  final String status;

  /// How many updates there have been.
  final int version;

  /// What the next move must give as its `moves_made`.
  final int movesMade;

  /// Every seat.
  final List<Seat> seats;

  /// The seat to move.
  final int? toMove;

  final Result? result;

  /// Once there is a winner: each seat's place, by seat, from 1. Seats that resigned or ran out of time come after
  /// all that stayed, and equals share a place.
  final List<int>? standings;

  /// The hash that pins the seed.
  final String commitment;

  /// What the app gave. At most 20 pairs, and 2,048 bytes of names and values in UTF-8.
  final Map<String, String>? metadata;

  /// Its label.
  final String? tag;

  /// The leaderboard that it counts for.
  final String? board;

  /// When it was opened.
  final String createdAt;

  /// When it last had an update.
  final String updatedAt;

  /// When it ended.
  final String? endedAt;

  /// When the clock runs out.
  final String? moveDeadline;

  /// When it is abandoned if nothing happens or, once it has ended, deleted.
  final String expiresAt;

  /// The queue that made the table. The game counts for a rating only if there is a `board` too.
  final String? queue;

  @override
  Map<String, Object?> toJson() => jsonOf({
    'id': id,
    'game': game,
    'players': players,
    'options': options,
    'status': status,
    'version': version,
    'moves_made': movesMade,
    'seats': seats,
    'to_move': toMove,
    'result': result,
    'standings': standings,
    'commitment': commitment,
    'metadata': metadata,
    'tag': tag,
    'board': board,
    'created_at': createdAt,
    'updated_at': updatedAt,
    'ended_at': endedAt,
    'move_deadline': moveDeadline,
    'expires_at': expiresAt,
    'queue': queue,
  })..addAll(more);
}

/// A game to start. With no seed, a fresh one is drawn.
final class Setup extends Document {
  const Setup({
    required this.game,
    this.players,
    this.options,
    this.seed,
    this.playerSeeds,
    this.tableDice,
    super.more,
  });

  factory Setup.fromJson(Object? json) {
    final it = Members(json);
    return Setup(
      game: it.need('game', asText),
      players: it.may('players', asWhole),
      options: it.may('options', Options.fromJson),
      seed: it.may('seed', asText),
      playerSeeds: it.may('player_seeds', many(asText)),
      tableDice: it.may('table_dice', asFlag),
      more: it.rest(),
    );
  }

  /// The game's id.
  final String game;

  /// How many seats there are. The default is the game's.
  final int? players;

  final Options? options;

  /// 1 to 256 bytes of text with no control character. Whoever knows it knows the dice.
  final String? seed;

  /// None, or one for each seat, in seat order.
  final List<String>? playerSeeds;

  /// The players throw real dice and list them in each action. Such a game has no seed.
  final bool? tableDice;

  @override
  Map<String, Object?> toJson() => jsonOf({
    'game': game,
    'players': players,
    'options': options,
    'seed': seed,
    'player_seeds': playerSeeds,
    'table_dice': tableDice,
  })..addAll(more);
}

/// How to read a sheet: all of its fields but `text`. Lines and dice are numbered from 1.
final class SheetAnswer extends Document {
  const SheetAnswer({
    this.sides,
    this.layout,
    this.columns,
    this.sizes,
    this.skipLines,
    this.keepLines,
    this.skipOdd,
    this.confirm,
    super.more,
  });

  factory SheetAnswer.fromJson(Object? json) {
    final it = Members(json);
    return SheetAnswer(
      sides: it.may('sides', asWhole),
      layout: it.may('layout', asText),
      columns: it.may('columns', many(asText)),
      sizes: it.may('sizes', many(asWhole)),
      skipLines: it.may('skip_lines', many(asWhole)),
      keepLines: it.may('keep_lines', many(asWhole)),
      skipOdd: it.may('skip_odd', many(asWhole)),
      confirm: it.may('confirm', many(asWhole)),
      more: it.rest(),
    );
  }

  /// The sides of each die whose name does not give them, as `d20` does.
  final int? sides;

  /// Whether the figures are one die's rolls, counts, or a die in each column. One of `list`, `tally`, `columns`.
  final String? layout;

  /// Each column's role, from the left: `rolls`, `faces`, `counts`, `name` for the die of each line, `none`, or
  /// `auto` where it is not settled.
  final List<String>? columns;

  /// Each die's sides, in the order in which they were read. 0 goes by the sheet.
  final List<int>? sizes;

  /// Lines to leave out.
  final List<int>? skipLines;

  /// Lines to read although they are unlike the rest. One with no figure names a die.
  final List<int>? keepLines;

  /// Dice whose cells are left out where they are no face of that die.
  final List<int>? skipOdd;

  /// Dice whose figures are single rolls of one die of that size, however unlike that they look.
  final List<int>? confirm;

  @override
  Map<String, Object?> toJson() => jsonOf({
    'sides': sides,
    'layout': layout,
    'columns': columns,
    'sizes': sizes,
    'skip_lines': skipLines,
    'keep_lines': keepLines,
    'skip_odd': skipOdd,
    'confirm': confirm,
  })..addAll(more);
}

/// One way to settle a doubt. Send the same `text` again with the fields of `answer`, which has earlier ones too.
final class SheetChoice extends Document {
  const SheetChoice({
    required this.label,
    required this.answer,
    super.more,
  });

  factory SheetChoice.fromJson(Object? json) {
    final it = Members(json);
    return SheetChoice(
      label: it.need('label', asText),
      answer: it.need('answer', SheetAnswer.fromJson),
      more: it.rest(),
    );
  }

  /// The choice in plain words.
  final String label;

  final SheetAnswer answer;

  @override
  Map<String, Object?> toJson() => jsonOf({
    'label': label,
    'answer': answer,
  })..addAll(more);
}

/// A column of a sheet's grid.
final class SheetColumn extends Document {
  const SheetColumn({
    required this.heading,
    required this.role,
    required this.cells,
    super.more,
  });

  factory SheetColumn.fromJson(Object? json) {
    final it = Members(json);
    return SheetColumn(
      heading: it.need('heading', asText),
      role: it.need('role', asText),
      cells: it.need('cells', many(asText)),
      more: it.rest(),
    );
  }

  /// Its heading, which may be empty.
  final String heading;

  /// How it was read: `rolls`, `faces`, `counts`, `name` for the die of each line, `none`, or `auto` where it is not
  /// settled.
  final String role;

  /// Its first few cells.
  final List<String> cells;

  @override
  Map<String, Object?> toJson() => jsonOf({
    'heading': heading,
    'role': role,
    'cells': cells,
  })..addAll(more);
}

/// A die that was found in a sheet.
final class SheetDie extends Document {
  const SheetDie({
    required this.name,
    this.sides,
    super.more,
  });

  factory SheetDie.fromJson(Object? json) {
    final it = Members(json);
    return SheetDie(
      name: it.need('name', asText),
      sides: it.may('sides', asWhole),
      more: it.rest(),
    );
  }

  /// What it is called.
  final String name;

  /// Its sides, once they are settled.
  final int? sides;

  @override
  Map<String, Object?> toJson() => jsonOf({
    'name': name,
    'sides': sides,
  })..addAll(more);
}

/// How a sheet was read, or in a problem, how far it was read and what is in doubt.
final class SheetReading extends Document {
  const SheetReading({
    required this.columns,
    required this.dice,
    this.question,
    this.choices,
    super.more,
  });

  factory SheetReading.fromJson(Object? json) {
    final it = Members(json);
    return SheetReading(
      columns: it.need('columns', many(SheetColumn.fromJson)),
      dice: it.need('dice', many(SheetDie.fromJson)),
      question: it.may('question', asText),
      choices: it.may('choices', many(SheetChoice.fromJson)),
      more: it.rest(),
    );
  }

  /// The grid. A lone line, or a line of faces with counts below, is a column.
  final List<SheetColumn> columns;

  /// The dice, in the order of `sizes`.
  final List<SheetDie> dice;

  /// In a problem: what was read and what is in doubt, in plain words.
  final String? question;

  /// In a problem: the ways to go on. With none, the text or a field must change.
  final List<SheetChoice>? choices;

  @override
  Map<String, Object?> toJson() => jsonOf({
    'columns': columns,
    'dice': dice,
    'question': question,
    'choices': choices,
  })..addAll(more);
}

/// A die in play.
final class ShownDie extends Document {
  const ShownDie({
    required this.face,
    this.sides,
    required this.pickable,
    this.seat,
    this.hidden,
    super.more,
  });

  factory ShownDie.fromJson(Object? json) {
    final it = Members(json);
    return ShownDie(
      face: it.need('face', asWhole),
      sides: it.may('sides', asWhole),
      pickable: it.need('pickable', asFlag),
      seat: it.may('seat', asWhole),
      hidden: it.may('hidden', asFlag),
      more: it.rest(),
    );
  }

  /// What it shows.
  final int face;

  /// How many sides it has, if the game says.
  final int? sides;

  /// Whether it may be among the `faces` of a move of which any part is legal.
  final bool pickable;

  /// The seat that holds it, if the game says.
  final int? seat;

  /// True if it lies face down. Its `face` is then 0.
  final bool? hidden;

  @override
  Map<String, Object?> toJson() => jsonOf({
    'face': face,
    'sides': sides,
    'pickable': pickable,
    'seat': seat,
    'hidden': hidden,
  })..addAll(more);
}

/// The key that signed a game. It is left out unless the signatures hold.
final class SignedBy extends Document {
  const SignedBy({
    this.kid,
    required this.known,
    super.more,
  });

  factory SignedBy.fromJson(Object? json) {
    final it = Members(json);
    return SignedBy(
      kid: it.may('kid', asText),
      known: it.need('known', asText),
      more: it.rest(),
    );
  }

  /// The key's RFC 7638 thumbprint, as `/.well-known/jwks.json` lists it.
  final String? kid;

  /// `this_server` for a key of the service that checks, `given` for one given beside the proof to an embedded
  /// checker, or `proof` if only the proof vouches for it, so that it may be anybody's.
  final String known;

  @override
  Map<String, Object?> toJson() => jsonOf({
    'kid': kid,
    'known': known,
  })..addAll(more);
}

/// All that is needed to go on with a game. Hand it back as you got it.
final class State extends Document {
  const State({
    required this.game,
    required this.players,
    required this.options,
    this.seed,
    this.playerSeeds,
    this.tableDice,
    required this.format,
    required this.movesMade,
    required this.position,
    this.seenAs,
    super.more,
  });

  factory State.fromJson(Object? json) {
    final it = Members(json);
    return State(
      game: it.need('game', asText),
      players: it.need('players', asWhole),
      options: it.need('options', Options.fromJson),
      seed: it.may('seed', asText),
      playerSeeds: it.may('player_seeds', many(asText)),
      tableDice: it.may('table_dice', asFlag),
      format: it.need('format', asWhole),
      movesMade: it.need('moves_made', asWhole),
      position: it.need('position', Position.fromJson),
      seenAs: it.may('seen_as', asText),
      more: it.rest(),
    );
  }

  /// The game's id.
  final String game;

  /// How many seats there are.
  final int players;

  final Options options;

  /// 1 to 256 bytes of text with no control character. Whoever knows it knows the dice.
  final String? seed;

  /// None, or one for each seat, in seat order.
  final List<String>? playerSeeds;

  /// The players throw real dice and list them in each action. Such a game has no seed.
  final bool? tableDice;

  /// Pins the dice and the rules. It is 1, or 2 with `seen_as`.
  final int format;

  /// How many moves have been made.
  final int movesMade;

  final Position position;

  /// `seat N` or `watcher`, if this is only what one of those sees of a running game that hides. Each hidden face is
  /// then 0, and no move can be made on it.
  final String? seenAs;

  @override
  Map<String, Object?> toJson() => jsonOf({
    'game': game,
    'players': players,
    'options': options,
    'seed': seed,
    'player_seeds': playerSeeds,
    'table_dice': tableDice,
    'format': format,
    'moves_made': movesMade,
    'position': position,
    'seen_as': seenAs,
  })..addAll(more);
}

/// A state, and what the move that led to it did.
final class Step extends Document {
  const Step({
    required this.state,
    this.toMove,
    required this.legalMoves,
    required this.rolls,
    required this.events,
    this.result,
    this.commitment,
    super.more,
  });

  factory Step.fromJson(Object? json) {
    final it = Members(json);
    return Step(
      state: it.need('state', State.fromJson),
      toMove: it.may('to_move', asWhole),
      legalMoves: it.need('legal_moves', many(Action.fromJson)),
      rolls: it.need('rolls', many(Roll.fromJson)),
      events: it.need('events', many(Event.fromJson)),
      result: it.may('result', Result.fromJson),
      commitment: it.may('commitment', asText),
      more: it.rest(),
    );
  }

  final State state;

  /// The seat to move. Absent when nobody is.
  final int? toMove;

  /// Every legal action, ready to post back. Any non-empty part of a `reroll`'s faces is legal too. A tray lists one
  /// example of a roll.
  final List<Action> legalMoves;

  /// The dice that this move threw, in order.
  final List<Roll> rolls;

  /// What happened, in order.
  final List<Event> events;

  final Result? result;

  /// The hash that pins the seed, in a seeded game.
  final String? commitment;

  @override
  Map<String, Object?> toJson() => jsonOf({
    'state': state,
    'to_move': toMove,
    'legal_moves': legalMoves,
    'rolls': rolls,
    'events': events,
    'result': result,
    'commitment': commitment,
  })..addAll(more);
}

/// A whole game, as far as it has gone.
final class Transcript extends Document {
  const Transcript({
    required this.game,
    this.players,
    this.options,
    this.seed,
    this.playerSeeds,
    this.tableDice,
    required this.format,
    this.commitment,
    required this.moves,
    this.drops,
    this.result,
    this.session,
    this.promise,
    this.receipt,
    super.more,
  });

  factory Transcript.fromJson(Object? json) {
    final it = Members(json);
    return Transcript(
      game: it.need('game', asText),
      players: it.may('players', asWhole),
      options: it.may('options', Options.fromJson),
      seed: it.may('seed', asText),
      playerSeeds: it.may('player_seeds', many(asText)),
      tableDice: it.may('table_dice', asFlag),
      format: it.need('format', asWhole),
      commitment: it.may('commitment', asText),
      moves: it.need('moves', many(Move.fromJson)),
      drops: it.may('drops', many(Drop.fromJson)),
      result: it.may('result', Result.fromJson),
      session: it.may('session', asText),
      promise: it.may('promise', asText),
      receipt: it.may('receipt', asText),
      more: it.rest(),
    );
  }

  /// The game's id.
  final String game;

  /// How many seats there are. The default is the game's.
  final int? players;

  final Options? options;

  /// 1 to 256 bytes of text with no control character. Whoever knows it knows the dice.
  final String? seed;

  /// None, or one for each seat, in seat order.
  final List<String>? playerSeeds;

  /// The players throw real dice and list them in each action. Such a game has no seed.
  final bool? tableDice;

  /// Pins the dice and the rules. It is 1, or 2 for a lockstep table, or 3 for a game that hides.
  final int format;

  /// The hash that pins the seed, in a seeded game.
  final String? commitment;

  /// Every move, in order.
  final List<Move> moves;

  /// At a lockstep table: the seats that were dropped, if any were.
  final List<Drop>? drops;

  final Result? result;

  /// The id of the session that it was played in.
  final String? session;

  /// The session's last promise, as a JWS.
  final String? promise;

  /// The server's signed word on the moves and the result, as a JWS.
  final String? receipt;

  @override
  Map<String, Object?> toJson() => jsonOf({
    'game': game,
    'players': players,
    'options': options,
    'seed': seed,
    'player_seeds': playerSeeds,
    'table_dice': tableDice,
    'format': format,
    'commitment': commitment,
    'moves': moves,
    'drops': drops,
    'result': result,
    'session': session,
    'promise': promise,
    'receipt': receipt,
  })..addAll(more);
}

/// One die of a tray's roll.
final class TrayDie extends Document {
  const TrayDie({
    required this.face,
    required this.status,
    this.value,
    this.added,
    this.digits,
    this.exploded,
    this.success,
    this.failure,
    super.more,
  });

  factory TrayDie.fromJson(Object? json) {
    final it = Members(json);
    return TrayDie(
      face: it.need('face', asWhole),
      status: it.need('status', asText),
      value: it.may('value', asWhole),
      added: it.may('added', many(asWhole)),
      digits: it.may('digits', many(asWhole)),
      exploded: it.may('exploded', asFlag),
      success: it.may('success', asFlag),
      failure: it.may('failure', asFlag),
      more: it.rest(),
    );
  }

  /// What it shows. A Fate die shows -1, 0 or 1, and digits the number that they make.
  final int face;

  /// `kept`, `dropped` or `rerolled`. Only a kept die counts.
  final String status;

  /// What it counts in place of its face, after compounding, penetrating, `min` or `max`.
  final int? value;

  /// The faces that compounding added to it, in order.
  final List<int>? added;

  /// If it is read as digits: the face of each, in order. A 10 is read as 0.
  final List<int>? digits;

  /// True if it made another die be thrown.
  final bool? exploded;

  /// True if it counts as a success.
  final bool? success;

  /// True if it takes a success away.
  final bool? failure;

  @override
  Map<String, Object?> toJson() => jsonOf({
    'face': face,
    'status': status,
    'value': value,
    'added': added,
    'digits': digits,
    'exploded': exploded,
    'success': success,
    'failure': failure,
  })..addAll(more);
}

/// Some dice, a whole number, or a sign such as `*`, `(` or `}kh1`, in a term of a tray's roll.
final class TrayPart extends Document {
  const TrayPart({
    required this.notation,
    this.value,
    this.sides,
    this.digitSides,
    this.dice,
    this.dropped,
    super.more,
  });

  factory TrayPart.fromJson(Object? json) {
    final it = Members(json);
    return TrayPart(
      notation: it.need('notation', asText),
      value: it.may('value', asWhole),
      sides: it.may('sides', asWhole),
      digitSides: it.may('digit_sides', many(asWhole)),
      dice: it.may('dice', many(TrayDie.fromJson)),
      dropped: it.may('dropped', asFlag),
      more: it.rest(),
    );
  }

  /// The part, without spaces.
  final String notation;

  /// What the dice or the number came to, before any group kept or dropped them. A sign has none.
  final int? value;

  /// The sides of its dice. For digits, how many numbers they can make.
  final int? sides;

  /// If its dice are read as digits: the sides of each digit's die.
  final List<int>? digitSides;

  /// Its dice, in the order thrown.
  final List<TrayDie>? dice;

  /// True if it is in a member that a group dropped.
  final bool? dropped;

  @override
  Map<String, Object?> toJson() => jsonOf({
    'notation': notation,
    'value': value,
    'sides': sides,
    'digit_sides': digitSides,
    'dice': dice,
    'dropped': dropped,
  })..addAll(more);
}

/// What a tray's roll adds or subtracts: some dice, a whole number, or something made of `parts`.
final class TrayTerm extends Document {
  const TrayTerm({
    required this.notation,
    required this.sign,
    required this.value,
    this.sides,
    this.digitSides,
    this.dice,
    this.parts,
    super.more,
  });

  factory TrayTerm.fromJson(Object? json) {
    final it = Members(json);
    return TrayTerm(
      notation: it.need('notation', asText),
      sign: it.need('sign', asWhole),
      value: it.need('value', asWhole),
      sides: it.may('sides', asWhole),
      digitSides: it.may('digit_sides', many(asWhole)),
      dice: it.may('dice', many(TrayDie.fromJson)),
      parts: it.may('parts', many(TrayPart.fromJson)),
      more: it.rest(),
    );
  }

  /// The term, without spaces or a sign.
  final String notation;

  /// 1 if it is added, and -1 if it is subtracted.
  final int sign;

  /// What it comes to, such as the sum of the kept dice or the count of successes.
  final int value;

  /// The sides of its dice. For digits, how many numbers they can make.
  final int? sides;

  /// If its dice are read as digits: the sides of each digit's die.
  final List<int>? digitSides;

  /// Its dice, in the order thrown, unless it has `parts`.
  final List<TrayDie>? dice;

  /// The parts of a product, a group or a comparison, from left to right.
  final List<TrayPart>? parts;

  @override
  Map<String, Object?> toJson() => jsonOf({
    'notation': notation,
    'sign': sign,
    'value': value,
    'sides': sides,
    'digit_sides': digitSides,
    'dice': dice,
    'parts': parts,
  })..addAll(more);
}

/// One thing that happened at a table: a move, a lock, a join, a resignation and so on.
final class Update extends Document {
  const Update({
    this.houseShare,
    this.shares,
    required this.version,
    this.move,
    this.seat,
    this.action,
    this.auto,
    this.lock,
    required this.rolls,
    required this.events,
    required this.status,
    this.toMove,
    this.result,
    this.standings,
    this.rolledAt,
    super.more,
  });

  factory Update.fromJson(Object? json) {
    final it = Members(json);
    return Update(
      houseShare: it.may('house_share', asText),
      shares: it.may('shares', many(asText)),
      version: it.need('version', asWhole),
      move: it.may('move', asWhole),
      seat: it.may('seat', asWhole),
      action: it.may('action', Action.fromJson),
      auto: it.may('auto', asFlag),
      lock: it.may('lock', Lock.fromJson),
      rolls: it.need('rolls', many(Roll.fromJson)),
      events: it.need('events', many(Event.fromJson)),
      status: it.need('status', asText),
      toMove: it.may('to_move', asWhole),
      result: it.may('result', Result.fromJson),
      standings: it.may('standings', many(asWhole)),
      rolledAt: it.may('rolled_at', asText),
      more: it.rest(),
    );
  }

  /// At a lockstep table, for a move that threw: the house's share, which is its dice's seed.
  final String? houseShare;

  /// With `house_share`: each seat's share, as the player seeds. `-` is a seat that gave none.
  final List<String>? shares;

  /// The session's version after it. The first is 1, and none is skipped.
  final int version;

  /// If it is a move, its number. The first is 1.
  final int? move;

  /// The seat that did it, if one did.
  final int? seat;

  final Action? action;

  /// True if the server moved for a player who ran out of time or resigned.
  final bool? auto;

  final Lock? lock;

  /// The dice that it threw, in order.
  final List<Roll> rolls;

  /// What happened, in order.
  final List<Event> events;

  /// The session's status after it.
  final String status;

  /// The seat to move after it.
  final int? toMove;

  final Result? result;

  /// Once there is a winner: each seat's place, by seat, from 1. Seats that resigned or ran out of time come after
  /// all that stayed, and equals share a place.
  final List<int>? standings;

  /// When a roll in dice notation was made. It is the server's word, and is not signed.
  final String? rolledAt;

  @override
  Map<String, Object?> toJson() => jsonOf({
    'house_share': houseShare,
    'shares': shares,
    'version': version,
    'move': move,
    'seat': seat,
    'action': action,
    'auto': auto,
    'lock': lock,
    'rolls': rolls,
    'events': events,
    'status': status,
    'to_move': toMove,
    'result': result,
    'standings': standings,
    'rolled_at': rolledAt,
  })..addAll(more);
}

/// What a proof shows.
final class Verification extends Document {
  const Verification({
    required this.verdict,
    required this.headline,
    required this.onTrust,
    this.signedBy,
    required this.summary,
    required this.checks,
    this.firstBadMove,
    this.overdue,
    required this.proved,
    required this.notProved,
    super.more,
  });

  factory Verification.fromJson(Object? json) {
    final it = Members(json);
    return Verification(
      verdict: it.need('verdict', asText),
      headline: it.need('headline', asText),
      onTrust: it.need('on_trust', many(asText)),
      signedBy: it.may('signed_by', SignedBy.fromJson),
      summary: it.need('summary', asText),
      checks: it.need('checks', many(Check.fromJson)),
      firstBadMove: it.may('first_bad_move', asWhole),
      overdue: it.may('overdue', asFlag),
      proved: it.need('proved', many(asText)),
      notProved: it.need('not_proved', many(asText)),
      more: it.rest(),
    );
  }

  /// `failed`, `unrevealed`, `consistent`, `committed` or `verified`, each proving more. For a game whose rules the
  /// service lacks, all but `failed` have `dice_` in front.
  final String verdict;

  /// One sentence that says what the verdict comes to. Show this.
  final String headline;

  /// Open codes for what is still somebody's word, gravest first: `everything`, `key`, `kept`, `ending`, `rules`,
  /// `dice`, `commitment`, `foresight`, `secrets`, `last_seed`, `moves`, `joins`, `deadline`, `others`.
  final List<String> onTrust;

  final SignedBy? signedBy;

  /// The first failure, or what is proved, in plain words.
  final String summary;

  /// Every check.
  final List<Check> checks;

  /// The first move that is wrong. The first move is 1.
  final int? firstBadMove;

  /// True if the transcript has no seed though it is due, or its receipt is dated too late.
  final bool? overdue;

  /// What is proved, in plain words.
  final List<String> proved;

  /// What is not.
  final List<String> notProved;

  @override
  Map<String, Object?> toJson() => jsonOf({
    'verdict': verdict,
    'headline': headline,
    'on_trust': onTrust,
    'signed_by': signedBy,
    'summary': summary,
    'checks': checks,
    'first_bad_move': firstBadMove,
    'overdue': overdue,
    'proved': proved,
    'not_proved': notProved,
  })..addAll(more);
}

/// A session, as a step whose state has no seed until the end. `rolls` and `events` are its last update's.
final class View extends Document {
  const View({
    required this.state,
    this.toMove,
    required this.legalMoves,
    required this.rolls,
    required this.events,
    this.result,
    required this.commitment,
    required this.id,
    required this.status,
    required this.version,
    required this.seats,
    this.standings,
    this.clock,
    this.lockstep,
    this.lock,
    this.moveDeadline,
    required this.expiresAt,
    required this.updates,
    required this.promise,
    this.receipt,
    this.rematch,
    this.board,
    this.startSeconds,
    this.metadata,
    this.tag,
    this.hidden,
    this.queue,
    super.more,
  });

  factory View.fromJson(Object? json) {
    final it = Members(json);
    return View(
      state: it.need('state', State.fromJson),
      toMove: it.may('to_move', asWhole),
      legalMoves: it.need('legal_moves', many(Action.fromJson)),
      rolls: it.need('rolls', many(Roll.fromJson)),
      events: it.need('events', many(Event.fromJson)),
      result: it.may('result', Result.fromJson),
      commitment: it.need('commitment', asText),
      id: it.need('id', asText),
      status: it.need('status', asText),
      version: it.need('version', asWhole),
      seats: it.need('seats', many(Seat.fromJson)),
      standings: it.may('standings', many(asWhole)),
      clock: it.may('clock', Clock.fromJson),
      lockstep: it.may('lockstep', asFlag),
      lock: it.may('lock', Lock.fromJson),
      moveDeadline: it.may('move_deadline', asText),
      expiresAt: it.need('expires_at', asText),
      updates: it.need('updates', many(Update.fromJson)),
      promise: it.need('promise', asText),
      receipt: it.may('receipt', asText),
      rematch: it.may('rematch', asText),
      board: it.may('board', asText),
      startSeconds: it.may('start_seconds', asWhole),
      metadata: it.may('metadata', named(asText)),
      tag: it.may('tag', asText),
      hidden: it.may('hidden', asFlag),
      queue: it.may('queue', asText),
      more: it.rest(),
    );
  }

  final State state;

  /// The seat to move. Absent when nobody is.
  final int? toMove;

  /// Every legal action, ready to post back. Any non-empty part of a `reroll`'s faces is legal too. A tray lists one
  /// example of a roll.
  final List<Action> legalMoves;

  /// The dice that this move threw, in order.
  final List<Roll> rolls;

  /// What happened, in order.
  final List<Event> events;

  final Result? result;

  /// The hash that pins the seed.
  final String commitment;

  /// Whoever has it can watch.
  final String id;

  /// `waiting`, `playing` or `finished`.
  final String status;

  /// How many updates there have been.
  final int version;

  /// Every seat.
  final List<Seat> seats;

  /// Once there is a winner: each seat's place, by seat, from 1. Seats that resigned or ran out of time come after
  /// all that stayed, and equals share a place.
  final List<int>? standings;

  final Clock? clock;

  /// True at a lockstep table.
  final bool? lockstep;

  final Lock? lock;

  /// When the clock runs out for the seat to move, or for the shares of a lock.
  final String? moveDeadline;

  /// When the session is abandoned if nothing happens or, once it has ended, deleted.
  final String expiresAt;

  /// Everything after the version asked for, or all that this request caused.
  final List<Update> updates;

  /// The server's latest promise, as a JWS. Keep the one that you got on joining.
  final String promise;

  /// Once it has ended: the server's signed word on the moves and the result, as a JWS.
  final String? receipt;

  /// The id of its latest rematch, once one has been opened.
  final String? rematch;

  /// The leaderboard that the game counts for.
  final String? board;

  /// How long the table waits for its players, if its app said.
  final int? startSeconds;

  /// For the table's own app alone: what it gave. At most 20 pairs, and 2,048 bytes of names and values in UTF-8.
  final Map<String, String>? metadata;

  /// For the table's own app alone: its label.
  final String? tag;

  /// True if the game hides. Until it ends, the view has only what the caller's seat or a watcher sees, and
  /// `legal_moves` is empty but for the seat to move.
  final bool? hidden;

  /// The queue that made the table. The game counts for a rating only if there is a `board` too.
  final String? queue;

  @override
  Map<String, Object?> toJson() => jsonOf({
    'state': state,
    'to_move': toMove,
    'legal_moves': legalMoves,
    'rolls': rolls,
    'events': events,
    'result': result,
    'commitment': commitment,
    'id': id,
    'status': status,
    'version': version,
    'seats': seats,
    'standings': standings,
    'clock': clock,
    'lockstep': lockstep,
    'lock': lock,
    'move_deadline': moveDeadline,
    'expires_at': expiresAt,
    'updates': updates,
    'promise': promise,
    'receipt': receipt,
    'rematch': rematch,
    'board': board,
    'start_seconds': startSeconds,
    'metadata': metadata,
    'tag': tag,
    'hidden': hidden,
    'queue': queue,
  })..addAll(more);
}

/// A move's dice, and how they follow from the seeds.
final class Working extends Document {
  const Working({
    required this.rolls,
    required this.commitment,
    required this.key,
    required this.blocks,
    required this.bytes,
    required this.skipped,
    super.more,
  });

  factory Working.fromJson(Object? json) {
    final it = Members(json);
    return Working(
      rolls: it.need('rolls', many(Roll.fromJson)),
      commitment: it.need('commitment', asText),
      key: it.need('key', asText),
      blocks: it.need('blocks', many(asText)),
      bytes: it.need('bytes', many(asWhole)),
      skipped: it.need('skipped', many(asWhole)),
      more: it.rest(),
    );
  }

  /// The dice.
  final List<Roll> rolls;

  /// The seed's commitment.
  final String commitment;

  /// The HMAC key that the seeds give, in hex.
  final String key;

  /// The HMAC blocks of this move that were needed, in hex.
  final List<String> blocks;

  /// The bytes taken from them, in order.
  final List<int> bytes;

  /// The places in `bytes`, from 0, of those skipped to keep the faces even.
  final List<int> skipped;

  @override
  Map<String, Object?> toJson() => jsonOf({
    'rolls': rolls,
    'commitment': commitment,
    'key': key,
    'blocks': blocks,
    'bytes': bytes,
    'skipped': skipped,
  })..addAll(more);
}

/// The body is not JSON, or has duplicate keys, NaN, lone surrogates or deep nesting.
final class MalformedJsonException extends RefusalException {
  MalformedJsonException(super.problem);
}

/// The request is not valid HTTP, or its line or headers are too long.
final class MalformedRequestException extends RefusalException {
  MalformedRequestException(super.problem);
}

/// The token, invite or API key is missing, wrong, or not one that may do this.
final class UnauthorizedException extends RefusalException {
  UnauthorizedException(super.problem);
}

/// There is no such route, game, session, board, app or queue.
final class NotFoundException extends RefusalException {
  NotFoundException(super.problem);
}

/// The route does not take this method.
final class MethodNotAllowedException extends RefusalException {
  MethodNotAllowedException(super.problem);
}

/// The game has moved on since `moves_made`, or a share is not for the locked move.
final class StaleMoveException extends RefusalException {
  StaleMoveException(super.problem);
}

/// Another seat is to move.
final class NotYourTurnException extends RefusalException {
  NotYourTurnException(super.problem);
}

/// The next move is already chosen, and waits for its shares.
final class MoveLockedException extends RefusalException {
  MoveLockedException(super.problem);
}

/// The table is still waiting for players.
final class NotStartedException extends RefusalException {
  NotStartedException(super.problem);
}

/// The game has begun.
final class AlreadyStartedException extends RefusalException {
  AlreadyStartedException(super.problem);
}

/// The game is still going on.
final class NotFinishedException extends RefusalException {
  NotFinishedException(super.problem);
}

/// Every seat is taken.
final class TableFullException extends RefusalException {
  TableFullException(super.problem);
}

/// That seat is taken, though others are free.
final class SeatTakenException extends RefusalException {
  SeatTakenException(super.problem);
}

/// The seat has resigned, and the computer is playing it out.
final class SeatResignedException extends RefusalException {
  SeatResignedException(super.problem);
}

/// The session has ended.
final class SessionOverException extends RefusalException {
  SessionOverException(super.problem);
}

/// The commitment that the player saw is not this session's.
final class WrongCommitmentException extends RefusalException {
  WrongCommitmentException(super.problem);
}

/// A seat no longer has the seed that the player saw there.
final class SeedsChangedException extends RefusalException {
  SeedsChangedException(super.problem);
}

/// A user has had all the games that the board allows; `seat` says which user.
final class NoGamesLeftException extends RefusalException {
  NoGamesLeftException(super.problem);
}

/// The board's `closes_at` has passed.
final class BoardClosedException extends RefusalException {
  BoardClosedException(super.problem);
}

/// The board has a game, so its set-up cannot change.
final class BoardInUseException extends RefusalException {
  BoardInUseException(super.problem);
}

/// The app has as many boards as it may.
final class TooManyBoardsException extends RefusalException {
  TooManyBoardsException(super.problem);
}

/// The player has a match in another queue, `queue`, that has not started.
final class AlreadyMatchedException extends RefusalException {
  AlreadyMatchedException(super.problem);
}

/// While this request waited, another left the queue or moved the player to another.
final class SeekEndedException extends RefusalException {
  SeekEndedException(super.problem);
}

/// The seat is at a lockstep table, or is one that the app plays.
final class CannotReclaimException extends RefusalException {
  CannotReclaimException(super.problem);
}

/// The store has lost a part of the session, so it can be neither shown nor played.
final class SessionDamagedException extends RefusalException {
  SessionDamagedException(super.problem);
}

/// The body, or the work that it asks for, is over the route's limit.
final class TooLargeException extends RefusalException {
  TooLargeException(super.problem);
}

/// A field, parameter or header is missing, unknown or wrong.
final class InvalidRequestException extends RefusalException {
  InvalidRequestException(super.problem);
}

/// The state is malformed, or its position breaks the game's invariants.
final class InvalidStateException extends RefusalException {
  InvalidStateException(super.problem);
}

/// The state or transcript is in a format that this service does not know.
final class UnsupportedFormatException extends RefusalException {
  UnsupportedFormatException(super.problem);
}

/// The position does not allow the action; `legal_moves` lists what it does.
final class IllegalActionException extends RefusalException {
  IllegalActionException(super.problem);
}

/// The game has ended.
final class GameOverException extends RefusalException {
  GameOverException(super.problem);
}

/// On table dice, `thrown` is too short; the next die has `sides` sides.
final class MoreDiceNeededException extends RefusalException {
  MoreDiceNeededException(super.problem);
}

/// Dice tools read the text differently; `choices` has each reading.
final class AmbiguousNotationException extends RefusalException {
  AmbiguousNotationException(super.problem);
}

/// The share is not the one that the seat committed to.
final class WrongShareException extends RefusalException {
  WrongShareException(super.problem);
}

/// The `Idempotency-Key` was first used with another body.
final class IdempotencyKeyReusedException extends RefusalException {
  IdempotencyKeyReusedException(super.problem);
}

/// The caller is over a limit. Try again after `Retry-After` seconds.
final class RateLimitedException extends RefusalException {
  RateLimitedException(super.problem);
}

/// A fault in the service.
final class InternalErrorException extends RefusalException {
  InternalErrorException(super.problem);
}

/// The session store is down or slow. Try again after `Retry-After` seconds.
final class StoreUnavailableException extends RefusalException {
  StoreUnavailableException(super.problem);
}

/// The service has too much work waiting. Try again after `Retry-After` seconds.
final class BusyException extends RefusalException {
  BusyException(super.problem);
}

RefusalException refusal(Problem problem) => switch (problem.code) {
  'malformed_json' => MalformedJsonException(problem),
  'malformed_request' => MalformedRequestException(problem),
  'unauthorized' => UnauthorizedException(problem),
  'not_found' => NotFoundException(problem),
  'method_not_allowed' => MethodNotAllowedException(problem),
  'stale_move' => StaleMoveException(problem),
  'not_your_turn' => NotYourTurnException(problem),
  'move_locked' => MoveLockedException(problem),
  'not_started' => NotStartedException(problem),
  'already_started' => AlreadyStartedException(problem),
  'not_finished' => NotFinishedException(problem),
  'table_full' => TableFullException(problem),
  'seat_taken' => SeatTakenException(problem),
  'seat_resigned' => SeatResignedException(problem),
  'session_over' => SessionOverException(problem),
  'wrong_commitment' => WrongCommitmentException(problem),
  'seeds_changed' => SeedsChangedException(problem),
  'no_games_left' => NoGamesLeftException(problem),
  'board_closed' => BoardClosedException(problem),
  'board_in_use' => BoardInUseException(problem),
  'too_many_boards' => TooManyBoardsException(problem),
  'already_matched' => AlreadyMatchedException(problem),
  'seek_ended' => SeekEndedException(problem),
  'cannot_reclaim' => CannotReclaimException(problem),
  'session_damaged' => SessionDamagedException(problem),
  'too_large' => TooLargeException(problem),
  'invalid_request' => InvalidRequestException(problem),
  'invalid_state' => InvalidStateException(problem),
  'unsupported_format' => UnsupportedFormatException(problem),
  'illegal_action' => IllegalActionException(problem),
  'game_over' => GameOverException(problem),
  'more_dice_needed' => MoreDiceNeededException(problem),
  'ambiguous_notation' => AmbiguousNotationException(problem),
  'wrong_share' => WrongShareException(problem),
  'idempotency_key_reused' => IdempotencyKeyReusedException(problem),
  'rate_limited' => RateLimitedException(problem),
  'internal_error' => InternalErrorException(problem),
  'store_unavailable' => StoreUnavailableException(problem),
  'busy' => BusyException(problem),
  _ => RefusalException(problem),
};
