from pathlib import Path

from dicewright_liars_dice import LiarsDice

from dicewright.testing import suite

TestLiarsDice = suite(LiarsDice, reveals=["call"], vectors=Path(__file__).with_name("vectors.json"))
