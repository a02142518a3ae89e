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

# dbt 1.11 installs on Python 3.14, and then crashes.
supported_python() {
    local python
    for python in ${PYTHON:-python3 python3.13 python3.12 python3.11}; do
        if "$python" -c 'import sys; sys.exit(not (3, 11) <= sys.version_info < (3, 14))' 2>/dev/null; then
            echo "$python"
            return
        fi
    done
    fail "Python 3.11, 3.12 or 3.13 is needed, as dbt does not yet run on 3.14. Install one, or set PYTHON to it."
}

# require NAME installs requirements/NAME.txt, unless it is installed as it stands now.
require() {
    local stamp=$venv/installed-$1 wanted python
    wanted=$(cat "$project"/{requirements/"$1".txt,requirements/pins.txt,pyproject.toml} | cksum)
    [[ -f $stamp && $(<"$stamp") == "$wanted" ]] && return
    if [[ ! -x $venv/bin/pip ]]; then
        python=$(supported_python) || exit 1
        "$python" -m venv "$venv"
    fi
    (PYTHON=$venv/bin/python supported_python) >/dev/null 2>&1 ||
        fail "$venv has a Python that dbt does not run on. Delete that folder, and run this again."
    echo "recs: installing the $1 requirements into $venv" >&2
    (cd "$project" && "$venv/bin/python" -m pip install --quiet --disable-pip-version-check \
        --requirement "requirements/$1.txt" --constraint requirements/pins.txt)
    echo "$wanted" >"$stamp"
}
