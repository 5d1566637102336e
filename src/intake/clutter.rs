//! Files and folders that tools leave behind, which are nobody's work.

pub fn is_clutter(name: &str) -> bool {
    const NAMES: [&str; 6] = ["__MACOSX", "__pycache__", "site-packages", "node_modules", "Thumbs.db", "desktop.ini"];
    (name.starts_with('.') && name != ".." && !name.starts_with("../")) || NAMES.contains(&name)
}

/// Only these are left out, as a student's own files may lie in the root of a virtual environment.
pub fn is_of_environment(name: &str) -> bool {
    const NAMES: [&str; 13] = [
        "bin",
        "scripts",
        "lib",
        "lib64",
        "libs",
        "library",
        "dlls",
        "include",
        "share",
        "etc",
        "tools",
        "conda-meta",
        "pyvenv.cfg",
    ];
    NAMES.iter().any(|known| known.eq_ignore_ascii_case(name))
}

/// Whether a build system or a documentation tool made the folder, going by the names of what it holds.
pub fn is_generated(folder: &str, children: &[&str]) -> bool {
    const MARKERS: [&str; 8] = [
        "CMakeCache.txt",
        "meson-info",
        "build.ninja",
        "CACHEDIR.TAG",
        "maven-status",
        "doxygen.css",
        "doxygen.sty",
        "allclasses-index.html",
    ];
    // A build that was run among the sources leaves its marker beside them.
    let is_project = children.iter().any(|name| matches!(*name, "CMakeLists.txt" | "meson.build"));
    matches!(folder, "CMakeFiles" | "_deps") || (!is_project && children.iter().any(|name| MARKERS.contains(name)))
}
