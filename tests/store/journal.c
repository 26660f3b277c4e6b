/* A file that follows a world: its commits, its checkpoints, and what can come in their way. */
#include "store/yard.h"

#include <signal.h>
#include <sys/resource.h>
#include <sys/stat.h>
#include <sys/syscall.h>
#include <unistd.h>

enum { MOST_JOURNAL_EDITS = 1 << 17, MOST_JOURNAL_BYTES = 4 << 20 };

/* How long the write-ahead log was when it last reached the disk. */
static uint64_t synced_log_size;

static int sync_and_note(int descriptor) {
    struct stat synced;
    struct stat log;
    if (fstat(descriptor, &synced) == 0 && stat(WORLD "-wal", &log) == 0 &&
        synced.st_ino == log.st_ino) {
        synced_log_size = log.st_size;
    }
    return (int)syscall(SYS_fdatasync, descriptor);
}

/* SQLite calls one of these two, in place of the C library's. */
int fsync(int fd) {
    return sync_and_note(fd);
}

int fdatasync(int fildes) {
    return sync_and_note(fildes);
}

static void commit(ink_file *file, const ink_world *world) {
    assert_done(ink_file_commit(file, &yard_error));
    assert_int_equal(hash_in(WORLD), ink_world_hash(world));
}

static void finish(ink_file *file, ink_world *world) {
    assert_done(ink_file_close(file, &yard_error));
    assert_int_equal(hash_in(WORLD), ink_world_hash(world));
    assert_int_equal(info_of(WORLD).hash, ink_world_hash(world));
    assert_int_equal(files_here(), 1);
    ink_world_destroy(world);
}

TEST(commits_go_to_the_journal_and_a_checkpoint_empties_it) {
    uint64_t seed = 1;
    ink_world *world = yard_create();
    yard_splatter(world, &seed, 10);
    ink_file *file = follow(world);
    assert_int_equal(hash_in(WORLD), ink_world_hash(world));
    for (int tick = 0; tick < 3; tick++) {
        yard_splatter(world, &seed, 5);
        commit(file, world);
    }
    const uint64_t log_size = size_of(WORLD "-wal");
    commit(file, world);
    assert_int_equal(size_of(WORLD "-wal"), log_size);
    assert_int_equal(info_of(WORLD).journal_frames, 3);
    assert_int_equal(info_of(WORLD).journal_edits, 15);

    yard_splatter(world, &seed, 5);
    assert_done(ink_file_checkpoint(file, &yard_error));
    assert_int_equal(info_of(WORLD).journal_bytes, 0);
    commit(file, world);
    assert_done(ink_world_reset(world, &yard_error));
    commit(file, world);
    assert_done(ink_file_checkpoint(file, &yard_error));
    yard_paint(world, 2, 5, 5, 1);
    commit(file, world);
    yard_splatter(world, &seed, 5);
    finish(file, world);
}

TEST(a_journal_of_many_edits_is_folded_into_the_regions) {
    ink_world *world = yard_create();
    ink_file *file = follow(world);
    for (int edit = 0; edit < MOST_JOURNAL_EDITS; edit++) {
        assert_done(ink_world_reset(world, &yard_error));
    }
    assert_done(ink_file_commit(file, &yard_error));
    assert_int_equal(info_of(WORLD).journal_edits, MOST_JOURNAL_EDITS);
    yard_paint(world, 0, 0, 0, 1);
    commit(file, world);
    assert_int_equal(info_of(WORLD).journal_edits, 0);
    finish(file, world);
}

TEST(a_journal_of_many_bytes_is_folded_into_the_regions) {
    ink_world *world = yard_create();
    ink_file *file = follow(world);
    ink_vec3 corners[INK_MAX_CORNERS] = {0};
    uint64_t seed = 7;
    uint64_t longest = 0;
    uint64_t length = 0;
    do {
        longest = length;
        for (int edit = 0; edit < 100; edit++) {
            for (int corner = 0; corner < INK_MAX_CORNERS; corner++) {
                corners[corner] = (ink_vec3){yard_roll(&seed, 999), 0, yard_roll(&seed, 999)};
            }
            ink_ban_desc ban;
            ink_ban_desc_init(&ban, sizeof ban);
            ban.outline = (ink_outline){corners, INK_MAX_CORNERS, 1};
            assert_done(ink_ban_set(world, 1, &ban, &yard_error));
        }
        assert_done(ink_file_commit(file, &yard_error));
        length = info_of(WORLD).journal_bytes;
        assert_true(length <= MOST_JOURNAL_BYTES);
    } while (length > 0);
    assert_true(longest > MOST_JOURNAL_BYTES / 2);
    commit(file, world);
    finish(file, world);
}

TEST(what_a_journal_could_not_repeat_is_saved_as_regions) {
    ink_world *world = yard_create();
    yard_paint(world, 1, 5, 5, 1);
    assert_done(ink_file_save("other.ink", world, NULL, 0, &yard_error));
    ink_file *file = follow(world);
    const ink_surface ledge = yard_add_ledge(world);
    for (int tick = 0; tick < 2; tick++) {
        yard_paint(world, 2, 0, 0, 2);
        commit(file, world);
    }
    assert_done(ink_surface_unload(world, ledge, &yard_error));
    yard_paint(world, 0, 0, 0, 2);
    commit(file, world);
    assert_int_equal(info_of(WORLD).journal_edits, 1);

    const ink_surface fleeting = yard_add_ledge(world);
    yard_paint(world, 1, 0, 0, 2);
    assert_done(ink_surface_unload(world, fleeting, &yard_error));
    commit(file, world);

    assert_done(ink_file_load("other.ink", world, NULL, 0, &yard_error));
    commit(file, world);
    assert_int_equal(unlink("other.ink"), 0);
    finish(file, world);
}

/* Whatever its side, it has the same voxels. */
static ink_surface add_sign(ink_world *world, float side) {
    const float corners[] = {0, 0, 0, 0, 0, side, side, 0, 0};
    const uint32_t indices[] = {0, 1, 2};
    ink_mesh mesh;
    ink_mesh_init(&mesh, sizeof mesh);
    mesh.positions = corners;
    mesh.vertex_count = 3;
    mesh.indices = indices;
    mesh.triangle_count = 1;
    ink_surface_desc desc;
    ink_surface_desc_init(&desc, sizeof desc);
    desc.mesh = &mesh;
    desc.flags = INK_SURFACE_MOVABLE;
    desc.scale = 1 / side;
    desc.key = 77;
    ink_surface sign = 0;
    assert_done(ink_surface_add(world, &desc, &sign, &yard_error));
    return sign;
}

TEST(a_file_follows_the_grid_of_an_own_canvas_and_refuses_another) {
    ink_world *world = yard_create();
    ink_world *other = yard_create();
    const ink_surface sign = add_sign(world, 1);
    add_sign(other, 2);
    ink_file *file = follow(world);
    assert_done(ink_fill(world, NULL, 0, INK_NONE, &yard_error));
    assert_done(ink_file_commit(file, &yard_error));
    assert_int_equal(info_of(WORLD).journal_edits, 1);
    assert_refused(ink_file_load(WORLD, other, NULL, 0, &yard_error), INK_ERROR_ARGUMENT,
                   "a scale of 1,");
    assert_done(ink_file_close(file, &yard_error));
    assert_refused(ink_file_open(WORLD, other, &file, NULL, 0, &yard_error), INK_ERROR_ARGUMENT,
                   "a scale of 1,");
    assert_int_equal(ink_world_hash(other), 0);
    const uint64_t hash = ink_world_hash(world);
    assert_int_equal(hash_in(WORLD), hash);

    assert_done(ink_surface_remove(world, sign, &yard_error));
    add_sign(world, 2);
    assert_done(ink_fill(world, NULL, 0, INK_NONE, &yard_error));
    assert_int_equal(ink_world_hash(world), hash);
    assert_done(ink_file_save(WORLD, world, NULL, 0, &yard_error));
    assert_done(ink_file_load(WORLD, other, NULL, 0, &yard_error));
    ink_world_destroy(world);
    ink_world_destroy(other);
}

TEST(commits_are_kept_when_a_key_returns_at_another_scale) {
    const float sides[] = {1, 1.002F};
    ink_world *world = yard_create();
    ink_world *other = yard_create();
    const ink_surface sign = add_sign(world, sides[0]);
    add_sign(other, sides[1]);
    ink_file *file = follow(world);
    assert_done(ink_fill(world, NULL, 0, INK_NONE, &yard_error));
    assert_done(ink_surface_remove(world, sign, &yard_error));
    add_sign(world, sides[1]);
    assert_done(ink_file_commit(file, &yard_error));
    assert_done(ink_fill(world, NULL, 1, INK_NONE, &yard_error));
    assert_done(ink_file_commit(file, &yard_error));
    assert_done(ink_file_load(WORLD, other, NULL, 0, &yard_error));
    assert_int_equal(ink_world_hash(other), ink_world_hash(world));
    assert_done(ink_file_close(file, &yard_error));
    ink_world_destroy(world);
    ink_world_destroy(other);
}

TEST(a_hit_with_a_stamp_that_came_later_needs_none_to_load) {
    ink_world *world = yard_create();
    ink_file *file = follow(world);
    ink_brush brush;
    ink_brush_init(&brush, sizeof brush);
    const uint8_t solid[] = {255, 255, 255, 255};
    assert_done(ink_stamp_add(world, solid, 2, 2, &brush.stamp, &yard_error));
    yard_paint(world, 1, 4, 4, 1);
    commit(file, world);
    assert_int_equal(info_of(WORLD).journal_edits, 1);
    const uint64_t before = ink_world_hash(world);
    assert_done(ink_layer_set_brush(world, 0, &brush, &yard_error));
    yard_paint(world, 0, 0, 0, 2);
    assert_int_not_equal(ink_world_hash(world), before);
    commit(file, world);
    finish(file, world);
}

TEST(closing_a_file_that_did_not_fit_leaves_it_as_it_was) {
    ink_world *world = yard_create();
    yard_paint(world, 0, 0, 0, 2);
    assert_done(ink_file_save(WORLD, world, NULL, 0, &yard_error));
    ink_world *bare = NULL;
    assert_done(ink_world_create(NULL, &bare, &yard_error));
    ink_file *file = NULL;
    ink_read_report report;
    assert_done(ink_file_open(WORLD, bare, &file, &report, sizeof report, &yard_error));
    assert_true(report.cells_of_lost_layers > 0);
    assert_done(ink_file_close(file, &yard_error));
    assert_int_equal(hash_in(WORLD), ink_world_hash(world));
    assert_int_equal(files_here(), 1);
    ink_world_destroy(bare);
    ink_world_destroy(world);
}

TEST(a_journal_that_meets_other_surfaces_says_so) {
    ink_world *world = yard_create();
    ink_file *file = follow(world);
    yard_paint(world, 0, 0, 0, 2);
    commit(file, world);
    ink_world *patched = yard_create();
    ink_read_report report;
    assert_done(ink_file_load(WORLD, patched, &report, sizeof report, &yard_error));
    assert_string_equal(report.message, "");
    yard_add_ledge(patched);
    assert_done(ink_file_load(WORLD, patched, &report, sizeof report, &yard_error));
    assert_contains(report.message, "among other surfaces");
    ink_world_destroy(patched);
    finish(file, world);
}

TEST(an_idle_commit_brings_earlier_ones_to_the_disk) {
    ink_world *world = yard_create();
    ink_file *file = follow(world);
    for (int tick = 0; tick < 3; tick++) {
        yard_paint(world, 0, tick, 0, 1);
        assert_done(ink_file_commit(file, &yard_error));
    }
    usleep(600000);
    assert_done(ink_file_commit(file, &yard_error));
    assert_int_equal(synced_log_size, size_of(WORLD "-wal"));
    yard_paint(world, 1, 0, 0, 1);
    assert_done(ink_file_checkpoint(file, &yard_error));
    assert_int_equal(synced_log_size, size_of(WORLD "-wal"));
    finish(file, world);
}

TEST(a_second_writer_is_refused_and_the_first_goes_on) {
    ink_world *world = yard_create();
    ink_world *other = yard_create();
    yard_paint(other, 1, 0, 0, 1);
    const uint64_t hash = ink_world_hash(other);
    ink_file *file = follow(world);
    ink_file *second = NULL;
    assert_int_equal(symlink(WORLD, "alias"), 0);
    assert_refused(ink_file_open(WORLD, other, &second, NULL, 0, &yard_error), INK_ERROR_FILE,
                   "another writer");
    assert_refused(ink_file_save("alias", other, NULL, 0, &yard_error), INK_ERROR_FILE,
                   "another writer");
    assert_int_equal(unlink("alias"), 0);
    assert_int_equal(ink_world_hash(other), hash);
    yard_paint(world, 0, 0, 0, 2);
    commit(file, world);
    assert_done(ink_file_close(file, &yard_error));

    second = follow(other);
    assert_int_equal(ink_world_hash(other), ink_world_hash(world));
    ink_world_destroy(world);
    finish(second, other);
}

/* Lift it before any check, which may have to write to a file. */
static void limit_files(rlim_t size) {
    struct rlimit limit;
    getrlimit(RLIMIT_FSIZE, &limit);
    limit.rlim_cur = size < limit.rlim_max ? size : limit.rlim_max;
    signal(SIGXFSZ, SIG_IGN);
    setrlimit(RLIMIT_FSIZE, &limit);
}

TEST(a_full_disk_keeps_the_last_commit_and_a_retry_loses_nothing) {
    uint64_t seed = 2;
    ink_world *world = yard_create();
    ink_file *file = follow(world);
    for (int round = 0; round < 4; round++) {
        const uint64_t good = ink_world_hash(world);
        for (int attempt = 0; attempt < 2; attempt++) {
            yard_splatter(world, &seed, 5);
            limit_files(size_of(WORLD "-wal") + round * 1000);
            const ink_status status = round % 2 != 0 && attempt == 1
                                          ? ink_file_checkpoint(file, &yard_error)
                                          : ink_file_commit(file, &yard_error);
            limit_files(RLIM_INFINITY);
            assert_refused(status, INK_ERROR_FILE, WORLD ": the disk is full");
            assert_int_equal(hash_in(WORLD), good);
        }
        commit(file, world);
    }
    finish(file, world);
}

TEST(a_full_disk_keeps_the_last_save) {
    uint64_t seed = 3;
    ink_world *world = yard_create();
    yard_splatter(world, &seed, 5);
    assert_done(ink_file_save(WORLD, world, NULL, 0, &yard_error));
    const uint64_t good = ink_world_hash(world);
    yard_splatter(world, &seed, 600);
    static const rlim_t limits[] = {0, 5000, 33000};
    for (int attempt = 0; attempt < 6; attempt++) {
        limit_files(limits[attempt / 2]);
        const ink_status status =
            ink_file_save(attempt % 2 == 0 ? WORLD : "new.ink", world, NULL, 0, &yard_error);
        limit_files(RLIM_INFINITY);
        assert_refused(status, INK_ERROR_FILE, "the disk is full");
        assert_int_equal(hash_in(WORLD), good);
        assert_int_not_equal(access("new.ink", F_OK), 0);
    }
    assert_done(ink_file_save(WORLD, world, NULL, 0, &yard_error));
    assert_int_equal(hash_in(WORLD), ink_world_hash(world));
    assert_int_equal(files_here(), 1);
    ink_world_destroy(world);
}

int run_journal_tests(void) {
    const struct CMUnitTest tests[] = {
        FILE_TEST(commits_go_to_the_journal_and_a_checkpoint_empties_it),
        FILE_TEST(a_journal_of_many_edits_is_folded_into_the_regions),
        FILE_TEST(a_journal_of_many_bytes_is_folded_into_the_regions),
        FILE_TEST(what_a_journal_could_not_repeat_is_saved_as_regions),
        FILE_TEST(a_file_follows_the_grid_of_an_own_canvas_and_refuses_another),
        FILE_TEST(commits_are_kept_when_a_key_returns_at_another_scale),
        FILE_TEST(a_hit_with_a_stamp_that_came_later_needs_none_to_load),
        FILE_TEST(closing_a_file_that_did_not_fit_leaves_it_as_it_was),
        FILE_TEST(a_journal_that_meets_other_surfaces_says_so),
        FILE_TEST(an_idle_commit_brings_earlier_ones_to_the_disk),
        FILE_TEST(a_second_writer_is_refused_and_the_first_goes_on),
        FILE_TEST(a_full_disk_keeps_the_last_commit_and_a_retry_loses_nothing),
        FILE_TEST(a_full_disk_keeps_the_last_save)};
    return cmocka_run_group_tests_name("journal", tests, NULL, NULL);
}
