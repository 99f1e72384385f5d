cmake_minimum_required(VERSION 3.20)
project(npu-doctor VERSION 0.3.0 LANGUAGES C CXX)

option(NPU_DOCTOR_TESTS "Build the unit tests" ON)
option(CMAKE_UNITY_BUILD "Compile each folder as one unit, which reads the headers once" ON)
option(NPU_DOCTOR_EXT "Read ext2, ext3 and ext4 images; needs libext2fs" ON)
option(NPU_DOCTOR_SQUASHFS "Read squashfs images; needs squashfs-tools-ng" ON)
option(NPU_DOCTOR_WERROR "Treat warnings as errors" OFF)
option(NPU_DOCTOR_SANITIZE "Build with ASan and UBSan, and build the fuzzers; needs Clang" OFF)

set(NPU_DOCTOR_STATIC_SYSROOT "" CACHE PATH "Link statically against what scripts/build-board unpacked here")

set(CMAKE_CXX_STANDARD 20)
set(CMAKE_CXX_STANDARD_REQUIRED ON)
set(CMAKE_CXX_EXTENSIONS OFF)
set(CMAKE_EXPORT_COMPILE_COMMANDS ON)
set(CMAKE_UNITY_BUILD_BATCH_SIZE 0)
set(CMAKE_CXX_FLAGS_RELEASE "-O2 -DNDEBUG")
if(NOT CMAKE_BUILD_TYPE)
  set(CMAKE_BUILD_TYPE Release)
endif()
add_compile_options(-Wall -Wextra -Wshadow -Wno-missing-field-initializers -ffunction-sections -fdata-sections
                    $<$<BOOL:${NPU_DOCTOR_WERROR}>:-Werror>)
add_link_options(-Wl,--gc-sections)
# Before the sanitizers, whose run-time libraries a board does not have.
include(cmake/runner.cmake)
if(NPU_DOCTOR_SANITIZE)
  add_compile_options(-fsanitize=address,undefined,fuzzer-no-link -fno-sanitize-recover=all -gline-tables-only)
  add_link_options(-fsanitize=address,undefined)
  # FlatBuffers' verifier casts a pointer before it checks its alignment.
  set_source_files_properties(src/formats/models/tflite.cpp src/formats/models/tflite_graph.cpp src/formats/models/dlc.cpp
                              src/formats/models/tflite_whole.cpp
                              PROPERTIES COMPILE_OPTIONS -fno-sanitize=alignment)
endif()

include(cmake/dependencies.cmake)
include(cmake/generated.cmake)
include(cmake/layers.cmake)

add_executable(npu-doctor src/cli/main.cpp)
target_link_libraries(npu-doctor PRIVATE npu_doctor)

include(cmake/install.cmake)

if(NPU_DOCTOR_TESTS)
  enable_testing()
  add_subdirectory(tests)
endif()
