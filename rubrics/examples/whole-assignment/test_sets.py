"""The course's tests of disjoint sets. Students hand in toolkit.py."""

import unittest

from toolkit import DisjointSets  # type: ignore[import-not-found]


class Sets(unittest.TestCase):
    def test_begin_apart(self) -> None:
        sets = DisjointSets(3)
        self.assertEqual([sets.find(item) for item in range(3)], [0, 1, 2])

    def test_union_joins_two(self) -> None:
        sets = DisjointSets(3)
        sets.union(0, 1)
        self.assertEqual(sets.find(0), sets.find(1))
        self.assertNotEqual(sets.find(0), sets.find(2))

    def test_union_joins_whole_sets(self) -> None:
        sets = DisjointSets(4)
        for one, other in [(0, 1), (2, 3), (0, 2)]:
            sets.union(one, other)
        self.assertEqual(len({sets.find(item) for item in range(4)}), 1)

    def test_long_chain(self) -> None:
        sets = DisjointSets(5000)
        for item in range(4999):
            sets.union(item, item + 1)
        self.assertEqual(sets.find(0), sets.find(4999))
