// One level with its world.
import type { Paint, World } from "inkfield";
import { type Assets, PaintScene } from "inkfield/three";
import { MathUtils, Raycaster, Vector2, Vector3 } from "three";
import type { Level } from "./level.js";
import type { Stage } from "./stage.js";

/** Of the level's diagonal, at the middle of the slider. */
const USUAL_RADIUS = 1 / 55;
const RADIUS_LIMITS = [0.22, 12] as const;
const SPRAY = { bursts: 30, shots: 9, reach: 0.75, spread: 0.13 };
const raycaster = new Raycaster();

export class Game {
    readonly ink: PaintScene;
    readonly usualRadius: number;

    /** If this throws, the world has been disposed. */
    constructor(
        readonly stage: Stage,
        readonly world: World,
        readonly level: Level,
        assets: Assets,
    ) {
        this.usualRadius = MathUtils.clamp(
            USUAL_RADIUS * level.bounds.getSize(new Vector3()).length(),
            ...RADIUS_LIMITS,
        );
        this.ink = new PaintScene(world, stage.scene, { renderer: stage.renderer, ...assets });
        try {
            this.ink.add(level.root, { key: "level" });
        } catch (error) {
            this.dispose();
            throw error;
        }
    }

    paint(point: Vector2, paint: Paint): void {
        raycaster.setFromCamera(point, this.stage.camera);
        const { origin, direction } = raycaster.ray;
        this.world.paint({ ...paint, kind: "ray", position: origin, direction });
    }

    /** Bursts of shots all over the view, of each layer in turn. */
    spray(radius: number): void {
        const layers = this.world.configuredLayers;
        const offset = (reach: number) =>
            new Vector2(
                MathUtils.seededRandom() - 0.5,
                MathUtils.seededRandom() - 0.5,
            ).multiplyScalar(2 * reach);
        for (let burst = 0; burst < SPRAY.bursts && layers.length > 0; burst++) {
            const aim = offset(SPRAY.reach);
            for (let shot = 0; shot < SPRAY.shots; shot++) {
                this.paint(offset(SPRAY.spread).add(aim), {
                    layer: layers[burst % layers.length],
                    radius: radius * (0.5 + MathUtils.seededRandom()),
                });
            }
        }
    }

    draw(seconds: number): void {
        const { renderer, scene, camera } = this.stage;
        this.level.mixer?.update(seconds);
        this.ink.update(seconds, camera);
        renderer.render(scene, camera);
    }

    dispose(): void {
        this.world.dispose();
        this.ink.dispose();
    }
}
