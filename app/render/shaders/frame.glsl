// What every shader knows of the frame. Positions are in metres, relative to the camera.

layout(std140) uniform Frame {
    mat4 shadow_matrices[4];
    vec4 shadow_texels; // metres across a texel of each cascade
    vec4 sun;           // toward the sun; w: seconds
    vec4 eye;           // the camera, wrapped to where patterns repeat; w: 1 in a closed room
    vec4 right;         // w: half the view's width, one metre ahead
    vec4 up;            // w: half its height
    vec4 forward;       // w: the number of cascades
    vec4 lens;          // near, far, haze per metre, and the distance at which haze begins
    vec4 wilds;         // how far their map reaches, and where endless land fades out; or 0
    vec4 meadow;        // its grass's colour; w: how much wider blades are, for being fewer
    vec4 treads[8];     // where feet press its plants aside; w: how hard
};

// From a depth buffer's value to metres ahead.
float view_depth(float stored) {
    return lens.x * lens.y / (lens.y * (1.0 - stored) + lens.x * stored);
}

// Turns +Y to `axis`, and +Z as near to `ahead` as it can.
mat3 basis(vec3 axis, vec3 ahead) {
    vec3 side = normalize(cross(axis, ahead));
    return mat3(side, axis, cross(side, axis));
}
