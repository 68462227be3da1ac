"""One WebSocket, with no I/O: bytes come in, and the multiplexer hears what they mean."""

import logging

from websockets.client import ClientProtocol
from websockets.frames import Frame, Opcode
from websockets.protocol import State

from .._driver.multiplexer import Multiplexer
from .address import Address

CHUNK_BYTES = 65536
# Outside the tree of loggers, since at DEBUG the library would write down the API key and the tokens.
_SILENT = logging.Logger(__name__, logging.CRITICAL)


class Frames:
    def __init__(self, address: Address, multiplexer: Multiplexer, number: int) -> None:
        self._multiplexer, self._number = multiplexer, number
        self._protocol = ClientProtocol(address.uri, max_size=None, logger=_SILENT)
        self._pieces: list[bytes | bytearray | memoryview] = []
        upgrade = self._protocol.connect()
        upgrade.headers.update({"User-Agent": "dicewright-client", **address.headers})
        self._protocol.send_request(upgrade)

    def receive(self, data: bytes) -> None:
        """No bytes mean that the connection has ended."""
        protocol = self._protocol
        if data:
            protocol.receive_data(data)
        for event in protocol.events_received():
            if not isinstance(event, Frame):
                if not protocol.handshake_exc:
                    self._multiplexer.opened(self._number)
            elif event.opcode in (Opcode.TEXT, Opcode.BINARY, Opcode.CONT):
                self._pieces.append(event.data)
                if event.fin:
                    message, self._pieces = b"".join(self._pieces), []
                    self._multiplexer.heard(self._number, message.decode(errors="replace"))
        if not data or protocol.close_expected() or protocol.state is State.CLOSED:
            self._multiplexer.lost(self._number)

    def send(self, text: str) -> None:
        if self._protocol.state is State.OPEN:
            self._protocol.send_text(text.encode())

    def close(self) -> None:
        if self._protocol.state is State.OPEN:
            self._protocol.send_close(1000)

    def outgoing(self) -> bytes:
        return b"".join(self._protocol.data_to_send())
