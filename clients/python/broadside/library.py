"""The C interface of libbroadside.so, through ctypes."""

import ctypes
import functools
import os

from .errors import BroadsideError, InputError

BAD_ARGUMENT = 1


class Bytes(ctypes.Structure):
    _fields_ = [("data", ctypes.c_void_p), ("size", ctypes.c_size_t)]


@functools.cache
def _library() -> ctypes.CDLL:
    try:
        library = ctypes.CDLL(os.environ.get("BROADSIDE_LIBRARY") or "libbroadside.so")
    except OSError as error:
        raise BroadsideError(
            f"{error}; install Broadside, or set BROADSIDE_LIBRARY to the path of libbroadside.so"
        ) from error
    library.broadside_last_error.restype = ctypes.c_char_p
    return library


def call(function: str, *arguments: object) -> None:
    if status := _library()[f"broadside_{function}"](*arguments):
        cause = _library().broadside_last_error().decode(errors="replace")
        raise InputError(cause) if status == BAD_ARGUMENT else BroadsideError(cause)


def call_for_bytes(function: str, *arguments: object) -> bytes:
    result = Bytes()
    call(function, *arguments, ctypes.byref(result))
    return ctypes.string_at(result.data, result.size)


def call_for_number(function: str, *arguments: object) -> ctypes.c_uint64:
    result = ctypes.c_uint64()
    call(function, *arguments, ctypes.byref(result))
    return result


def with_size(data: bytes) -> tuple[bytes, ctypes.c_size_t]:
    return data, ctypes.c_size_t(len(data))
