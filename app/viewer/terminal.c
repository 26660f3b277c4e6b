/* Line editing, completion and wrapping for the drop-down console. */
#include "viewer/terminal.h"

#include <stdio.h>

#include "console/console.h"

#define MARGIN 12.0F

static const overlay_color COLOR_ERROR = {1, 0.55F, 0.5F, 1};
static const overlay_color COLOR_PROMPT = {1, 0.85F, 0.4F, 1};

static bool continues_character(char byte) {
    return ((unsigned char)byte & 0xC0) == 0x80;
}

static size_t character_before(const char *text, size_t offset) {
    while (offset > 0 && continues_character(text[--offset])) {
    }
    return offset;
}

/* The offset `count` characters on, or that of the end. */
static size_t characters_after(const char *text, size_t offset, size_t count) {
    for (; count > 0 && text[offset]; count--) {
        while (continues_character(text[++offset])) {
        }
    }
    return offset;
}

static void set_line(viewer_terminal *terminal, const char *text) {
    terminal->cursor = SDL_utf8strlcpy(terminal->line, text, sizeof terminal->line);
    terminal->overflowed = false;
}

void terminal_type(viewer_terminal *terminal, const char *text) {
    size_t added = strcspn(text, "\r\n");
    char *place = terminal->line + terminal->cursor;
    if (strlen(terminal->line) + added >= sizeof terminal->line) {
        terminal->overflowed = true;
        return;
    }
    memmove(place + added, place, strlen(place) + 1);
    memcpy(place, text, added);
    terminal->cursor += added;
}

static void erase(viewer_terminal *terminal, size_t start, size_t end) {
    memmove(terminal->line + start, terminal->line + end, strlen(terminal->line + end) + 1);
    terminal->cursor = start;
    terminal->overflowed = false;
}

/* Completes as much as all commands that begin with the line have in common. */
static void complete(viewer_terminal *terminal) {
    char common[TERMINAL_LINE_BYTES] = "";
    size_t typed = strlen(terminal->line);
    for (uint32_t index = 0; typed > 0 && console_command_name(index); index++) {
        const char *name = console_command_name(index);
        if (strncmp(name, terminal->line, typed) != 0) {
            continue;
        }
        if (!common[0]) {
            snprintf(common, sizeof common, "%s ", name);
            continue;
        }
        size_t shared = 0;
        while (name[shared] && name[shared] == common[shared]) {
            shared++;
        }
        common[shared] = '\0';
    }
    if (common[0]) {
        set_line(terminal, common);
    }
}

static void recall(viewer_terminal *terminal, int64_t back) {
    if (back >= 0 && back <= terminal->entry_count) {
        terminal->recalled = (uint32_t)back;
        set_line(terminal, back > 0 ? terminal->entries[back - 1].command : "");
    }
}

void terminal_press(viewer_terminal *terminal, const SDL_Keysym *key) {
    size_t before = character_before(terminal->line, terminal->cursor);
    size_t after = characters_after(terminal->line, terminal->cursor, 1);
    SDL_Keycode code = key->sym;
    if (code == SDLK_RETURN || code == SDLK_KP_ENTER) {
        terminal->entered = terminal->line[0] || terminal->overflowed;
    } else if (code == SDLK_BACKSPACE) {
        erase(terminal, before, terminal->cursor);
    } else if (code == SDLK_DELETE) {
        erase(terminal, terminal->cursor, after);
    } else if (code == SDLK_LEFT || code == SDLK_RIGHT) {
        terminal->cursor = code == SDLK_LEFT ? before : after;
    } else if (code == SDLK_HOME || code == SDLK_END) {
        terminal->cursor = code == SDLK_HOME ? 0 : strlen(terminal->line);
    } else if (code == SDLK_UP || code == SDLK_DOWN) {
        recall(terminal, (int64_t)terminal->recalled + (code == SDLK_UP ? 1 : -1));
    } else if (code == SDLK_TAB) {
        complete(terminal);
    } else if (code == SDLK_v && key->mod & (KMOD_CTRL | KMOD_GUI)) {
        char *pasted = SDL_GetClipboardText();
        terminal_type(terminal, pasted);
        SDL_free(pasted);
    }
}

bool terminal_run(viewer_terminal *terminal, scene *stage) {
    console interpreter = {.scene = stage};
    terminal_entry *entry = terminal->entries;
    memmove(entry + 1, entry, (TERMINAL_ENTRIES - 1) * sizeof *entry);
    terminal->entry_count += terminal->entry_count < TERMINAL_ENTRIES;
    *entry = (terminal_entry){.failed = true};
    memcpy(entry->command, terminal->line, sizeof entry->command);
    if (terminal->overflowed) {
        snprintf(entry->answer, sizeof entry->answer, "a line here holds at most %d bytes",
                 TERMINAL_LINE_BYTES - 1);
    } else {
        console_reply reply = console_execute(&interpreter, terminal->line);
        entry->failed = reply.cause != NULL;
        if (reply.json) {
            SDL_utf8strlcpy(entry->answer, reply.cause ? reply.cause : reply.json,
                            sizeof entry->answer);
            puts(reply.json);
            fflush(stdout);
        }
        console_reply_free(&reply);
    }
    terminal->entered = false;
    recall(terminal, 0);
    return interpreter.quit;
}

/* Draws wrapped text that ends at `bottom`, and returns where it begins. */
static float draw_wrapped(screen_overlay *overlay, const char *text, size_t columns, float bottom,
                          overlay_color color) {
    size_t rows = (SDL_utf8strlen(text) + columns - 1) / columns;
    float top = bottom - LINE_HEIGHT * rows;
    for (size_t row = 0, start = 0; row < rows; row++) {
        char piece[TERMINAL_LINE_BYTES];
        size_t end = characters_after(text, start, columns);
        snprintf(piece, sizeof piece, "%.*s", (int)(end - start), text + start);
        overlay_text(overlay, FONT_MONO, 2 * MARGIN, top + LINE_HEIGHT * row, color, piece);
        start = end;
    }
    return top;
}

void terminal_draw(const viewer_terminal *terminal, screen_overlay *overlay, int width,
                   int height) {
    float advance = overlay_measure(overlay, FONT_MONO, " ");
    size_t columns = (size_t)SDL_max((width - 3 * MARGIN) / advance, 1);
    float bottom = SDL_floorf(0.45F * height);
    overlay_color backdrop = COLOR_PANEL;
    backdrop.a = 0.93F;
    overlay_fill(overlay, (overlay_box){0, 0, width, bottom + MARGIN}, 0, backdrop);

    size_t cursor = SDL_utf8strnlen(terminal->line, terminal->cursor);
    size_t hidden = cursor > columns ? cursor - columns : 0;
    float y = bottom - LINE_HEIGHT;
    overlay_text(overlay, FONT_MONO, MARGIN, y, COLOR_PROMPT, ">");
    overlay_text(overlay, FONT_MONO, 2 * MARGIN, y, terminal->overflowed ? COLOR_ERROR : COLOR_TEXT,
                 terminal->line + characters_after(terminal->line, 0, hidden));
    overlay_fill(overlay,
                 (overlay_box){2 * MARGIN + advance * (cursor - hidden), y, 2, LINE_HEIGHT}, 0,
                 COLOR_PROMPT);
    y -= MARGIN / 2;
    for (uint32_t index = 0; index < terminal->entry_count && y > 0; index++) {
        const terminal_entry *entry = &terminal->entries[index];
        y = draw_wrapped(overlay, entry->answer, columns, y,
                         entry->failed ? COLOR_ERROR : COLOR_FAINT);
        y = draw_wrapped(overlay, entry->command, columns, y, COLOR_PROMPT);
    }
    draw_wrapped(overlay, "Try: coverage, clear, bots 5000. Tab completes a command.", columns, y,
                 COLOR_FAINT);
}
