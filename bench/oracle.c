/* Answers questions of sight and reach with Embree's rays. */
#include "oracle.h"

#include "bots/dice.h"
#include "require.h"

enum { UNKNOWN, SEEN, UNSEEN };
enum { REACH_RAYS = 128, BENDS_A_RAY = 2 };

/* Metres by which a ray's end stays off its own surface. */
static const double CLEARANCE = 0.001;

bench_oracle *oracle_create(const bench_level *level) {
    bench_oracle *oracle = require_array(1, sizeof *oracle);
    embree_prepare(&oracle->embree, level, true);
    embree_build(&oracle->embree);
    cloud_make(&oracle->cloud, level);
    oracle->seen = require_array(oracle->cloud.count, sizeof *oracle->seen);
    /* An odd stride visits every bot. */
    const size_t stride = (MATCH_SHOTS / ORACLE_EYES - 1) | 1;
    for (size_t eye = 0; eye < ORACLE_EYES; eye++) {
        oracle->eyes[eye] = level->shots[eye * stride].muzzle;
    }
    return oracle;
}

void oracle_destroy(bench_oracle *oracle) {
    embree_free(&oracle->embree);
    cloud_free(&oracle->cloud);
    free(oracle->seen);
    free(oracle);
}

ink_vec3 oracle_source(const bench_oracle *oracle, const ink_hit *hit) {
    const ink_vec3 normal = vec3_unit(hit->normal);
    const ink_vec3 start = vec3_along(hit->position, normal, CLEARANCE);
    const double room =
        CLEARANCE + embree_free_distance(&oracle->embree, start, normal, hit->radius - CLEARANCE);
    return vec3_along(hit->position, normal, room / 2);
}

static ink_vec3 just_off(const ink_point *point) {
    return vec3_along(point->position, point->normal, CLEARANCE);
}

static bool faces(const ink_point *point, ink_vec3 place) {
    return vec3_dot(point->normal, vec3_between(point->position, place)) > 0;
}

bool oracle_in_sight(const bench_oracle *oracle, ink_vec3 source, uint32_t point) {
    const ink_point *end = &oracle->cloud.points[point];
    return faces(end, source) && embree_is_free(&oracle->embree, just_off(end), source);
}

/* Tries bends along one ray from `from`, inside the ellipsoid of ways that are short enough. */
static bool bends_to(const bench_oracle *oracle, ink_vec3 from, ink_vec3 direction, ink_vec3 to,
                     double length, bot_dice *dice) {
    const ink_vec3 gap = vec3_between(from, to);
    const double to_ellipsoid =
        (length * length - vec3_dot(gap, gap)) / (2 * (length - vec3_dot(gap, direction)));
    const double room =
        embree_free_distance(&oracle->embree, from, direction, to_ellipsoid) - CLEARANCE;
    for (int bend = 0; room > 0 && bend < BENDS_A_RAY; bend++) {
        const double distance = room * (bend == 0 ? 1 : dice_share(dice));
        if (embree_is_free(&oracle->embree, vec3_along(from, direction, distance), to)) {
            return true;
        }
    }
    return false;
}

bool oracle_reaches(const bench_oracle *oracle, ink_vec3 source, double radius, uint32_t point) {
    const ink_point *target = &oracle->cloud.points[point];
    const ink_vec3 end = just_off(target);
    const double length = 2 * radius;
    if (vec3_distance(source, end) >= length) {
        return false;
    }
    bot_dice dice = {point};
    for (int ray = 0; ray < REACH_RAYS; ray++) {
        const ink_vec3 any = vec3_unit(dice_in_ball(&dice));
        const ink_vec3 outward = vec3_scaled(any, vec3_dot(any, target->normal) < 0 ? -1 : 1);
        if (bends_to(oracle, end, outward, source, length, &dice) ||
            bends_to(oracle, source, any, end, length, &dice)) {
            return true;
        }
    }
    return false;
}

bool oracle_player_sees(bench_oracle *oracle, uint32_t point) {
    if (oracle->seen[point] == UNKNOWN) {
        bool seen = false;
        for (int eye = 0; eye < ORACLE_EYES && !seen; eye++) {
            seen = oracle_in_sight(oracle, oracle->eyes[eye], point);
        }
        oracle->seen[point] = seen ? SEEN : UNSEEN;
    }
    return oracle->seen[point] == SEEN;
}
