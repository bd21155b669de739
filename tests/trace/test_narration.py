"""The sentences that are made from the events."""

import unittest

from scenes import steps


class Narration(unittest.TestCase):
    def assert_says(self, scene, index, *sentences):
        for sentence in sentences:
            self.assertIn(sentence, steps(scene)[index]["narration"])

    def test_sharing_and_copying(self):
        self.assert_says("sharing", 0, "Array @1 was created, held by $a.")
        self.assertEqual(
            steps("sharing")[1]["narration"],
            ["Array @1 is shared with $b, not copied: refcount 1 → 2."],
        )
        self.assert_says(
            "sharing",
            2,
            "Array @1 had 2 owners, so this write copied it. The copy is @3, held by $b.",
            "String @2 is shared with @3[1], not copied: refcount 1 → 2.",
        )
        self.assert_says("sharing", 4, "Array @3 lost its last owner, so it was freed.")

    def test_a_reference_takes_the_place_of_its_variable(self):
        self.assert_says(
            "sharing",
            3,
            "Reference @4 was created, held by $a and $c. The value moved inside it.",
            "Array @1 passed from $a to reference @4: still refcount 1.",
        )

    def test_values_that_are_not_counted(self):
        self.assert_says(
            "scalars",
            0,
            "$a, $b and $c hold their values in their own zvals: no allocation, no count.",
        )
        self.assert_says(
            "scalars", 1, "String @1 is interned, so pointing to it from $a and $b takes no count."
        )
        self.assert_says(
            "scalars",
            2,
            "Array @2 can never be changed, so this write copied it. The copy is @4, held by $c.",
        )
        self.assert_says("quiet", 3, "$a holds 7 in its own zval: no allocation, no count.")

    def test_a_table_changing_shape(self):
        self.assert_says("buckets", 1, "Array @1 had one owner, so it was changed in place.")
        self.assert_says(
            "buckets",
            2,
            "Array @1 could not keep its keys as positions, so it changed from packed to a hash.",
        )
        self.assert_says("buckets", 8, "Array @1 closed up its buckets, dropping 1 tombstone.")
        self.assert_says("buckets", 9, "Array @1 ran out of room, so it grew from size 8 to 16.")

    def test_colliding_keys(self):
        self.assert_says(
            "crowded",
            0,
            "Array @1 met too many colliding keys, so a secret picks its slots from here on.",
        )

    def test_a_cycle_from_release_to_collection(self):
        self.assert_says(
            "cycles",
            1,
            "Object @1 was let go by $a: refcount 2 → 1.",
            "@1 and @2 are out of reach but still have counts, "
            "so they wait in the root buffer for the collector.",
        )
        self.assert_says(
            "cycles",
            3,
            "@1, @2 and @4 fell to refcount 0: only suspects hold them.",
            "Object @3 has a count left: something outside holds it.",
        )
        self.assert_says(
            "cycles",
            4,
            "@3 and @4 can be reached from outside, so they stay.",
            "@1 and @2 cannot be reached from outside, so they are garbage.",
        )
        self.assert_says("cycles", 5, "@1 and @2 were freed by the collector.")

    def test_a_suspect_is_told_with_its_true_cause(self):
        suspect = ", so it went into the root buffer as a suspect."
        self.assert_says(
            "suspects",
            1,
            f"Object @1 lost an owner and lived{suspect}",
            f"Object @3 outlived a temporary owner{suspect}",
            f"Array @4 is inside a reference that lost an owner{suspect}",
        )

    def test_destructors_are_told_in_the_order_that_they_ran(self):
        self.assert_says("farewells", 1, "@2 and @1 had their destructors called, in that order.")

    def test_a_running_destructor_is_told_with_its_cause(self):
        self.assert_says(
            "destructors", 1, "Object @3 lost its last owner, so its destructor was called."
        )
        self.assert_says("destructors", 6, "Object @2 had its destructor called.")

    def test_a_name_that_two_frames_have_is_told_with_its_frame(self):
        self.assert_says("namesakes", 0, "Array @1 was created, held by $a and $a in f().")

    def test_a_write_to_an_object_reaches_every_owner(self):
        self.assert_says(
            "handles", 2, "Object @1 was changed in place, and each of its 2 owners sees that."
        )

    def test_a_weak_reference_is_no_owner(self):
        self.assert_says(
            "functions", 2, "Object @1 was let go by object @2 and @5[0]: refcount 3 → 1."
        )
        self.assert_says("functions", 3, "Object @6 was no owner, and is left pointing to nothing.")

    def test_a_step_with_nothing_to_draw_still_has_words(self):
        self.assert_says("quiet", 0, "No value was created or freed.")
        self.assert_says("quiet", 1, "1 temporary value came and went.")
        self.assert_says("quiet", 2, "No value was created or freed.")
        self.assert_says("long_tail", 3, "Outside the picture, 1 value was created and 0 freed.")

    def test_the_step_after_a_collection_does_not_deny_it(self):
        self.assert_says("destructors", -1, "The program goes on after the collection.")

    def test_a_root_that_goes_out_of_reach_later_is_told_then(self):
        for before, step in zip(steps("tangle"), steps("tangle")[1:]):
            alive = {box["id"] for box in before["values"] if "unreachable" not in box}
            dead = {box["id"] for box in step["values"] if "unreachable" in box}
            if alive & dead & set(step.get("roots", [])) and "phase" not in step:
                self.assertRegex(" ".join(step["narration"]), "out of reach|more change")

    def test_many_new_values_leave_room_for_what_was_freed(self):
        self.assert_says(
            "large",
            1,
            "@1, @2, @3, @4, @5 and 33 others lost their last owners, so they were freed.",
            "And 36 more changes.",
        )

    def test_a_dangling_pointer_is_named(self):
        self.assert_says("bugs", 1, "$b points to a value that has been freed.")


if __name__ == "__main__":
    unittest.main()
