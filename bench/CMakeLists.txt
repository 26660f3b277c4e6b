# inkfield-bench, which measures the core beside Embree and OpenVDB.
if(NOT INK_PROGRAM)
  message(FATAL_ERROR "INK_BENCH needs -DINK_PROGRAM=ON")
endif()

file(GLOB_RECURSE sources CONFIGURE_DEPENDS *.c *.cpp)
list(FILTER sources EXCLUDE REGEX "/bench/(report|targets|level|race|chart/main|gpu/[^/]*)\\.c$")

# What the programs share is compiled once. clang-tidy reads a file as often as it is built, and
# misreads a va_list the second time.
add_library(inkfield_bench_targets STATIC targets.c)
target_link_libraries(inkfield_bench_targets PUBLIC jansson m)

file(GLOB gpu_sources CONFIGURE_DEPENDS gpu/*.c)
add_library(inkfield_bench_common OBJECT report.c level.c race.c ${gpu_sources})
target_include_directories(inkfield_bench_common PRIVATE .)
target_link_libraries(inkfield_bench_common PUBLIC inkfield_bench_targets inkfield_app)

add_executable(inkfield_bench ${sources})
target_include_directories(inkfield_bench PRIVATE .)
target_compile_definitions(inkfield_bench PRIVATE INK_ROOT="${PROJECT_SOURCE_DIR}")
target_link_libraries(inkfield_bench PRIVATE inkfield_bench_common embree3 openvdb tbb Imath)
set_target_properties(inkfield_bench PROPERTIES
  OUTPUT_NAME inkfield-bench RUNTIME_OUTPUT_DIRECTORY ${PROJECT_BINARY_DIR}
  CXX_STANDARD 17 CXX_STANDARD_REQUIRED ON)

# The peer gets all that the compiler can do for this processor, approximate square roots included.
set_source_files_properties(peers/vdb.cpp peers/vdb_leaf.c PROPERTIES
  COMPILE_OPTIONS "-O3;-march=native;-ffast-math;-ffp-contract=fast;-fopenmp-simd")

# The one file that sees inside the core.
set_source_files_properties(stages.c PROPERTIES INCLUDE_DIRECTORIES ${PROJECT_SOURCE_DIR}/src)

# The GPU rows alone, for a machine that has a graphics card but not the peers.
add_executable(inkfield_bench_gpu EXCLUDE_FROM_ALL main.c)
target_include_directories(inkfield_bench_gpu PRIVATE .)
target_compile_definitions(inkfield_bench_gpu PRIVATE BENCH_ONLY_GPU)
target_link_libraries(inkfield_bench_gpu PRIVATE inkfield_bench_common)
set_target_properties(inkfield_bench_gpu PROPERTIES
  OUTPUT_NAME inkfield-bench-gpu RUNTIME_OUTPUT_DIRECTORY ${PROJECT_BINARY_DIR})

# Draws the figures that either program has written.
add_executable(inkfield_chart chart/main.c)
target_include_directories(inkfield_chart PRIVATE .)
target_link_libraries(inkfield_chart PRIVATE inkfield_bench_targets)
set_target_properties(inkfield_chart PROPERTIES
  OUTPUT_NAME inkfield-chart RUNTIME_OUTPUT_DIRECTORY ${PROJECT_BINARY_DIR})
