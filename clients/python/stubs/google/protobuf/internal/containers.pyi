from typing import TypeVar

_T = TypeVar("_T")

class RepeatedCompositeFieldContainer(list[_T]):
    def add(self) -> _T: ...

class RepeatedScalarFieldContainer(list[_T]): ...
