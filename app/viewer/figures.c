/* Each figure is a table of ellipsoids. */
#include "viewer/figures.h"

#include <cglm/struct/vec3.h>

enum { TEAM, WHITE, DARK };

typedef struct figure_piece {
    ink_vec3 place; /* to the right, up and ahead */
    vec3s radii;
    int coat;
    double swing; /* how far it moves ahead and back */
} figure_piece;

typedef struct figure_stance {
    ink_vec3 origin;
    ink_vec3 forward;
    ink_vec3 right;
    double scale;
    double swing; /* -1 to 1 */
} figure_stance;

/* In heights of a body. */
static const figure_piece bot_pieces[] = {
    {{0, 0.36, 0}, {{0.16F, 0.21F, 0.14F}}, WHITE, 0},
    {{0, 0.71, 0}, {{0.21F, 0.18F, 0.2F}}, TEAM, 0},
    {{0, 0.7, 0.1}, {{0.16F, 0.08F, 0.12F}}, DARK, 0},
    {{-0.06, 0.705, 0.2}, {{0.024F, 0.036F, 0.018F}}, WHITE, 0},
    {{0.06, 0.705, 0.2}, {{0.024F, 0.036F, 0.018F}}, WHITE, 0},
    {{0, 0.4, -0.16}, {{0.1F, 0.14F, 0.09F}}, TEAM, 0},
    {{-0.08, 0.06, 0.02}, {{0.06F, 0.06F, 0.1F}}, DARK, 0.1},
    {{0.08, 0.06, 0.02}, {{0.06F, 0.06F, 0.1F}}, DARK, -0.1},
    {{-0.2, 0.38, 0}, {{0.05F, 0.05F, 0.05F}}, TEAM, -0.08},
    {{0.19, 0.44, 0.13}, {{0.05F, 0.05F, 0.16F}}, DARK, 0},
};

/* In metres from the eye. */
static const ink_vec3 muzzle = {0.29, -0.2, 0.74};
static const figure_piece gun_pieces[] = {
    {{0.29, -0.215, 0.52}, {{0.045F, 0.045F, 0.15F}}, WHITE, -0.04},
    {{0.29, -0.205, 0.66}, {{0.022F, 0.022F, 0.09F}}, DARK, -0.04},
    {{0.29, -0.205, 0.72}, {{0.034F, 0.034F, 0.016F}}, TEAM, -0.04},
    {{0.29, -0.17, 0.49}, {{0.033F, 0.033F, 0.07F}}, TEAM, -0.04},
    {{0.29, -0.29, 0.46}, {{0.024F, 0.08F, 0.032F}}, DARK, -0.04},
};

static ink_vec3 locate(const figure_stance *stance, ink_vec3 place) {
    ink_vec3 up = vec3_cross(stance->right, stance->forward);
    ink_vec3 offset = vec3_along(vec3_scaled(stance->right, place.x), up, place.y);
    return vec3_along(stance->origin, vec3_along(offset, stance->forward, place.z), stance->scale);
}

static void show(const figure_piece *pieces, size_t count, const figure_stance *stance,
                 ink_color team, prop_list *list) {
    const ink_color coats[] = {team, {0.8F, 0.8F, 0.8F}, {0.025F, 0.03F, 0.045F}};
    for (const figure_piece *piece = pieces; piece < pieces + count; piece++) {
        ink_vec3 place = piece->place;
        place.z += piece->swing * stance->swing;
        prop_list_add(list, (render_prop){locate(stance, place), stance->forward,
                                          glms_vec3_scale(piece->radii, (float)stance->scale),
                                          coats[piece->coat], 0.28F});
    }
}

void figure_show_bot(const bot_pose *pose, ink_color color, double phase, prop_list *list) {
    figure_stance stance = {vec3_raised(pose->feet, 0.025 * pose->height * fabs(cos(phase))),
                            pose->heading, vec3_cross(pose->heading, (ink_vec3){0, 1, 0}),
                            pose->height, sin(phase)};
    show(bot_pieces, sizeof bot_pieces / sizeof *bot_pieces, &stance, color, list);
}

/* The gun is drawn small and close, so that it stays out of the walls that the body touches. */
static figure_stance hold_gun(const game_player *player, double recoil) {
    return (figure_stance){player->camera.position, camera_forward(&player->camera),
                           camera_right(&player->camera), 0.35, recoil};
}

void figure_show_gun(const game_player *player, ink_color color, double recoil, prop_list *list) {
    figure_stance stance = hold_gun(player, recoil);
    show(gun_pieces, sizeof gun_pieces / sizeof *gun_pieces, &stance, color, list);
}

ink_vec3 figure_muzzle(const game_player *player) {
    figure_stance stance = hold_gun(player, 0);
    stance.scale = player->scale;
    return locate(&stance, muzzle);
}
