"""What a visitor may do. The guard finds her role, and routes ask for it."""

from enum import Enum, auto

from fastapi import Depends, HTTPException, Request

_ROLE = "locator.role"


class Role(Enum):
    READER = auto()  # came with a shared dashboard's token
    EDITOR = auto()  # came with its second token
    OWNER = auto()  # sits at the machine, whose dashboard has no token


def admit(request: Request, role: Role) -> None:
    """Let the rest of the request act in this role."""
    request.scope[_ROLE] = role


def role_of(request: Request) -> Role:
    """One who was never admitted only reads."""
    role: Role = request.scope.get(_ROLE, Role.READER)
    return role


def may_change(request: Request) -> bool:
    return role_of(request) is not Role.READER


async def _refuse_readers(request: Request) -> None:
    if not may_change(request):
        raise HTTPException(403, "changes need the dashboard's edit token, which is LOCATOR_EDIT_TOKEN")


MAY_CHANGE = Depends(_refuse_readers)  # among the dependencies of every route that changes something
