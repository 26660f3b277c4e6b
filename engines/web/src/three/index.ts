// The three.js adapter.
export { builtinModel } from "./builtin.js";
export {
    type AddOptions,
    type Assets,
    CAMERA_VIEWER,
    PaintScene,
    type PaintSceneOptions,
} from "./scene.js";
