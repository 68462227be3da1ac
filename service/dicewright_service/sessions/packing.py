"""Compressing what a table stores with each change. An update packs to about a fifth of its size."""

import zlib

from .errors import Damaged

# Packed data starts with this, which JSON never does.
_MARK = b"\x01"
# A window of 4 KiB and little memory, since setting them up is most of what so short a text costs.
_WINDOW, _MEMORY = -12, 3
# Text that deflate may refer back to, the commonest last. What is stored depends on every byte: other text needs
# another mark.
_DICTIONARY = b"".join(
    (
        b'{"id":"","status":"waiting","version":0,"state":{"format":1,"game":"","players":2,"options":{"target":',
        b'},"player_seeds":[],"table_dice":false,"moves_made":0,"position":{"legal_moves":[],"commitment":"',
        b'","seats":[{"seat":0,"taken":true,"name":"","player_seed":""},{"seat":1,"taken":false}],"computer":"',
        b'"clock":{"seconds":60,"on_timeout":"resign"},"move_deadline":"","expires_at":"","updates":[],"promise":"',
        b"eyJhbGciOiJFZERTQSIsImp3ayI6eyJjcnYiOiJFZDI1NTE5Iiwia3R5IjoiT0tQIiwieCI6I",
        b'"ended_at":,"keep_until":,"receipt":"","resigned":true,"auto":true,"choice":"',
        b'"lock":{"move":,"moves_hash":"","house_commitment":"","commitments":["share_commitment":"',
        b'"house_share":"","shares":["',
        b'{"type":"joined","seat":0,"text":"Seat 0 joins.{"type":"started"," starts the game.{"type":"game_over",',
        b' wins.","winners":[0],"reason":"finished"},"status":"finished","result":{"winners":[],"standings":[1,2]}',
        b'"phase":"roll","damage_dice":[[4,6,8,10,10,12],[4,6,8,10,10,12]],"held":[0,0],"rolls_left":1,',
        b'"d4_boosts":[0,0],"d6_boosts":[0,0],"record":,"holder":0,"misses":[',
        b'{"type":"damage","die":12} damage with the d12.","held":{"type":"hold"," holds {"type":"strike",',
        b'" strikes a d{"type":"attack"," wins the attack, with one damage roll.","damage_rolls":1,"boost":6,"bonus":',
        b'{"sides":20,"face":1}, needing 17, and misses.","face":1,"need":17,"hit":false,',
        b'"action":{"type":"bank"} banks {"type":"total"," has of 200.","action":{"type":"reroll","faces":[2,2,3',
        b' rerolls  and gets "action":{"type":"roll"},"events":[{"type":"roll"," rolls , losing : the pool is worth ',
        b'"lost":0,{"type":"new_round"," throws first in the next round.',
        b'{"type":"throw_limit"," sets the round\'s throw limit at 3.","throw_limit":3,',
        b'"action":{"type":"stop"},"events":[{"type":"turn_end","seat":1,"text":"Seat 1 scores , for a total of ',
        b'.","dice":[],"score":0,"total":',
        b'[1,null,{"moves_made":1,"position":{"seat":0,"dice":[],"pairs":0,"throws":0,"throw_limit":3,"leader":0,',
        b'"scores":[0,0]}},{"active_at":1,"version":1,"turn_began_at":1},[{},{},{},{}]]',
        b'{"version":1,"rolls":[{"sides":6,"face":1},{"sides":6,"face":2},{"sides":6,"face":3},{"sides":6,"face":4},',
        b'{"sides":6,"face":5},{"sides":6,"face":6}],"move":1,"seat":0,"action":{"type":"throw"},"events":[{"type":',
        b'"throw","seat":0,"text":"Seat 0 throws : no pair, leaving : 2 pairs, leaving .","thrown":[1,2],"pairs":1,',
        b'"paired":[],"dice":[1,2],"sum":1,"named_text":"Seat ."}],"status":"playing","to_move":0}',
    )
)

_primed = zlib.compressobj(wbits=_WINDOW, memLevel=_MEMORY, zdict=_DICTIONARY)


def pack(text: bytes) -> bytes:
    packer = _primed.copy()
    return _MARK + packer.compress(text) + packer.flush()


def unpack(stored: bytes) -> bytes:
    """JSON. What a table stored while it had format 1 is not packed."""
    if not stored.startswith(_MARK):
        return stored
    unpacker = zlib.decompressobj(_WINDOW, _DICTIONARY)
    try:
        text = unpacker.decompress(stored[len(_MARK) :])
    except zlib.error:
        raise Damaged from None
    if not unpacker.eof:
        raise Damaged
    return text
