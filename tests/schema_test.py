"""Holds schema/scene.schema.json against a real validator, and against the reader in the `limn` on the path."""

import json
import re
import shutil
import subprocess
import tempfile
import unittest
from pathlib import Path

import jsonschema
import yaml

ROOT = Path(__file__).resolve().parent.parent
SCHEMA = json.loads((ROOT / "schema/scene.schema.json").read_text())
DEFINITIONS = SCHEMA["definitions"]
FROZEN = ROOT / "tests/version-1.yaml"
VALIDATOR = jsonschema.Draft7Validator(SCHEMA)
TYPES = DEFINITIONS["symbol"]["properties"]["type"]["enum"]

# Like no word that the reader knows, so that it answers with all that it does know.
STRANGE = "????????"
SAMPLES = [2, "1 + 1", True, "red", [2, 3], [2, 3, 4], {"0": 2}, {"0": [2, 3, 4]}]
FILES = {
    "art.svg": '<svg xmlns="http://www.w3.org/2000/svg" width="9" height="9"><path d="M0 0h9v9z"/></svg>',
    "part.stl": "solid\nfacet normal 0 0 1\nouter loop\nvertex 0 0 0\nvertex 9 0 0\nvertex 0 9 9\n"
    "endloop\nendfacet\nendsolid\n",
    "parts.obj": "v 0 0 0\nv 9 0 0\nv 0 9 0\nv 0 0 9\no near\nf 1 2 3\no far\nf 1 3 4\no spare\nf 2 3 4\n",
    "other.yaml": "objects: []",
}


def parsed(text):
    """YAML as an editor sees it, with times for keys as strings."""
    return json.loads(json.dumps(yaml.safe_load(text)))


def resolved(schema):
    return resolved(DEFINITIONS[schema["$ref"].split("/")[-1]]) if "$ref" in schema else schema


def forms_of(schema):
    """The schema, and all that it is a choice or a blend of."""
    schema = resolved(schema)
    return [schema] + [form for part in schema.get("anyOf", []) + schema.get("allOf", []) for form in forms_of(part)]


def words_of(schema):
    forms = [form for form in forms_of(schema) if form is not DEFINITIONS["color_name"]]
    return {str(word).lower() for form in forms for word in form.get("enum", [])}


def values_in(value):
    """The value, and all that it holds."""
    inner = value.values() if isinstance(value, dict) else value if isinstance(value, list) else []
    return [value] + [held for item in inner for held in values_in(item)]


def scene_with(thing):
    return {"symbols": {"ball": {"type": "sphere", "diameter": 9}}, "objects": [thing]}


def places(schema, put, seen):
    """Each place for a value, as its schema and a function from a value to a scene that has it there."""
    yield schema, put
    for form in forms_of(schema):
        if id(form) in seen or form is DEFINITIONS["objects"] or form is DEFINITIONS["symbol"]:
            continue
        seen.add(id(form))
        yield from places_within(form, put, seen)


def places_within(form, put, seen):
    base = example_of(form)
    for key, inner in form.get("properties", {}).items():
        yield from places(inner, lambda value, key=key: put({**base, key: value}), seen)
    if isinstance(form.get("additionalProperties"), dict):
        yield from places(form["additionalProperties"], lambda value: put({"any": value}), seen)
    for inner in form.get("patternProperties", {}).values():
        if inner is not True:
            yield from places(inner, lambda value: put({"0": value}), seen)
    if isinstance(form.get("items"), dict):
        start = form.get("examples", [[]])[0]
        yield from places(form["items"], lambda value: put(start + [value] * form.get("minItems", 1)), seen)


def example_of(form):
    if form is DEFINITIONS["keyframes"]:
        return {"0": 1}
    return form.get("examples", [{}])[0] if "properties" in form else {}


def all_places():
    seen = set()
    common = {"properties": DEFINITIONS["symbol"]["properties"], "examples": [{"type": "ellipse", "size": 9}]}
    yield from places(SCHEMA, lambda scene: scene, seen)
    yield from places_within(common, scene_with, seen)
    for name in TYPES:
        shape = DEFINITIONS[name + "_shape"]
        # A path has either `points` or `d`.
        yield from places_within({**shape, "examples": [{"type": name}]} if name == "path" else shape, scene_with, seen)


class Schema(unittest.TestCase):
    def setUp(self):
        self.folder = Path(self.enterContext(tempfile.TemporaryDirectory()))
        for name, text in FILES.items():
            (self.folder / name).write_text(text)

    def complaint(self, scene):
        (self.folder / "scene.json").write_text(json.dumps(scene))
        run = subprocess.run(["limn", "info", self.folder / "scene.json"], capture_output=True, text=True)
        self.assertIn(run.returncode, (0, 1), run.stderr)
        return run.stderr

    def offered(self, scene):
        """The words or keys that the reader would take in place of the strange one."""
        listed = re.search("use one of: (.*)", self.complaint(scene))
        return set(listed[1].split(", ")) if listed else set()

    def test_is_a_schema_that_describes_every_key(self):
        jsonschema.Draft7Validator.check_schema(SCHEMA)
        shapes = [DEFINITIONS[name + "_shape"] for name in TYPES]
        forms = [form for schema, _ in all_places() for form in forms_of(schema) if "additionalProperties" in form]
        for form in shapes + forms:
            for key, inner in form.get("properties", {}).items():
                self.assertIn("description", inner, key)

    def test_each_type_has_the_readers_keys(self):
        common = set(DEFINITIONS["symbol"]["properties"])
        for name in TYPES:
            with self.subTest(name):
                shape = DEFINITIONS[name + "_shape"]
                # A use may have the keys of any type, which is what the reader lists for an object that has none.
                keys = self.offered(scene_with({STRANGE: 1} if name == "use" else {"type": name, STRANGE: 1}))
                self.assertEqual(words_of(shape["propertyNames"]), keys)
                self.assertEqual(set(shape["properties"]), {"symbol"} if name == "use" else keys - common)

    def test_every_map_has_the_readers_keys(self):
        for schema, put in all_places():
            maps = [form for form in forms_of(schema) if form.get("additionalProperties") is False]
            with self.subTest(put(STRANGE)):
                for form in maps:
                    self.assertEqual(set(form["properties"]), self.offered(put({**example_of(form), STRANGE: 1})))
                if not maps and resolved(schema) is not DEFINITIONS["symbol"]:
                    self.assertEqual(self.offered(put({STRANGE: 1})), set())

    def test_every_choice_has_the_readers_words(self):
        colors = set(DEFINITIONS["color_name"]["enum"])
        names = re.findall(r'\{"(\w+)", 0x', (ROOT / "src/scene/color_names.hpp").read_text())
        self.assertEqual(colors, {"none", "transparent", *names})
        for schema, put in all_places():
            with self.subTest(put(STRANGE)):
                self.assertEqual(words_of(schema), self.offered(put(STRANGE)) - {"ball"})

    def test_the_same_keys_are_needed(self):
        cases = [(DEFINITIONS[name + "_shape"], scene_with) for name in TYPES]
        cases += [(form, put) for schema, put in all_places() for form in forms_of(schema) if "required" in form]
        for form, put in cases:
            # Its example suits only a number. What it needs is among the typical mistakes.
            if form is DEFINITIONS["keyframe"]:
                continue
            whole = example_of(form)
            for key in whole:
                with self.subTest(put(whole), without=key):
                    self.assertTrue(VALIDATOR.is_valid(put(whole)))
                    self.assertEqual(self.complaint(put(whole)), "")
                    less = put({other: value for other, value in whole.items() if other != key})
                    self.assertEqual(VALIDATOR.is_valid(less), not self.complaint(less))

    def test_takes_every_kind_of_value_that_the_reader_takes(self):
        # The reader never looks at the first, and at a symbol only when it is used.
        unread = [SCHEMA["properties"]["$schema"], SCHEMA["properties"]["symbols"], DEFINITIONS["symbol"]]
        for schema, put in all_places():
            if "description" not in schema or resolved(schema) in unread:
                continue
            for value in SAMPLES:
                if not VALIDATOR.evolve(schema=schema).is_valid(value):
                    with self.subTest(put(value)):
                        self.assertNotEqual(self.complaint(put(value)), "")

    def test_version_1_still_draws(self):
        scene = shutil.copy(FROZEN, self.folder)
        subprocess.run(["limn", "render", scene, "-o", self.folder / "%d.svg"], check=True)
        self.assertEqual(len({path.read_text() for path in self.folder.glob("?.svg")}), 4)
        VALIDATOR.validate(parsed(FROZEN.read_text()))

    def test_the_scene_of_version_1_has_every_key_and_word(self):
        values = values_in(parsed(FROZEN.read_text()))
        maps = [value for value in values if isinstance(value, dict)]
        for name in TYPES:
            used = {key for keys in maps if keys.get("type") == name for key in keys}
            self.assertEqual(set(DEFINITIONS[name + "_shape"]["properties"]) - used, set(), name)
        used = {key for keys in maps if "type" in keys for key in keys}
        self.assertEqual(set(DEFINITIONS["symbol"]["properties"]) - used, set())
        for schema, _ in all_places():
            self.assertEqual(words_of(schema) - {str(value).lower() for value in values}, set())
            for form in forms_of(schema):
                if form.get("additionalProperties") is False:
                    known = set(form["properties"])
                    named = [{key for key in keys if not key.isdigit()} for keys in maps]
                    self.assertEqual(known, set().union(*(keys for keys in named if keys <= known)))

    def test_takes_every_sample_in_the_docs(self):
        pages = "".join(page.read_text() for page in (ROOT / "docs").glob("*.md"))
        samples = re.findall("```yaml\n(.*?)```", pages, re.DOTALL)
        self.assertGreater(len(samples), 10)
        for sample in samples:
            VALIDATOR.validate(parsed(sample))

    def test_takes_every_example(self):
        examples = sorted((ROOT / "examples").rglob("*.yaml"))
        self.assertGreater(len(examples), 10)
        for example in examples:
            with self.subTest(example.name):
                VALIDATOR.validate(parsed(example.read_text()))

    def test_refuses_typical_mistakes(self):
        for text in [
            "version: 2",
            "object: []",
            "canvas: {width: 0}",
            "camera: {focal_lenght: 300}",
            "camera: {fit: maybe}",
            "objects: {type: disc, diameter: 9}",
            "objects: [{type: circle, diameter: 9}]",
            "objects: [{diameter: 9}]",
            "objects: [{type: disc, radius: 9}]",
            "objects: [{type: disc, diameter: -9}]",
            "objects: [{type: disc, diameter: 9, height: 9}]",
            "objects: [{type: disc, diameter: 9, position: [1, 2]}]",
            "objects: [{type: disc, diameter: 9, opacity: 50}]",
            "objects: [{type: disc, diameter: 9, fill: tomatoe}]",
            "objects: [{type: disc, diameter: 9, fill: ff6347}]",
            "objects:\n- type: disc\n  diameter: 9\n  fill: #ff6347",
            "objects: [{type: disc, diameter: 9, stroke: {colour: red}}]",
            "objects: [{type: disc, diameter: {0: 1, 2: 9, ease: smooth}}]",
            "objects: [{type: disc, diameter: 9, position: {0: [0, 0, 0], 2: 9}}]",
            "objects: [{type: disc, diameter: {0: 1, 2: {ease: in}}}]",
            "objects: [{type: group, objects: [{type: cone, diameter: 9}]}]",
        ]:
            with self.subTest(text):
                self.assertFalse(VALIDATOR.is_valid(parsed(text)))
                self.assertNotEqual(self.complaint(parsed(text)), "")

    def test_a_newer_version_is_named_before_its_unknown_keys(self):
        self.assertEqual(self.complaint({"$schema": "scene.schema.json", "version": 1}), "")
        self.assertIn("version 2 of the format", self.complaint({"lamps": [], "version": 2}))
        (self.folder / "other.yaml").write_text("lamps: []\nversion: 3")
        self.assertRegex(
            self.complaint(scene_with({"type": "include", "file": "other.yaml"})), "other.yaml:2: .*upgrade"
        )
        for wrong in (0, 1.5, "one", [1]):
            self.assertIn("a whole number", self.complaint({"version": wrong}))


if __name__ == "__main__":
    unittest.main()
