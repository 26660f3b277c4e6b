/* Inkfield: runtime paint and scatter for games. This header includes all the others. */
#ifndef INKFIELD_INKFIELD_H
#define INKFIELD_INKFIELD_H

#include "area.h"
#include "backend.h"
#include "bake.h"
#include "ban.h"
#include "base.h"
#include "brush.h"
#include "event.h"
#include "field.h"
#include "filter.h"
#include "find.h"
#include "graph.h"
#include "ground.h"
#include "instance.h"
#include "layer.h"
#include "movable.h"
#include "outline.h"
#include "paint.h"
#include "room.h"
#include "sample.h"
#include "scatter.h"
#include "settings.h"
#include "surface.h"
#include "tile.h"
#include "view.h"
#include "world.h"
#include "zone.h"

#endif
