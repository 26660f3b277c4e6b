// Turns a drag of the mouse or of one finger into points to paint.
import { Vector2 } from "three";

const STEP_PIXELS = 10;
/** A second finger that follows this soon means the camera, and the first must not leave a mark. */
const SECOND_FINGER_MILLISECONDS = 120;

/** `paint` gets points from -1 to 1 across the canvas, with Y up. */
export function watchPointer(canvas: HTMLCanvasElement, paint: (point: Vector2) => void): void {
    const down = new Set<number>();
    let last: Vector2 | null = null;
    let waiting = 0;

    function paintAt({ x, y }: Vector2): void {
        paint(new Vector2((2 * x) / canvas.clientWidth - 1, 1 - (2 * y) / canvas.clientHeight));
    }

    function begin(): void {
        clearTimeout(waiting);
        waiting = 0;
        if (last) {
            paintAt(last);
        }
    }

    canvas.addEventListener(
        "pointerdown",
        ({ pointerId, pointerType, button, clientX, clientY }) => {
            down.add(pointerId);
            last = down.size === 1 && button === 0 ? new Vector2(clientX, clientY) : null;
            if (pointerType === "touch") {
                clearTimeout(waiting);
                waiting = window.setTimeout(begin, SECOND_FINGER_MILLISECONDS);
            } else {
                begin();
            }
        },
    );
    canvas.addEventListener("pointermove", ({ clientX, clientY }) => {
        const goal = new Vector2(clientX, clientY);
        while (last && !waiting && last.distanceTo(goal) >= STEP_PIXELS) {
            paintAt(last.lerp(goal, STEP_PIXELS / last.distanceTo(goal)));
        }
    });
    for (const type of ["pointerup", "pointercancel"] as const) {
        canvas.addEventListener(type, ({ pointerId }) => {
            if (waiting && type === "pointerup") {
                begin();
            }
            down.delete(pointerId);
            last = null;
        });
    }
}
