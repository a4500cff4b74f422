"""Working memory for the kernels: records that reach them as one pointer, as in C.

A subclass of `Struct` annotates its fields: `int`, `float`, another record, or
`Annotated[array type, *shape]`. Python sees NumPy arrays. A kernel sees bare memory at fixed
offsets, which it can only index, so nothing is unpacked or reference-counted in a call. Every
array has room for the largest board; pages that a small board never touches cost nothing.

Kernels depend on these layouts, so `parlour.kernels.compiler` keys its cache on this file too.
"""

import operator
from functools import cache
from typing import TYPE_CHECKING, Annotated, Any, get_args, get_origin, get_type_hints

import numpy as np
from llvmlite import ir
from numba import extending, from_dtype, types
from numba.core.typing import templates
from numpy.typing import NDArray

Bytes = NDArray[np.int8]
Shorts = NDArray[np.int16]
Ints = NDArray[np.int32]
Longs = NDArray[np.int64]
Singles = NDArray[np.float32]
Floats = NDArray[np.float64]


class Struct:
    """A block of zeroed memory with named fields. Python may read numbers but not set them."""

    def __init__(self, memory: NDArray[np.void] | None = None) -> None:
        layout: type = type(self)
        self._memory = np.zeros((), _dtype(layout)) if memory is None else memory
        self._address = self._memory.ctypes.data
        self._numba_type_ = _RecordType(layout)
        for name, hint in _hints(layout).items():
            if get_origin(hint) is Annotated:
                setattr(self, name, self._memory[name])
            elif issubclass(hint, Struct):
                setattr(self, name, hint(self._memory[name]))

    if not TYPE_CHECKING:

        def __getattr__(self, name):
            if name not in _hints(type(self)):
                raise AttributeError(name)
            return self._memory[name].item()


@cache
def _hints(layout: type) -> dict[str, Any]:
    return get_type_hints(layout, include_extras=True)


@cache
def _dtype(hint: Any) -> np.dtype[Any]:
    if get_origin(hint) is Annotated:
        array, *shape = get_args(hint)
        (element,) = get_args(get_args(array)[-1])
        return np.dtype((element, tuple(shape)))
    if issubclass(hint, Struct):
        return np.dtype([(name, _dtype(field)) for name, field in _hints(hint).items()], align=True)
    return np.dtype(np.int64 if hint is int else np.float64)


class _RecordType(types.Type):  # type: ignore[misc]
    """Numba's type for a pointer to a record."""

    def __init__(self, layout: type) -> None:
        self.layout = layout
        super().__init__(f"{layout.__module__}.{layout.__name__}")

    def field(self, name: str) -> Any:
        hint = _hints(self.layout)[name]
        if get_origin(hint) is Annotated:
            return _TableType(from_dtype(_dtype(hint).base), _dtype(hint).shape[1:])
        return _RecordType(hint) if issubclass(hint, Struct) else from_dtype(_dtype(hint))

    def address(self, builder: Any, record: Any, name: str) -> Any:
        fields: Any = _dtype(self.layout).fields
        offset = fields[name][1]
        return builder.gep(record, [ir.IntType(64)(offset)], inbounds=True)


class _TableType(types.Type):  # type: ignore[misc]
    """Numba's type for a pointer to an array. Whole numbers of any size are read as int64."""

    def __init__(self, element: Any, row: tuple[int, ...]) -> None:
        self.element, self.row = element, row
        self.item = types.int64 if isinstance(element, types.Integer) else element
        super().__init__(f"table({element}, {row})")


def _pointer_to(context: Any, builder: Any, address: Any, kind: Any) -> Any:
    return builder.bitcast(address, context.get_value_type(kind).as_pointer())


def _item_pointer(context: Any, builder: Any, signature: Any, arguments: Any) -> Any:
    table, (address, index) = signature.args[0], arguments[:2]
    if table.row:
        row, column = (builder.extract_value(index, axis) for axis in range(2))
        index = builder.add(builder.mul(row, row.type(table.row[0])), column)
    start = _pointer_to(context, builder, address, table.element)
    return builder.gep(start, [index], inbounds=True)


def _index_type(table: _TableType) -> Any:
    return types.UniTuple(types.int64, 2) if table.row else types.int64


def _unbox(_kind: Any, record: Any, boxing: Any) -> Any:
    address = boxing.pyapi.object_getattr_string(record, "_address")
    pointer = boxing.pyapi.long_as_voidptr(address)
    boxing.pyapi.decref(address)
    return extending.NativeValue(pointer)


class _FieldTyping(templates.AttributeTemplate):  # type: ignore[misc]
    key = _RecordType

    def generic_resolve(self, record: _RecordType, name: str) -> Any:
        return record.field(name)


def _get_field(context: Any, builder: Any, kind: _RecordType, record: Any, name: str) -> Any:
    field, address = kind.field(name), kind.address(builder, record, name)
    if isinstance(field, types.Number):
        return builder.load(_pointer_to(context, builder, address, field))
    return address


def _set_field(context: Any, builder: Any, signature: Any, arguments: Any, name: str) -> None:
    (kind, given), (record, value) = signature.args, arguments
    field, address = kind.field(name), kind.address(builder, record, name)
    value = context.cast(builder, value, given, field)
    builder.store(value, _pointer_to(context, builder, address, field))


def _type_get_item(_context: Any) -> Any:
    def typer(table: Any, _index: Any) -> Any:
        return table.item(table, _index_type(table)) if isinstance(table, _TableType) else None

    return typer


def _get_item(context: Any, builder: Any, signature: Any, arguments: Any) -> Any:
    table = signature.args[0]
    value = builder.load(_item_pointer(context, builder, signature, arguments))
    return context.cast(builder, value, table.element, table.item)


def _type_set_item(_context: Any) -> Any:
    def typer(table: Any, _index: Any, value: Any) -> Any:
        if isinstance(table, _TableType):
            return types.none(table, _index_type(table), types.unliteral(value))
        return None

    return typer


def _set_item(context: Any, builder: Any, signature: Any, arguments: Any) -> Any:
    table, _, given = signature.args
    value = context.cast(builder, arguments[2], given, table.element)
    builder.store(value, _item_pointer(context, builder, signature, arguments))
    return context.get_dummy_value()


extending.register_model(_RecordType)(extending.models.OpaqueModel)
extending.register_model(_TableType)(extending.models.OpaqueModel)
extending.unbox(_RecordType)(_unbox)
templates.infer_getattr(_FieldTyping)
extending.lower_getattr_generic(_RecordType)(_get_field)
extending.lower_setattr_generic(_RecordType)(_set_field)
extending.type_callable(operator.getitem)(_type_get_item)
extending.type_callable(operator.setitem)(_type_set_item)
extending.lower_builtin(operator.getitem, _TableType, types.Any)(_get_item)
extending.lower_builtin(operator.setitem, _TableType, types.Any, types.Any)(_set_item)
