from collections.abc import Sequence

class FileDescriptor: ...

class FieldDescriptor:
    name: str
    message_type: Descriptor | None

class Descriptor:
    fields: Sequence[FieldDescriptor]
