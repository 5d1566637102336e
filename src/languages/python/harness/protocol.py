"""The messages of message.rs and reply.rs, whose fields src/runtime explains. Only type checkers read this module."""

from __future__ import annotations

from typing import Any, Literal, TypedDict

# A student's value as `values.encode` leaves it, or one of ours on its way to them.
Json = Any
Cause = Literal["bug", "deliberate", "import", "environment", "call", "refused"]
Scope = Literal["module", "alias", "nested", "method", "class"]
FaultKind = Literal["syntax", "python2", "tabs"]


class Settings(TypedDict):
    sources: dict[str, str]
    compiled_bytes: int
    packages: list[str]
    child_filter: list[int] | None


class Line(TypedDict):
    file: str
    line: int


class Function(TypedDict):
    name: str
    defined_as: str
    scope: Scope
    owner: str | None
    parameters: list[str]
    fewest: int
    most: int | None
    at: Line


class Fault(TypedDict):
    kind: FaultKind
    message: str
    at: Line
    loses: list[str]


class Outline(TypedDict):
    functions: list[Function]
    classes: list[Function]
    faults: list[Fault]
    may_ask: bool


class Budget(TypedDict):
    steps: int
    idle_steps: int
    patient: bool
    cpu_seconds: int
    output_bytes: int


class Argument(TypedDict, total=False):
    """Has one of its fields."""

    value: Json
    tuple: list[Json]
    lists: list[str]
    pairs: list[list[int]]


class StaffModule(TypedDict):
    name: str
    text: str
    replaces: bool


class Opening(TypedDict):
    sources: list[str]
    staff: list[StaffModule]
    prelude: str
    reads_python_2: bool


class Call(TypedDict):
    function: Function
    arguments: list[Argument | Literal["previous"]]
    keep_arguments: bool


class Launch(TypedDict):
    arguments: list[str]
    input: str


class LineEdit(TypedDict):
    file: str
    line: int
    removes: bool
    text: str | None


class Trial(TypedDict):
    edit: LineEdit | None
    covers: bool


class Tried(TypedDict):
    steps: int
    lines: dict[str, list[int]]
    faults: int


class Suite(TypedDict):
    file: StaffModule
    framework: Literal["pytest", "unittest"]
    tests: list[str]


class Request(TypedDict):
    file: str
    budget: Budget
    maze_name: str
    seed: int
    rows: int
    cols: int
    sizes: list[str]
    argv: list[str]
    maze_file: str | None
    load: Literal["setup", "definitions", "program"]
    functions: list[str]
    substitutes: dict[str, Json] | None
    focus: str | None
    stand_in: str | None
    calls: list[Call]
    driver: StaffModule | None
    record: bool
    locate: bool
    measure: bool
    check_memory: bool
    dialect: Literal["names", "division"] | None
    launch: Launch | None
    trial: Trial | None
    suite: Suite | None


class Probe(TypedDict):
    canary: str
    memory_bytes: int


class Message(TypedDict, total=False):
    """Has one of its fields."""

    probe: Probe
    open: Opening
    run: Request


class Termination(TypedDict, total=False):
    """Always has a kind, which decides the rest."""

    kind: str
    at: Line | None
    error: str
    message: str
    cause: Cause
    module: str | None


class SeenCall(TypedDict):
    function: str
    arguments: list[Json]
    value: Json


class Printed(TypedDict):
    at: Line
    text: str


class Measured(TypedDict):
    steps: int
    busiest: Line | None


class TestResult(TypedDict, total=False):
    """Always has a name."""

    name: str
    failure: str
    frames: list[Line]
    was_skipped: bool
    ending: Termination


class Observation(TypedDict, total=False):
    """Always has an ending and an output."""

    ending: Termination
    output: str
    values: list[Json]
    arguments: list[Json]
    troubles: list[Termination]
    refused: bool
    calls: list[SeenCall]
    variables: list[Json]
    deepest: int
    advanced_at: int
    touches: list[tuple[int, bool, int, int, bool, int]]
    sites: dict[int, Line]
    visits: list[tuple[int, int]]
    own_maze: str | None
    staff_at: Line | None
    returned_at: Line | None
    divided_at: Line | None
    printed: list[Printed]
    threads: int
    exit_code: int | None
    tried: Tried | None
    measured: Measured
    tests: list[TestResult]


class Failure(TypedDict):
    """The reply to any message that the harness could not deal with."""

    failed: Termination
