# Sourced by ./run and ./run-tests, which set $root. `set_up` readies .venv and sets $bin.

set_up() {
    root=$(CDPATH= cd -- "$root" && pwd -P)
    for python in python3 python python3.14 python3.13 python3.12 python3.11 ""; do
        if [ -z "$python" ]; then
            echo "Rulebound needs Python 3.11 or later, and none is on the PATH." >&2
            exit 2
        fi
        "$python" -I -S -c 'import sys; sys.exit(sys.version_info < (3, 11))' 2>/dev/null && break
    done
    "$python" -I "$root/scripts/set_up.py" "$@" >&2 </dev/null
    bin=$root/.venv/bin
    [ -d "$bin" ] || bin=$root/.venv/Scripts
}
