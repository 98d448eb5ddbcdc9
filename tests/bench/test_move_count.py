from bench.move_count import count_moves


def test_the_kernels_count_the_known_numbers_of_moves():
    moves, fours, threes = count_moves(5).T.tolist()
    assert moves == [61, 3_660, 215_940, 12_524_520, 713_897_640]
    assert fours == [0, 0, 0, 0, 0]
    assert threes == [0, 0, 0, 0, 2_558_844]
