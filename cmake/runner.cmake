# The small dynamic program through which `selftest` loads a board's runtime, and its bytes as C++.
file(GLOB runner_sources CONFIGURE_DEPENDS ${PROJECT_SOURCE_DIR}/src/inference/runner/*.c)
add_executable(runner ${runner_sources})
set_target_properties(runner PROPERTIES UNITY_BUILD OFF SKIP_BUILD_RPATH ON C_STANDARD 11)
target_compile_options(runner PRIVATE -Os -fPIE -fno-stack-protector -U_FORTIFY_SOURCE)
# On arm64, RELRO pads the file to a page of 64 KiB, which is three times its own size.
target_link_options(runner PRIVATE -pie -s -Wl,--no-as-needed -Wl,-z,norelro)

if(NPU_DOCTOR_STATIC_SYSROOT)
  # It must start on any board's C library, so it is linked against empty ones, which have no symbol versions.
  set(functions __libc_start_main _exit abort calloc clock_gettime dlerror dlopen dlsym dprintf fflush free lseek memcpy
                memset mmap mprotect pread setvbuf strchr strcmp strlen strncmp strstr strtol vdprintf write)
  list(TRANSFORM functions REPLACE "(.+)" "void \\1(void) {}\n")
  string(JOIN "" source ${functions})
  foreach(name libc.so.6 libdl.so.2 libpthread.so.0)
    string(MAKE_C_IDENTIFIER ${name} stub)
    file(CONFIGURE OUTPUT generated/${stub}.c CONTENT "${source}")
    add_library(${stub} SHARED ${PROJECT_BINARY_DIR}/generated/${stub}.c)
    set_target_properties(${stub} PROPERTIES NO_SONAME ON UNITY_BUILD OFF)
    target_compile_options(${stub} PRIVATE -w -fno-builtin)
    target_link_options(${stub} PRIVATE -nostdlib -Wl,-soname,${name})
    target_link_libraries(runner PRIVATE ${stub})
  endforeach()
  target_link_options(runner PRIVATE -nodefaultlibs)
else()
  target_link_libraries(runner PRIVATE ${CMAKE_DL_LIBS} pthread)
endif()

set(runner_bytes ${PROJECT_BINARY_DIR}/generated/runner_bytes.cpp)
add_custom_command(OUTPUT ${runner_bytes} DEPENDS runner ${PROJECT_SOURCE_DIR}/cmake/embed_runner.cmake VERBATIM
                   COMMAND ${CMAKE_COMMAND} -DINPUT=$<TARGET_FILE:runner> -DOUTPUT=${runner_bytes}
                           -P ${PROJECT_SOURCE_DIR}/cmake/embed_runner.cmake)
list(APPEND GENERATED_SOURCES ${runner_bytes})
