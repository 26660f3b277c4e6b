#!/bin/sh
# Installs the missing Debian packages of the groups that are named, and says which.
# On other systems it names what is needed, and lets the build find out what is there.
set -eu

packages=
for group in "$@"; do
    case $group in
    program)
        packages="$packages gcc libc6-dev make cmake pkg-config libxxhash-dev libyaml-dev
            libjansson-dev libassimp-dev libstb-dev libsdl2-dev libepoxy-dev libegl-dev
            libegl-mesa0 libgl1 libglx-mesa0 libgl1-mesa-dri libgles2 libcglm-dev
            libpthreadpool-dev fonts-dejavu-core"
        ;;
    test) packages="$packages libcmocka-dev binutils xvfb xauth" ;;
    bench) packages="$packages g++ libembree-dev libopenvdb-dev libboost-dev libtbb-dev" ;;
    lint) packages="$packages clang-format clang-tidy shellcheck" ;;
    cross) packages="$packages clang gcc-aarch64-linux-gnu libc6-dev-arm64-cross qemu-user" ;;
    *)
        echo "usage: $0 program|test|bench|lint|cross..." >&2
        exit 2
        ;;
    esac
done

# The lists are split into words on purpose.
# shellcheck disable=SC2086
set -- $packages
if ! command -v apt-get >/dev/null || ! command -v dpkg-query >/dev/null; then
    echo "This system has no apt. The build needs its equivalents of these Debian packages: $*"
    exit 0
fi

missing=
for package in "$@"; do
    if ! dpkg-query -W -f '${db:Status-Status}\n' "$package" 2>/dev/null | grep -qx installed; then
        missing="$missing $package"
    fi
done
[ -n "$missing" ] || exit 0

echo "Installing the missing Debian packages:$missing"
as_root=
[ "$(id -u)" -eq 0 ] || as_root=sudo
$as_root apt-get update -qq
# shellcheck disable=SC2086
$as_root env DEBIAN_FRONTEND=noninteractive apt-get install -y -qq --no-install-recommends $missing >/dev/null
