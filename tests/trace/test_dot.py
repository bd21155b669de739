"""The DOT view, as Graphviz draws it."""

import subprocess
import unittest
from xml.etree import ElementTree

from scenes import SMALL, steps, view

SVG = "{http://www.w3.org/2000/svg}"


def graphviz(dot, form):
    result = subprocess.run(
        ["dot", f"-T{form}"], input=dot.encode(), capture_output=True, check=True
    )
    complaints = [line for line in result.stderr.splitlines() if b"Fontconfig" not in line]
    assert complaints == [], complaints
    return result.stdout.decode()


def picture(scene, step):
    return ElementTree.fromstring(graphviz(view(scene, "dot", str(step)), "svg"))


def texts(svg):
    return [text.text for text in svg.iter(f"{SVG}text")]


def edges(svg):
    return [group for group in svg.iter(f"{SVG}g") if group.get("class") == "edge"]


class Dot(unittest.TestCase):
    def test_graphviz_draws_every_step_without_complaint(self):
        drawn = graphviz("".join(view(scene, "dot") for scene in SMALL), "svg")
        self.assertEqual(drawn.count("<svg"), sum(len(steps(scene)) for scene in SMALL))

    def test_a_tangled_heap_has_all_its_arrows(self):
        for index in range(50, 300, 50):
            step = steps("tangle")[index]
            lists = [step["frames"][0]["variables"], *(box["entries"] for box in step["values"])]
            pointers = sum(("target" in e) + ("key_target" in e) for items in lists for e in items)
            self.assertEqual(len(edges(picture("tangle", index))), pointers)

    def test_each_pointer_is_an_arrow_to_its_box(self):
        svg = picture("sharing", 2)
        ends = [[end.split(":")[0] for end in edge[0].text.split("->")] for edge in edges(svg)]
        self.assertCountEqual(
            ends,
            [["stack", "value1"], ["stack", "value3"], ["value1", "value2"], ["value3", "value2"]],
        )
        self.assertLessEqual({"refcount 2 → 1", "Does $a see the write?"}, set(texts(svg)))

    def test_a_cycle_has_an_arrow_each_way(self):
        dot = view("cycles", "dot", "1")
        self.assertIn("value1:e_0:e -> value2:top:w [style=solid]", dot)
        self.assertIn("value1:top:e -> value2:e_0_left:w [dir=back, style=solid]", dot)

    def test_an_open_array_shows_its_chains_tombstones_and_spare_room(self):
        self.assertLessEqual(
            {"slot", "next", "tombstone", "4 spare"}, set(texts(picture("buckets", 3)))
        )

    def test_any_bytes_stay_text(self):
        drawn = texts(picture("hostile", 0))
        self.assertIn("@1 " + steps("hostile")[0]["values"][0]["text"], drawn)
        self.assertIn(r"echo '\x1B[31m<i>\G';", drawn)


if __name__ == "__main__":
    unittest.main()
