# shellcheck shell=bash
# What the scripts share. Sourcing it moves to the top of the checkout.

cd "$(dirname "${BASH_SOURCE[0]}")/.." || exit
cache=${XDG_CACHE_HOME:-$HOME/.cache}/lanewise

as_root() { if ((EUID == 0)); then "$@"; else sudo "$@"; fi; }

# Two slots for each core, and one for a test that mostly waits.
run_tests() { ctest --parallel $((2 * $(nproc) + 1)) --output-on-failure --no-tests=error --test-dir "$@"; }

# Installs those of the Debian packages that are missing. Elsewhere it names them, and lets the build try.
install_packages() {
    if ! command -v apt-get >/dev/null; then
        echo "This is not Debian or Ubuntu, so install the equivalents of these yourself: $*" >&2
        return
    fi
    local package architecture missing=()
    for package in "$@"; do
        architecture=${package#*:}
        [[ $package == *:* ]] || architecture=$(dpkg --print-architecture)
        dpkg-query -W -f '${Architecture} ${Status}\n' "$package" 2>/dev/null |
            grep -Eq "^($architecture|all) .*ok installed" || missing+=("$package")
    done
    ((${#missing[@]} > 0)) || return 0
    echo "Installing ${missing[*]}" >&2
    as_root apt-get -qq update
    as_root env DEBIAN_FRONTEND=noninteractive apt-get -qq install -y --no-install-recommends "${missing[@]}" >/dev/null
}

install_build_packages() {
    install_packages g++ cmake ninja-build ccache pkg-config libsodium-dev libgmp-dev libfmt-dev libcli11-dev \
        nlohmann-json3-dev
}

install_test_packages() {
    install_packages catch2 libssl-dev python3 binutils valgrind qemu-user age time openssl pari-gp libbearssl-dev \
        libopenmpi-dev openmpi-bin libpari-dev pari-seadata verilator iverilog yosys zsh fish
}

# The cross compiler for AArch64, its libraries, and an emulator.
install_arm_packages() {
    if ! dpkg --print-foreign-architectures | grep -qx arm64; then
        as_root dpkg --add-architecture arm64
    fi
    install_packages g++-aarch64-linux-gnu qemu-user catch2 python3 \
        {libsodium-dev,libgmp-dev,libfmt-dev,libssl-dev,libstdc++6}:arm64
}

# Without an nvcc on the PATH, installs NVIDIA's own Python packages of it into the cache.
find_nvcc() {
    if [[ -n ${CUDACXX:-} ]] || command -v nvcc >/dev/null; then
        return
    fi
    install_packages python3-venv
    local venv=$cache/cuda
    [[ -x $venv/bin/pip ]] || python3 -m venv "$venv"
    "$venv/bin/pip" install --quiet --disable-pip-version-check \
        nvidia-{cuda-nvcc,cuda-crt,nvvm}==13.0.88 nvidia-cuda-runtime==13.0.96 nvidia-cuda-cccl==13.0.85
    local toolkit=("$venv"/lib/*/site-packages/nvidia/cu13)
    # nvcc and CMake look for the libraries where a full toolkit has them.
    ln -sfn lib "${toolkit[0]}/lib64"
    ln -sf libcudart.so.13 "${toolkit[0]}/lib/libcudart.so"
    export CUDACXX=${toolkit[0]}/bin/nvcc
}

# Prepares build/. The arguments go to CMake.
configure() {
    install_build_packages
    # Ubuntu 22.04 has gcc 11 by default.
    if [[ -z ${CXX:-} ]] && (($(g++ -dumpversion | cut -d. -f1) < 12)); then
        install_packages g++-12
        export CXX=g++-12
    fi
    local generator=()
    if [[ ! -e build/CMakeCache.txt ]] && command -v ninja >/dev/null; then
        generator=(-G Ninja)
    fi
    cmake -B build --log-level=WARNING "${generator[@]}" "$@"
}

build() {
    configure "$@"
    cmake --build build --parallel "$(nproc)"
}
