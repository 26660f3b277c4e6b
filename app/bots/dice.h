/* Seeded random numbers (SplitMix64). Roll once to a statement: C leaves the order of arguments
 * and initialisers to the compiler. */
#ifndef APP_BOTS_DICE_H
#define APP_BOTS_DICE_H

#include "common/vec3.h"

#include <stdbool.h>

typedef struct bot_dice {
    uint64_t state;
} bot_dice;

static inline uint64_t dice_bits(bot_dice *dice) {
    dice->state += 0x9E3779B97F4A7C15U;
    uint64_t bits = dice->state;
    bits = (bits ^ (bits >> 30)) * 0xBF58476D1CE4E5B9U;
    bits = (bits ^ (bits >> 27)) * 0x94D049BB133111EBU;
    return bits ^ (bits >> 31);
}

/* From 0 up to, but without, 1. */
static inline double dice_share(bot_dice *dice) {
    return (double)(dice_bits(dice) >> 11) * 0x1p-53;
}

static inline double dice_between(bot_dice *dice, double low, double high) {
    return low + (high - low) * dice_share(dice);
}

static inline uint32_t dice_below(bot_dice *dice, uint32_t count) {
    return (uint32_t)(dice_share(dice) * count);
}

static inline bool dice_chance(bot_dice *dice, double probability) {
    return dice_share(dice) < probability;
}

static inline ink_vec3 dice_in_box(bot_dice *dice, const ink_box *box) {
    ink_vec3 point;
    point.x = dice_between(dice, box->min.x, box->max.x);
    point.y = dice_between(dice, box->min.y, box->max.y);
    point.z = dice_between(dice, box->min.z, box->max.z);
    return point;
}

/* Within the unit ball, and never on its vertical axis. */
static inline ink_vec3 dice_in_ball(bot_dice *dice) {
    const ink_box cube = {{-1, -1, -1}, {1, 1, 1}};
    for (;;) {
        const ink_vec3 point = dice_in_box(dice, &cube);
        if (vec3_dot(point, point) <= 1 && point.x != 0) {
            return point;
        }
    }
}

/* A level direction of unit length. */
static inline ink_vec3 dice_heading(bot_dice *dice) {
    const ink_vec3 point = dice_in_ball(dice);
    return vec3_unit((ink_vec3){point.x, 0, point.z});
}

#endif
