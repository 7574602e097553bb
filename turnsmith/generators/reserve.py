"""Phrasings that are kept for the test split."""

from dataclasses import dataclass
from functools import cache
from zlib import crc32

from turnsmith.core.draw import Scene
from turnsmith.core.grammar import Template, templates

ONE_IN = 4


@dataclass(slots=True)
class SplitScene(Scene):
    """The scene of a task in a run that holds out phrasings."""

    for_test: bool

    def allowed(self, block: str, options: list[Template]) -> list[Template]:
        """Only test may use a reserved template, and it does whenever one fits."""
        own = [template for template in options if (template in reserved(block)) == self.for_test]
        return own or (options if self.for_test else [])


@cache
def reserved(block: str) -> frozenset[Template]:
    """A quarter of a block's lines, whatever the seed. Any speaker can use them, and can say the same without them."""
    lines = [templates(line) for line in sorted(block.split("\n"), key=lambda line: crc32(line.strip().encode()))]
    plain = [line for line in lines if line and line[0].style is None]
    left = -(-sum(map(bool, lines)) // ONE_IN)
    kept: set[Template] = set()
    for line in plain:
        others = {template.slots for other in plain if other is not line for template in other if template not in kept}
        if left and all(template.slots in others for template in line):
            kept.update(line)
            left -= 1
    return frozenset(kept)
