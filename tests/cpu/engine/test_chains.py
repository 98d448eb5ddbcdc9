from cpu.engine.bitboard import fours, safe_moves, stones_of, threats, vacant
from cpu.engine.chains import LONGEST_CHAIN, defences, find_chain, shortest_chain
from cpu.engine.geometry import cell_of, each
from cpu.engine.workspace import UNLIMITED, new_workspace
from tests.cpu.engine.playouts import quiet_positions


def plain_chain(mine, theirs, limit):
    """Whether threats alone win, found by trying them all in every order."""
    for move in each(safe_moves(mine, theirs) & threats(mine, vacant(mine, theirs))):
        reply = safe_moves(theirs, mine | move)
        if not reply or (limit > 1 and plain_chain(mine | move, theirs | reply, limit - 1)):
            return True
    return False


def test_the_shortest_chain_is_as_short_as_plain_search_finds():
    work, lengths = new_workspace(), set()
    for position in map(stones_of, quiet_positions(30)):
        expected = next((limit for limit in range(1, 5) if plain_chain(*position, limit)), 0)
        found = shortest_chain(work, *position, UNLIMITED)
        assert (found if found < 5 else 0) == expected
        lengths.add(expected)
    assert lengths == {0, 1, 2, 3, 4}


def test_each_threat_of_a_chain_leaves_one_reply_and_a_shorter_chain(searcher):
    starts = [p for p in quiet_positions(5) if searcher.chain(*stones_of(p))]
    assert starts
    for position in starts:
        chain = searcher.chain(*stones_of(position))
        threatened = position.play(cell_of(chain.move))
        afters = map(threatened.play, threatened.legal_moves())
        survivors = [after for after in afters if not after.outcome and not after.win_cells()]
        lengths = [searcher.chain(*stones_of(after)).depth for after in survivors]
        assert lengths == ([chain.depth - 1] if chain.depth > 1 else [])


def test_no_move_outside_the_defences_stops_a_chain():
    work, checked = new_workspace(), 0
    for mine, theirs in map(stones_of, quiet_positions(100)):
        if fours(theirs) & vacant(mine, theirs):
            continue
        if length := find_chain(work, theirs, mine, LONGEST_CHAIN):
            for move in each(safe_moves(mine, theirs) & ~defences(work, mine, theirs)):
                assert find_chain(work, theirs, mine | move, length) or plain_chain(
                    theirs, mine | move, length
                )
                checked += 1
    assert checked > 10_000


def test_the_search_for_a_chain_keeps_to_its_node_budget():
    work = new_workspace()
    for position in map(stones_of, quiet_positions(5)):
        shortest_chain(work, *position, 3)
        assert work.nodes <= 3
