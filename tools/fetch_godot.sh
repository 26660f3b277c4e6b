#!/bin/sh
# Unpacks Godot 4 from Debian unstable into a folder, with the libraries and the software drivers
# that it needs, and writes FOLDER/godot to start it. The system's own packages stay untouched.
# usage: fetch_godot.sh FOLDER
set -eu
mkdir -p "$1"
folder=$(cd "$1" && pwd)
[ ! -x "$folder/godot" ] || exit 0

echo "Unpacking Debian's Godot into $1"
"$(dirname "$0")/private_apt.sh" "$folder/apt" deb install --download-only godot libgl1-mesa-dri \
    mesa-vulkan-drivers libvulkan1 libgl1 libegl1 libxcursor1 libxinerama1 libxi6 libxrandr2 \
    libxkbcommon0 libfontconfig1
for package in "$folder"/apt/cache/archives/*.deb; do
    dpkg-deb -x "$package" "$folder/root"
done
rm -r "$folder/apt"

cat >"$folder/godot" <<'SCRIPT'
#!/bin/sh
root=$(dirname "$(readlink -f "$0")")/root
libraries=$root/usr/lib/$(uname -m)-linux-gnu
export VK_DRIVER_FILES="${VK_DRIVER_FILES:-$(echo "$root"/usr/share/vulkan/icd.d/lvp_icd*.json)}"
exec "$libraries"/ld-linux-*.so.? --library-path "$libraries:$libraries/pulseaudio" \
    "$root/usr/bin/godot" "$@"
SCRIPT
chmod +x "$folder/godot"
