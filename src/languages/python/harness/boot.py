"""The only part passed on the command line: reads the rest from standard input."""

import sys

# The working folder holds students' files, which must not shadow what the harness imports.
del sys.path[0]


def boot() -> None:
    import json
    import marshal
    from importlib.machinery import ModuleSpec
    from types import ModuleType

    # The harness needs these, and may itself still be being compiled.
    for name in ("ast", "contextlib", "copy", "random", "signal", "typing"):
        __import__(name)
    settings = json.loads(sys.stdin.buffer.readline())
    modules = {**settings["sources"], **marshal.loads(sys.stdin.buffer.read(settings["compiled_bytes"]))}

    class Harness:
        """Compiles a module that few programs need when it is first imported, so that it costs the rest nothing."""

        def find_spec(self, name: str, *_: object) -> "ModuleSpec | None":
            return ModuleSpec(name, self, is_package="." not in name) if name in modules else None  # type: ignore[arg-type]

        def create_module(self, _: ModuleSpec) -> None:
            return None

        def exec_module(self, module: ModuleType) -> None:
            code = modules[module.__name__]
            exec(compile(code, f"<{module.__name__}>", "exec") if isinstance(code, str) else code, vars(module))

    sys.path.extend(settings["packages"])
    sys.meta_path.insert(0, Harness())
    __import__("_mazegrade.serve").serve.main(settings)


boot()
