from undercroft.core.rng import Rng
from undercroft.packs.chances import Links

CHAIN = Links("bat 1/(5-L) > spider 2/L > snake")


def test_a_written_chain_draws_a_number_for_each_link_that_it_tries():
    for seed in range(200):
        rng, twin, depth = Rng(seed), Rng(seed), 1 + seed % 6
        expected = next(name for name, chance in CHAIN if twin.chance(*chance.at(depth)))
        assert (CHAIN.roll(rng, depth), rng.bits()) == (expected, twin.bits())


def test_a_bound_chain_draws_nothing_for_a_sure_link():
    rng = Rng(1)
    assert CHAIN.bind(4, {"bat": Links("moth").bind(4)}).roll(rng) == "moth"
    assert rng.bits() == Rng(1).bits()


def test_a_chain_may_come_to_nothing():
    assert Links("bat 0/2").roll(Rng(1), 1) == ""
