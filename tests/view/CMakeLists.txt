# The views as any host sees them, with no graphics library.
foreach(view atlas zone_maps cell_strip view_failures)
  ink_test(${view} SOURCES ${view}.c host.c stage.c)
endforeach()
