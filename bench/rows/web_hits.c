/* A hit in the web package, against three.js's decals. */
#include "rows.h"

#include "peers/three.h"

#include <math.h>

enum { SHOTS = 40000 };

void measure_web_hits(const bench_run *run) {
    const three_hit_times times = three_time_hits(run->level, SHOTS);
    report_row(run->report, run->rows[0], fmin(times.decal, times.helped_decal) / times.web,
               "%.0f us a hit, or %.0f with no atlas; DecalGeometry %.0f us, and %.0f us with "
               "three-mesh-bvh",
               times.web, times.web_undrawn, times.decal, times.helped_decal);
}
