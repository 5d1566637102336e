#!/usr/bin/env bash
# Gradescope runs this once, as it builds the image. Written by `mazegrade kit gradescope`.
set -euo pipefail
cd "$(dirname "$0")"
@PATH@

install_packages() {
    apt-get update
    DEBIAN_FRONTEND=noninteractive apt-get install -y "$@"
}

# Ubuntu has one Python, and the deadsnakes archive has the others.
need_python() {
    "$1" -c '' 2>/dev/null && return
    install_packages software-properties-common
    add-apt-repository -y ppa:deadsnakes/ppa
    install_packages "$1"
}

python3 -c 'import @MODULE@' 2>/dev/null || install_packages @PACKAGE@
@INSTALL@

# An image that cannot mark should fail now, and not on the first student.
grader/bin/mazegrade --version || {
    echo "mazegrade cannot run on this image's $(getconf GNU_LIBC_VERSION). Make the kit with --grader and a manylinux2014 wheel." >&2
    exit 1
}
grader/bin/mazegrade rubric check rubric.toml --python @PYTHON@
