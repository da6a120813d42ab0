"""How compiled kernels see a flat array: as an address and a length.

numba's own arrays have seven fields, and test every index in case it counts from the end. A span
has neither, so kernels compile sooner and run faster. It can be measured, indexed, sliced and
looped over, with no negative positions and no steps.
"""

import operator
from typing import Any

from llvmlite import ir
from numba import types
from numba.core import cgutils
from numba.core.imputils import RefType, iternext_impl
from numba.extending import NativeValue, lower_builtin, models, register_model, type_callable, unbox

from puretree.engine.prefetch import prefetch


class Span(types.IterableType):  # type: ignore[misc]
    """The type of a flat array of one `dtype`."""

    def __init__(self, dtype: Any) -> None:
        self.dtype = dtype
        super().__init__(f"Span[{dtype}]")

    @property
    def iterator_type(self) -> "_Loop":
        return _Loop(self)


class _Loop(types.SimpleIteratorType):  # type: ignore[misc]
    def __init__(self, span: Span) -> None:
        self.span = span
        super().__init__(f"Loop[{span}]", span.dtype)


@register_model(Span)
def _span_fields(manager: Any, span: Span) -> Any:
    fields = [("data", types.CPointer(span.dtype)), ("size", types.intp)]
    return models.StructModel(manager, span, fields)


@register_model(_Loop)
def _loop_fields(manager: Any, loop: _Loop) -> Any:
    fields = [("span", loop.span), ("at", types.EphemeralPointer(types.intp))]
    return models.StructModel(manager, loop, fields)


def _fields(builder: Any, pair: Any) -> tuple[Any, Any]:
    return builder.extract_value(pair, 0), builder.extract_value(pair, 1)


def _item(builder: Any, span: Any, at: Any) -> Any:
    return builder.gep(builder.extract_value(span, 0), [at], inbounds=True)


@unbox(Span)
def _from_array(span: Span, array: Any, c: Any) -> Any:
    flat = types.Array(span.dtype, 1, "C")
    native = c.unbox(flat, array)
    fields = c.context.make_array(flat)(c.context, c.builder, native.value)
    value = cgutils.make_anonymous_struct(c.builder, [fields.data, fields.nitems])
    return NativeValue(value, is_error=native.is_error)


@type_callable(len)
def _type_len(_: Any) -> Any:
    return lambda span: types.intp if isinstance(span, Span) else None


@type_callable(operator.getitem)
def _type_getitem(_: Any) -> Any:
    def result(span: Any, at: Any) -> Any:
        if isinstance(span, Span) and isinstance(at, types.Integer):
            return span.dtype(span, types.intp)
        return span if isinstance(span, Span) and at == types.slice2_type else None

    return result


@type_callable(operator.setitem)
def _type_setitem(_: Any) -> Any:
    return lambda span, at, value: (
        types.none(span, types.intp, span.dtype) if isinstance(span, Span) else None
    )


@lower_builtin(len, Span)
def _length(context: Any, builder: Any, signature: Any, arguments: Any) -> Any:
    return builder.extract_value(arguments[0], 1)


@lower_builtin(operator.getitem, Span, types.intp)
def _get(context: Any, builder: Any, signature: Any, arguments: Any) -> Any:
    return context.unpack_value(builder, signature.return_type, _item(builder, *arguments))


@lower_builtin(operator.setitem, Span, types.intp, types.Any)
def _set(context: Any, builder: Any, signature: Any, arguments: Any) -> Any:
    span, at, value = arguments
    context.pack_value(builder, signature.args[2], value, _item(builder, span, at))
    return context.get_dummy_value()


@lower_builtin(operator.getitem, Span, types.SliceType)
def _slice(context: Any, builder: Any, signature: Any, arguments: Any) -> Any:
    size, (start, stop) = builder.extract_value(arguments[0], 1), _fields(builder, arguments[1])
    stop = builder.select(builder.icmp_signed("<", stop, size), stop, size)
    fields = [_item(builder, arguments[0], start), builder.sub(stop, start)]
    return cgutils.make_anonymous_struct(builder, fields)


@lower_builtin("getiter", Span)
def _start_loop(context: Any, builder: Any, signature: Any, arguments: Any) -> Any:
    at = cgutils.alloca_once_value(builder, context.get_constant(types.intp, 0))
    return cgutils.make_anonymous_struct(builder, [arguments[0], at])


@lower_builtin("iternext", _Loop)
@iternext_impl(RefType.UNTRACKED)
def _next(context: Any, builder: Any, signature: Any, arguments: Any, result: Any) -> None:
    span, position = _fields(builder, arguments[0])
    at = builder.load(position)
    result.set_valid(more := builder.icmp_signed("<", at, builder.extract_value(span, 1)))
    with builder.if_then(more):
        dtype = signature.args[0].yield_type
        result.yield_(context.unpack_value(builder, dtype, _item(builder, span, at)))
        builder.store(cgutils.increment_index(builder, at), position)


@type_callable(prefetch)
def _type_prefetch(_: Any) -> Any:
    return lambda span, at: types.none(span, types.intp)


@lower_builtin(prefetch, Span, types.intp)
def _prefetch(context: Any, builder: Any, signature: Any, arguments: Any) -> Any:
    start = builder.extract_value(arguments[0], 0)
    address = builder.bitcast(builder.gep(start, arguments[1:]), cgutils.voidptr_t)
    how = [cgutils.int32_t(each) for each in (0, 3, 1)]  # to read it, to keep it near, as data
    takes = ir.FunctionType(ir.VoidType(), [each.type for each in (address, *how)])
    builder.call(
        cgutils.get_or_insert_function(builder.module, takes, "llvm.prefetch.p0"), [address, *how]
    )
    return context.get_dummy_value()
