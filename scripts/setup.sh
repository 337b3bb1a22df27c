# Set-up steps that the other scripts share. Source it from the project's root.

# Installs Debian packages, or names them where that cannot be done.
install_packages() {
    local sudo=
    [ "$(id -u)" = 0 ] || sudo=sudo
    if ! { command -v apt-get >/dev/null && $sudo apt-get update -qq &&
        $sudo env DEBIAN_FRONTEND=noninteractive apt-get install -qq -y "$@"; } >&2; then
        echo "Please install these packages (Debian's names): $*" >&2
        exit 1
    fi
}

# Enters the project's virtual environment, with a dependency group of pyproject.toml installed.
use_venv() {
    [ -x .venv/bin/pip ] || python3 -m venv .venv
    source .venv/bin/activate
    pip install --quiet --disable-pip-version-check 'pip>=25.1' >&2
    pip install --quiet --disable-pip-version-check --group "$1" >&2
}

# Installs Debian's Chromium, unless there is one or CHROMIUM names another browser.
use_chromium() {
    [ -n "${CHROMIUM:-}" ] || command -v chromium >/dev/null || install_packages chromium fonts-dejavu-core
}
