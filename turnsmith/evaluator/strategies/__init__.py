"""Agents that drive another agent: ReAct, DFSDT and AnyTool, with or without a catalog in which to find tools."""

from turnsmith.evaluator.strategies.strategist import Strategist as Strategist
from turnsmith.evaluator.strategies.strategist import Strategy as Strategy
