/* The public calls about this machine's own settings, and about growing everything again. */
#include "world/argument.h"

ink_status ink_settings_get(const ink_world *world, ink_settings *settings, ink_error *error) {
    INK_REQUIRE(world, error);
    return ink_desc_write(settings, &world->settings, sizeof(ink_settings), error);
}

ink_status ink_settings_set(ink_world *world, const ink_settings *settings, ink_error *error) {
    INK_REQUIRE(world, error);
    ink_settings given;
    INK_TRY(ink_section_read(INK_SECTION_SETTINGS, &given, settings, 0, error));
    if (given.quality != world->settings.quality && !ink_state_regrow(&world->state)) {
        return INK_FAIL_MEMORY(error);
    }
    if (given.ghosts != world->settings.ghosts && !ink_state_touch_banned(&world->state)) {
        return INK_FAIL_MEMORY(error);
    }
    world->settings = given;
    world->backends.new_rules = true;
    return INK_OK;
}

void ink_world_clean_up_builds(ink_world *world) {
    ink_store_free(&world->builds);
    ink_events_push(&world->events, &(ink_event){.type = INK_EVENT_CLEANUP_ALL});
}

ink_status ink_scatter_rebuild(ink_world *world, ink_error *error) {
    INK_REQUIRE(world, error);
    ink_world_bound_events(world);
    if (!ink_events_reserve(&world->events, 1) || !ink_state_regrow(&world->state)) {
        return INK_FAIL_MEMORY(error);
    }
    ink_world_clean_up_builds(world);
    return INK_OK;
}
