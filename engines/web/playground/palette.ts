// The row of tools: a button for each layer with its score, the eraser, and the camera.
import type { Paint, World } from "inkfield";
import { Color } from "three";

type Tool = Omit<Paint, "radius"> | "look";

export class Palette {
    tool: Tool = "look";
    #chosen = "";
    #scores = new Map<string, HTMLElement>();

    constructor(
        readonly element: HTMLElement,
        readonly onChoice: () => void,
    ) {}

    /** Keeps the choice, if that is still there. */
    rebuild(world: World): void {
        this.element.replaceChildren();
        this.#scores = new Map(
            world.configuredLayers.map((layer) => {
                const { r, g, b } = world.look(layer).color;
                return [layer, this.#offer(layer, { layer }, new Color(r, g, b).getStyle())];
            }),
        );
        this.#offer("Erase", { blend: "erase" });
        this.#offer("Look", "look");
        const inputs = Array.from(this.element.querySelectorAll("input"));
        (inputs.find(({ value }) => value === this.#chosen) ?? inputs[0]).click();
    }

    /** Returns the place for its score. */
    #offer(name: string, tool: Tool, color?: string): HTMLElement {
        const input = Object.assign(document.createElement("input"), {
            type: "radio",
            name: "tool",
            value: JSON.stringify(tool),
        });
        input.style.setProperty("--color", color ?? null);
        input.onchange = () => {
            this.#chosen = input.value;
            this.tool = tool;
            this.onChoice();
        };
        const label = Object.assign(document.createElement("label"), { className: "tool" });
        const score = document.createElement("small");
        label.append(input, name, score);
        this.element.append(label);
        return score;
    }

    showScores(world: World): void {
        const { owned } = world.coverage();
        this.#scores.forEach(
            (score, layer) =>
                (score.textContent = `${owned[layer].toFixed(owned[layer] < 10 ? 1 : 0)} m²`),
        );
    }
}
