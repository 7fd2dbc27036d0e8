#!/usr/bin/env bash
# Gradescope runs this once, to build the autograder's image.
set -euo pipefail
root="${AUTOGRADER:-/autograder}"

if ! python3 -m pip --version; then
  apt-get update
  apt-get install -y python3-pip
fi
python3 -m pip install --quiet --upgrade --target "$root/uv" uv

# Ubuntu 22.04's own Python is 3.10, so there uv fetches a later one.
python=3.12
if python3 -c 'import sys; sys.exit(sys.version_info < (3, 11))'; then
  python="$(python3 -c 'import sys; print(sys.executable)')"
fi
export UV_PYTHON_INSTALL_DIR="$root/python"
"$root/uv/bin/uv" venv --clear --python "$python" "$root/venv"
"$root/uv/bin/uv" pip install --python "$root/venv/bin/python" "$root"/source/workings-*.whl
if [ -s "$root/source/requirements.txt" ]; then
  # Compiled now, or importing them would use up a student's time limit.
  "$root/uv/bin/uv" pip install --python "$root/venv/bin/python" --compile-bytecode \
    --requirement "$root/source/requirements.txt"
fi

chmod -R go-rwx "$root/source/key"
# This also leaves compiled bytecode in the image, which every submission would otherwise wait for.
"$root/venv/bin/python" -I -c 'import numpy.random, numpy.testing, workings.hosted.autograder'
