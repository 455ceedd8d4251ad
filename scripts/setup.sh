# Sourced by the other scripts. It installs only what is missing, and writes only to standard error.

set -euo pipefail

root=$(dirname "$(dirname "$(readlink -f "${BASH_SOURCE[0]}")")")
case $OSTYPE in msys* | cygwin*) bin=$root/.venv/Scripts ;; *) bin=$root/.venv/bin ;; esac
python=$bin/python

# Each entry is a library or a command, then the Debian package that holds it.
for_drawing=(
    libGL.so.1:libgl1 libEGL.so.1:libegl1 libglib-2.0.so.0:libglib2.0-0
    libfontconfig.so.1:libfontconfig1 libdbus-1.so.3:libdbus-1-3 libxkbcommon.so.0:libxkbcommon0
)
for_windows=(
    "${for_drawing[@]}" libxcb-cursor.so.0:libxcb-cursor0 libxcb-icccm.so.4:libxcb-icccm4
    libxcb-keysyms.so.1:libxcb-keysyms1 libxcb-shape.so.0:libxcb-shape0 libxkbcommon-x11.so.0:libxkbcommon-x11-0
)
for_a_virtual_screen=("${for_windows[@]}" Xvfb:xvfb xauth:xauth xdotool:xdotool)
for_tests=(
    "${for_a_virtual_screen[@]}" git:git pdftoppm:poppler-utils rsvg-convert:librsvg2-bin
    pulseaudio:pulseaudio parec:pulseaudio-utils
)

has() { command -v "$1" >/dev/null; }

tell() { echo "chalkplot: $*" >&2; }

# Asks before using sudo. CHALKPLOT_APT=yes or no answers in advance.
apt_install() {
    local as_root=() answer=${CHALKPLOT_APT:-no}
    if [ "$(id -u)" != 0 ]; then
        as_root=(sudo)
        if [ -z "${CHALKPLOT_APT-}" ] && [ -t 0 ] && has sudo; then
            read -r -p "Chalkplot needs $*. Install with sudo apt-get? [y/N] " answer || true
        fi
        [[ $answer == [yY]* ]] || return 1
    fi
    # One unreachable source fails the update, though the others may have all that is needed.
    "${as_root[@]}" apt-get update -qq </dev/null >&2 || true
    "${as_root[@]}" env DEBIAN_FRONTEND=noninteractive apt-get install -y -qq --no-install-recommends "$@" \
        </dev/null >&2
}

# Goes on if they cannot be installed: the program may not need them, and names what it lacks.
need_system() {
    has apt-get || return 0
    local entry libraries missing=()
    libraries=$(PATH=$PATH:/sbin:/usr/sbin ldconfig -p)
    for entry; do
        case $entry in
            *.so.*) [[ $libraries == *"/${entry%:*}"* ]] ;;
            *) has "${entry%:*}" ;;
        esac || missing+=("${entry#*:}")
    done
    [ ${#missing[@]} = 0 ] || apt_install "${missing[@]}" ||
        tell "some system packages are missing; as root, run: apt-get install ${missing[*]}"
}

find_uv() {
    PATH=$PATH:$root/.tools/bin
    has uv && return
    local base pip
    base=$(command -v python3 || command -v python) || { tell "install Python 3.15 first" && exit 1; }
    tell "installing uv into $root/.tools"
    if "$base" -m pip --version &>/dev/null; then
        pip=("$base" -m pip install --upgrade --target "$root/.tools")
    else
        # Debian's Python comes with neither pip nor the means to make an environment that has it.
        "$base" -c "import ensurepip" 2>/dev/null || { has apt-get && apt_install python3-venv; } ||
            { tell "Python has no pip; install uv or, as root, run: apt-get install python3-venv" && exit 1; }
        "$base" -m venv "$root/.tools"
        pip=("$root/.tools/bin/python" -m pip install)
    fi
    PIP_ROOT_USER_ACTION=ignore "${pip[@]}" --quiet uv </dev/null >&2
}

# Brings .venv up to the lock file. The arguments go to `uv sync`; groups installed earlier stay.
need_packages() {
    find_uv
    env -u VIRTUAL_ENV -u UV_PROJECT_ENVIRONMENT uv sync --project "$root" --frozen --inexact "$@" </dev/null >&2
    cp "$root/uv.lock" "$root/.venv/installed.lock"
}

is_installed() { [ -x "$python" ] && cmp -s "$root/uv.lock" "$root/.venv/installed.lock"; }
