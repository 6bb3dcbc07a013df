"""Run with configs/python on PYTHONPATH."""
import math
import unittest

import flock


class FlockTest(unittest.TestCase):
    def test_the_cells_find_what_a_search_of_every_bird_does(self):
        for side in (0.5, 1.5, 2.5, 7.3):
            birds = flock.Flock(80, side)
            birds.sort()
            for bird in birds.birds:
                expected = [other for other in birds.birds if birds.can_see(bird, other)]
                self.assertCountEqual(map(id, birds.in_sight(bird)), map(id, expected))

    def test_sight_reaches_across_the_edge_and_no_further(self):
        birds = flock.Flock(0, 10)
        self.assertTrue(birds.can_see(flock.Bird(0.2, 5, 0), flock.Bird(9.4, 5, 0)))
        self.assertFalse(birds.can_see(flock.Bird(0.2, 5, 0), flock.Bird(9.1, 5, 0)))

    def test_a_crowd_comes_to_fly_one_way_and_stays_in_its_sky(self):
        birds = flock.Flock(60, 2)

        def order():
            return abs(sum(complex(math.cos(b.heading), math.sin(b.heading)) for b in birds.birds)) / 60

        self.assertLess(order(), 0.4)
        for _ in range(20):
            birds.sort()
            birds.align()
            birds.move()
        self.assertGreater(order(), 0.8)
        self.assertTrue(all(0 <= b.x <= 2 and 0 <= b.y <= 2 for b in birds.birds))


if __name__ == "__main__":
    unittest.main()
