/* The key bindings. Keys go by their place on the keyboard, so WASD works on any layout. */
#include "viewer/input.h"

#define RADIANS_A_PIXEL 0.0024
#define ARROW_TURN_RATE 1.9 /* radians a second */
#define BRUSH_STEP 1.2

static void show_terminal(viewer_window *window, bool open) {
    window->terminal.open = open;
    window->input = (viewer_input){0};
    if (open) {
        SDL_SetRelativeMouseMode(SDL_FALSE);
        SDL_StartTextInput();
    } else {
        SDL_StopTextInput();
    }
}

static void press_weapon_key(game_state *game, SDL_Scancode key) {
    int32_t digit = (int32_t)key - SDL_SCANCODE_1;
    if (digit >= 0 && key <= SDL_SCANCODE_0 && digit < ink_layer_count(game->stage->world)) {
        game_choose_layer(game, digit);
    } else if (key == SDL_SCANCODE_Q || key == SDL_SCANCODE_E) {
        game_choose_layer(game, game->painter.layer + (key == SDL_SCANCODE_E ? 1 : -1));
    } else if (key == SDL_SCANCODE_T) {
        game_next_style(game);
    } else if (key == SDL_SCANCODE_LEFTBRACKET || key == SDL_SCANCODE_RIGHTBRACKET) {
        game_scale_brush(game, key == SDL_SCANCODE_RIGHTBRACKET ? BRUSH_STEP : 1 / BRUSH_STEP);
    }
}

static void press_key(viewer_window *window, SDL_Scancode key) {
    game_state *game = window->game;
    window->input.held[key] = window->input.tapped[key] = true;
    game->player.flying ^= key == SDL_SCANCODE_F;
    game->bots_on ^= key == SDL_SCANCODE_B;
    window->cell_strip ^= key == SDL_SCANCODE_V;
    window->hide_minimap ^= key == SDL_SCANCODE_M;
    window->hide_help ^= key == SDL_SCANCODE_H;
    if (key == SDL_SCANCODE_R) {
        game_respawn(game);
    } else if (key == SDL_SCANCODE_G) {
        game_toggle_building(game);
    } else if (key == SDL_SCANCODE_L) {
        game_next_quality(game);
    } else if (key == SDL_SCANCODE_K) {
        game_toggle_backend_colors(game);
    } else if (key == SDL_SCANCODE_ESCAPE) {
        window->quit = !SDL_GetRelativeMouseMode();
        SDL_SetRelativeMouseMode(SDL_FALSE);
    } else {
        press_weapon_key(game, key);
    }
}

static void handle_key_down(viewer_window *window, const SDL_KeyboardEvent *event) {
    SDL_Scancode key = event->keysym.scancode;
    bool open = window->terminal.open;
    if (key == SDL_SCANCODE_GRAVE || key == SDL_SCANCODE_F1 ||
        (open && key == SDL_SCANCODE_ESCAPE)) {
        show_terminal(window, event->repeat ? open : !open);
    } else if (open) {
        terminal_press(&window->terminal, &event->keysym);
    } else if (!event->repeat) {
        press_key(window, key);
    }
}

static void handle_mouse(viewer_window *window, const SDL_Event *event) {
    if (event->type == SDL_MOUSEBUTTONDOWN) {
        SDL_SetRelativeMouseMode(SDL_TRUE);
        window->input.buttons_held |= SDL_BUTTON(event->button.button);
        window->input.buttons_tapped |= SDL_BUTTON(event->button.button);
    } else if (event->type == SDL_MOUSEBUTTONUP) {
        window->input.buttons_held &= ~SDL_BUTTON(event->button.button);
    } else if (event->type == SDL_MOUSEMOTION && SDL_GetRelativeMouseMode()) {
        player_turn(&window->game->player, RADIANS_A_PIXEL * event->motion.xrel,
                    -RADIANS_A_PIXEL * event->motion.yrel);
    } else if (event->type == SDL_MOUSEWHEEL) {
        game_scale_brush(window->game, pow(BRUSH_STEP, event->wheel.y));
    }
}

static void handle(viewer_window *window, const SDL_Event *event) {
    if (event->type == SDL_QUIT) {
        window->quit = true;
    } else if (event->type == SDL_KEYDOWN) {
        handle_key_down(window, &event->key);
    } else if (event->type == SDL_KEYUP) {
        window->input.held[event->key.keysym.scancode] = false;
    } else if (!window->terminal.open) {
        handle_mouse(window, event);
    } else if (event->type == SDL_TEXTINPUT && strcmp(event->text.text, "`") != 0) {
        terminal_type(&window->terminal, event->text.text);
    }
}

static double axis(const viewer_input *input, SDL_Scancode positive, SDL_Scancode negative) {
    return (input->held[positive] || input->tapped[positive]) -
           (input->held[negative] || input->tapped[negative]);
}

player_controls input_poll(viewer_window *window, double seconds) {
    SDL_Event event;
    while (!window->terminal.entered && SDL_PollEvent(&event)) {
        handle(window, &event);
    }
    viewer_input *input = &window->input;
    double turn = ARROW_TURN_RATE * fmin(seconds, GAME_LONGEST_STEP);
    player_turn(&window->game->player, turn * axis(input, SDL_SCANCODE_RIGHT, SDL_SCANCODE_LEFT),
                turn * axis(input, SDL_SCANCODE_UP, SDL_SCANCODE_DOWN));
    uint32_t buttons = input->buttons_held | input->buttons_tapped;
    player_controls controls = {.forward = axis(input, SDL_SCANCODE_W, SDL_SCANCODE_S),
                                .right = axis(input, SDL_SCANCODE_D, SDL_SCANCODE_A),
                                .up = axis(input, SDL_SCANCODE_SPACE, SDL_SCANCODE_C),
                                .hurry = input->held[SDL_SCANCODE_LSHIFT] ||
                                         input->held[SDL_SCANCODE_RSHIFT],
                                .fire = buttons & SDL_BUTTON_LMASK,
                                .erase = buttons & SDL_BUTTON_RMASK,
                                .harvest = input->tapped[SDL_SCANCODE_X]};
    memset(input->tapped, 0, sizeof input->tapped);
    input->buttons_tapped = 0;
    return controls;
}
