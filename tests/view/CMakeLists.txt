# The views as any host sees them, with no graphics library.
ink_fixture(view SOURCES host.c stage.c)
foreach(view atlas zone_maps cell_strip view_failures)
  ink_test(${view} SOURCES ${view}.c LIBRARIES view_fixture)
endforeach()
