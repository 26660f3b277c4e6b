/* The one connection that may write a world file. */
#ifndef INKFIELD_STORE_WRITER_H
#define INKFIELD_STORE_WRITER_H

#include "contents.h"

enum { INK_MAX_JOURNAL_BYTES = 4 << 20 };

typedef struct ink_writer {
    ink_database database;
    char *lock_path; /* NULL unless it holds the lock */
    int lock;
    bool blank; /* the file has no tables yet */
    bool made;  /* and there was none before */
} ink_writer;

/* writer.c. Set `database` first. Close the writer also when opening fails. */
void ink_writer_open(ink_writer *writer);
void ink_writer_close(ink_writer *writer);

/* Waits until the disk has all that is committed. */
void ink_writer_sync(ink_writer *writer);

/* rewrite.c: one transaction, which also empties the journal. `surfaces` are those of the journal
 * to come. With `verify`, it reads the rows that it would keep, and replaces any that is damaged.
 */
ink_file_saved ink_writer_rewrite(ink_writer *writer, ink_world *world, uint64_t surfaces,
                                  bool verify);

#endif
