"""Kinds for parameters that declare none, made from their types."""

from datetime import date
from types import NoneType, UnionType
from typing import Annotated, Any, Literal, Union, get_args, get_origin

from turnsmith.core.kinds import Choice, Day, Kind, Text
from turnsmith.core.spelling import bare_day
from turnsmith.core.tool import Parameter


def kind_for(parameter: Parameter) -> Kind:
    """The kind that a parameter's type suggests. One that suggests nothing cannot be drawn."""
    name, annotation = parameter.name.replace("_", " "), _core(parameter.annotation)
    if get_origin(annotation) is Literal:
        return Choice(name, options={option: str(option).replace("_", " ") for option in get_args(annotation)})
    if annotation is bool:
        return Choice(name, options={True: "yes", False: "no"})
    if annotation is date:
        return Day(name, draw=lambda c: c.day(1, 60), say=bare_day)
    if annotation in (int, float):
        return Kind(name, draw=lambda c: c.rng.randint(1, 20))
    return Text(name, draw=lambda c: c.fake.catch_phrase()) if annotation is str else Kind(name)


def _core(annotation: Any) -> Any:
    while get_origin(annotation) in (Annotated, Union, UnionType, list):
        annotation = next(arg for arg in get_args(annotation) if arg is not NoneType)
    return annotation
