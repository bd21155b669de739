"""What a snapshot holds, read from the JSON."""

import json
import re
import unittest
from collections import Counter
from pathlib import Path

from scenes import SMALL, steps, trace, view

HERE = Path(__file__).parent


def entries(step):
    return [entry for frame in step["frames"] for entry in frame["variables"]] + [
        entry for value in step["values"] for entry in value["entries"]
    ]


def arrows(step):
    counted = [entry.get("target") for entry in entries(step) if entry["type_info"] & 0x100]
    return Counter(counted + [entry.get("key_target") for entry in entries(step)])


def column(items, field):
    return [item.get(field) for item in items]


def names(value):
    return column(value["entries"], "name")


def fields(node, path=""):
    """The path and JSON type of every field."""
    if isinstance(node, list):
        return {field for item in node for field in fields(item, path)}
    if isinstance(node, dict):
        return {field for key, item in node.items() for field in fields(item, f"{path}.{key}")}
    return {(path, type(node).__name__)}


class Counts(unittest.TestCase):
    def test_every_refcount_equals_the_arrows_that_reach_it(self):
        for scene in {*SMALL, "tangle"} - {"bugs", "destructors"}:
            for step in steps(scene):
                for value in step["values"]:
                    is_counted = not {"interned", "immutable"} & set(value.get("flags", []))
                    if is_counted and step.get("phase") not in ("mark", "scan"):
                        self.assertEqual(value["refcount"], value["holders"], scene)
                        if "more_values" not in step:
                            self.assertEqual(value["refcount"], arrows(step)[value["id"]], scene)

    def test_every_arrow_ends_in_a_box_of_its_step(self):
        for scene in [*SMALL, "large", "tangle"]:
            for step in steps(scene):
                targets = column(entries(step), "target") + column(entries(step), "key_target")
                self.assertLessEqual(set(targets) - {None}, set(column(step["values"], "id")))

    def test_a_missing_count_a_leak_and_a_dangling_pointer_all_show(self):
        before, after = steps("bugs")
        self.assertEqual(column(before["values"], "refcount"), [1, 2])
        self.assertEqual(column(before["values"], "holders"), [2, 1])
        self.assertEqual(column(after["frames"][0]["variables"], "dangling"), [None, True, None])
        self.assertEqual(column(after["values"], "unreachable"), [True])

    def test_a_key_gets_a_box_only_if_more_than_buckets_hold_it(self):
        values = steps("buckets")[-1]["values"]
        self.assertEqual(column(values, "text"), ["array(11)", "array(11)", '"key"'])
        self.assertEqual(column(values[1]["entries"], "key_target")[-2:], [None, 3])

    def test_a_property_table_gets_a_box_only_while_it_is_shared(self):
        shared, _, alone = steps("handles")
        self.assertEqual(column(shared["values"][0]["entries"], "name"), ["properties"])
        self.assertEqual(column(alone["values"][0]["entries"], "name"), ["name"])
        self.assertEqual(alone["frames"][0]["variables"][-1]["name"], "exception in flight")

    def test_the_insides_of_closures_partials_and_weak_references_are_named(self):
        closure, partial, weak, last = steps("functions")
        self.assertEqual(names(closure["values"][1]), ["$this", "$count", "$label"])
        self.assertEqual(names(partial["values"][3]), ["fn", "positional"])
        self.assertEqual(names(weak["values"][1]), ["weakly"])
        self.assertEqual(weak["values"][1]["entries"][0]["target"], weak["values"][0]["id"])
        self.assertEqual(last["values"][0]["entries"], [])
        self.assertEqual(last["values"][1]["entries"][0]["text"], '"cufp"')


class Steps(unittest.TestCase):
    def test_values_keep_their_ids_and_changes_are_marked(self):
        _, shared, copied, _, dropped = steps("sharing")
        self.assertEqual(column(shared["values"], "refcount_before"), [1, None])
        self.assertEqual(column(shared["frames"][0]["variables"], "changed"), [None, True, None])
        self.assertEqual(column(copied["values"], "id"), [1, 2, 3])
        self.assertEqual(column(copied["values"], "change"), ["changed", "changed", "new"])
        self.assertEqual(column(copied["values"][2]["entries"], "changed"), [None, None, True])
        self.assertEqual(dropped["freed"], [3])

    def test_a_step_has_the_c_that_ran_and_nothing_else(self):
        first, second, third, fourth, _ = column(steps("sharing"), "c")
        self.assertTrue(first["text"].startswith("name_variables();\narray_init(&a);\n"))
        self.assertEqual(second["text"], "ZVAL_COPY(&b, &a);")
        self.assertEqual(third["text"], "SEPARATE_ARRAY(&b);\nadd_next_index_double(&b, 3);")
        self.assertTrue(fourth["text"].startswith("ZVAL_MAKE_REF"))
        lines = (HERE / second["file"]).read_text(encoding="utf-8").splitlines()
        self.assertEqual(lines[second["line"] - 1].strip(), second["text"])

    def test_a_mark_in_a_loop_is_listed_once(self):
        self.assertEqual(column(steps("buckets"), "line"), [1, 2, 3, 4, 5, 5, 5, 5, 5, 5, None])

    def test_a_scalar_has_its_bits(self):
        variables = steps("scalars")[0]["frames"][0]["variables"]
        self.assertEqual(column(variables, "text"), ["-1", "1.5", "true"])
        self.assertEqual(column(variables, "bits"), ["f" * 16, "3ff8000000000000", None])

    def test_each_bucket_is_on_the_chain_of_its_slot(self):
        for step in steps("buckets")[2:]:
            array = step["values"][0]
            buckets, slots = column(array["entries"], "bucket"), array["table"]["slots"]
            chained = 0
            for slot, index in enumerate(slots):
                while index != -1:
                    self.assertEqual(buckets[index]["slot"], slot)
                    self.assertEqual(int(buckets[index]["hash"], 16) % len(slots), slot)
                    index = buckets[index].get("next", -1)
                    chained += 1
            self.assertEqual(chained, array["table"]["count"])

    def test_a_deleted_bucket_is_a_tombstone(self):
        array = steps("buckets")[3]["values"][0]
        self.assertEqual(column(array["entries"], "name"), ["0", "16", "", "-3"])
        self.assertEqual(array["entries"][2]["role"], "tombstone")
        self.assertEqual([array["table"][key] for key in ("size", "used", "count")], [8, 4, 3])

    def test_a_destructor_has_its_own_frame_until_it_returns(self):
        _, inside, after = steps("destructors")[:3]
        self.assertEqual(column(inside["frames"], "name"), ["main", "Noisy::__destruct()"])
        self.assertEqual(column(inside["frames"][1]["variables"], "name"), ["$this"])
        self.assertEqual(column(after["frames"][0]["variables"], "name"), ["$a", "$b", "$c"])

    def test_a_collection_belongs_to_its_statement_and_not_to_a_destructor(self):
        lines = trace("destructors")["source"]["lines"]
        for step in steps("destructors")[3:]:
            is_destructor = len(step["frames"]) == 2
            self.assertEqual("gc_collect_cycles" in lines[step["line"] - 1], not is_destructor)

    def test_an_interpreter_gives_its_script_frames_and_hidden_holders(self):
        recorded = trace("interpreter")
        lines = ["<?php", "$a = [1];", "    f();", "end();"]
        self.assertEqual(recorded["source"], {"name": "script.php", "lines": lines})
        variables = recorded["steps"][0]["frames"][0]["variables"]
        self.assertEqual(column(variables, "name"), ["$a\\x00b", "literal, line 2"])
        self.assertEqual(column(variables, "role"), [None, "hidden"])
        self.assertEqual(column(recorded["steps"], "last_line"), [2, 3, 3, 3, 3, 4, None])
        self.assertEqual(recorded["steps"][-1]["more_frames"], 13)
        self.assertEqual(recorded["stopped"], "The recording reached its limit of 7 steps.")


class Collector(unittest.TestCase):
    def test_a_collection_plays_phase_by_phase(self):
        roots, mark, scan, free, _ = run = steps("cycles")[2:]
        self.assertEqual(column(run, "phase"), ["roots", "mark", "scan", "free", None])
        self.assertEqual(column(run, "line"), [3] * 5)
        self.assertEqual(roots["prediction"], "Which pair survives?")
        self.assertEqual(sorted(roots["roots"]), [1, 2, 4])
        self.assertEqual(column(roots["values"], "unreachable"), [True, True, None, None])
        self.assertEqual(column(mark["values"], "colour"), ["grey"] * 4)
        self.assertEqual(column(mark["values"], "refcount"), [0, 0, 1, 0])
        self.assertEqual(column(scan["values"], "colour"), ["white", "white", None, None])
        self.assertEqual(column(scan["values"], "refcount"), [0, 0, 2, 1])
        self.assertEqual(sorted(free["freed"]), [1, 2])

    def test_only_the_first_collections_of_a_step_are_played(self):
        played = steps("many_collections")
        self.assertEqual(len(played), 4 * 4 + 1)
        self.assertIn("The collector ran 6 more times.", played[-1]["narration"])


class Limits(unittest.TestCase):
    def test_a_large_heap_is_cut_and_its_garbage_still_shown(self):
        step = steps("large")[0]
        self.assertEqual(len(step["values"]), 40)
        self.assertEqual(len(step["values"]) + step["more_values"], 1 + 2 * 100 + 2)
        self.assertEqual(step["values"][0]["more"], 100 - 32)
        self.assertEqual(column(step["values"], "unreachable").count(True), 2)

    def test_long_lists_of_elements_and_properties_are_cut(self):
        self.assertEqual(column(steps("crowded")[0]["values"], "more"), [2000 - 32] * 2)
        self.assertEqual(view("crowded", "text").count("and 1968 more"), 2)

    def test_what_only_the_end_of_a_long_array_holds_is_not_taken_for_garbage(self):
        named, moved = steps("long_tail")[:2]
        self.assertEqual(column(named["values"], "holders"), [1, 2, 1])
        self.assertEqual(column(moved["values"], "unreachable"), [None])
        self.assertEqual(moved["more_values"], 2)

    def test_a_huge_heap_and_long_output_are_cut(self):
        step = steps("large")[1]
        self.assertGreater(step["more_values"], 21900)
        self.assertEqual(step["values"][0]["holders"], 1)
        self.assertEqual(len(step["output"]) + step["more_output"], 20000)


class Format(unittest.TestCase):
    def test_any_bytes_stay_text(self):
        string, array = steps("hostile")[0]["values"][:2]
        self.assertEqual(string["text"], r'"</script>\"&lt;\\N\x00\x1B[2J\xFF\u{9B}\u{202E}\n\t"')
        self.assertEqual(array["entries"][0]["name"], '"' + "日本語" * 13 + '日"…')
        self.assertEqual(
            array["entries"][1]["text"], r'"\xC0\x80\xED\xA0\x80\xF4\x90\x80\x80\u{FFFF}\xE6\x97"'
        )
        self.assertNotRegex(view("hostile", "json"), "[<>&\0-\t\v-\x1f\x7f-\x9f]")

    def test_one_step_is_a_whole_trace(self):
        self.assertEqual(json.loads(view("sharing", "json", "2"))["steps"], steps("sharing")[2:3])

    def test_every_field_is_documented(self):
        manual = (HERE / "../../docs/trace-format.md").read_text(encoding="utf-8")
        documented = set(re.findall(r"\w+", " ".join(re.findall("`([^`]*)`", manual))))
        written = [trace(scene) for scene in [*SMALL, "large"]]
        used = {name for path, _ in fields(written) for name in path.split(".")[1:]}
        self.assertEqual(used - documented, set())

    def test_no_field_of_version_1_has_gone_or_changed_type(self):
        stored = json.loads((HERE / "version-1.json").read_text(encoding="utf-8"))
        self.assertEqual(fields(stored) - fields([trace(scene) for scene in SMALL]), set())


if __name__ == "__main__":
    unittest.main()
