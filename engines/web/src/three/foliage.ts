// Makes a built-in plant sway, and lets light through its leaves.
import type { IUniform, Material } from "three";

const SWAY = /* glsl */ `
vec3 root = (modelMatrix * instanceMatrix[3]).xyz / ink_plant.x;
float rise = clamp(position.y / ink_plant.y, 0.0, 1.0);
float gust = sin(0.8 * root.x + 0.4 * root.z - 1.7 * ink_seconds);
float flutter = sin(3.9 * ink_seconds + 40.0 * fract(7.3 * root.x + 5.1 * root.z));
vec3 wind = vec3(0.9, 0.0, 0.45) * (0.3 + 0.7 * gust) + vec3(-0.15, 0.0, 0.3) * flutter;
vec3 along = wind * mat3(instanceMatrix) / max(length(instanceMatrix[1].xyz), 1e-6);
transformed += along * ink_plant.z * rise * rise;
`;

/** A leaf is lit alike from both sides. */
const THIN_LEAVES = /* glsl */ `
#if defined(DOUBLE_SIDED) && !defined(FLAT_SHADED)
    normal *= faceDirection;
#endif
`;

const BEND = 0.09;

export function animate(
    material: Material,
    seconds: IUniform<number>,
    unitsPerMeter: number,
    height: number,
    sways: boolean,
): void {
    const reach = sways ? BEND * Math.sqrt(height * unitsPerMeter) : 0;
    material.onBeforeCompile = (shader) => {
        shader.uniforms.ink_seconds = seconds;
        shader.uniforms.ink_plant = { value: [unitsPerMeter, height, reach] };
        shader.vertexShader =
            `uniform float ink_seconds;\nuniform vec3 ink_plant;\n${shader.vertexShader}`.replace(
                "#include <begin_vertex>",
                `$&${SWAY}`,
            );
        shader.fragmentShader = shader.fragmentShader.replace(
            "#include <normal_fragment_begin>",
            `$&${THIN_LEAVES}`,
        );
    };
}
