# Sourced by the other scripts. Finds the project, and keeps .venv in step with requirements/.
project=$(cd "$(dirname "${BASH_SOURCE[0]}")/.." && pwd)
venv=$project/.venv

fail() {
    echo "recs: $*" >&2
    exit 1
}

has_java() {
    "${JAVA_HOME:+$JAVA_HOME/bin/}java" -version >/dev/null 2>&1
}

# require NAME installs requirements/NAME.txt, unless it is installed as it stands now.
require() {
    local stamp=$venv/installed-$1 wanted python=${PYTHON:-python3}
    wanted=$(cat "$project/requirements/$1.txt" "$project/requirements/pins.txt" | cksum)
    [[ -f $stamp && $(<"$stamp") == "$wanted" ]] && return
    if [[ ! -x $venv/bin/pip ]]; then
        "$python" -c 'import sys; sys.exit(sys.version_info < (3, 11))' ||
            fail "Python 3.11 or later is needed. Set PYTHON if it is not '$python'."
        "$python" -m venv "$venv"
    fi
    echo "recs: installing the $1 requirements into $venv" >&2
    "$venv/bin/python" -m pip install --quiet --disable-pip-version-check \
        --requirement "$project/requirements/$1.txt" --constraint "$project/requirements/pins.txt"
    echo "$wanted" >"$stamp"
}
