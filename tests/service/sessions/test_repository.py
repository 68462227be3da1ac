"""Reading a log by bytes."""

from dicewright_service.sessions.sight import sight_of
from tests.support.worker import Worker


def test_a_read_advances_however_few_bytes_are_left_to_it():
    worker = Worker()
    seat = worker.join(worker.open("tray"))
    for _ in range(2):
        worker.act(seat, {"type": "roll", "notation": "d6"})
    repository, id = worker.sessions.repository, seat["id"]
    shown = sight_of(worker.load(id)).updates
    first, second, _ = shown(repository.log(id, 0, 3))
    for left in range(1, 9):
        assert shown(repository.piece(id, 1, 3, left)) == [second]
        assert repository.if_short(id, 0, 3, len(first) + left) is None
