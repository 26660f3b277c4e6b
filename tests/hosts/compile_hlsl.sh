#!/bin/sh
# Compiles a pixel shader from HLSL to SPIR-V, and that to GLSL which the tests can run.
# usage: compile_hlsl.sh SHADERS_FOLDER SOURCE OUTPUT
set -eu
glslangValidator -D -V --quiet -S frag -e main --auto-map-bindings -I"$1" -o "$3.spv" "$2"
# As DXC does, this resolves textures that are held in variables.
spirv-opt --legalize-hlsl -o "$3.legal.spv" "$3.spv"
spirv-cross --version 330 --no-420pack-extension --glsl-emit-ubo-as-plain-uniforms \
    --output "$3.crossed" "$3.legal.spv"
# Uniforms come back in a struct, and textures paired with samplers. Both get their own names again.
block=$(sed -n 's/^uniform _Global \(.*\);$/\1/p' "$3.crossed")
sed -E -e '/^struct _Global$/,/^};$/{/^    /!d;s/^    /uniform /}' -e '/^uniform _Global /d' \
    -e "s/\\b$block\\.//g" \
    -e 's/SPIRV_Cross_Combined(\w+)(SPIRV_Cross_DummySampler|ink_\w+_sampler|filtering)/\1/g' \
    -e 's/\bgiven_/ink_/g' "$3.crossed" >"$3"
