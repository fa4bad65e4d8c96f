"""Checks of the source that no compiler makes, since each sees one file at a time."""

import collections
import pathlib
import re
import unittest

ROOT = pathlib.Path(__file__).parent.parent
FOLDERS = ["app", "bench", "fuzz", "include", "plugins", "src", "tests"]


def shared_types(path):
    """The full names of the types that a file defines for the linker to see. It relies on clang-format's layout."""
    scopes = []
    for line in path.read_text().splitlines():
        if opened := re.fullmatch(r"namespace ?([\w:]*) \{", line):
            scopes.append(opened[1])
        elif line.startswith("}  // namespace"):
            scopes.pop()
        elif defined := re.match(r"(?:struct|class|enum class|enum) (?:alignas\(\w+\) )?([\w:]+)[^;<]*\{", line):
            if "" not in scopes:
                yield "::".join([*scopes, defined[1]])


class Source(unittest.TestCase):
    def test_no_two_types_share_a_name(self):
        # The linker would keep one's destructor, and call it for both.
        homes = collections.defaultdict(list)
        for path in (path for folder in FOLDERS for path in (ROOT / folder).rglob("*.[ch]pp")):
            for name in shared_types(path):
                homes[name].append(str(path.relative_to(ROOT)))
        self.assertEqual(homes["limn::Drawing"], ["src/project/drawing.hpp"])
        self.assertEqual({name: paths for name, paths in homes.items() if len(paths) > 1}, {})


if __name__ == "__main__":
    unittest.main()
