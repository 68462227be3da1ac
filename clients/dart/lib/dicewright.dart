/// Dicewright's dice games on the device, and a client that holds a fair seat at its service.
///
/// Flutter has its own `State`, `View`, `Action` and `Step`, so there import this with a prefix.
library;

export 'src/client.dart' show Client;
export 'src/documents.g.dart' hide refusal;
export 'src/engine.dart' show Engine;
export 'src/errors.dart';
export 'src/javascript_core.dart' show JavaScriptCore;
export 'src/js_runtime.dart';
export 'src/json.dart' show Document;
export 'src/player.dart' show Player;
export 'src/ticket_store.dart' show FileTicketStore, TicketStore;
