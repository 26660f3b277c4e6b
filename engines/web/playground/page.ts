// The page's elements. All that is shown goes in as text.

function find<Kind extends HTMLElement>(id: string): Kind {
    return document.getElementById(id) as Kind;
}

export const page = {
    view: find<HTMLCanvasElement>("view"),
    config: find<HTMLTextAreaElement>("config"),
    files: find<HTMLInputElement>("files"),
    size: find<HTMLInputElement>("size"),
    edit: find("edit"),
    editor: find("editor"),
    level: find("level"),
    message: find("message"),
    open: find("open"),
    restart: find("restart"),
    save: find("save"),
    spray: find("spray"),
    tools: find("tools"),
    verdict: find("verdict"),
};

export function say(text: string, line = page.message): void {
    line.textContent = text;
    line.classList.remove("failed");
}

export function complain(error: unknown, about = "", line = page.message): void {
    line.textContent = `${about && `${about}: `}${error instanceof Error ? error.message : error}`;
    line.classList.add("failed");
}

export function download(name: string, bytes: Uint8Array<ArrayBuffer>): void {
    const link = document.createElement("a");
    link.download = name;
    link.href = URL.createObjectURL(new Blob([bytes]));
    link.click();
    URL.revokeObjectURL(link.href);
}
