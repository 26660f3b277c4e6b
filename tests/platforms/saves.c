/* A region is paged out and in, and the whole is saved and read under another configuration. */
#include "game.h"

#include <stdlib.h>
#include <string.h>

static ink_bytes copy_of(ink_bytes bytes) {
    void *copy = malloc((size_t)bytes.size);
    EXPECT(copy != NULL);
    return (ink_bytes){memcpy(copy, bytes.data, (size_t)bytes.size), bytes.size};
}

static void page_out_and_in(game *match) {
    ink_world *world = match->home.world;
    const uint64_t before = ink_world_hash(world);
    const ink_hit hit = hit_on(RED, V(35, 0, 1), 1);
    ink_region region;
    ink_bytes page;
    MUST(ink_region_at(world, &hit.position, &region, &why));
    MUST(ink_region_page_out(world, &region, &page, &why));
    page = copy_of(page);
    ink_hit_result result;
    MUST(ink_paint(world, &hit, &result, sizeof result, &why));
    EXPECT(result.reason == INK_REFUSAL_PAGED_OUT);

    ink_region_info regions[64];
    uint32_t count = 0;
    MUST(ink_regions_get(world, regions, LENGTH(regions), sizeof *regions, &count, &why));
    EXPECT(count <= LENGTH(regions));
    note_bytes(match, regions, count * sizeof *regions);
    MUST(ink_snapshot_read(world, &page, 1, NULL, NULL, 0, &why));
    EXPECT(ink_world_hash(world) == before);
    free((void *)page.data);
}

/* The garden's meadow is replaced by a lawn. */
static void reconfigure(game *match) {
    ink_world *world = match->home.world;
    const ink_tier_mesh clover = plain_mesh("clover", 1);
    const ink_tier_desc tier = plain_tier(0.3F, 9, &clover, 1);
    const ink_style_desc lawn = plain_style("lawn", &tier, 1);
    const ink_layer_desc garden = styled_layer("garden", &lawn, 1);
    MUST(ink_layers_define(world, &garden, 1, NULL, NULL, &why));
    const int32_t layer = ink_layer_find(world, garden.name);
    note_text(match, ink_style_name(world, layer, ink_style_default(world, layer)));
    for (int32_t index = 0; index < ink_layer_count(world); index++) {
        note_text(match, ink_layer_name(world, index));
        note_number(match, ink_layer_blend(world, index));
    }
}

void play_saves(game *match) {
    ink_world *world = match->home.world;
    page_out_and_in(match);
    ink_bytes save;
    MUST(ink_snapshot_write(world, NULL, 0, &save, &why));
    save = copy_of(save);
    reconfigure(match);
    add_to_state(match, world);

    ink_read_desc desc;
    ink_read_desc_init(&desc, sizeof desc);
    desc.flags = INK_READ_WHOLE;
    ink_read_report report;
    MUST(ink_snapshot_read(world, &save, 1, &desc, &report, sizeof report, &why));
    EXPECT(report.cells_of_lost_styles > 0);
    note_text(match, report.message);
    free((void *)save.data);
    add_to_state(match, world);

    MUST(ink_layers_define_with_tiles(world, NULL, 0, NULL, NULL, 0, NULL, &why));
    MUST(ink_world_update(world, 0, NULL, &why));
    EXPECT(ink_instances_get(world, NULL, 0, sizeof(ink_instance)) == 0);
}
