// Puts the paint sampler into the text of three.js's own shaders.
import { PAINT_SHADER } from "../abi.js";

/** Instances in a row of `ink_canvases`, which has two texels for each. */
export const CANVASES_PER_ROW = 512;

const VARYINGS = /* glsl */ `
varying vec3 ink_position; // from the camera, along the world's axes
varying vec3 ink_rest_position;
flat varying ivec4 ink_cell;
flat varying vec4 ink_offset;
`;

const VERTEX_HEAD = /* glsl */ `
uniform bool ink_own_canvas;
uniform ivec4 ink_canvas_cell;
uniform vec4 ink_canvas_offset;
#ifdef USE_INSTANCING
    uniform highp usampler2D ink_canvases;
#endif
`;

const VERTEX_BODY = /* glsl */ `
ink_position = inverse(mat3(viewMatrix)) * mvPosition.xyz;
ink_rest_position = ink_own_canvas ? position : ink_position;
ink_cell = ink_canvas_cell;
ink_offset = ink_canvas_offset;
#ifdef USE_INSTANCING
    if (ink_own_canvas) {
        ivec2 place = ivec2(gl_InstanceID % ${CANVASES_PER_ROW} * 2, gl_InstanceID / ${CANVASES_PER_ROW});
        ink_cell = ivec4(texelFetch(ink_canvases, place, 0));
        ink_offset = uintBitsToFloat(texelFetch(ink_canvases, place + ivec2(1, 0), 0));
    }
#endif
`;

const FRAGMENT_BODY = /* glsl */ `
float ink_coverage = 0.0;
if (ink_layer_mask != 0u) {
    vec3 face = normalize(cross(normalize(dFdx(ink_position)), normalize(dFdy(ink_position))));
    InkMaterial ink = InkMaterial(diffuseColor.rgb, 1.0, 0.0, vec3(0.0), face, 0.0);
    #ifdef INK_LIT
        ink.normal = normalize(normal * mat3(viewMatrix));
        ink.emission = totalEmissiveRadiance;
    #endif
    #ifdef STANDARD
        ink.roughness = roughnessFactor;
        ink.metalness = metalnessFactor;
    #endif
    ink = ink_shade_on(InkCanvas(ink_cell, ink_offset), ink_rest_position, ink, ink_position, face, ink_layer_mask);
    ink_coverage = ink.coverage;
    diffuseColor = vec4(ink.albedo, mix(diffuseColor.a, 1.0, ink.coverage));
    #ifdef INK_LIT
        normal = ink.coverage > 0.0 ? normalize(mat3(viewMatrix) * ink.normal) : normal;
        totalEmissiveRadiance = ink.emission;
    #endif
    #ifdef STANDARD
        roughnessFactor = ink.roughness;
        metalnessFactor = ink.metalness;
    #endif
}
#ifdef USE_TRANSMISSION
    float transmission = transmission * (1.0 - ink_coverage); // hides the uniform from here on
#endif
`;

const MAIN = /^void main\(\)/m;
const VERTEX_HOOK = "#include <clipping_planes_vertex>";
const LIT_HOOK = /#include <lights_(physical|phong|lambert|toon)_fragment>/;
const UNLIT_HOOK = "#include <specularmap_fragment>";

interface Sources {
    vertexShader: string;
    fragmentShader: string;
}

/** Leaves a shader alone if it has paint already, or lacks the lines that paint goes between. */
export function addPaint(shader: Sources): void {
    const lit = LIT_HOOK.test(shader.fragmentShader);
    if (
        shader.vertexShader.includes(VERTEX_BODY) ||
        !shader.vertexShader.includes(VERTEX_HOOK) ||
        !(lit || shader.fragmentShader.includes(UNLIT_HOOK))
    ) {
        return;
    }
    const head = `${lit ? "#define INK_LIT" : ""}\nuniform uint ink_layer_mask;${VARYINGS}${PAINT_SHADER}`;
    shader.vertexShader = shader.vertexShader
        .replace(MAIN, `${VARYINGS}${VERTEX_HEAD}$&`)
        .replace(VERTEX_HOOK, `${VERTEX_BODY}$&`);
    shader.fragmentShader = shader.fragmentShader
        .replace(MAIN, `${head}$&`)
        .replace(lit ? LIT_HOOK : UNLIT_HOOK, `${FRAGMENT_BODY}$&`);
}
