#!/usr/bin/env python3
"""The comparison must fail when it should, or the compatibility test proves nothing."""
import copy
import json
import sys
import unittest
from pathlib import Path

sys.dont_write_bytecode = True

import comparison  # noqa: E402
from transcript import laid_out, pick, read_recordings  # noqa: E402

UNITS = [{"id": "33rd", "figures": 29, "secret": False}, {"id": "1md", "figures": 19}]
REPLY = {"status": 200, "body": {"units": UNITS}, "prose": ["one", "two"], "lines": ["turn"]}
CORRECTION = """
["Rounding"]
reason = "A die too many"
in = "games/*"
at = "body.units.*.figures"
was = '^19$'
"""


def faults(edit, corrections=""):
    now = copy.deepcopy(REPLY)
    edit(now)
    return comparison.faults({"games/state": REPLY}, {"games/state": now},
                             comparison.read_corrections(corrections))


def unit(index, **fields):
    return lambda reply: reply["body"]["units"][index].update(fields)


def drop_figures(reply):
    del reply["body"]["units"][1]["figures"]


def leaves(value):
    """Each container and key that holds a plain value."""
    for key in list(value) if isinstance(value, dict) else range(len(value)):
        if isinstance(value[key], (dict, list)):
            yield from leaves(value[key])
        else:
            yield value, key


class Comparison(unittest.TestCase):
    def test_a_new_field_and_a_new_line_of_prose_pass(self):
        self.assertEqual(faults(unit(0, points=120)), [])
        self.assertEqual(faults(lambda reply: reply["prose"].insert(1, "new")), [])

    def test_a_changed_field_fails_and_shows_both_values(self):
        self.assertEqual(faults(unit(1, figures=20)),
                         ["in  games/state\nat  body.units.1.figures\nwas 19\nnow 20"])

    def test_any_other_departure_is_one_fault(self):
        for name, edit in {
                "a missing field": drop_figures,
                "a number as text": unit(1, figures="19"),
                "zero for false": unit(0, secret=0),
                "null for a value": unit(1, figures=None),
                "a new item": lambda reply: reply["body"]["units"].insert(0, {"id": "guns"}),
                "a missing item": lambda reply: reply["body"]["units"].pop(0),
                "a missing line of prose": lambda reply: reply["prose"].pop(),
                "a new line that programs read": lambda reply: reply["lines"].append("turn"),
        }.items():
            with self.subTest(name):
                self.assertEqual(len(faults(edit)), 1)

    def test_another_order_fails(self):
        self.assertNotEqual(faults(lambda reply: reply["body"]["units"].reverse()), [])

    def test_an_exchange_on_one_side_only_fails(self):
        self.assertEqual(comparison.faults({"a/b": REPLY}, {"a/c": REPLY}, []),
                         ["a/c was never recorded", "a/b was not reached"])

    def test_every_value_in_a_real_recording_is_held(self):
        name = "writing/amend"
        was = read_recordings(Path(__file__).parent / "recorded")[name]
        now = copy.deepcopy(was)
        places = list(leaves(now))
        self.assertGreater(len(places), 10)
        for holder, key in places:
            value, holder[key] = holder[key], "changed"
            self.assertNotEqual(comparison.faults({name: was}, {name: now}, []), [], key)
            holder[key] = value


class Corrections(unittest.TestCase):
    def test_one_excuses_what_it_names_and_no_more(self):
        self.assertEqual(faults(unit(1, figures=20), CORRECTION), [])
        for corrections in [CORRECTION.replace("games/", "review/"), CORRECTION + "now = '21'",
                            CORRECTION.replace(".figures", ".id"), CORRECTION.replace("19", "29")]:
            self.assertEqual(len(faults(unit(1, figures=20), corrections)), 2, corrections)

    def test_one_that_excuses_nothing_fails(self):
        self.assertEqual(faults(unit(0), CORRECTION), ['the correction "Rounding" excuses nothing'])

    def test_a_change_of_shape_must_be_owned_up_to(self):
        for edit in [drop_figures, unit(1, figures="20")]:
            self.assertNotEqual(faults(edit, CORRECTION), [])
            self.assertEqual(faults(edit, CORRECTION + "shape = true"), [])

    def test_one_without_a_reason_or_that_fits_any_value_is_refused(self):
        for old, new in [("A die too many", ""), ("^19$", ".*"), ("^19$", "."), ("was =", "wsa =")]:
            with self.assertRaises(ValueError):
                comparison.read_corrections(CORRECTION.replace(old, new))


class Recordings(unittest.TestCase):
    def test_pick_keeps_the_named_paths_through_lists(self):
        self.assertEqual(pick("status", "body.units.id")(REPLY),
                         {"status": 200, "body": {"units": [{"id": "33rd"}, {"id": "1md"}]}})

    def test_the_layout_reads_back_as_the_same_json(self):
        value = {"replies": [REPLY] * 3, "text": "long " * 60}
        self.assertEqual(json.loads(laid_out(value)), value)


if __name__ == "__main__":
    unittest.main()
