"""The messages and enums of broadside.proto, generated when the package is built."""

from .broadside_pb2 import *  # noqa: F401, F403
