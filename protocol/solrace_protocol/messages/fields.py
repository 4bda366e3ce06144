"""The kinds of field that requests of several areas share, each with its bounds."""

from typing import Annotated, TypeAlias

import msgspec

from solrace_protocol.links import ID_PATTERN

Id: TypeAlias = Annotated[str, msgspec.Meta(pattern=f"^{ID_PATTERN}$")]
Key: TypeAlias = Annotated[str, msgspec.Meta(max_length=64)]  # a word or a code, to be looked up
NumberInQuery: TypeAlias = Annotated[str, msgspec.Meta(pattern="^[0-9]{1,9}$")]
Password: TypeAlias = Annotated[str, msgspec.Meta(max_length=256)]  # the server's, for making rooms
ServerUrl: TypeAlias = Annotated[str, msgspec.Meta(max_length=200)]
