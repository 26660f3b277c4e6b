file(GLOB sources CONFIGURE_DEPENDS *.c)
ink_test(store SOURCES ${sources} ../model/scratch.c ../core/match.c ../core/match_movables.c
  ../core/match_tiles.c ../core/plants.c LIBRARIES inkfield_store PkgConfig::store_packages)
