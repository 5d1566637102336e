"""Run once, with no student's code near: says where the real interpreter lives, and compiles the harness."""

import sys

del sys.path[0]


def shared_libraries() -> "list[str]":
    """On a cluster these lie outside both the system's folders and the interpreter's."""
    import os

    if sys.platform != "linux":
        return []
    with open("/proc/self/maps", errors="replace") as maps:
        mapped = {line.split(None, 5)[-1].strip() for line in maps if ".so" in line}
    return [path for path in sorted(mapped) + os.environ.get("LD_LIBRARY_PATH", "").split(":") if os.path.isabs(path)]


def describe() -> None:
    import os
    import site

    # The package folders are wanted, and not their .pth files, which can be slow and which no submission gets.
    vars(site)["addpackage"] = lambda *_: None
    site.main()
    libraries = [
        path for path in sys.path if os.path.exists(path) and path.startswith((sys.base_prefix, sys.base_exec_prefix))
    ]
    installed = [*site.getsitepackages(), site.getusersitepackages()]
    try:
        import _ctypes  # noqa: F401

        can_fork = "yes"
    except ImportError:
        can_fork = "no"
    facts = [
        ("version", ".".join(map(str, sys.version_info[:3]))),
        ("implementation", sys.implementation.name),
        ("executable", getattr(sys, "_base_executable", sys.executable) if os.name == "nt" else sys.executable),
        ("forks", can_fork),
        ("readable", os.path.dirname(os.__file__)),
        ("readable", os.path.join(sys.base_prefix, "lib")),
        ("readable", os.path.join(sys.prefix, "pyvenv.cfg")),
    ]
    facts += [("readable", path) for path in libraries if path.endswith((".zip", "lib-dynload", "DLLs"))]
    if getattr(sys, "_framework", ""):
        # On macOS, such a `python3` only starts the real one. That and its library lie beside `lib`.
        facts.append(("readable", sys.base_prefix))
    facts += [("readable", path) for path in shared_libraries()]
    facts += [("packages", path) for path in sys.path if path in installed]
    sys.stdout.buffer.write("".join(key + "=" + value + "\n" for key, value in facts).encode("utf-8", "replace"))
    sys.stdout.buffer.write(b"described\n")
    sys.stdout.buffer.flush()


def compile_harness() -> None:
    """Reads each module's name and then its source, all separated by zero bytes."""
    import marshal

    pieces = sys.stdin.buffer.read().decode().split("\0")
    modules = {name: compile(source, "<" + name + ">", "exec") for name, source in zip(pieces[::2], pieces[1::2])}
    compiled = marshal.dumps(modules)
    sys.stdout.buffer.write(len(compiled).to_bytes(4, "little") + compiled)
    sys.stdout.buffer.flush()


describe()
compile_harness()
