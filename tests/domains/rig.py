"""Calls a domain's tools as an agent would, and holds each call to the rules that all tools share."""

from datetime import date

from turnsmith.core.environment import Environment

TODAY = date(2027, 3, 9)


class Rig:
    def __init__(self, domain, state):
        self.name, self.state = domain.name, state
        self.env = Environment.of([domain], {domain.name: state})

    def ok(self, tool, /, **arguments):
        before = self.env.dump(self.name)
        result, refused = self.env.call(tool, arguments)
        assert not refused, result
        if self.env.tools[tool].effect == "read":
            assert self.env.dump(self.name) == before
        return result

    def refused(self, tool, because, /, **arguments):
        before = self.env.dump(self.name)
        result, refused = self.env.call(tool, arguments)
        assert refused, result
        assert because in result["error"]
        assert self.env.dump(self.name) == before
