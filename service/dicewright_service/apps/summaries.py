"""A table as its app sees it in a list or a webhook. It holds no token, no invite and no seed of the server's."""

from msgspec import to_builtins

from dicewright.host import Document

from ..sessions import views
from ..sessions.table import Table


def summary(table: Table) -> Document:
    assert table.owner
    setup = table.state.setup
    return views.present(
        id=table.id,
        game=setup["game"],
        players=setup["players"],
        options=setup["options"],
        status=table.status,
        version=table.version,
        moves_made=table.state.moves_made,
        seats=to_builtins(views.seats(table)),
        to_move=table.to_move,
        result=table.result,
        standings=table.standings,
        commitment=table.commitment,
        metadata=table.owner.metadata,
        tag=table.owner.tag,
        board=table.owner.board,
        queue=table.owner.queue,
        created_at=views.timestamp(table.owner.created_at),
        updated_at=views.timestamp(table.active_at),
        ended_at=views.timestamp(table.ended_at),
        move_deadline=views.timestamp(table.move_deadline),
        expires_at=views.timestamp(table.keep_until or table.abandoned_at),
    )
