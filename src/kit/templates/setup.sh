#!/usr/bin/env bash
# Gradescope runs this once, as it builds the image. Written by `mazegrade kit gradescope`.
set -euo pipefail
cd "$(dirname "$0")"

install_packages() {
    apt-get update
    DEBIAN_FRONTEND=noninteractive apt-get install -y "$@"
}

python3 -c 'import @MODULE@' 2>/dev/null || install_packages @PACKAGE@
@INSTALL@

# An image that cannot mark should fail now, and not on the first student.
grader/bin/mazegrade rubric check rubric.toml
