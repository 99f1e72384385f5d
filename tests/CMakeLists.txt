find_package(GTest REQUIRED)
include(GoogleTest)

file(GLOB_RECURSE TEST_SOURCES CONFIGURE_DEPENDS *_test.cpp support/*.cpp)
add_executable(unit_tests ${TEST_SOURCES})
target_include_directories(unit_tests PRIVATE ${CMAKE_CURRENT_SOURCE_DIR})
target_link_libraries(unit_tests PRIVATE npu_doctor GTest::gtest_main GTest::gmock)
target_compile_definitions(unit_tests PRIVATE NPU_DOCTOR_SOURCE_DIR="${PROJECT_SOURCE_DIR}")
target_compile_options(unit_tests PRIVATE -O0)
gtest_discover_tests(unit_tests DISCOVERY_MODE PRE_TEST DISCOVERY_TIMEOUT 60)

add_executable(write_piece rewrite/write_piece.cpp)
target_link_libraries(write_piece PRIVATE npu_doctor)
target_compile_options(write_piece PRIVATE -O0)

add_executable(print_shapes formats/print_shapes.cpp)
target_link_libraries(print_shapes PRIVATE npu_doctor)
target_compile_options(print_shapes PRIVATE -O0)

add_library(fuzz_targets OBJECT fuzz/fuzz.cpp)
target_link_libraries(fuzz_targets PRIVATE npu_doctor)
if(NPU_DOCTOR_SANITIZE)
  add_executable(fuzz)
  target_link_libraries(fuzz PRIVATE fuzz_targets npu_doctor -fsanitize=fuzzer)
endif()

add_test(NAME rules.lint COMMAND npu-doctor rules lint)
add_test(NAME rules.test COMMAND npu-doctor rules test)
